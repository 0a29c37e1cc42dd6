// Terrain queries. Heights are bilinear between points, so along a straight line within one cell they
// are a parabola, and every query here is exact: no ridge is too narrow for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "volley/vec3.hpp"

namespace volley::kernels {

/// What a sweep returns when nothing is touched. Any real fraction of a tick is less.
inline constexpr float no_contact = 2;

/// A climb, as rise over run, that a ground-following missile can leave until it is needed.
inline constexpr float easy_climb = 0.25F;

struct GroundView {
  const float* heights = nullptr;  ///< Null for a plain at height 0.
  /// For each cell, by its south-west point: 1 if no ground anywhere rises from it faster than an easy climb.
  const std::uint8_t* gentle = nullptr;
  int columns = 0;
  int rows = 0;
  float columns_per_wm = 0;
  float rows_per_wm = 0;
  float sea_level = 0;
  float top = 0;       ///< Of the highest ground or the sea.
  float steepest = 0;  ///< No slope is greater.

  /// The height of the land, even where it is under water.
  [[nodiscard]] VOLLEY_HD float land(float x, float y) const {
    if (heights == nullptr) return 0;
    const float u = bounded(x * columns_per_wm, 0.0F, static_cast<float>(columns - 1));
    const float v = bounded(y * rows_per_wm, 0.0F, static_cast<float>(rows - 1));
    const int column = static_cast<int>(lesser(u, static_cast<float>(columns - 2)));
    const int row = static_cast<int>(lesser(v, static_cast<float>(rows - 2)));
    const float* south = heights + static_cast<std::ptrdiff_t>(row) * columns + column;
    const float* north = south + columns;
    const float east = u - static_cast<float>(column);
    const float low = south[0] + (south[1] - south[0]) * east;
    const float high = north[0] + (north[1] - north[0]) * east;
    return low + (high - low) * (v - static_cast<float>(row));
  }

  [[nodiscard]] VOLLEY_HD bool is_gentle(const Vec3& at) const {
    const auto column =
        static_cast<int>(bounded(at.x * columns_per_wm, 0.0F, static_cast<float>(columns - 2)));
    const auto row = static_cast<int>(bounded(at.y * rows_per_wm, 0.0F, static_cast<float>(rows - 2)));
    return gentle[static_cast<std::ptrdiff_t>(row) * columns + column] != 0;
  }

  [[nodiscard]] VOLLEY_HD float surface(float x, float y) const { return greater(land(x, y), sea_level); }
};

/// The land's height above a segment, over the part of it that crosses one cell: a + b s + c s^2, where s
/// runs from 0 to 1 as the segment's own parameter runs from `begin` to `end`.
struct Stretch {
  float begin;
  float end;
  float a;
  float b;
  float c;

  [[nodiscard]] VOLLEY_HD float at(float s) const { return a + s * (b + s * c); }
  [[nodiscard]] VOLLEY_HD float along(float s) const { return begin + (end - begin) * s; }
  /// It is nowhere higher than this, which takes no division to find.
  [[nodiscard]] VOLLEY_HD float ceiling() const { return a + greater(b + c, 0.0F) + greater(-c / 4, 0.0F); }
  /// The s at which it is greatest.
  [[nodiscard]] VOLLEY_HD float crest() const {
    if (c < 0) return bounded(-b / (2 * c), 0.0F, 1.0F);
    return b + c > 0 ? 1.0F : 0.0F;
  }
};

/// A segment's progress along one axis of the height field, measured in cells.
class Crossings {
 public:
  VOLLEY_HD Crossings(float from, float to, int lines)
      : from_(from), span_(to - from), last_(static_cast<float>(lines - 1)), way_(span_ < 0 ? -1.0F : 1.0F) {
    const float inside = bounded(from, -1.0F, last_ + 1);
    line_ = static_cast<float>(static_cast<int>(inside + 1)) - (span_ < 0 ? 1.0F : 0.0F);
    line_ = span_ < 0 ? lesser(line_, last_) : line_;
    if (magnitude(span_) > 1e-20F) per_span_ = 1 / span_;
  }

  /// Where along the segment it next crosses a grid line, or 1.
  [[nodiscard]] VOLLEY_HD float next() const {
    return line_ >= 0 && line_ <= last_ && per_span_ != 0 ? bounded((line_ - from_) * per_span_, 0.0F, 1.0F)
                                                          : 1.0F;
  }
  VOLLEY_HD void advance(bool crossed) { line_ += crossed ? way_ : 0.0F; }
  /// The cell that it is in until then. Off the map, that is the cell at the edge.
  [[nodiscard]] VOLLEY_HD float cell() const {
    return bounded(span_ < 0 ? line_ : line_ - 1, 0.0F, last_ - 1);
  }
  /// How far across that cell it is at `t`.
  [[nodiscard]] VOLLEY_HD float within(float t) const {
    return bounded(from_ + span_ * t - cell(), 0.0F, 1.0F);
  }

