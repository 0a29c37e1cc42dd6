// The raid size from which a defence leaks at least a set share of the raid.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics/estimate.hpp"

namespace volley::analysis {

/// A defence is saturated once this share of a raid leaks.
inline constexpr double default_saturation = 0.2;

struct CurvePoint {
  double size = 0;
  Estimate leak_rate;
  std::uint32_t setting = 0;
};

/// Every figure is one of the sizes tried, since nothing is known of the curve between them. NaN is none.
struct Saturation {
  double under = unknown;     ///< The largest size whose mean leak rate is below the share.
  double over = unknown;      ///< The next size, from which the mean stays at or above the share.
  double low = unknown;       ///< The largest size up to `under` whose whole interval is below the share.
  double high = unknown;      ///< The smallest size from `over` whose whole interval is at or above it.
  std::uint32_t setting = 0;  ///< That of `over`, or else of `under`.
};

/// The points may be in any order. Empty if none has a leak rate.
std::optional<Saturation> find_saturation(std::vector<CurvePoint> curve, double share);

/// Such as "between 32 and 128", "41", "over 64" or "8 or fewer". Where the intervals allow more, a bracket
/// says what.
std::string saturation_text(const Saturation& saturation);

}  // namespace volley::analysis
