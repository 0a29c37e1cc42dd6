// Where a ground unit or a ship can be, and how far it can go in a straight line.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "host/scenario/ways.hpp"

namespace volley::scenario {

/// A heightmap as one kind of mover finds it. A *point* is one of the heightmap's, and a *cell* is the square
/// north-east of it. A cell that is too steep anywhere is barred as a whole, and the shore is exact.
class Footing {
 public:
  Footing(const kernels::GroundView& ground, const Mobility& mobility);

  [[nodiscard]] int columns() const { return ground_.columns; }
  [[nodiscard]] int rows() const { return ground_.rows; }
  [[nodiscard]] Vec3 position(int column, int row) const {
    return {static_cast<float>(column * width_), static_cast<float>(row * depth_), 0};
  }
  /// The same, moved a little way from whatever is barred beside it.
  [[nodiscard]] Vec3 clear_position(int column, int row) const;
  /// The cell under a place. Off the map, that is the cell at the edge.
  [[nodiscard]] std::array<int, 2> cell_of(const Vec3& at) const;

  /// A point is open if it is on the right side of the shore and is not on the face of a steep slope. The
  /// floor of a cutting and the top of a causeway are open, however narrow.
  [[nodiscard]] bool is_open(int column, int row) const;
  /// Whether the line from an open point to an open neighbour can be driven. `north` is 0 or 1.
  [[nodiscard]] bool joins(int column, int row, int east, int north) const;
  /// Nothing bars any of the small square of cells that this cell is in.
  [[nodiscard]] bool in_open_tile(int column, int row) const { return tile_is_open(0, column, row); }
  /// The nearer end of a line between joined points that a place is on, or an open point that it is at.
  [[nodiscard]] std::optional<std::array<int, 2>> lane_end(const Vec3& at) const;

  /// Whether a place is on the line between two others, but for rounding.
  [[nodiscard]] bool is_between(const Vec3& at, const Vec3& one, const Vec3& other) const;

  [[nodiscard]] Bar bar_at(const Vec3& at) const;
  /// With `slopes` false, only a shore stops it.
  [[nodiscard]] Reach reach(const Vec3& from, const Vec3& to, bool slopes = true) const;

 private:
  /// Room over one cell: base + east u + north v + twist u v, with u and v from 0 to 1.
  struct Patch {
    double base, east, north, twist;
    [[nodiscard]] double at(double u, double v) const { return base + east * u + (north + twist * u) * v; }
  };
  /// Tiles of 8 and of 64 cells a side let a line pass over open ground in a few steps.
  static constexpr std::array<int, 2> tile_shifts{3, 6};

  /// How far a point is above the sea, or for a ship below it. It is negative on the wrong side of the shore.
  [[nodiscard]] double room(int column, int row) const {
    return sign_ * (ground_.heights[static_cast<std::ptrdiff_t>(row) * ground_.columns + column] - shore_);
  }
  [[nodiscard]] Patch patch(int column, int row) const;
  [[nodiscard]] double squared_slope(const Patch& patch) const;
  [[nodiscard]] bool cell_is_open(int column, int row) const;
  [[nodiscard]] bool tile_is_open(std::size_t size, int column, int row) const;
  [[nodiscard]] bool survey_tile(std::size_t size, int column, int row) const;

  kernels::GroundView ground_;
  double width_;  ///< Of a cell, wm.
  double depth_;
  double sign_;
  double shore_;
  double squared_limit_;
  double slack_;  ///< How far rounding may take a unit from the line that it follows, wm.
  /// For each tile: 0 until it is first asked about, then 1 if it is open or 2. Threads that race to fill one
  /// in write the same answer.
  mutable std::array<std::vector<std::atomic<std::uint8_t>>, tile_shifts.size()> tiles_;
};

}  // namespace volley::scenario
