// A level grid that lists, for each cell, the discs that touch it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "volley/vec3.hpp"

namespace volley::kernels {

struct Disc {
  float x = 0;
  float y = 0;
  float radius = 0;
};

/// The table holds side * side + 1 offsets, and then the disc numbers that they point to.
struct Grid {
  Disc bounds;  ///< No disc reaches outside this one's square. The cells at the edge stretch out to it.
  float west = 0;
  float south = 0;
  float cells_per_x = 0;
  float cells_per_y = 0;
  std::uint32_t side = 0;

  /// Calls `visit` with each cell that a disc's square touches.
  template <class Visitor>
  VOLLEY_HD void each_cell(const Disc& disc, Visitor&& visit) const {
    const float apart = greater(magnitude(disc.x - bounds.x), magnitude(disc.y - bounds.y));
    if (side == 0 || !(apart <= disc.radius + bounds.radius)) return;
    const auto edge = static_cast<float>(side);
    const float left = (disc.x - disc.radius - west) * cells_per_x;
    const float right = (disc.x + disc.radius - west) * cells_per_x;
    const float bottom = (disc.y - disc.radius - south) * cells_per_y;
    const float top = (disc.y + disc.radius - south) * cells_per_y;

    const auto cell = [&](float at) {
      return static_cast<std::uint32_t>(static_cast<int>(bounded(at, 0.0F, edge - 1)));
    };
    for (std::uint32_t row = cell(bottom); row <= cell(top); ++row) {
      for (std::uint32_t column = cell(left); column <= cell(right); ++column) visit(row * side + column);
    }
  }

  /// Calls `visit` with every disc that may touch this one. It may come more than once, unless the
  /// query is a point.
  template <class Visitor>
  VOLLEY_HD void each_near(const std::uint32_t* table, const Disc& disc, Visitor&& visit) const {
    each_cell(disc, [&](std::uint32_t cell) {
      for (std::uint32_t i = table[cell]; i < table[cell + 1]; ++i) visit(table[i]);
    });
  }
};

/// Replaces `table`. Discs with a negative radius are left out.
Grid build_grid(std::span<const Disc> discs, std::uint32_t greatest_side, std::vector<std::uint32_t>& table);

}  // namespace volley::kernels
