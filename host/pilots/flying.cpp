#include "host/pilots/flying.hpp"

namespace volley::pilots {
namespace {

constexpr float rookie_agility = 0.75F;
/// A helicopter on the ground is repaired while it is slower than this, wm/s.
constexpr float resting_speed = 1;
constexpr std::uint32_t ground_checks_a_second = 5;
/// Health lost each second by a helicopter that is flown by hand along the ground with its weapons on.
constexpr float scrape_damage_rate = 200;

/// Gives an aircraft its starting height and speed.
void take_off(units::Forces& forces, Pilot& pilot, const MutableUnit& self) {
  const float surface = forces.ground().surface(self.position());
  const bool on_ground = self.position().z <= surface;
  pilot.height = on_ground ? self.aircraft().cruise_height : self.position().z - surface;
  const auto lift_to = [&](float height) {
    forces.place(self.row, {self.position().x, self.position().y, height});
  };
  if (self.helicopter() && on_ground && self.hold_fire() && self.legs() == 0) {
    lift_to(surface);
    pilot.duty = Duty::parked;
    pilot.grounded = true;
    return;
  }
  if (on_ground) lift_to(surface + self.aircraft().cruise_height);
  if (!self.helicopter()) self.velocity() = along_heading(self.heading()) * cruise_speed(self);
  pilot.autopilot.watch_ground(forces, self);
  if (on_ground) lift_to(greater(self.position().z, pilot.autopilot.floor));
}

/// True if it touches the ground.
bool fly_by_hand(const Sortie& sortie, const MutableUnit& craft) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const bool touching = pilot.cockpit.step(field, craft, pilot.autopilot);
  if (const char* warning = pilot.cockpit.warnings.update(field, self, touching))
    sortie.report(EventKind::warning, warning, 0,
                  self.position().z - field.ground().surface(self.position()));
  if (touching && !self.hold_fire()) sortie.ask(Scrape{scrape_damage_rate * field.dt()});
  return touching;
}

}  // namespace

void set_flight_plan(units::Forces& forces, Row row, std::span<const Place> places, bool loop) {
  std::vector<Vec3> waypoints;
  waypoints.reserve(places.size());
  for (const Place& place : places) waypoints.push_back(forces.locate(place));
  forces.set_route(row, waypoints, loop);
}

Pilot take_controls(units::Forces& forces, Row row, scenario::Skill grade) {
  const MutableUnit self = forces.edit(row);
  self.driver() = units::Driver::airborne;
  self.helicopter() = self.aircraft().airframe == scenario::Airframe::helicopter;
  const float skill = units::skill_level(grade);
  const float heading = wrapped(self.heading());
  Pilot pilot{.id = self.id(),
              .row = row,
              .skill = skill,
              .look_offset = units::draw_look_offset(forces, self.id()),
              .decoys = self.aircraft().decoys,
              .autopilot = {heading, by_skill(rookie_agility, 1, skill), {heading}},
              .arms = Armament::loaded(self, false)};
  take_off(forces, pilot, self);
  if (const scenario::UnitSpec& entry = forces.entry_of(self); !entry.route.empty())
    set_flight_plan(forces, row, entry.route, entry.loop);
  pilot.home = pilot.station = self.position();
  return pilot;
}

void fly(const Sortie& sortie, const MutableUnit& craft) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (!pilot.cockpit.manned && often(field, pilot.look_offset, ground_checks_a_second))
    pilot.autopilot.watch_ground(field, self);
  const bool touching =
      pilot.cockpit.manned ? fly_by_hand(sortie, craft) : pilot.autopilot.step(field, craft);
  if (!self.helicopter()) {
    if (touching) sortie.ask(Scrape{self.health()});
    return;
  }
  if (touching != pilot.grounded) sortie.report(EventKind::landing, touching ? "touchdown" : "lift_off");
  pilot.grounded = touching;
  const bool in_for_repair = self.hold_fire() || (pilot.based && pilot.duty == Duty::home);
  if (touching && in_for_repair && self.health() < 100 && length(self.velocity()) < resting_speed)
    sortie.ask(Repair{self.aircraft().repair_rate * field.dt()});
}

}  // namespace volley::pilots
