#pragma once

#include "host/world/field.hpp"

namespace volley::world {

/// A level offset, uniform over a disc.
inline Vec3 point_in_disc(const Field& field, Id entity, Purpose purpose, float radius) {
  if (radius == 0) return {};
  const float turns = field.random(entity, purpose, 0);
  return Vec3{cos_turns(turns), sin_turns(turns), 0} * (radius * root(field.random(entity, purpose, 1)));
}

}  // namespace volley::world
