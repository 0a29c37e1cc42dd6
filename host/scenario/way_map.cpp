#include "host/scenario/way_map.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <queue>

#include "host/scenario/heightmap_fields.hpp"

namespace volley::scenario {
namespace {

/// More blocks give shorter ways, and make a search between areas cost more.
constexpr int blocks_a_side = 40;
static_assert(max_heightmap_side / blocks_a_side < 255, "a block's points are numbered in 16 bits");

// The eight ways to a neighbour. Flipping the lowest bit reverses one.
enum : std::uint8_t {
  to_east,
  to_west,
  to_north,
  to_south,
  to_north_east,
  to_south_west,
  to_north_west,
  to_south_east
};
constexpr std::array<int, 8> eastward{1, -1, 0, 0, 1, -1, -1, 1};
constexpr std::array<int, 8> northward{0, 0, 1, -1, 1, -1, 1, -1};
constexpr std::uint8_t all_links = 0xFF;

// The labels of points that are in no area.
constexpr std::uint16_t closed = 0xFFFF;
constexpr std::uint16_t unlabelled = 0xFFFE;

constexpr float far_off = std::numeric_limits<float>::max();

}  // namespace

WayMap::WayMap(const Footing& footing)
    : footing_(footing),
      columns_(footing.columns()),
      rows_(footing.rows()),
      side_((std::max(columns_, rows_) + blocks_a_side - 1) / blocks_a_side),
      blocks_across_((columns_ + side_ - 1) / side_),
      links_(static_cast<std::size_t>(columns_) * rows_),
      labels_(links_.size(), unlabelled) {
  link_points();
  for (int south = 0; south < rows_; south += side_) {
    for (int west = 0; west < columns_; west += side_) label_areas(block_at(west, south));
  }
  for (int south = 0; south < rows_; south += side_) {
    for (int west = 0; west < columns_; west += side_) {
      const Block block = block_at(west, south);
      add_gates(point(block.east - 1, south), block.north - south, to_east);
      add_gates(point(west, block.north - 1), block.east - west, to_north);
      for (int y = south; y < block.north; ++y) add_diagonal_gates(block.east - 1, y);
      for (int x = west; x < block.east - 1; ++x) add_diagonal_gates(x, block.north - 1);
    }
  }
  find_regions();
}

WayMap::Block WayMap::block_at(int column, int row) const {
  const int west = column / side_ * side_;
  const int south = row / side_ * side_;
  return {west, south, std::min(west + side_, columns_), std::min(south + side_, rows_)};
}

WayMap::Point WayMap::neighbour(Point point, int way) const {
  return point + static_cast<Point>(northward[way] * columns_ + eastward[way]);
}

void WayMap::link_points() {
  constexpr int run = 8;
  // A run of points is plain if all the cells round it are open. Most are, and need no closer look.
  const auto is_plain = [&](int x, int y) {
    return x > 0 && y > 0 && x + run < columns_ && y + 1 < rows_ && footing_.in_open_tile(x, y) &&
           footing_.in_open_tile(x - 1, y) && footing_.in_open_tile(x, y - 1) &&
           footing_.in_open_tile(x - 1, y - 1);
  };
  for (int y = 0; y < rows_; ++y) {
    for (int west = 0; west < columns_; west += run) {
      if (is_plain(west, y)) {
        std::fill_n(&links_[point(west, y)], run, all_links);
        continue;
      }
      for (int x = west; x < std::min(west + run, columns_); ++x) {
        if (!footing_.is_open(x, y)) labels_[point(x, y)] = closed;
      }
    }
  }
  for (int y = 0; y < rows_; ++y) {
    for (int x = 0; x < columns_; ++x) {
      const Point here = point(x, y);
      if (links_[here] == all_links || labels_[here] == closed) continue;
      for (int way = 0; way < 8; ++way) {
        const int next_x = x + eastward[way];
        const int next_y = y + northward[way];
        if (next_x < 0 || next_y < 0 || next_x >= columns_ || next_y >= rows_) continue;
        const Point next = point(next_x, next_y);
        // Each link is judged once, from its earlier end, so both ends agree.
        if (linked(next, way ^ 1) ||
            (next > here && labels_[next] != closed && footing_.joins(x, y, eastward[way], northward[way])))
          links_[here] |= 1U << way;
      }
    }
  }
}

void WayMap::label_areas(const Block& block) {
  const auto first = static_cast<std::uint32_t>(areas_.size());
  first_area_.push_back(first);
  const int width = block.east - block.west;
  bool plain = true;
  for (int y = block.south; plain && y < block.north; ++y)
    plain =
        std::count(&links_[point(block.west, y)], &links_[point(block.west, y)] + width, all_links) == width;
  if (plain) {
    for (int y = block.south; y < block.north; ++y) std::fill_n(&labels_[point(block.west, y)], width, 0);
    areas_.push_back(
        {footing_.position(block.west, block.south), footing_.position(block.east - 1, block.north - 1)});
    return;
  }
  std::vector<std::array<int, 2>> queue;
  for (int start_y = block.south; start_y < block.north; ++start_y) {
    for (int start_x = block.west; start_x < block.east; ++start_x) {
      if (labels_[point(start_x, start_y)] != unlabelled) continue;
      const auto label = static_cast<std::uint16_t>(areas_.size() - first);
      Area& area = areas_.emplace_back();
      Block box{start_x, start_y, start_x, start_y};
      labels_[point(start_x, start_y)] = label;
      queue.assign(1, {start_x, start_y});
      while (!queue.empty()) {
        const auto [x, y] = queue.back();
        queue.pop_back();
        const Point here = point(x, y);
        box = {std::min(box.west, x), box.south, std::max(box.east, x), std::max(box.north, y)};
        if (links_[here] != all_links) area.rim.push_back(here);
        for (int way = 0; way < 8; ++way) {
          if (!linked(here, way) || labels_[neighbour(here, way)] != unlabelled ||
              !block.holds(x + eastward[way], y + northward[way]))
            continue;
          labels_[neighbour(here, way)] = label;
          queue.push_back({x + eastward[way], y + northward[way]});
        }
      }
      area.low = footing_.position(box.west, box.south);
      area.high = footing_.position(box.east, box.north);
    }
  }
}

void WayMap::add_gate(Point near, Point far) {
  std::vector<Gate>& out = areas_[area_of(near)].gates;
  std::vector<Gate>& in = areas_[area_of(far)].gates;
  const Vec3 middle = between(position(near), position(far), 0.5F);
  out.push_back({near, far, area_of(far), static_cast<std::uint16_t>(in.size()), middle});
  in.push_back({far, near, area_of(near), static_cast<std::uint16_t>(out.size() - 1), middle});
}

/// One gate for each opening in the side of a block.
void WayMap::add_gates(Point first, int count, int way) {
  const Point stride = way == to_east ? columns_ : 1;
  const auto at = [&](int i) { return first + i * stride; };
  for (int begin = 0, end = 1; begin < count; begin = end++) {
    if (!linked(at(begin), way)) continue;
    while (end < count && linked(at(end), way) && labels_[at(end)] == labels_[at(begin)] &&
           labels_[neighbour(at(end), way)] == labels_[neighbour(at(begin), way)])
      ++end;
    // The shortest ways pass close to what they go round, so an opening with one barred end has its gate
    // there.
    int place = (begin + end) / 2;
    if ((begin > 0) != (end < count)) place = begin > 0 ? begin : end - 1;
    add_gate(at(place), neighbour(at(place), way));
  }
}

/// The diagonals of a cell that lies between blocks need gates only if its sides do not join their ends.
void WayMap::add_diagonal_gates(int column, int row) {
  if (column + 1 >= columns_ || row + 1 >= rows_) return;
  for (const auto [start, across, diagonal] : {std::array<int, 3>{column, to_east, to_north_east},
                                               std::array<int, 3>{column + 1, to_west, to_north_west}}) {
    const Point near = point(start, row);
    const auto by_sides = [&](int one, int other) {
      return linked(near, one) && linked(neighbour(near, one), other);
    };
    if (linked(near, diagonal) && !by_sides(across, to_north) && !by_sides(to_north, across))
      add_gate(near, neighbour(near, diagonal));
  }
}

void WayMap::find_regions() {
  std::vector<bool> found(areas_.size());
  for (std::uint32_t seed = 0; seed < areas_.size(); ++seed) {
    if (found[seed]) continue;
    const auto start = static_cast<std::uint32_t>(by_region_.size());
    found[seed] = true;
    by_region_.push_back(seed);
    for (std::uint32_t i = start; i < by_region_.size(); ++i) {
      Area& area = areas_[by_region_[i]];
      area.region = static_cast<std::uint32_t>(region_starts_.size());
      area.place = i - start;
      for (const Gate& gate : area.gates) {
        if (!found[gate.area]) by_region_.push_back(gate.area);
        found[gate.area] = true;
      }
    }
    region_starts_.push_back(start);
  }
  region_starts_.push_back(static_cast<std::uint32_t>(by_region_.size()));
}

/// Dijkstra's search, with distances from gate to gate. Each area takes the gate that is best from its
/// middle.
std::vector<std::uint16_t> WayMap::search_areas(std::uint32_t goal) const {
  struct Visit {
    float from_middle = far_off;
    float from_gate = 0;
    bool settled = false;
  };
  const auto middle = [](const Area& area) { return between(area.low, area.high, 0.5F); };
  const std::uint32_t region = areas_[goal].region;
  std::vector<std::uint16_t> signs(region_starts_[region + 1] - region_starts_[region]);
  std::vector<Visit> visits(signs.size());
  // A distance's bits above an area's number: the nearest comes first, and of equals the lowest number.
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue;
  queue.push(goal);
  while (!queue.empty()) {
    const auto number = static_cast<std::uint32_t>(queue.top());
    queue.pop();
    const Area& area = areas_[number];
    Visit& visit = visits[area.place];
    if (visit.settled) continue;
    visit.settled = true;
    const Vec3 exit = number == goal ? middle(area) : area.gates[signs[area.place]].position;
    for (const Gate& gate : area.gates) {
      const Area& next = areas_[gate.area];
      Visit& best = visits[next.place];
      if (best.settled) continue;
      const float from_gate = visit.from_gate + level_distance(exit, gate.position);
      const float from_middle = from_gate + level_distance(gate.position, middle(next));
      if (from_middle >= best.from_middle) continue;
      best = {from_middle, from_gate};
      signs[next.place] = gate.back;
      queue.push(std::uint64_t{std::bit_cast<std::uint32_t>(from_middle)} << 32U | gate.area);
    }
  }
  return signs;
}

WayMap::Signs WayMap::signs_to(std::uint32_t area) const {
  return signs_.get(area, [&] { return search_areas(area); });
}

/// For each point of the goal's area, by its place in the block, the way to a neighbour that is a step
/// nearer.
std::vector<std::uint8_t> WayMap::search_block(Point goal) const {
  constexpr std::uint8_t unvisited = 8;
  const Block block = block_at(column_of(goal), row_of(goal));
  std::vector<std::uint8_t> steps(block.place(block.west, block.north), unvisited);
  std::vector<std::array<int, 2>> queue{{column_of(goal), row_of(goal)}};
  steps[block.place(column_of(goal), row_of(goal))] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [x, y] = queue[i];
    for (int way = 0; way < 8; ++way) {
      const int next_x = x + eastward[way];
      const int next_y = y + northward[way];
      if (!linked(point(x, y), way) || !block.holds(next_x, next_y)) continue;
      std::uint8_t& step = steps[block.place(next_x, next_y)];
      if (step != unvisited) continue;
      step = static_cast<std::uint8_t>(way ^ 1);
      queue.push_back({next_x, next_y});
    }
  }
  return steps;
}

