#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace volley {

/// How to compute a battle. No choice here changes its result.
struct EngineOptions {
  /// auto, scalar, simd, cuda or thrust-host. `simd:AVX2` and the like pin one instruction set.
  std::string backend = "auto";
  int threads = 0;     ///< 0 takes one for each core.
  bool events = true;  ///< False saves the cost of listing events that nobody reads.
  bool timed = false;  ///< Measures each stage of the tick, for costs().
};

enum class Stage : std::uint8_t { commands, sense, decide, move, launch, fly, collide, damage };
inline constexpr int stage_count = 8;

std::string_view name_of(Stage stage);

/// Totals since the battle began.
struct Costs {
  std::array<double, stage_count> seconds{};  ///< Zero unless EngineOptions::timed.
  /// Counted by the cuda and thrust-host back ends.
  std::uint64_t kernel_launches = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_to_device = 0;
};

}  // namespace volley
