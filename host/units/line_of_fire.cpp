#include "host/units/line_of_fire.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "host/scenario/trajectory.hpp"
#include "host/units/geometry.hpp"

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

/// A shot that leaves above its sight line keeps R x lead x (s - s^N) / (N - 1) above it, where s is the
/// share of the range R that is left, and likewise to one side. Pursuit and beam riding give that height up
/// at once.
Passage homing_passage(const scenario::Ground& ground, const scenario::Weapon& weapon,
                       const LineOfFire& line) {
  constexpr int chords = 8;
  // A motor that is still burning, and gravity, flatten the curve.
  constexpr float share_kept = 0.7F;
  const Vec3 offset = line.aim - line.from;
  const auto elevation = [](const Vec3& direction) {
    return atan2_degrees(direction.z, length(level(direction)));
  };
  const bool curves = !(line.velocity == Vec3{}) && weapon.law != scenario::Law::pursuit &&
                      weapon.law != scenario::Law::line_of_sight;
  if (!curves) return ground.in_sight(line.from, line.aim) ? Passage::clear : Passage::masked;
  const float lead = (elevation(line.velocity) - elevation(offset)) * radians_per_degree;
  const float loft = share_kept * length(offset) * lead / (weapon.gain - 1);
  const float swing = turn_between(heading_of(offset), heading_of(line.velocity));
  // Nearly straight up or down, a heading means little.
  const Vec3 bow = right_of(heading_of(offset)) * (length(offset) * length(level(unit(line.velocity))) *
                                                   sin_degrees(swing) / (weapon.gain - 1));
  Vec3 last = line.from;
  for (int chord = 1; chord <= chords; ++chord) {
    const float left = 1 - static_cast<float>(chord) / chords;
    const Vec3 next = line.aim - offset * left + raised(bow, loft) * (left - left * left * left);
    if (!ground.in_sight(std::exchange(last, next), next)) return Passage::masked;
  }
  return Passage::clear;
}

/// Flies a shot in its own upright plane, in which x is range.
bool passes_over(const scenario::Trajectory& trajectory, float life, scenario::Trial now, const Vec3& goal) {
  for (int step = 0; step < scenario::most_trial_steps && now.time < life; ++step) {
    const scenario::Trial next = trajectory.step(now, lesser(1.0F, life - now.time));
    if (next.position.x >= goal.x) {
      const float part = (goal.x - now.position.x) / (next.position.x - now.position.x);
      return between(now.position, next.position, part).z >= goal.z;
    }
    if (next.velocity.z < 0 && next.position.z < goal.z) return false;
    now = next;
  }
  return false;
}

}  // namespace

bool carries_to(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Vec3& from,
                const Vec3& to) {
  const Vec3 goal{level_distance(from, to), 0, to.z};
  if (goal.x < 1) return true;
  const scenario::Trajectory trajectory(world, weapon);
  const float sight = atan2_degrees(to.z - from.z, goal.x);
  // Shares of the angle from the line of sight to the vertical. In a vacuum a half carries furthest.
  return std::ranges::any_of(std::array{0.15F, 0.48F, 0.04F, 0.33F, 0.7F}, [&](float share) {
    const float elevation = sight + share * (90 - sight);
    const Vec3 velocity =
        Vec3{cos_degrees(elevation), 0, sin_degrees(elevation)} * greater(weapon.speed, 1.0F);
    return passes_over(trajectory, weapon.life, {{0, 0, from.z}, velocity}, goal);
  });
}

Passage passage_of(const scenario::WorldSpec& world, const scenario::Ground& ground,
                   const scenario::Weapon& weapon, const LineOfFire& line) {
  if (weapon.path || weapon.flight == scenario::Flight::cruise) return Passage::clear;
  if (weapon.flight == scenario::Flight::beam)
    return ground.in_sight(line.from, line.aim) ? Passage::clear : Passage::masked;
  if (weapon.flight == scenario::Flight::homing) return homing_passage(ground, weapon, line);
  return unguided_passage(world, ground.store()->view(), weapon, line);
}

}  // namespace volley::units
