#include "kernels/ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace volley::kernels {

namespace {

/// Spreads each height outward, sinking at an easy climb. Ground that nothing spreads over is gentle.
std::vector<std::uint8_t> find_gentle_cells(const GroundView& ground) {
  const std::ptrdiff_t columns = ground.columns;
  const std::ptrdiff_t count = columns * ground.rows;
  // Steps along rows, columns and diagonals overstate a straight distance by up to 8%.
  const Vec3 drop = Vec3{1 / ground.columns_per_wm, 1 / ground.rows_per_wm, 0} * (0.92F * easy_climb);
  const float diagonal = length(drop);
  std::vector<float> spread(ground.heights, ground.heights + count);
  for (const std::ptrdiff_t way : {1, -1}) {
    std::ptrdiff_t i = way > 0 ? 0 : count - 1;
    for (std::ptrdiff_t row = 0; row < ground.rows; ++row) {
      float behind = -INFINITY;
      for (std::ptrdiff_t column = 0; column < columns; ++column, i += way) {
        float most = spread[i];
        if (row > 0) {
          const std::ptrdiff_t last_row = i - way * columns;
          most = greater(most, spread[last_row] - drop.y);
          if (column > 0) most = greater(most, spread[last_row - way] - diagonal);
          if (column + 1 < columns) most = greater(most, spread[last_row + way] - diagonal);
        }
        spread[i] = behind = greater(most, behind - drop.x);
      }
    }
  }
  const auto open = [&](std::ptrdiff_t i) { return spread[i] <= ground.heights[i] + 0.5F; };
  std::vector<std::uint8_t> gentle(static_cast<std::size_t>(count));
  for (std::ptrdiff_t i = 0; i + columns + 1 < count; ++i) {
    gentle[i] = open(i) && open(i + 1) && open(i + columns) && open(i + columns + 1) ? 1 : 0;
  }
  return gentle;
}

}  // namespace

GroundStore::GroundStore(std::shared_ptr<const std::vector<float>> heights, int columns, float width,
                         float depth, float sea_level)
    : heights_(std::move(heights)) {
  view_.sea_level = sea_level;
  view_.top = std::max(0.0F, sea_level);
  if (!heights_ || heights_->empty()) return;
  const std::vector<float>& points = *heights_;
  const auto stride = static_cast<std::size_t>(columns);
  view_.heights = points.data();
  view_.columns = columns;
  view_.rows = static_cast<int>(points.size() / stride);
  view_.columns_per_wm = static_cast<float>(view_.columns - 1) / width;
  view_.rows_per_wm = static_cast<float>(view_.rows - 1) / depth;
  view_.top = std::max(sea_level, *std::max_element(points.begin(), points.end()));
  float east = 0;
  float north = 0;
  for (std::size_t row = 0; row < points.size(); row += stride) {
    for (std::size_t i = row; i < row + stride; ++i) {
      if (i > row) east = std::max(east, std::abs(points[i] - points[i - 1]));
      if (row > 0) north = std::max(north, std::abs(points[i] - points[i - stride]));
    }
  }
  view_.steepest = length(Vec3{east * view_.columns_per_wm, north * view_.rows_per_wm, 0});
  gentle_ = find_gentle_cells(view_);
  view_.gentle = gentle_.data();
}

}  // namespace volley::kernels
