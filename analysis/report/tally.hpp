// Counts of each team's incoming threats and its interceptors, by time. These are never thinned.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "analysis/story/incoming.hpp"

namespace volley::analysis {

/// Each column has one count for each bin.
struct TeamTally {
  std::vector<std::int32_t> launched;
  std::vector<std::int32_t> intercepted;
  std::vector<std::int32_t> leaked;
  std::vector<std::int32_t> expired;
  std::vector<std::int32_t> fired;  ///< Its own interceptors. The others count threats to it.
};

struct Tally {
  std::uint32_t ticks_per_bin = 1;  ///< 1, unless the battle is very long.
  std::map<int, TeamTally> teams;   ///< Those that have anything to count.
};

Tally gather_tally(const story::Cast& cast, const std::vector<story::Incoming>& incoming);

}  // namespace volley::analysis
