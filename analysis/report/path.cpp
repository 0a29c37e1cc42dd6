#include "analysis/report/path.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace volley::analysis {

bool Path::can_replace_last(const PathPoint& point, float tolerance) {
  const PathPoint& anchor = points_[points_.size() - 2];
  const PathPoint& last = points_.back();
  const double to_last = last.millisecond - anchor.millisecond;
  const double to_point = point.millisecond - anchor.millisecond;
  for (std::size_t i = 0; i < point.values.size(); ++i) {
    const double rise = static_cast<double>(last.values[i]) - anchor.values[i];
    least_[i] = std::max(least_[i], (rise - tolerance) / to_last);
    most_[i] = std::min(most_[i], (rise + tolerance) / to_last);
    const double slope = (static_cast<double>(point.values[i]) - anchor.values[i]) / to_point;
    if (slope < least_[i] || slope > most_[i]) return false;
  }
  return true;
}

void Path::add(const PathPoint& point, float tolerance) {
  if (!points_.empty() && point.millisecond <= points_.back().millisecond) return;
  if (points_.size() >= 2 && can_replace_last(point, tolerance)) {
    points_.back() = point;
    return;
  }
  points_.push_back(point);
  least_.fill(-std::numeric_limits<double>::infinity());
  most_.fill(std::numeric_limits<double>::infinity());
}

std::size_t PathSet::start() {
  paths_.emplace_back();
  return paths_.size() - 1;
}

void PathSet::add(std::size_t path, const PathPoint& point) {
  points_ -= paths_[path].points().size();
  paths_[path].add(point, tolerance_);
  points_ += paths_[path].points().size();
  // No tolerance takes a path below its two ends.
  while (points_ > std::max(budget_, 2 * paths_.size())) coarsen();
}

void PathSet::coarsen() {
  tolerance_ *= 2;
  error_ += tolerance_;
  points_ = 0;
  for (Path& path : paths_) {
    const Path fine = std::exchange(path, {});
    for (const PathPoint& point : fine.points()) path.add(point, tolerance_);
    points_ += path.points().size();
  }
}

}  // namespace volley::analysis
