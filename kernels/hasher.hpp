#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "volley/vec3.hpp"

namespace volley::kernels {

/// Folds values, never raw struct images, into a 64-bit state hash.
class Hasher {
 public:
  /// Takes any number of integers, enums, floats, doubles and vectors.
  template <class... Values>
  VOLLEY_HD void add(const Values&... values) {
    (add_one(values), ...);
  }

  [[nodiscard]] VOLLEY_HD std::uint64_t value() const {
    std::uint64_t bits = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
  }

 private:
  template <class T>
  VOLLEY_HD void add_one(const T& value) {
    if constexpr (std::is_same_v<T, Vec3>) {
      add(value.x, value.y, value.z);
    } else if constexpr (std::is_floating_point_v<T>) {
      // Processors disagree on the bits of a NaN, so every NaN counts as the same.
      std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits = 1;
      if (value <= T{0} || value > T{0}) std::memcpy(&bits, &value, sizeof bits);
      add_one(bits);
    } else {
      state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15ULL;
      state_ ^= state_ >> 29U;
    }
  }

  std::uint64_t state_ = 0x566F6C6C6579ULL;
};

}  // namespace volley::kernels
