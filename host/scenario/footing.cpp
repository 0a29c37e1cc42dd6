#include "host/scenario/footing.hpp"

#include <algorithm>
#include <cmath>

namespace volley::scenario {
namespace {

/// A ship needs this depth, wm. Two waters that come this near to touching part the land between them.
constexpr double least_room = 1e-3;
/// A unit turns this far from a barred corner, wm, or a third of a cell if that is less.
constexpr double berth = 2;

double squared(double value) { return value * value; }

/// The slope at a point, from those on its two sides: the gentler, or none on a crest or in a hollow.
double gentler(double before, double after) {
  return before * after <= 0 ? 0 : std::min(std::abs(before), std::abs(after));
}

/// Room along a line within one cell: a + b s + c s^2, with s from 0 to 1.
struct Profile {
  double a, b, c;

  [[nodiscard]] double at(double s) const { return a + s * (b + s * c); }
  /// An s at which it is barred, or a negative number. It may be as low as `floor`.
  [[nodiscard]] double barred_at(double floor) const {
    if (c > 0 && b < 0 && -b < 2 * c && at(-b / (2 * c)) < floor + least_room) return -b / (2 * c);
    return at(1) < floor - 1e-9 ? 1 : -1;
  }
  /// The last s before `barred` at which it has room.
  [[nodiscard]] double shore_before(double barred) const {
    double good = 0;
    for (int i = 0; i < 24; ++i) {
      const double middle = (good + barred) / 2;
      (at(middle) >= 0 ? good : barred) = middle;
    }
    return good;
  }
};

/// A line's progress along one axis, measured in cells.
struct Axis {
  double from;
  double span;
  int cell;
  int last;  ///< The cell at the far edge of the map.
  double per_span = span != 0 ? 1 / span : 0;

