#include "host/shots/route_book.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>

namespace volley::shots {
namespace {

constexpr std::size_t most_equal_routes = 16;
/// Routes whose lengths differ by less than this are equal, wm.
constexpr double route_tolerance = 0.01;

}  // namespace

std::uint32_t RouteBook::choose(const Vec3& from, const Vec3& to, std::uint32_t serial) {
  if (points_.empty()) build_graph();
  const RouteEnds ends{nearest(from), nearest(to)};
  if (!starts_.contains(ends)) {
    asked_.push_back(ends);
    add_routes(ends);
  }
  const std::vector<std::uint32_t>& starts = starts_.at(ends);
  return starts[serial % starts.size()];
}

void RouteBook::rebuild() {
  if (tabled_ == asked_) return;
  if (points_.empty()) build_graph();
  tabled_.clear();
  waypoints_.clear();
  starts_.clear();
  for (const RouteEnds& ends : asked_) {
    state::require(std::max(ends.start, ends.goal) < points_.size() && !starts_.contains(ends),
                   "a cruise route has no such waypoint");
    add_routes(ends);
  }
}

void RouteBook::add_routes(const RouteEnds& ends) {
  tabled_.push_back(ends);
  std::vector<std::uint32_t>& starts = starts_[ends];
  add_shortest(ends, starts);
  if (!starts.empty()) return;
  starts.push_back(static_cast<std::uint32_t>(waypoints_.size()));
  waypoints_.emplace_back();
}

void RouteBook::build_graph() {
  for (const Place& place : world_.waypoints) points_.push_back({place.x, place.y, 0});
  if (points_.empty()) {
    const auto [w, d] = world_.size;
    points_ = {{0, 0}, {w / 2, 0}, {w, 0}, {w, d / 2}, {w, d}, {w / 2, d}, {0, d}, {0, d / 2}};
  }
  neighbours_.resize(points_.size());
  const auto join = [&](std::size_t a, std::size_t b) {
    neighbours_.at(a).push_back(static_cast<std::uint32_t>(b));
    neighbours_.at(b).push_back(static_cast<std::uint32_t>(a));
  };
  for (const std::vector<int>& leg : world_.legs) join(leg.at(0) - 1, leg.at(1) - 1);
  for (std::size_t i = 0; world_.legs.empty() && i < points_.size(); ++i) join(i, (i + 1) % points_.size());
  for (std::vector<std::uint32_t>& list : neighbours_) {
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
}

std::uint32_t RouteBook::nearest(const Vec3& point) const {
  const auto nearer = [&](const Vec3& a, const Vec3& b) {
    return level_distance(a, point) < level_distance(b, point);
  };
  return static_cast<std::uint32_t>(std::min_element(points_.begin(), points_.end(), nearer) -
                                    points_.begin());
}

/// Dijkstra's algorithm.
std::vector<double> RouteBook::distances_to(std::uint32_t goal) const {
  std::vector<double> best(points_.size(), std::numeric_limits<double>::infinity());
  using Entry = std::pair<double, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  frontier.emplace(best[goal] = 0, goal);
  while (!frontier.empty()) {
    const auto [so_far, point] = frontier.top();
    frontier.pop();
    if (so_far > best[point]) continue;
    for (const std::uint32_t next : neighbours_[point]) {
      const double total = so_far + distance(points_[point], points_[next]);
      if (total < best[next]) frontier.emplace(best[next] = total, next);
    }
  }
  return best;
}

/// Walks every way that stays on a shortest route, in order of waypoint number.
void RouteBook::add_shortest(const RouteEnds& ends, std::vector<std::uint32_t>& starts) {
  const std::vector<double> to_go = distances_to(ends.goal);
  if (to_go[ends.start] == std::numeric_limits<double>::infinity()) return;
  std::vector<std::uint32_t> way;
  // Waypoints on one spot make dead ends, so the walk is bounded as well.
  int steps_left = 100'000;
  const std::function<void(std::uint32_t)> extend = [&](std::uint32_t point) {
    if (starts.size() == most_equal_routes || --steps_left < 0 ||
        std::find(way.begin(), way.end(), point) != way.end())
      return;
    way.push_back(point);
    if (point == ends.goal) {
      starts.push_back(static_cast<std::uint32_t>(waypoints_.size()));
      for (const std::uint32_t number : way)
        waypoints_.push_back({points_[number].x, points_[number].y, true});
      waypoints_.emplace_back();
    } else {
      for (const std::uint32_t next : neighbours_[point]) {
        if (to_go[next] + distance(points_[point], points_[next]) <= to_go[point] + route_tolerance)
          extend(next);
      }
    }
    way.pop_back();
  };
  extend(ends.start);
}

}  // namespace volley::shots
