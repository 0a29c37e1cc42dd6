#include "host/pilots/ground_attack.hpp"

#include "host/pilots/navigation.hpp"
#include "host/pilots/stand_off.hpp"
#include "host/units/aiming.hpp"

namespace volley::pilots {
namespace {

/// The initial point is this many seconds' flight from the target...
constexpr float run_seconds = 8;
/// ...and leaves this many to line up before the weapon must go.
constexpr float line_up_seconds = 4;
/// The tangent of the 10-degree glide.
constexpr float glide_slope = 0.176327F;

/// It leaves its travelling height this long before it attacks, plus the time that the change takes.
constexpr float settling_seconds = 6;
/// After a run that gave no shot it swings round by this many degrees on the way out, and comes in higher by
/// this much, wm. After so many it gives up.
constexpr float new_approach_angle = 35;
constexpr float new_approach_height = 30;
constexpr int most_dry_runs = 5;

/// The shape of an attack with the pilot's main ground weapon.
struct AttackRun {
  float speed = 0;
  float initial_distance = 0;
  bool glide = false;
  bool bombs = false;
  float opening_range = 0;  ///< Of a missile, which may be fired before the initial point.
};

AttackRun attack_run(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const float speed = greater(cruise_speed(self), 1.0F);
  const int index = pilot.arms.main_mount(self, field.unit(pilot.target.row));
  if (index == no_mount) return {speed, speed * run_seconds};
  const Mount& mount = self.rules->mounts[index];
  float last_release = mount.spec->least_range;
  if (mount.kind == SlotKind::bomb) {
    const float height = greater(self.aircraft().attack_height, self.aircraft().clearance);
    const auto fall = units::bomb_fall(field.model().world, *mount.weapon, {speed, 0, 0}, height);
    last_release = fall ? fall->carry.x : 0;
  }
  const float initial_distance = greater(speed * run_seconds, last_release + speed * line_up_seconds);
  return {speed, initial_distance, mount.kind == SlotKind::gun || mount.kind == SlotKind::rocket,
          mount.kind == SlotKind::bomb, mount.kind == SlotKind::missile ? mount.range : 0};
}

/// The target is close behind, or so close beside that no turn would bring the nose onto it.
bool has_passed(const Pilot& pilot, const Unit& self, const Vec3& target, const AttackRun& run) {
  const Vec3 offset = level(target - self.position());
  if (!self.helicopter() && pilot.autopilot.turn_margin(self, target) < 0.9F) return true;
  const bool behind = dot(offset, along_heading(self.heading())) < 0;
  return length(offset) < (behind ? run.initial_distance / 2 : run.speed / 4);
}

void plan_run(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (pilot.target.dry_runs >= most_dry_runs) return sortie.break_off("no_approach");
  const AttackRun run = attack_run(sortie);
  const float beyond = level_distance(self.position(), sortie.target_position()) - run.initial_distance;
  if (pilot.activity == Activity::outbound) {
    if (beyond < 0) return;
    pilot.target.fired = false;
    sortie.enter(Activity::inbound);
  } else if (const Unit enemy = field.unit(pilot.target.row);
             (pilot.target.in_view || pilot.arms.cruise_mount(self, enemy) != no_mount) &&
             pilot.arms.in_range(field, self, enemy)) {
    sortie.enter(Activity::run_in);
  } else if (pilot.activity != Activity::inbound) {
    // Checks are a second apart, so the initial point is anywhere within a second's flight of its distance.
    const bool inside =
        pilot.activity == Activity::run_in ? beyond <= run.speed : magnitude(beyond) <= run.speed;
    sortie.enter(inside ? Activity::inbound : Activity::initial_point);
  }
}

void fly_run(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const AttackRun run = attack_run(sortie);
  const Vec3 target = sortie.target_position();
  const float range = level_distance(self.position(), target);
  // Each dry run steepens a glide, and raises a level run.
  const auto dry_runs = static_cast<float>(pilot.target.dry_runs);
  const float slope = glide_slope * (1 + dry_runs / 2);
  // A pilot that has been driven low attacks from there, and climbs only at the last for bombs.
  const bool low = field.time() < pilot.evasion.low_until;
  const float top = (low && !run.bombs ? self.aircraft().clearance : self.aircraft().attack_height) +
                    new_approach_height * dry_runs;
  const auto height_at = [&](float distance) {
    return target.z + (run.glide ? lesser(distance * slope, top) : top);
  };
  const bool closing_in = pilot.activity == Activity::inbound || pilot.activity == Activity::run_in;
  if (closing_in && !pilot.arms.firing() && has_passed(pilot, self, target, run)) {
    if (!pilot.target.fired) ++pilot.target.dry_runs;
    sortie.enter(Activity::outbound);
  }

  const Vec3 meeting = target + sortie.target_velocity() * lesser(range / run.speed, run_seconds);
  const float toward = heading_of((run.glide ? target : meeting) - self.position());
  Demand demand{toward, run.speed, rise_to(self, height_at(run.initial_distance))};
  const float change = magnitude(height_at(run.initial_distance) - travel_height(sortie));
  const float seconds_to_settle = (low ? 0 : settling_seconds) + change / self.aircraft().climb_rate;
  if (range > greater(run.initial_distance, run.opening_range) + run.speed * seconds_to_settle) {
    demand.rise = rise_to(self, travel_height(sortie));
  } else if (pilot.activity == Activity::outbound) {
    // Holding its heading takes it over and past the target. Then it makes sure of opening the range.
    const bool past = magnitude(turn_between(pilot.autopilot.heading, toward)) > 120;
    const float swing = pilot.target.dry_runs > 0 ? new_approach_angle : 0;
    demand.heading = past ? heading_of(self.position() - target) + swing : pilot.autopilot.heading;
  } else if (pilot.activity == Activity::initial_point) {
    if (range < run.initial_distance) demand.heading = toward + 180;
  } else if (run.glide && range < run.initial_distance && range * slope < top) {
    const float closing = dot(level(self.velocity()), along_heading(toward));
    demand.rise = 2 * rise_to(self, height_at(range)) - closing * slope;
  }
  pilot.autopilot.demand = demand;
}

}  // namespace

void plan_attack(const Sortie& sortie) { stands_off(sortie) ? plan_stand_off(sortie) : plan_run(sortie); }

void attack_ground(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  stands_off(sortie) ? stand_off(sortie) : fly_run(sortie);
  const Unit enemy = field.unit(pilot.target.row);
  if (pilot.activity != Activity::run_in || pilot.arms.firing() ||
      pilot.arms.first_ready_tick(field, self, enemy) > field.tick())
    return;
  pilot.arms.start_burst(field, self, pilot.arms.choose(field, self, enemy), enemy.id());
}

}  // namespace volley::pilots
