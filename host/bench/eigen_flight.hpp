#pragma once

#include <memory>

#include "kernels/frame.hpp"

namespace volley::bench {

/// The baseline for `bench flight`: the flight kernel's physics and sub-steps, written the plain way, as
/// a loop over an array of structs with Eigen vectors. It shares no arithmetic with the kernel.
class EigenFlight {
 public:
  /// Copies the live projectiles, in slot order, so that its branches are as predictable as they can be.
  explicit EigenFlight(const kernels::Frame& frame);
  EigenFlight(const EigenFlight&) = delete;
  EigenFlight& operator=(const EigenFlight&) = delete;
  ~EigenFlight();

  void fly();
  /// The greatest distance between a projectile here and the same one in the columns.
  [[nodiscard]] float greatest_difference(const kernels::Columns& columns) const;

 private:
  struct Projectiles;
  std::unique_ptr<Projectiles> projectiles_;
};

}  // namespace volley::bench
