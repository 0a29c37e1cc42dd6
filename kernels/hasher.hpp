#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "volley/vec3.hpp"

namespace volley::kernels {

/// A float's or a double's bits. Processors disagree on the bits of a NaN, so every NaN counts as the same.
template <class T>
VOLLEY_LANE std::uint64_t bits_of(T value) {
  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits = 1;
  if (value <= T{0} || value > T{0}) std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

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
      add_one(bits_of(value));
    } else {
      state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15ULL;
      state_ ^= state_ >> 29U;
    }
  }

  std::uint64_t state_ = 0x566F6C6C6579ULL;
};

/// Hashes a fixed list of 32-bit values. Each is multiplied by its own odd number and added, so that none
/// waits for the one before it, and a change in any one changes the sum.
class RowHasher {
 public:
  VOLLEY_LANE void add(std::uint32_t value) {
    sum_ += value * factor_;
    factor_ = factor_ * 0xD1342543DE82EF95ULL + 0x2545F4914F6CDD1EULL;
  }
  VOLLEY_LANE void add(float value) { add(static_cast<std::uint32_t>(bits_of(value))); }
  VOLLEY_LANE void add(const Vec3& value) {
    add(value.x);
    add(value.y);
    add(value.z);
  }

  [[nodiscard]] VOLLEY_HD std::uint64_t value() const {
    Hasher mixer;
    mixer.add(sum_);
    return mixer.value();
  }

 private:
  std::uint64_t sum_ = 0;
  std::uint64_t factor_ = 0x9E3779B97F4A7C15ULL;
};

}  // namespace volley::kernels
