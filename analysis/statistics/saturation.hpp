// The raid size from which a defence leaks at least a set share of the raid.
#pragma once

#include <cstdint>
#include <optional>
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

struct Saturation {
  enum class Kind : std::uint8_t {
    within,  ///< It lies between two of the sizes tried.
    beyond,  ///< The largest size tried leaks too little. `size.mean` is that size.
    before,  ///< Every size tried leaks enough. `size.mean` is the smallest.
  };
  Kind kind = Kind::within;
  /// Its bounds are where the leak rate's upper and lower bounds reach the share. One that lies outside
  /// the sizes tried is NaN.
  Estimate size;
  std::uint32_t setting = 0;  ///< The smallest saturated setting, or the largest setting if none is.
};

/// Joins the points with straight lines, and finds the size from which the leak rate stays at or above
/// `share`. They may be in any order. Empty if none has a leak rate.
std::optional<Saturation> find_saturation(std::vector<CurvePoint> curve, double share);

}  // namespace volley::analysis
