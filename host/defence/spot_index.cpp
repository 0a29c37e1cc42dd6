#include "host/defence/spot_index.hpp"

namespace volley::defence {

void SpotIndex::build() {
  if (empty() || added_ == built_) return;
  built_.reserve(added_.capacity());
  built_ = added_;
  low_ = high_ = {added_[0].x, added_[0].y, 0};
  for (const Spot& spot : added_) {
    low_ = {lesser(low_.x, spot.x), lesser(low_.y, spot.y), 0};
    high_ = {greater(high_.x, spot.x), greater(high_.y, spot.y), 0};
  }
  const Vec3 size = high_ - low_;
  const float cells = static_cast<float>(added_.size()) / 4;
  // The second bound keeps the cells few when the points lie on a line.
  cell_size_ = greater(greater(root(size.x * size.y / cells), (size.x + size.y) / cells), 50.0F);
  columns_ = static_cast<Index>(size.x / cell_size_) + 1;
  rows_ = static_cast<Index>(size.y / cell_size_) + 1;

  const auto cell_of = [&](const Spot& spot) { return row_of(spot.y) * columns_ + column_of(spot.x); };
  cells_.deal(added_, std::size_t{columns_} * rows_, cell_of);
}

}  // namespace volley::defence
