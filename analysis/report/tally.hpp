// Counts of every launch and ending in a battle, by time. These are never thinned.
#pragma once

#include <cstdint>
#include <vector>

#include "host/record/recording.hpp"

namespace volley::analysis {

/// Each column has one count for each bin. A bin is one tick, unless the battle is very long.
struct Tally {
  std::uint32_t ticks_per_bin = 1;
  std::vector<std::int32_t> launched;
  std::vector<std::int32_t> intercepted;
  std::vector<std::int32_t> leaked;
  std::vector<std::int32_t> expired;
  std::vector<std::int32_t> fired;  ///< Interceptors. The others count threats.
};

Tally gather_tally(const record::Recording& recording);

}  // namespace volley::analysis
