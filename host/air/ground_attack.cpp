#include "host/air/ground_attack.hpp"

#include "host/air/aiming.hpp"
#include "host/air/navigation.hpp"

namespace volley::air {
namespace {

/// The initial point is this many seconds' flight from the target...
constexpr float run_seconds = 8;
/// ...and leaves this many to line up before the weapon must go.
constexpr float line_up_seconds = 4;
/// The tangent of the 10-degree glide.
constexpr float glide_slope = 0.176327F;

/// The shape of an attack with the pilot's main ground weapon.
struct AttackRun {
  float speed = 0;
  float initial_distance = 0;
  bool glide = false;
};

AttackRun attack_run(Field field, const Pilot& pilot) {
  const float speed = greater(pilot.autopilot.cruise_speed(pilot.self(field)), 1.0F);
  const int index = pilot.arms.main_slot(field, field.units()[pilot.target.index]);
  if (index == Armament::no_slot) return {speed, speed * run_seconds, false};
  const Slot& slot = pilot.arms.slot(index);
  float last_release = slot.spec->least_range;
  if (slot.kind == SlotKind::bomb) {
    const float height = greater(pilot.spec().attack_height, pilot.spec().clearance);
    const auto fall = bomb_fall(field.model().world, *slot.weapon, {speed, 0, 0}, height);
    last_release = fall ? fall->carry.x : 0;
  }
  return {speed, greater(speed * run_seconds, last_release + speed * line_up_seconds),
          slot.kind == SlotKind::gun || slot.kind == SlotKind::rocket};
}

/// The target is close behind, or so close beside that no turn would bring the nose onto it.
bool has_passed(const Pilot& pilot, const Unit& self, const Vec3& target, const AttackRun& run) {
  const Vec3 offset = level(target - self.position);
  if (!self.helicopter && pilot.autopilot.turn_margin(self, target) < 0.9F) return true;
  const bool behind = dot(offset, along_heading(self.heading)) < 0;
  return length(offset) < (behind ? run.initial_distance / 2 : run.speed / 4);
}

}  // namespace

void plan_attack(Field field, Pilot& pilot) {
  const Unit& self = pilot.self(field);
  const AttackRun run = attack_run(field, pilot);
  const float beyond = level_distance(self.position, pilot.target_position(field)) - run.initial_distance;
  if (pilot.state == State::outbound) {
    if (beyond >= 0) pilot.enter(field, State::inbound);
  } else if (pilot.target.in_view && pilot.arms.in_range(field, self, field.units()[pilot.target.index])) {
    pilot.enter(field, State::run_in);
  } else if (pilot.state != State::inbound) {
    // Checks are a second apart, so the initial point is anywhere within a second's flight of its distance.
    const bool inside = pilot.state == State::run_in ? beyond <= run.speed : magnitude(beyond) <= run.speed;
    pilot.enter(field, inside ? State::inbound : State::initial_point);
  }
}

void attack_ground(Field field, Pilot& pilot) {
  const Unit& self = pilot.self(field);
  const AttackRun run = attack_run(field, pilot);
  const Vec3 target = pilot.target_position(field);
  const float range = level_distance(self.position, target);
  const auto height_at = [&](float distance) {
    return target.z + (run.glide ? distance * glide_slope : pilot.spec().attack_height);
  };
  const bool closing_in = pilot.state == State::inbound || pilot.state == State::run_in;
  if (closing_in && !pilot.arms.firing() && has_passed(pilot, self, target, run))
    pilot.enter(field, State::outbound);

  const Vec3 meeting = target + pilot.target_velocity(field) * lesser(range / run.speed, run_seconds);
  const float toward = heading_of((run.glide ? target : meeting) - self.position);
  Demand demand{toward, run.speed, rise_to(self, height_at(run.initial_distance))};
  if (pilot.state == State::outbound) {
    // Holding its heading takes it over and past the target. Then it makes sure of opening the range.
    const bool past = magnitude(turn_between(pilot.autopilot.heading(), toward)) > 120;
    demand.heading = past ? heading_of(self.position - target) : pilot.autopilot.heading();
  } else if (pilot.state == State::initial_point) {
    if (range < run.initial_distance) demand.heading = toward + 180;
  } else if (run.glide && range < run.initial_distance) {
    const float closing = dot(level(self.velocity), along_heading(toward));
    demand.rise = 2 * rise_to(self, height_at(range)) - closing * glide_slope;
  }
  pilot.autopilot.ask(demand);

  if (pilot.state == State::run_in && !pilot.arms.firing()) {
    const Unit& enemy = field.units()[pilot.target.index];
    pilot.arms.start_burst(field, pilot.arms.choose(field, self, enemy), enemy.id);
  }
}

}  // namespace volley::air
