#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "volley/export.h"

namespace volley {

/// A game's own way of running tasks. It must call task(i) once for each i under `count`, on any threads and
/// in any order, and return when all have returned. No task waits for another, or throws.
using Scheduler = std::function<void(std::uint32_t count, const std::function<void(std::uint32_t)>& task)>;

/// How to compute a battle. No choice here changes its result.
struct EngineOptions {
  /// auto, scalar, simd, cuda or thrust-host. `simd:AVX2` and the like pin one instruction set.
  std::string backend = "auto";
  int threads = 0;     ///< 0 takes one for each core.
  bool events = true;  ///< False saves the cost of listing events that nobody reads.
  bool timed = false;  ///< Measures each stage of the tick, for costs().
  /// With this, Volley starts no thread of its own, and `threads` is the most tasks that it hands over at
  /// once.
  Scheduler scheduler;
};

enum class Stage : std::uint8_t { commands, sense, decide, move, launch, fly, collide, damage };
inline constexpr int stage_count = 8;

VOLLEY_API std::string_view name_of(Stage stage);

/// Totals since the battle began.
struct Costs {
  std::array<double, stage_count> seconds{};  ///< Zero unless EngineOptions::timed.
  /// Counted by the cuda and thrust-host back ends.
  std::uint64_t kernel_launches = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_to_device = 0;
};

}  // namespace volley
