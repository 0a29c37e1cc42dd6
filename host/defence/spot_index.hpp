#pragma once

#include <vector>

#include "host/defence/reports.hpp"
#include "kernels/buckets.hpp"

namespace volley::defence {

/// A level grid over a network's own assets or racks, with a few to a cell. Rebuilding it reuses its memory,
/// and costs little if the points are as they were.
class SpotIndex {
 public:
  void clear() { added_.clear(); }
  void add(Index number, const Vec3& at) { added_.push_back({number, at.x, at.y}); }
  void build();

  [[nodiscard]] bool empty() const { return added_.empty(); }
  /// A box from this point with this margin holds every point.
  [[nodiscard]] float margin_for_all(const Vec3& at) const {
    return greater(greater(at.x - low_.x, high_.x - at.x), greater(at.y - low_.y, high_.y - at.y));
  }
  /// A box about this wide touches only a few cells.
  [[nodiscard]] float cell_size() const { return cell_size_; }

  /// Visits the points within `margin`, east and north, of the box that has `a` and `b` as corners.
  template <class Visit>
  void each_near(const Vec3& a, const Vec3& b, float margin, const Visit& visit) const {
    const float west = lesser(a.x, b.x) - margin;
    const float east = greater(a.x, b.x) + margin;
    const float south = lesser(a.y, b.y) - margin;
    const float north = greater(a.y, b.y) + margin;
    if (empty() || east < low_.x || west > high_.x || north < low_.y || south > high_.y) return;
    const Index first = column_of(west);
    const Index last = column_of(east);
    for (Index row = row_of(south), top = row_of(north); row <= top; ++row) {
      for (const Spot& spot : cells_.of(row * columns_ + first, row * columns_ + last)) {
        if (spot.x >= west && spot.x <= east && spot.y >= south && spot.y <= north) visit(spot.number);
      }
    }
  }

 private:
  struct Spot {
    Index number = 0;
    float x = 0;
    float y = 0;

    bool operator==(const Spot&) const = default;
  };

  [[nodiscard]] Index step_of(float offset, Index count) const {
    return static_cast<Index>(bounded(offset / cell_size_, 0.0F, static_cast<float>(count - 1)));
  }
  [[nodiscard]] Index column_of(float x) const { return step_of(x - low_.x, columns_); }
  [[nodiscard]] Index row_of(float y) const { return step_of(y - low_.y, rows_); }

  std::vector<Spot> added_;
  std::vector<Spot> built_;  ///< What the grid was made from.
  kernels::Buckets<Spot> cells_;
  Vec3 low_;
  Vec3 high_;
  float cell_size_ = 1;
  Index columns_ = 1;
  Index rows_ = 1;
};

}  // namespace volley::defence
