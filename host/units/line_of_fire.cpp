#include "host/units/line_of_fire.hpp"

#include "host/scenario/trajectory.hpp"

namespace volley::units {
namespace {

/// Chords stand in for the arc. At this many seconds they lie under it by a quarter of a wm.
constexpr float step_near_ground = 0.5F;

Passage unguided_passage(const scenario::WorldSpec& world, const kernels::GroundView& ground,
                         const scenario::Weapon& weapon, const LineOfFire& line) {
  const scenario::Trajectory trajectory(world, weapon);
  const float range = level_distance(line.from, line.aim);
  const auto arrived = [&](const Vec3& point) {
    return distance(point, line.aim) <= line.near || level_distance(line.from, point) >= range;
  };
  scenario::Trial now{line.from, line.velocity};
  for (int step = 0; step < scenario::most_trial_steps && now.time < weapon.life; ++step) {
    const bool high = now.position.z + 2 * lesser(now.velocity.z, 0.0F) > ground.top + 2 * world.gravity;
    const scenario::Trial next =
        trajectory.step(now, lesser(high ? 2.0F : step_near_ground, weapon.life - now.time));
    const float contact = kernels::ground_contact(ground, now.position, next.position);
    if (contact < kernels::no_contact)
      return arrived(between(now.position, next.position, contact)) ? Passage::clear : Passage::masked;
    if (arrived(next.position)) return Passage::clear;
    now = next;
  }
  return Passage::expires;
}

}  // namespace

Passage passage_of(const scenario::WorldSpec& world, const scenario::Ground& ground,
                   const scenario::Weapon& weapon, const LineOfFire& line) {
  if (weapon.path || weapon.flight == scenario::Flight::cruise) return Passage::clear;
  if (weapon.flight == scenario::Flight::homing)
    return ground.in_sight(line.from, line.aim) ? Passage::clear : Passage::masked;
  return unguided_passage(world, ground.store()->view(), weapon, line);
}

}  // namespace volley::units
