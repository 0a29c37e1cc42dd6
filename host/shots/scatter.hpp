#pragma once

#include "host/state/clock.hpp"

namespace volley::shots {

/// A level offset, uniform over a disc.
inline Vec3 point_in_disc(const state::Clock& clock, Id entity, state::Purpose purpose, float radius) {
  if (radius == 0) return {};
  const float turns = clock.random(entity, purpose, 0);
  return Vec3{cos_turns(turns), sin_turns(turns), 0} * (radius * root(clock.random(entity, purpose, 1)));
}

}  // namespace volley::shots
