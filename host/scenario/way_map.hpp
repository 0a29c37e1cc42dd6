// How the open points of a heightmap are joined, and the searches of them.
#pragma once

#include <span>

#include "host/scenario/footing.hpp"
#include "host/scenario/memo.hpp"

namespace volley::scenario {

/// The map is cut into square *blocks*. An *area* is the points of one block that are joined within it, a
/// *gate* leads from one area to the next, and a *region* is all the areas that gates connect. A search
/// between areas finds the gates to take, and a search within one finds the way to a gate. Each is made
/// outward from its goal and remembered, so all who share a goal share the work.
class WayMap {
 public:
  /// A point's place in the heightmap's list.
  using Point = std::uint32_t;
  struct Gate {
    Point near = 0;
    Point far = 0;
    std::uint32_t area = 0;  ///< Of `far`.
    std::uint16_t back = 0;  ///< Which of that area's gates is this one in reverse.
    Vec3 position;
  };
  /// For each area of a region, which of its gates leads toward one goal.
  using Signs = Memo<std::uint16_t>::List;

  explicit WayMap(const Footing& footing);

  [[nodiscard]] Point point(int column, int row) const { return static_cast<Point>(row * columns_ + column); }
  [[nodiscard]] int column_of(Point point) const { return static_cast<int>(point % columns_); }
  [[nodiscard]] int row_of(Point point) const { return static_cast<int>(point / columns_); }
  [[nodiscard]] Vec3 position(Point point) const {
    return footing_.position(column_of(point), row_of(point));
  }
  /// These two are for open points only.
  [[nodiscard]] std::uint32_t area_of(Point point) const {
    return first_area_[row_of(point) / side_ * blocks_across_ + column_of(point) / side_] + labels_[point];
  }
  [[nodiscard]] std::uint32_t region_of(Point point) const { return areas_[area_of(point)].region; }

  [[nodiscard]] Signs signs_to(std::uint32_t area) const;
  [[nodiscard]] const Gate& gate_from(std::uint32_t area, const Signs& signs) const {
    return areas_[area].gates[(*signs)[areas_[area].place]];
  }
  /// The points from one to another of the same area, with both ends.
  [[nodiscard]] std::vector<Point> path(Point from, Point to) const;
  /// The open point nearest to a place that is outside a region, or with no region outside them all.
  [[nodiscard]] std::optional<Point> nearest(const Vec3& to, std::optional<std::uint32_t> region) const;

 private:
  struct Area {
    Vec3 low;  ///< The corners of the box round it.
    Vec3 high;
    std::uint32_t region = 0;
    std::uint32_t place = 0;  ///< In its region's list.
    std::vector<Gate> gates;
    std::vector<Point> rim;  ///< Its points that are not joined to all eight neighbours.
  };
  /// The points from `west` and `south` up to, but not including, `east` and `north`.
  struct Block {
    int west, south, east, north;
    [[nodiscard]] bool holds(int x, int y) const { return x >= west && x < east && y >= south && y < north; }
    [[nodiscard]] int place(int x, int y) const { return (y - south) * (east - west) + x - west; }
  };

  [[nodiscard]] Block block_at(int column, int row) const;
  [[nodiscard]] bool linked(Point point, int way) const { return (links_[point] >> way & 1U) != 0; }
  [[nodiscard]] Point neighbour(Point point, int way) const;
  void link_points();
  void label_areas(const Block& block);
  void add_gate(Point near, Point far);
  void add_gates(Point first, int count, int way);
  void add_diagonal_gates(int column, int row);
  void find_regions();
  [[nodiscard]] std::vector<std::uint16_t> search_areas(std::uint32_t goal) const;
  [[nodiscard]] std::vector<std::uint8_t> search_block(Point goal) const;

  const Footing& footing_;
  int columns_;
  int rows_;
  int side_;  ///< Of a block, in points.
  int blocks_across_;
  std::vector<std::uint8_t> links_;        ///< For each point, a bit for each neighbour that it is joined to.
  std::vector<std::uint16_t> labels_;      ///< For each point, which of its block's areas it is in.
  std::vector<std::uint32_t> first_area_;  ///< For each block.
  std::vector<Area> areas_;
  std::vector<std::uint32_t> by_region_;      ///< Every area, those of each region together.
  std::vector<std::uint32_t> region_starts_;  ///< In that list, with its end.
  mutable Memo<std::uint16_t> signs_;
  mutable Memo<std::uint8_t> steps_;
};

}  // namespace volley::scenario
