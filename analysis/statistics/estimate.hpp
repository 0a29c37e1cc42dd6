// Means and ratios with 95% confidence intervals. Each observation is one run.
#pragma once

#include <cstdint>
#include <limits>

namespace volley::analysis {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// An amount has no known limits, so its interval is kept within the values that the runs gave. With fewer
/// runs than this, the truth lies outside those too often.
inline constexpr std::uint64_t least_runs_for_amounts = 6;

/// `mean` is NaN with nothing to estimate it from, and the bounds are NaN where the runs give none.
struct Estimate {
  double mean = unknown;
  double low = unknown;
  double high = unknown;

  /// With the bounds cut to the values that the quantity can take.
  [[nodiscard]] Estimate within(double least, double most) const;
};

/// The t for which 95% of Student's distribution lies between -t and t. `freedom` is at least 1.
double student_t95(std::uint64_t freedom);

/// Welford's running mean and variance.
class Mean {
 public:
  void add(double value);
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// With Student's t interval, which may run past what is possible.
  [[nodiscard]] Estimate estimate() const;
  /// Of values that are each 0 or 1, with Wilson's interval.
  [[nodiscard]] Estimate as_chance() const;
  /// Of values that lie between two limits. The interval allows for a rare run at either limit that has not
  /// yet been seen, so runs that agree still give it a width.
  [[nodiscard]] Estimate between(double least, double most) const;
  /// Of values with no known limits. Runs that all agree give no interval.
  [[nodiscard]] Estimate as_amount() const;

 private:
  friend class Ratio;
  std::uint64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
  double least_ = unbounded;
  double most_ = -unbounded;
};

/// The ratio of two totals, with the delta method's interval. A run may add 0 to either.
class Ratio {
 public:
  void add(double top, double bottom);
  [[nodiscard]] Estimate estimate() const;
  /// As for a Mean, within the ratios that single runs gave.
  [[nodiscard]] Estimate as_amount() const;

 private:
  Mean top_;
  Mean bottom_;
  double products_ = 0;
  double least_ = unbounded;
  double most_ = -unbounded;
};

}  // namespace volley::analysis
