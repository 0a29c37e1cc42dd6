#pragma once

#include <cstdint>

#include "host/pilots/terms.hpp"

namespace volley::pilots {

/// A helicopter's ground warnings. They know only where it has been, twice a second.
class Warnings {
 public:
  /// Starts watching a helicopter, from where it is now.
  void start(const Field& field, const Unit& self);
  /// Call it after each tick's move. Returns the reason of the warning to sound, or null.
  const char* update(const Field& field, const Unit& self, bool grounded);

 private:
  const char* most_urgent(const Field& field, const Unit& self, const Vec3& velocity, bool grounded);

  // clang-format off
  VOLLEY_STATE(Warnings,
    (bool, started),
    (Vec3, kept_position),
    (std::uint32_t, ticks_since_kept),
    (std::uint32_t, quiet_until),
    (bool, altitude_armed),
    (bool, gear_armed, true))
  // clang-format on
};

}  // namespace volley::pilots
