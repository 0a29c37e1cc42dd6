// ESRI ASCII grids, and the decoding of text that comes before them.
#include <algorithm>
#include <cmath>

#include "host/scenario/heightmap.hpp"
#include "tests/fuzz/scenario_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  volley::Terrain terrain;
  try {
    terrain = volley::scenario::read_heightmap({}, volley::fuzz::text_of(data, size), "grid.asc");
  } catch (const volley::InputError&) {
    return 0;
  }
  const bool whole = terrain.heights.size() == static_cast<std::size_t>(terrain.columns) * terrain.rows;
  const bool finite =
      std::all_of(terrain.heights.begin(), terrain.heights.end(), [](float h) { return std::isfinite(h); });
  if (!whole || !finite) std::abort();
  return 0;
}
