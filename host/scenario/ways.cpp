#include "host/scenario/ways.hpp"

#include <algorithm>
#include <mutex>

#include "host/scenario/model.hpp"
#include "host/scenario/shared_terrain.hpp"
#include "host/scenario/way_map.hpp"

namespace volley::scenario {
namespace {

using Point = WayMap::Point;

/// Strides out along a list and then halves back, to find an entry that passes a test while the next does
/// not. Entry 0 is taken to pass. `has(i)` says whether the list is that long.
template <class Has, class Test>
std::size_t furthest(const Has& has, const Test& passes) {
  std::size_t good = 0;
  std::size_t bad = 1;
  for (; has(bad) && passes(bad); bad *= 2) good = bad;
  while (bad - good > 1) {
    const std::size_t middle = (good + bad) / 2;
    (has(middle) && passes(middle) ? good : bad) = middle;
  }
  return good;
}

Mobility mobility_of(const UnitType& type) {
  constexpr float any_slope = 1e15F;
  if (type.domain == Domain::sea || type.max_slope > 89.99F) return {type.domain == Domain::sea, any_slope};
  // The margin admits a slope that is just at the limit, whatever the rounding.
  return {false, 1.0001F * sin_degrees(type.max_slope) / cos_degrees(type.max_slope)};
}

}  // namespace

class Wayfinder::Charts {
 public:
  Charts(const Ground& ground, const Mobility& mobility) : store_(ground.store()), mobility_(mobility) {}

  const Footing& footing() {
    std::call_once(footing_made_, [&] { footing_.emplace(store_->view(), mobility_); });
    return *footing_;
  }
  const WayMap& map() {
    const Footing& ground = footing();
    std::call_once(map_made_, [&] { map_.emplace(ground); });
    return *map_;
  }

  Vec3 clear_position(Point point) {
    return footing_->clear_position(map_->column_of(point), map_->row_of(point));
  }

  /// The nearest open corner of a place's cell that can be driven to from it.
  std::optional<Point> point_near(const Vec3& at) {
    const WayMap& points = map();
    const Footing& ground = *footing_;
    if (ground.bar_at(at) != Bar::none) return {};
    const auto [column, row] = ground.cell_of(at);
    std::optional<std::pair<float, Point>> best;
    if (const auto end = ground.lane_end(at)) return points.point((*end)[0], (*end)[1]);
    for (const int y : {row, row + 1}) {
      for (const int x : {column, column + 1}) {
        const float gap = level_distance(at, ground.position(x, y));
        if (best && gap >= best->first) continue;
        // A corner can be on the shore itself, where rounding may bar a line to it.
        if (ground.is_open(x, y) && (ground.reach(at, ground.position(x, y)).bar == Bar::none ||
                                     ground.reach(at, ground.clear_position(x, y)).bar == Bar::none))
          best = {gap, points.point(x, y)};
      }
    }
    return best ? std::optional(best->second) : std::nullopt;
  }

  /// The points by which two places are connected, if they are.
  std::optional<std::array<Point, 2>> ends(const Vec3& from, const Vec3& to) {
    const std::optional<Point> first = point_near(from);
    const std::optional<Point> last = point_near(to);
    if (!first || !last || map_->region_of(*first) != map_->region_of(*last)) return {};
    return std::array{*first, *last};
  }

