// Where to point a gun, and where a bomb will fall.
#pragma once

#include <optional>

#include "host/units/geometry.hpp"

namespace volley::units {

struct GunLay {
  Vec3 direction;
  Vec3 meeting;
  float seconds = 0;  ///< Of flight, but no more than its life.
};

/// How to fire a round so that it meets a target that holds its course.
GunLay lay_gun(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Unit& shooter,
               const Unit& target);

/// About how many seconds a solved arc takes to cover an offset.
float arc_time(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Vec3& offset);

struct BombFall {
  float seconds = 0;
  Vec3 carry;  ///< The level distance that it covers.
};

/// How a bomb released at a velocity falls through a height. Empty if it never gets that low.
std::optional<BombFall> bomb_fall(const scenario::WorldSpec& world, const scenario::Weapon& weapon,
                                  const Vec3& velocity, float height);

}  // namespace volley::units
