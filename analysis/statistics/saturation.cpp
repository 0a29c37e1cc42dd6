#include "analysis/statistics/saturation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace volley::analysis {
namespace {

/// Sizes are whole numbers, so the first that swamps is one more than the last that does not.
std::string sizes_text(double under, double over) {
  if (std::isnan(under)) return std::isnan(over) ? "any size" : fmt::format("{:.0f} or fewer", over);
  if (std::isnan(over)) return fmt::format("over {:.0f}", under);
  return over - under == 1 ? fmt::format("{:.0f}", over)
                           : fmt::format("between {:.0f} and {:.0f}", under, over);
}

}  // namespace

std::optional<Saturation> find_saturation(std::vector<CurvePoint> curve, double share) {
  std::erase_if(curve, [](const CurvePoint& point) { return std::isnan(point.leak_rate.mean); });
  if (curve.empty()) return {};
  std::ranges::stable_sort(curve, {}, &CurvePoint::size);

  // A mean of rates that all equal the share may round to just under it.
  const double level = share - 1e-12;
  std::size_t first = curve.size();
  while (first > 0 && curve[first - 1].leak_rate.mean >= level) --first;
  Saturation found{.setting = curve[std::min(first, curve.size() - 1)].setting};
  for (std::size_t i = 0; i < first; ++i) {
    found.under = curve[i].size;
    if (curve[i].leak_rate.high < level) found.low = curve[i].size;
  }
  for (std::size_t i = curve.size(); i-- > first;) {
    found.over = curve[i].size;
    if (curve[i].leak_rate.low >= level) found.high = curve[i].size;
  }
  return found;
}

std::string saturation_text(const Saturation& saturation) {
  const std::string seen = sizes_text(saturation.under, saturation.over);
  const std::string allowed = sizes_text(saturation.low, saturation.high);
  return seen == allowed ? seen : fmt::format("{} (with so few runs, {})", seen, allowed);
}

}  // namespace volley::analysis
