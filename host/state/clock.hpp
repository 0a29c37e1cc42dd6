#pragma once

#include "host/state/declare.hpp"
#include "kernels/random.hpp"

namespace volley::state {

/// What a random number is drawn for. The kernels and shots use purposes under 100, the defence 100-199, and
/// crews and the director 200-299.
using Purpose = std::uint32_t;

struct Clock {
  // clang-format off
  VOLLEY_STATE(Clock,
    (std::uint64_t, seed),
    (std::uint32_t, tick),
    (Id, next_id, 1))  ///< Units and shots draw their ids from one sequence.
  // clang-format on

  /// Uniform from 0 up to 1, and keyed so that no draw depends on another. `draw` tells apart several draws
  /// for one purpose in one tick.
  [[nodiscard]] float random(Id entity, Purpose purpose, std::uint32_t draw = 0) const {
    return kernels::uniform(seed, entity, tick, purpose, draw);
  }
};

}  // namespace volley::state
