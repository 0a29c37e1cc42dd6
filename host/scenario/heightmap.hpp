// Heightmap files to terrain.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/scenario/heightmap_fields.hpp"
#include "host/scenario/value.hpp"
#include "volley/terrain.hpp"

namespace volley::scenario {

inline constexpr std::size_t max_heightmap_bytes = std::size_t{512} << 20U;
/// No ground is further than this above or below height 0, wm.
inline constexpr float max_ground_height = 1e5F;

/// Decodes a file's bytes. `path` names it in errors, and may tell its format.
Terrain read_heightmap(const HeightmapSpec& spec, std::string bytes, const std::string& path);

/// Throws InputError unless the terrain is flat, or a whole grid of heights within the limits.
void check_terrain(const Terrain& terrain, const Where& source);

// Each format's reader gives the rows in the file's own order, and the numbers unscaled.

/// Throws InputError unless a grid of this size is allowed.
void check_grid_size(std::int64_t columns, std::int64_t rows, const Where& where);

/// Samples from 0 to 65535, whatever the image's depth.
Terrain read_png_grid(std::string_view bytes, const Where& file);

/// NODATA cells are NaN.
Terrain read_esri_grid(std::string_view text, const Where& file);

}  // namespace volley::scenario
