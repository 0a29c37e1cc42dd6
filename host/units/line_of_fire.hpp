// The question that every gun, rocket, bomb and launcher asks before it fires.
#pragma once

#include "host/scenario/ground.hpp"
#include "host/scenario/model.hpp"

namespace volley::units {

struct LineOfFire {
  Vec3 from;
  Vec3 velocity;  ///< At launch. With none, a homing shot is taken to fly straight.
  Vec3 aim;
  float near = 0;  ///< A shot that ends this near its aim has got there.
};

enum class Passage : std::uint8_t {
  clear,
  masked,   ///< The ground will stop it.
  expires,  ///< Its life will run out on the way.
};

/// Whether a shot will get to its aim. An unguided one is flown ahead of time, and a homing one follows the
/// curve that its law makes of its launch. Cruise missiles and fuzzy shots find their own way over the
/// ground.
Passage passage_of(const scenario::WorldSpec& world, const scenario::Ground& ground,
                   const scenario::Weapon& weapon, const LineOfFire& line);

/// Whether an unguided shot has the range to get to a point, at some elevation and within its life.
bool carries_to(const scenario::WorldSpec& world, const scenario::Weapon& weapon, const Vec3& from,
                const Vec3& to);

}  // namespace volley::units
