#include "analysis/statistics/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace volley::analysis {
namespace {

/// The share of Student's distribution within sqrt(freedom) * tan(angle) of 0. For whole degrees of
/// freedom this is a finite series in the angle's cosine.
double central_share(double angle, std::uint64_t freedom) {
  const bool odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double term = odd ? cosine : 1;
  double sum = 0;
  for (std::uint64_t power = freedom % 2; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

Estimate interval_around(double mean, double squares, std::uint64_t count) {
  if (count < 2) return {.mean = mean};
  const auto n = static_cast<double>(count);
  const double half = student_t95(count - 1) * std::sqrt(std::max(squares, 0.0) / (n - 1) / n);
  return {mean, mean - half, mean + half};
}

}  // namespace

Estimate Estimate::within(double least, double most) const {
  if (std::isnan(low)) return *this;
  return {mean, std::clamp(low, least, most), std::clamp(high, least, most)};
}

double student_t95(std::uint64_t freedom) {
  const auto n = static_cast<double>(freedom);
  if (freedom > 200) {
    // The expansion about the normal quantile is good to 1e-6 from here on.
    constexpr double z = 1.959963984540054;
    return z + z * (z * z + 1) / (4 * n) + z * ((5 * z * z + 16) * z * z + 3) / (96 * n * n);
  }
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 48; ++halving) {
    const double middle = (low + high) / 2;
    (central_share(middle, freedom) < 0.95 ? low : high) = middle;
  }
  return std::sqrt(n) * std::tan(low);
}

void Mean::add(double value) {
  const double step = value - mean_;
  mean_ += step / static_cast<double>(++count_);
  squares_ += step * (value - mean_);
}

Estimate Mean::estimate() const {
  return count_ == 0 ? Estimate{} : interval_around(mean_, squares_, count_);
}

void Ratio::add(double top, double bottom) {
  const double step = top - top_.mean_;
  top_.add(top);
  bottom_.add(bottom);
  products_ += step * (bottom - bottom_.mean_);
}

Estimate Ratio::estimate() const {
  const double bottom = bottom_.mean_;
  if (bottom <= 0) return {};
  const double ratio = top_.mean_ / bottom;
  const double residuals = top_.squares_ - 2 * ratio * products_ + ratio * ratio * bottom_.squares_;
  return interval_around(ratio, residuals / (bottom * bottom), top_.count_);
}

}  // namespace volley::analysis
