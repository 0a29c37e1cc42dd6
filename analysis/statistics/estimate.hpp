// Means and ratios with 95% confidence intervals. Each observation is one run.
#pragma once

#include <cstdint>
#include <limits>

namespace volley::analysis {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// `mean` is NaN with nothing to estimate it from, and the bounds are NaN with fewer than two runs.
struct Estimate {
  double mean = unknown;
  double low = unknown;
  double high = unknown;

  /// With the bounds cut to the values that the quantity can take.
  [[nodiscard]] Estimate within(double least, double most = std::numeric_limits<double>::infinity()) const;
};

/// The t for which 95% of Student's distribution lies between -t and t. `freedom` is at least 1.
double student_t95(std::uint64_t freedom);

/// Welford's running mean and variance, with a Student t interval.
class Mean {
 public:
  void add(double value);
  [[nodiscard]] Estimate estimate() const;

 private:
  friend class Ratio;
  std::uint64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// The ratio of two totals, with the delta method's interval. A run may add 0 to either.
class Ratio {
 public:
  void add(double top, double bottom);
  [[nodiscard]] Estimate estimate() const;

 private:
  Mean top_;
  Mean bottom_;
  double products_ = 0;
};

}  // namespace volley::analysis
