#include "analysis/statistics/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace volley::analysis {
namespace {

constexpr double normal_95 = 1.959963984540054;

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

double exact_t95(std::uint64_t freedom) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 48; ++halving) {
    const double middle = (low + high) / 2;
    (central_share(middle, freedom) < 0.95 ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(freedom)) * std::tan(low);
}

/// The greatest chance that an outcome could have and still, at 95%, be missing from this many runs.
double unseen_chance(std::uint64_t runs) {
  return normal_95 * normal_95 / (static_cast<double>(runs) + normal_95 * normal_95);
}

Estimate within_seen(const Estimate& estimate, double least, double most, std::uint64_t runs) {
  if (runs < least_runs_for_amounts || !(least < most)) return {.mean = estimate.mean};
  return estimate.within(least, most);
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
  static const auto table = [] {
    std::array<double, 201> values{};
    for (std::size_t i = 1; i < values.size(); ++i) values[i] = exact_t95(i);
    return values;
  }();
  if (freedom < table.size()) return table[freedom];
  // The expansion about the normal quantile is good to 1e-6 from here on.
  const auto n = static_cast<double>(freedom);
  constexpr double z = normal_95;
  return z + z * (z * z + 1) / (4 * n) + z * ((5 * z * z + 16) * z * z + 3) / (96 * n * n);
}

void Mean::add(double value) {
  const double step = value - mean_;
  mean_ += step / static_cast<double>(++count_);
  squares_ += step * (value - mean_);
  least_ = std::min(least_, value);
  most_ = std::max(most_, value);
}

Estimate Mean::estimate() const {
  return count_ == 0 ? Estimate{} : interval_around(mean_, squares_, count_);
}

Estimate Mean::as_chance() const {
  if (count_ < 2) return estimate();
  const auto n = static_cast<double>(count_);
  // A running mean drifts in its last digits, and a range such as 0.4..0.6 must hold 6 wins in 10.
  const double chance = std::round(mean_ * n) / n;
  const double unseen = unseen_chance(count_);
  const double centre = chance + (0.5 - chance) * unseen;
  const double half = std::sqrt(unseen * (1 - unseen) * chance * (1 - chance) + unseen * unseen / 4);
  return Estimate{chance, std::min(centre - half, chance), std::max(centre + half, chance)}.within(0, 1);
}

Estimate Mean::between(double least, double most) const {
  const Estimate plain = estimate();
  if (count_ < 2) return plain;
  const double unseen = unseen_chance(count_);
  return Estimate{mean_, std::min(plain.low, mean_ - unseen * (mean_ - least)),
                  std::max(plain.high, mean_ + unseen * (most - mean_))}
      .within(least, most);
}

Estimate Mean::as_amount() const { return within_seen(estimate(), least_, most_, count_); }

Estimate Ratio::as_amount() const { return within_seen(estimate(), least_, most_, top_.count_); }

void Ratio::add(double top, double bottom) {
  if (top > 0 || bottom > 0) {
    const double ratio = bottom > 0 ? top / bottom : unbounded;
    least_ = std::min(least_, ratio);
    most_ = std::max(most_, ratio);
  }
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
