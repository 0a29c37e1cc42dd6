#include "analysis/statistics/saturation.hpp"

#include <algorithm>
#include <cmath>

namespace volley::analysis {
namespace {

/// The first of the points that are at or above the share from there to the end.
std::size_t first_saturated(const std::vector<CurvePoint>& curve, double Estimate::* rate, double share) {
  // A mean of rates that all equal the share may round to just under it.
  constexpr double rounding = 1e-12;
  std::size_t first = curve.size();
  while (first > 0 && curve[first - 1].leak_rate.*rate >= share - rounding) --first;
  return first;
}

double crossing(const std::vector<CurvePoint>& curve, double Estimate::* rate, double share) {
  const std::size_t first = first_saturated(curve, rate, share);
  if (first == 0 || first == curve.size()) return unknown;
  const CurvePoint& under = curve[first - 1];
  const CurvePoint& over = curve[first];
  const double rise = over.leak_rate.*rate - under.leak_rate.*rate;
  return under.size + (over.size - under.size) * (share - under.leak_rate.*rate) / rise;
}

}  // namespace

std::optional<Saturation> find_saturation(std::vector<CurvePoint> curve, double share) {
  std::erase_if(curve, [](const CurvePoint& point) { return std::isnan(point.leak_rate.mean); });
  if (curve.empty()) return {};
  std::ranges::stable_sort(curve, {}, &CurvePoint::size);

  const std::size_t first = first_saturated(curve, &Estimate::mean, share);
  if (first == 0) return Saturation{Saturation::Kind::before, {curve.front().size}, curve.front().setting};
  if (first == curve.size()) {
    return Saturation{Saturation::Kind::beyond, {curve.back().size}, curve.back().setting};
  }
  const Estimate size{crossing(curve, &Estimate::mean, share), crossing(curve, &Estimate::high, share),
                      crossing(curve, &Estimate::low, share)};
  return Saturation{Saturation::Kind::within, size, curve[first].setting};
}

}  // namespace volley::analysis
