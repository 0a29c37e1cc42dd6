#include "host/air/pilot.hpp"

#include <algorithm>

namespace volley::air {
namespace {

constexpr float rookie_agility = 0.75F;
/// While a missile is coming, a pilot has this many chances a second to answer it with decoys.
constexpr std::uint32_t reactions_a_second = 5;
constexpr float rookie_reaction = 0.15F;
constexpr float ace_reaction = 0.9F;
/// A helicopter on the ground is repaired while it is slower than this, wm/s.
constexpr float resting_speed = 1;
constexpr std::uint32_t ground_checks_a_second = 5;

/// Gives an aircraft its starting height and speed.
void take_off(Field field, Pilot& pilot, Unit& self) {
  const float surface = field.ground().surface(self.position);
  const bool on_ground = self.position.z <= surface;
  if (self.helicopter && on_ground && self.hold_fire && self.route.empty()) {
    self.position.z = surface;
    pilot.duty = Duty::parked;
    pilot.grounded = true;
    return;
  }
  if (on_ground) self.position.z = surface + pilot.spec().cruise_height;
  if (!self.helicopter) self.velocity = along_heading(self.heading) * pilot.autopilot.cruise_speed(self);
  pilot.autopilot.watch_ground(field, self);
  if (on_ground) self.position.z = greater(self.position.z, pilot.autopilot.floor());
}

void repair_at_rest(Field field, const Pilot& pilot, Unit& self) {
  if (!self.alive() || self.health >= 100 || length(self.velocity) >= resting_speed) return;
  field.repair(self, pilot.spec().repair_rate * field.dt());
  if (self.health >= 100) report(field, EventKind::landing, self, "repaired");
}

}  // namespace

const char* name_of(State state) {
  constexpr std::array names{"patrol",        "formation", "going_home", "manual",  "fire",       "chase",
                             "transition",    "break",     "evade",      "merge",   "post_merge", "end",
                             "initial_point", "inbound",   "run_in",     "outbound"};
  static_assert(names.size() == static_cast<std::size_t>(State::outbound) + 1);
  return names[static_cast<std::size_t>(state)];
}

Pilot::Pilot(Field field, Unit& self, scenario::Skill grade)
    : id(self.id),
      index(index_of(field, self)),
      skill(skill_level(grade)),
      phase(draw_phase(field, self.id)),
      autopilot(*field.type_of(self).aircraft, field.type_of(self).speed, self.heading),
      arms(field.model(), field.type_of(self), false),
      decoys(spec().decoys) {
  self.driver = world::Driver::pilot;
  self.helicopter = autopilot.helicopter();
  autopilot.set_agility(by_skill(rookie_agility, 1, skill));
  take_off(field, *this, self);
  home = self.position;
  station = self.position;
}

Vec3 Pilot::target_position(Field field) const {
  if (target.in_view) return field.units()[target.index].position;
  return target.position + target.velocity * static_cast<float>(field.time() - target.seen_at);
}

Vec3 Pilot::target_velocity(Field field) const {
  return target.in_view ? field.units()[target.index].velocity : target.velocity;
}

void Pilot::enter(Field field, State next, float value) {
  if (next == state) return;
  state = next;
  report(field, EventKind::pilot, self(field), name_of(next), target.id, value);
}

void Pilot::warn_of(Id missile) {
  if (std::find(incoming.begin(), incoming.end(), missile) != incoming.end()) return;
  std::shift_right(incoming.begin(), incoming.end(), 1);
  incoming[0] = missile;
}

void Pilot::defend(Field field) {
  if (!often(field, phase, reactions_a_second)) return;
  bool threatened = false;
  for (Id& missile : incoming) {
    if (missile != 0 && !field.in_flight(missile)) missile = 0;
    threatened = threatened || missile != 0;
  }
  dodging = dodging && threatened;
  if (!threatened) return;
  if (roll(field, id, Draw::decoys) >= by_skill(rookie_reaction, ace_reaction, skill)) return;
  dodging = true;
  if (decoys == 0) return;
  --decoys;
  field.drop_decoys(self(field));
}

void Pilot::move(Field field) {
  Unit& craft = self(field);
  bool touching = false;
  if (cockpit.manned()) {
    touching = cockpit.step(field, craft, autopilot);
  } else {
    if (often(field, phase, ground_checks_a_second)) autopilot.watch_ground(field, craft);
    touching = autopilot.step(field, craft);
  }
  if (!craft.helicopter) {
    if (touching) field.damage(craft, craft.health, 0, "ground");
    return;
  }
  if (touching != grounded) report(field, EventKind::landing, craft, touching ? "touchdown" : "lift_off");
  grounded = touching;
  if (grounded && (craft.hold_fire || (based && duty == Duty::home))) repair_at_rest(field, *this, craft);
}

void Pilot::hash(kernels::Hasher& hasher) const {
  autopilot.hash(hasher);
  cockpit.hash(hasher);
  arms.hash(hasher);
  for (const Id missile : incoming) hasher.add(missile);
  hasher.add(id, skill, phase, decoys, state, duty, home, station, leaves, grounded, extending, leader, wing);
  hasher.add(target.id, target.in_view, target.attacker, target.seen_at, target.position, target.velocity);
  hasher.add(dodging, wingmen, ordered, shunned, shunned_until, awaited);
  hasher.add(manoeuvre.side, manoeuvre.rise, manoeuvre.until, manoeuvre.next_allowed, manoeuvre.circling);
}

}  // namespace volley::air