  /// The first cell beyond the run of 2^shift cells that it is in.
  [[nodiscard]] int beyond(int shift) const {
    const int low = cell >> shift << shift;
    return span > 0 ? low + (1 << shift) : low - 1;
  }
  /// Where along the line it leaves that run. The runs at the edges of the map have no end.
  [[nodiscard]] double exit(int shift) const {
    const int next = beyond(shift);
    if (span == 0 || next < 0 || next > last) return 2;
    return ((span > 0 ? next : next + 1) - from) * per_span;
  }
  void advance(int shift, double along, bool leaves) {
    if (leaves) {
      cell = beyond(shift);
    } else if (shift > 0) {
      const double far = std::clamp(span > 0 ? beyond(shift) - 1 : beyond(shift) + 1, 0, last);
      const double near = cell;
      cell = static_cast<int>(std::clamp(from + span * along, std::min(near, far), std::max(near, far)));
    }
  }
  /// Where along the line it next comes onto the map or leaves it, after `along`.
  [[nodiscard]] double edge_after(double along) const {
    double first = 2;
    for (const double edge : {-from * per_span, (last + 1 - from) * per_span}) {
      if (edge > along) first = std::min(first, edge);
    }
    return first;
  }
  [[nodiscard]] double within(double along) const { return std::clamp(from + span * along - cell, 0.0, 1.0); }
};

}  // namespace

Footing::Footing(const kernels::GroundView& ground, const Mobility& mobility)
    : ground_(ground),
      width_(1.0 / ground.columns_per_wm),
      depth_(1.0 / ground.rows_per_wm),
      sign_(mobility.floats ? -1 : 1),
      shore_(ground.sea_level - (mobility.floats ? least_room : 0)),
      squared_limit_(squared(mobility.steepest)),
      slack_(std::min(2e-5 * std::max(width_ * (columns() - 1), depth_ * (rows() - 1)),
                      std::min(width_, depth_) / 8)) {
  for (std::size_t size = 0; size < tiles_.size(); ++size) {
    const int shift = tile_shifts[size];
    tiles_[size] = std::vector<std::atomic<std::uint8_t>>(static_cast<std::size_t>((columns() >> shift) + 1) *
                                                          ((rows() >> shift) + 1));
  }
}

std::array<int, 2> Footing::cell_of(const Vec3& at) const {
  return {static_cast<int>(std::clamp(double{at.x} * ground_.columns_per_wm, 0.0, columns() - 2.0)),
          static_cast<int>(std::clamp(double{at.y} * ground_.rows_per_wm, 0.0, rows() - 2.0))};
}

inline Footing::Patch Footing::patch(int column, int row) const {
  const double base = room(column, row);
  const double north = room(column, row + 1) - base;
  return {base, room(column + 1, row) - base, north,
          room(column + 1, row + 1) - room(column + 1, row) - north};
}

/// Of its steepest corner, which is its steepest place.
inline double Footing::squared_slope(const Patch& patch) const {
  return squared(std::max(std::abs(patch.east), std::abs(patch.east + patch.twist)) *
                 ground_.columns_per_wm) +
         squared(std::max(std::abs(patch.north), std::abs(patch.north + patch.twist)) * ground_.rows_per_wm);
}

inline bool Footing::cell_is_open(int column, int row) const {
  return std::min(std::min(room(column, row), room(column + 1, row)),
                  std::min(room(column, row + 1), room(column + 1, row + 1))) >= 0 &&
         squared_slope(patch(column, row)) <= squared_limit_;
}

bool Footing::survey_tile(std::size_t size, int column, int row) const {
  const int shift = tile_shifts[size];
  const int step = size == 0 ? 1 : 1 << tile_shifts[size - 1];
  const int west = column >> shift << shift;
  const int south = row >> shift << shift;
  for (int y = south; y < std::min(south + (1 << shift), rows() - 1); y += step) {
    for (int x = west; x < std::min(west + (1 << shift), columns() - 1); x += step) {
      if (!(size == 0 ? cell_is_open(x, y) : tile_is_open(size - 1, x, y))) return false;
    }
  }
  return true;
}

bool Footing::tile_is_open(std::size_t size, int column, int row) const {
  const int shift = tile_shifts[size];
  std::atomic<std::uint8_t>& tile =
      tiles_[size][(row >> shift) * ((columns() >> shift) + 1) + (column >> shift)];
  std::uint8_t known = tile.load(std::memory_order_relaxed);
  if (known == 0) {
    known = survey_tile(size, column, row) ? 1 : 2;
    tile.store(known, std::memory_order_relaxed);
  }
  return known == 1;
}

Vec3 Footing::clear_position(int column, int row) const {
  int east = 0;
  int north = 0;
  for (const int y : {row - 1, row}) {
    for (const int x : {column - 1, column}) {
      if (x < 0 || y < 0 || x > columns() - 2 || y > rows() - 2 || !cell_is_open(x, y)) continue;
      east += x == column ? 1 : -1;
      north += y == row ? 1 : -1;
    }
  }
  return {static_cast<float>(column * width_ + std::clamp(east, -1, 1) * std::min(berth, width_ / 3)),
          static_cast<float>(row * depth_ + std::clamp(north, -1, 1) * std::min(berth, depth_ / 3)), 0};
}

bool Footing::is_open(int column, int row) const {
  const double here = room(column, row);
  if (here < 0) return false;
  // At an edge of the map, the one side that there is counts for both.
  const double west = column > 0 ? here - room(column - 1, row) : room(column + 1, row) - here;
  const double east = column + 1 < columns() ? room(column + 1, row) - here : west;
  const double south = row > 0 ? here - room(column, row - 1) : room(column, row + 1) - here;
  const double north = row + 1 < rows() ? room(column, row + 1) - here : south;
  return squared(gentler(west, east) * ground_.columns_per_wm) +
             squared(gentler(south, north) * ground_.rows_per_wm) <=
         squared_limit_;
}

bool Footing::joins(int column, int row, int east, int north) const {
  const double start = room(column, row);
  const double rise = room(column + east, row + north) - start;
  const double bow = rise + 2 * start - room(column + east, row) - room(column, row + north);
  const double run = squared(east * width_) + squared(north * depth_);
  return squared(std::abs(rise) + std::abs(bow)) <= squared_limit_ * run &&
         Profile{start, rise - bow, bow}.barred_at(0) < 0;
}

bool Footing::is_between(const Vec3& at, const Vec3& one, const Vec3& other) const {
  const Vec3 line = level(other - one);
  const float part = bounded(dot(at - one, line) / greater(dot(line, line), 1e-12F), 0.0F, 1.0F);
  return level_distance(at, one + line * part) <= slack_;
}

std::optional<std::array<int, 2>> Footing::lane_end(const Vec3& at) const {
  const auto [column, row] = cell_of(at);
  for (int first = 0; first < 4; ++first) {
    const std::array<int, 2> one{column + first % 2, row + first / 2};
    if (!is_open(one[0], one[1])) continue;
    const Vec3 start = position(one[0], one[1]);
    for (int second = first; second < 4; ++second) {
      const std::array<int, 2> other{column + second % 2, row + second / 2};
      const Vec3 end = position(other[0], other[1]);
      if (!is_between(at, start, end)) continue;
      if (second == first ||
          (is_open(other[0], other[1]) && joins(one[0], one[1], other[0] - one[0], other[1] - one[1])))
        return level_distance(at, start) <= level_distance(at, end) ? one : other;
    }
  }
  return {};
}

Bar Footing::bar_at(const Vec3& at) const {
  const auto [column, row] = cell_of(at);
  const Patch here = patch(column, row);
  const double slope = squared_slope(here);
  const double left = here.at(std::clamp(double{at.x} * ground_.columns_per_wm - column, 0.0, 1.0),
                              std::clamp(double{at.y} * ground_.rows_per_wm - row, 0.0, 1.0));
  if (left < 0 && squared(left) > slope * squared(slack_)) return Bar::shore;
  return slope <= squared_limit_ || lane_end(at) ? Bar::none : Bar::slope;
}

Reach Footing::reach(const Vec3& from, const Vec3& to, bool slopes) const {
  const auto [column, row] = cell_of(from);
  const double run_x = double{to.x} - from.x;
  const double run_y = double{to.y} - from.y;
  Axis x{double{from.x} * ground_.columns_per_wm, run_x * ground_.columns_per_wm, column, columns() - 2};
  Axis y{double{from.y} * ground_.rows_per_wm, run_y * ground_.rows_per_wm, row, rows() - 2};
  const double run = std::sqrt(squared(run_x) + squared(run_y));
  const auto stop = [&](double along, Bar bar) {
    const double part = along * run > 2 * slack_ ? along - 2 * slack_ / run : 0;
    return Reach{{static_cast<float>(from.x + run_x * part), static_cast<float>(from.y + run_y * part), 0},
                 bar};
  };
  // Rounding may have left a unit just over the shore. It may come out, but go no further in.
  double floor = std::min(0.0, patch(column, row).at(x.within(0), y.within(0)));
  for (double begin = 0; begin < 1;) {
    int shift = 0;
    for (std::size_t size = 0; size < tiles_.size() && tile_is_open(size, x.cell, y.cell); ++size)
      shift = tile_shifts[size];
    const double exit_x = x.exit(shift);
    const double exit_y = y.exit(shift);
    double end = std::clamp(std::min(exit_x, exit_y), begin, 1.0);
    if (shift == 0 && !cell_is_open(x.cell, y.cell)) {
      end = std::min({end, x.edge_after(begin), y.edge_after(begin)});
      const Patch here = patch(x.cell, y.cell);
      const double u = x.within(begin);
      const double v = y.within(begin);
      const double du = x.within(end) - u;
      const double dv = y.within(end) - v;
      const Profile line{here.at(u, v),
                         (here.east + here.twist * v) * du + (here.north + here.twist * u) * dv,
                         here.twist * du * dv};
      const double barred = line.barred_at(floor);
      // A steep bank counts as part of the shore.
      if (slopes && (end - begin) * run > slack_ && squared_slope(here) > squared_limit_)
        return stop(begin, barred >= 0 ? Bar::shore : Bar::slope);
      if (barred >= 0) return stop(begin + (end - begin) * line.shore_before(barred), Bar::shore);
      floor = std::clamp(line.at(1), floor, 0.0);
    } else if (end > begin) {
      floor = 0;
    }
    x.advance(shift, end, exit_x <= end);
    y.advance(shift, end, exit_y <= end);
    begin = end;
  }
  return {to, Bar::none};
}

}  // namespace volley::scenario