 private:
  float from_;
  float span_;
  float last_;
  float way_;
  float per_span_ = 0;
  float line_ = 0;
};

/// Calls `visit` with each Stretch of a segment, in order, until it returns false.
template <class Visitor>
VOLLEY_HD void walk_ground(const GroundView& ground, const Vec3& from, const Vec3& to, Visitor&& visit) {
  const float climb = to.z - from.z;
  if (ground.heights == nullptr) {
    visit(Stretch{0, 1, -from.z, -climb, 0});
    return;
  }
  Crossings east(from.x * ground.columns_per_wm, to.x * ground.columns_per_wm, ground.columns);
  Crossings north(from.y * ground.rows_per_wm, to.y * ground.rows_per_wm, ground.rows);
  for (float begin = 0; begin < 1;) {
    const float next_east = east.next();
    const float next_north = north.next();
    const float end = lesser(next_east, next_north);
    const std::ptrdiff_t row = static_cast<int>(north.cell());
    const float* south = ground.heights + row * ground.columns + static_cast<int>(east.cell());
    const float eastward = south[1] - south[0];
    const float northward = south[ground.columns] - south[0];
    const float twist = south[ground.columns + 1] - south[1] - northward;
    const float u = east.within(begin);
    const float v = north.within(begin);
    const float du = east.within(end) - u;
    const float dv = north.within(end) - v;
    const float rise = northward + twist * u;
    if (!visit(Stretch{begin, end, south[0] + eastward * u + rise * v - (from.z + climb * begin),
                       (eastward + twist * v) * du + rise * dv - climb * (end - begin), twist * du * dv})) {
      return;
    }
    east.advance(next_east <= end);
    north.advance(next_north <= end);
    begin = end;
  }
}

/// The greatest height of the surface above a segment.
VOLLEY_HD float intrusion(const GroundView& ground, const Vec3& from, const Vec3& to) {
  float most = ground.sea_level - lesser(from.z, to.z);
  walk_ground(ground, from, to, [&](const Stretch& stretch) {
    most = greater(most, stretch.at(stretch.crest()));
    return true;
  });
  return most;
}

/// Rounding must not bury what stands on the ground, so the ground gives by this much.
inline constexpr float ground_slack = 0.01F;

/// Whether a segment stays above land that rises from under `start` at the map's steepest. It spares most
/// walks.
VOLLEY_HD bool outclimbs_land(const GroundView& ground, const Vec3& start, const Vec3& end) {
  const float floor = ground.land(start.x, start.y);
  const Vec3 run = level(end - start);
  const float room = end.z - floor;
  return start.z >= floor && room > 0 && room * room > ground.steepest * ground.steepest * dot(run, run);
}

/// The fraction of a segment at which it first goes under the surface, or no_contact.
VOLLEY_HD float ground_contact(const GroundView& ground, const Vec3& from, const Vec3& to) {
  if (lesser(from.z, to.z) >= ground.top) return no_contact;
  float contact = no_contact;
  if (to.z < ground.sea_level - ground_slack) {
    contact = from.z > ground.sea_level ? (from.z - ground.sea_level) / (from.z - to.z) : 0.0F;
  }
  if (outclimbs_land(ground, from, to)) return contact;
  walk_ground(ground, from, to, [&](const Stretch& stretch) {
    if (stretch.ceiling() <= ground_slack) return true;
    float under = stretch.crest();
    if (!(stretch.at(under) > ground_slack)) return true;
    float above = 0;
    for (int i = 0; i < 16; ++i) {
      const float middle = (above + under) / 2;
      const bool buried = stretch.at(middle) > 0;
      under = buried ? middle : under;
      above = buried ? above : middle;
    }
    contact = lesser(contact, stretch.along(above));
    return false;
  });
  return contact;
}

VOLLEY_HD bool in_sight(const GroundView& ground, Vec3 from, Vec3 to) {
  if (ground.heights == nullptr || lesser(from.z, to.z) >= ground.top) return true;
  if (from.z < to.z ? outclimbs_land(ground, from, to) : outclimbs_land(ground, to, from)) return true;
  // Only the part of the line below the highest ground can be blocked.
  if (to.z > ground.top) to = between(from, to, (ground.top - from.z) / (to.z - from.z));
  if (from.z > ground.top) from = between(to, from, (ground.top - to.z) / (from.z - to.z));
  bool clear = true;
  walk_ground(ground, from, to, [&](const Stretch& stretch) {
    clear = stretch.ceiling() <= ground_slack || stretch.at(stretch.crest()) <= ground_slack;
    return clear;
  });
  return clear;
}

/// Keeps a height field alive, with the bounds that the queries rely on.
class GroundStore {
 public:
  /// `heights` runs row by row from the south, and is at least 2 by 2, or else empty.
  GroundStore(std::shared_ptr<const std::vector<float>> heights, int columns, float width, float depth,
              float sea_level);

  GroundStore(const GroundStore&) = delete;
  GroundStore& operator=(const GroundStore&) = delete;
  ~GroundStore() = default;

  [[nodiscard]] const GroundView& view() const { return view_; }

 private:
  std::shared_ptr<const std::vector<float>> heights_;
  std::vector<std::uint8_t> gentle_;
  GroundView view_;
};

}  // namespace volley::kernels
