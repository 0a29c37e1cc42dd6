#include "host/units/aiming.hpp"

#include <utility>

#include "volley/fuzzy_path.hpp"

namespace volley::units {
namespace {

/// A first-order estimate of the share by which drag lengthens a flight over a distance.
float drag_stretch(const scenario::WorldSpec& world, const scenario::Weapon& weapon, float path) {
  return world.atmosphere == scenario::Atmosphere::none ? 1 : 1 + weapon.drag * path / 2;
}

}  // namespace

GunLay lay_gun(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Unit& shooter,
               const Unit& target) {
  const Vec3 offset = centre_of(target) - centre_of(shooter);
  if (weapon.flight == scenario::Flight::beam) return {unit(offset), centre_of(target)};
  const Vec3 drift = target.velocity() - shooter.velocity();
  Vec3 aim = offset;
  float seconds = 0;
  // Each pass leaves a share of the last one's error, which is small unless the round is slow.
  for (int pass = 0; pass < 12; ++pass) {
    const float path = length(aim);
    const float last =
        std::exchange(seconds, lesser(path * drag_stretch(world, weapon, path) / weapon.speed, weapon.life));
    aim = raised(offset + drift * seconds, world.gravity * seconds * seconds / 2);
    if (magnitude(seconds - last) < 0.005F) break;
  }
  return {unit(aim), centre_of(target) + target.velocity() * seconds, seconds};
}

float arc_time(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Vec3& offset) {
  if (weapon.flight == scenario::Flight::beam) return 0;
  const float gain = weapon.boost_thrust * weapon.boost_time;
  const float top_speed = greater(weapon.speed + gain, 1.0F);
  const VacuumArc arc = vacuum_arc({}, offset, top_speed, world.gravity, weapon.arc == scenario::Arc::high);
  // While its motor burns it is slower than that.
  return arc.time + lesser(weapon.boost_time, 2 * arc.time) * gain / (2 * top_speed);
}

std::optional<BombFall> bomb_fall(const scenario::WorldSpec& world, const scenario::Weapon& weapon,
                                  const Vec3& velocity, float height) {
  if (height <= 0 || world.gravity <= 0) return {};
  const float seconds =
      (velocity.z + root(velocity.z * velocity.z + 2 * world.gravity * height)) / world.gravity;
  const Vec3 carry = level(velocity) * seconds;
  // Drag slows the fall too, which gives back about a third of the distance that it takes.
  const float path = length(raised(carry, height));
  return BombFall{seconds, carry * (1 / drag_stretch(world, weapon, path * 2 / 3))};
}

}  // namespace volley::units
