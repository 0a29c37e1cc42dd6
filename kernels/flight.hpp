// The flight kernel for one projectile at a time: the scalar back end, and each GPU thread.
#pragma once

#include "kernels/atmosphere.hpp"
#include "kernels/columns.hpp"
#include "kernels/profile.hpp"

namespace volley::kernels {

struct OneLane {
  using Lane = float;
  static constexpr std::uint32_t width = 1;
  static VOLLEY_LANE float load(const float* from) { return *from; }
  static VOLLEY_LANE void store(float* to, float value) { *to = value; }
  static VOLLEY_LANE float whole(float value) { return static_cast<float>(static_cast<int>(value)); }
  static VOLLEY_LANE float gather(const float* table, float index) { return table[static_cast<int>(index)]; }
};

VOLLEY_LANE bool both(bool a, bool b) { return a && b; }
/// A bit for each lane in which a test holds.
VOLLEY_LANE std::uint64_t lane_bits(bool holds) { return holds ? 1 : 0; }

#include "kernels/flight.inl"

template <Motion M>
VOLLEY_HD void prime_motion(const Columns& c, const Profile& p, const AirTable& air, Slot slot) {
  if constexpr (M == Motion::path) {
    c.acceleration.set(slot, {});
  } else {
    Flying<float> s{};
    load_flying<M, OneLane>(s, c, p, air, slot);
    c.acceleration.set(slot, accelerate<M>(s, p, c.velocity[slot]));
  }
}

/// Gives a new projectile the acceleration that its first sub-step starts from.
VOLLEY_HD void prime(const Columns& c, const Profile& p, const AirTable& air, Slot slot) {
  VOLLEY_FOR_MOTION(p.motion, M, prime_motion<M>(c, p, air, slot));
}

}  // namespace volley::kernels