 private:
  std::shared_ptr<const kernels::GroundStore> store_;
  Mobility mobility_;
  std::once_flag footing_made_;
  std::once_flag map_made_;
  std::optional<Footing> footing_;
  std::optional<WayMap> map_;
};

Wayfinder::Wayfinder() = default;
Wayfinder::Wayfinder(const Ground& ground, const Mobility& mobility)
    : charts_(std::make_unique<Charts>(ground, mobility)) {}
Wayfinder::~Wayfinder() = default;

Bar Wayfinder::bar_at(const Vec3& at) const { return charts_ ? charts_->footing().bar_at(at) : Bar::none; }

Reach Wayfinder::reach(const Vec3& from, const Vec3& to, bool slopes) const {
  return charts_ ? charts_->footing().reach(from, to, slopes) : Reach{to};
}

bool Wayfinder::has_way(const Vec3& from, const Vec3& to) const {
  return is_straight(from, to) || charts_->ends(from, to);
}

Vec3 Wayfinder::nearest_approach(const Vec3& from, const Vec3& goal) const {
  // A way round must gain at least this much on simply driving up to the barrier, wm.
  constexpr float least_gain = 3;
  const Reach straight = reach(from, goal);
  const std::optional<Point> start = straight.bar != Bar::none ? charts_->point_near(from) : std::nullopt;
  if (!start) return straight.end;
  const WayMap& map = charts_->map();
  const Vec3 rim = charts_->clear_position(map.nearest(goal, map.region_of(*start)).value_or(*start));
  Vec3 round = reach(rim, goal).end;
  if (!charts_->ends(from, round)) round = rim;
  return level_distance(round, goal) + least_gain < level_distance(straight.end, goal) ? round : straight.end;
}

// A chain of points leads from each point to the goal, and from any point of that chain it is the same chain.
// The turn is a point far along it that can be reached in a straight line. So every turn makes progress, and
// a unit need remember nothing but its next turn.
std::optional<Vec3> Wayfinder::next_turn(const Vec3& from, const Vec3& goal) const {
  if (is_straight(from, goal)) return goal;
  const auto ends = charts_->ends(from, goal);
  if (!ends) return {};
  const WayMap& map = charts_->map();
  const Point first = (*ends)[0];
  const Point last = (*ends)[1];
  const auto in_view = [&](Point point) { return is_straight(from, charts_->clear_position(point)); };

  // First whole areas are passed over. The chain enters each at a gate's `far`.
  const std::uint32_t last_area = map.area_of(last);
  const WayMap::Gate start{.far = first, .area = map.area_of(first)};
  const WayMap::Signs signs = start.area != last_area ? map.signs_to(last_area) : nullptr;
  std::vector<const WayMap::Gate*> gates{&start};
  const auto has_gate = [&](std::size_t i) {
    while (gates.size() <= i && gates.back()->area != last_area)
      gates.push_back(&map.gate_from(gates.back()->area, signs));
    return i < gates.size();
  };
  const std::size_t passed = furthest(has_gate, [&](std::size_t i) { return in_view(gates[i]->far); });

  // Then the points of the area in which the chain goes out of view.
  const WayMap::Gate* exit = has_gate(passed + 1) ? gates[passed + 1] : nullptr;
  std::vector<Point> points = map.path(gates[passed]->far, exit != nullptr ? exit->near : last);
  if (exit != nullptr) points.push_back(exit->far);
  std::size_t seen = furthest([&](std::size_t i) { return i < points.size(); },
                              [&](std::size_t i) { return in_view(points[i]); });
  if (passed > 0 || seen > 0) return charts_->clear_position(points[seen]);

  // Nothing further is in view, as in a cutting. It keeps to the lines between points, as far as they run
  // straight.
  const Footing& footing = charts_->footing();
  const Vec3 lane_start = map.position(first);
  if (const Vec3 beside = charts_->clear_position(first);
      !(level(from) == beside) && !is_straight(from, lane_start) && !footing.lane_end(from))
    return beside;
  if (points.size() == 1) {
    return footing.is_between(from, lane_start, goal) || footing.is_between(goal, from, lane_start)
               ? goal
               : lane_start;
  }
  for (seen = 1; seen + 1 < points.size() && points[seen + 1] - points[seen] == points[1] - points[0];)
    ++seen;
  const Vec3 lane_end = map.position(points[seen]);
  if (!footing.is_between(from, lane_start, lane_end)) return lane_start;
  return footing.is_between(goal, from, lane_end) ? goal : lane_end;
}

std::optional<Vec3> Wayfinder::nearest_footing(const Vec3& at) const {
  if (bar_at(at) == Bar::none) return at;
  const std::optional<Point> point = charts_->map().nearest(at, {});
  if (!point) return {};
  // On a coarse heightmap the shore can be much nearer than any point is.
  constexpr float inland = 5;
  const Vec3 start = charts_->clear_position(*point);
  const Vec3 edge = reach(start, at).end;
  const float gap = level_distance(edge, start);
  return gap > inland ? between(edge, start, inland / gap) : start;
}

Ways::Ways(const Model& model, const Ground& ground) {
  const auto unbarred = std::make_shared<const Wayfinder>();
  for (const UnitType& type : model.types) {
    if (type.domain == Domain::air || model.terrain->heights.empty()) {
      finders_.push_back(unbarred);
      continue;
    }
    finders_.push_back(shared_terrain_of(model).wayfinder(ground, mobility_of(type)));
  }
}

}  // namespace volley::scenario
