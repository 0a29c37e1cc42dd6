#pragma once

#include <vector>

namespace volley {

/// Ground heights at evenly spaced points. The corner points lie on the map's corners, and the edge
/// heights carry on beyond the map. With no points the ground is flat, at height 0.
struct Terrain {
  int columns = 0;
  int rows = 0;
  std::vector<float> heights;  ///< Row by row from the south, each from the west.
};

}  // namespace volley
