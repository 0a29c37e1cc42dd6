#pragma once

#include <cstddef>

#include "analysis/statistics/saturation.hpp"

namespace volley::analysis {

/// What bounds a replay's size. The page says which of these made it thin its data.
struct ReplayLimits {
  std::size_t threats = 30'000;
  std::size_t interceptors = 30'000;
  std::size_t units = 5'000;
  std::size_t path_points = 1'000'000;
  std::size_t story_lines = 300'000;
  std::size_t unit_changes = 200'000;
  std::size_t statuses = 10'000;
  std::size_t log_lines = 2'000;
  int terrain_side = 257;
};

struct ReportOptions {
  double saturation = default_saturation;
  ReplayLimits limits;
};

}  // namespace volley::analysis
