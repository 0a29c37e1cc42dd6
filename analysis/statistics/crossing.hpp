// The value of a key at which a noisy measure crosses a target. docs/balance.md explains the method.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/statistics/measure.hpp"

namespace volley::analysis {

struct CrossingQuestion {
  double from = 0;
  double to = 1;
  bool whole = false;  ///< The key takes only whole numbers.
  Scale scale = Scale::chance;
  double target = 0.5;
  std::uint32_t most_runs = 200;  ///< In one test of one value.
};

/// Fights this many runs at a value, with seeds that were never used before, and gives what they observed.
using Trial = std::function<std::vector<Observation>(double value, std::uint32_t runs)>;

struct TriedValue {
  double value = 0;
  std::uint64_t runs = 0;
  Estimate measure;
};

struct Crossing {
  /// `mean` is the crossing, or NaN if none was found. The measure is surely short of the target at `low`
  /// and surely past it at `high`. Either is NaN if not even that end of the range is sure.
  Estimate value;
  bool rising = true;
  /// With no crossing: every value tried was surely on one side of the target.
  bool certain = false;
  bool turns = false;  ///< The measure was seen to both rise and fall, so there may be other crossings.
  std::vector<TriedValue> tried;  ///< In order of value.
  std::uint64_t runs = 0;
};

/// If the measure only rises or only falls, the interval holds the crossing in at least 95% of searches.
Crossing find_crossing(const CrossingQuestion& question, const Trial& trial);

}  // namespace volley::analysis
