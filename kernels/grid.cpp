#include "kernels/grid.hpp"

#include <algorithm>
#include <cmath>

namespace volley::kernels {
namespace {

/// About one cell for each disc, but no cell much smaller than the discs, which would only repeat them.
/// The cells cover where most discs are, so that one far away does not crowd the rest into a single cell.
Grid fit_grid(std::span<const Disc> discs, std::uint32_t greatest_side) {
  Vec3 low{1e30F, 1e30F, 0};
  Vec3 high{-1e30F, -1e30F, 0};
  Vec3 sum;
  float count = 0;
  for (const Disc& disc : discs) {
    if (disc.radius < 0) continue;
    const float reach = disc.radius + 1;
    low = {std::min(low.x, disc.x - reach), std::min(low.y, disc.y - reach), 0};
    high = {std::max(high.x, disc.x + reach), std::max(high.y, disc.y + reach), 0};
    sum = sum + Vec3{disc.x, disc.y, reach};
    count += 1;
  }
  if (count == 0) return {};
  const Vec3 mean = sum * (1 / count);
  float deviation = 0;
  for (const Disc& disc : discs) {
    if (disc.radius >= 0) deviation += std::max(std::abs(disc.x - mean.x), std::abs(disc.y - mean.y));
  }
  const float spread = 2.5F * deviation / count + mean.z;
  const float west = std::max(low.x, mean.x - spread);
  const float south = std::max(low.y, mean.y - spread);
  const float width = std::max(std::min(high.x, mean.x + spread) - west, 1.0F);
  const float depth = std::max(std::min(high.y, mean.y + spread) - south, 1.0F);
  const float wanted = std::min(std::sqrt(count) * 1.5F, std::max(width, depth) / mean.z);
  const float side = std::floor(bounded(wanted, 1.0F, static_cast<float>(greatest_side)));
  const Disc bounds{(low.x + high.x) / 2, (low.y + high.y) / 2,
                    std::max(high.x - low.x, high.y - low.y) * 0.501F};
  return {bounds, west, south, side / width, side / depth, static_cast<std::uint32_t>(side)};
}

}  // namespace

Grid build_grid(std::span<const Disc> discs, std::uint32_t greatest_side, std::vector<std::uint32_t>& table) {
  const Grid grid = fit_grid(discs, greatest_side);
  const std::uint32_t cells = grid.side * grid.side;
  // The table's size wanders as discs move, so it takes room to spare.
  const auto make_room = [&](std::size_t size) {
    if (size > table.capacity()) table.reserve(2 * size);
  };
  make_room(cells + 1);
  table.assign(cells + 1, 0);
  for (const Disc& disc : discs) {
    if (disc.radius >= 0) grid.each_cell(disc, [&](std::uint32_t cell) { ++table[cell]; });
  }
  // Each offset starts at its cell's end, and moves back to its start as the cell is filled.
  std::uint32_t end = cells + 1;
  for (std::uint32_t& offset : table) offset = end += offset;
  make_room(end);
  table.resize(end);
  for (auto i = static_cast<std::uint32_t>(discs.size()); i-- > 0;) {
    if (discs[i].radius >= 0) grid.each_cell(discs[i], [&](std::uint32_t cell) { table[--table[cell]] = i; });
  }
  return grid;
}

}  // namespace volley::kernels
