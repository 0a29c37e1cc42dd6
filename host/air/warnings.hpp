#pragma once

#include <cstdint>

#include "host/air/common.hpp"
#include "kernels/hasher.hpp"

namespace volley::air {

/// A helicopter's ground warnings. They know only where it has been, twice a second.
class Warnings {
 public:
  /// Starts watching a helicopter, from where it is now.
  void start(Field field, const Unit& self);
  /// Call it after each tick's move. Returns the reason of the warning to sound, or null.
  const char* update(Field field, const Unit& self, bool grounded);

  void hash(kernels::Hasher& hasher) const;

 private:
  const char* most_urgent(Field field, const Unit& self, const Vec3& velocity, bool grounded);

  bool started_ = false;
  Vec3 kept_position_;
  std::uint32_t ticks_since_kept_ = 0;
  std::uint32_t quiet_until_ = 0;
  bool altitude_armed_ = false;
  bool gear_armed_ = true;
};

}  // namespace volley::air
