// Where to point a gun, and where a bomb will fall.
#pragma once

#include <optional>

#include "host/units/geometry.hpp"

namespace volley::units {

/// The direction in which to fire a round so that it meets a target that holds its course.
Vec3 gun_direction(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Unit& shooter,
                   const Unit& target);

struct BombFall {
  float seconds = 0;
  Vec3 carry;  ///< The level distance that it covers.
};

/// How a bomb released at a velocity falls through a height. Empty if it never gets that low.
std::optional<BombFall> bomb_fall(const scenario::WorldSpec& world, const scenario::Weapon& weapon,
                                  const Vec3& velocity, float height);

}  // namespace volley::units