std::vector<WayMap::Point> WayMap::path(Point from, Point to) const {
  std::vector<Point> points{from};
  if (from == to) return points;
  int x = column_of(from);
  int y = row_of(from);
  const Block block = block_at(x, y);
  const auto steps = steps_.get(to, [&] { return search_block(to); });
  points.reserve(2 * static_cast<std::size_t>(side_));
  while (points.back() != to) {
    const int way = (*steps)[block.place(x, y)];
    x += eastward[way];
    y += northward[way];
    points.push_back(point(x, y));
  }
  return points;
}

std::optional<WayMap::Point> WayMap::nearest(const Vec3& to, std::optional<std::uint32_t> region) const {
  std::span<const std::uint32_t> areas = by_region_;
  if (region)
    areas = areas.subspan(region_starts_[*region], region_starts_[*region + 1] - region_starts_[*region]);
  const auto squared_gap = [&](const Vec3& low, const Vec3& high) {
    const Vec3 gap{bounded(to.x, low.x, high.x) - to.x, bounded(to.y, low.y, high.y) - to.y, 0};
    return dot(gap, gap);
  };
  std::vector<std::pair<float, std::uint32_t>> boxes;
  for (const std::uint32_t area : areas) {
    if (!areas_[area].rim.empty()) boxes.emplace_back(squared_gap(areas_[area].low, areas_[area].high), area);
  }
  if (boxes.empty()) return {};
  // Starting with the nearest box rules out most of the others.
  std::iter_swap(boxes.begin(), std::min_element(boxes.begin(), boxes.end()));
  std::pair<float, Point> best{far_off, areas_[boxes.front().second].rim.front()};
  for (const auto& [gap, area] : boxes) {
    if (gap > best.first) continue;
    for (const Point rim : areas_[area].rim) {
      const Vec3 at = position(rim);
      best = std::min(best, {squared_gap(at, at), rim});
    }
  }
  return best.second;
}

}  // namespace volley::scenario
