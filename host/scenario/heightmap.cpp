#include "host/scenario/heightmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include "host/scenario/input_file.hpp"
#include "host/scenario/utf8_path.hpp"

namespace volley::scenario {
namespace {

constexpr double greatest_sample = 65535;

HeightmapFormat format_of(const HeightmapSpec& spec, std::string_view bytes, const std::string& path) {
  if (spec.format) return *spec.format;
  const std::string extension = lower_case(utf8_path(path).extension().string());
  if (bytes.starts_with("\x89PNG\r\n\x1A\n")) return HeightmapFormat::png;
  if (extension == ".raw" || extension == ".r16" || extension == ".r8") return HeightmapFormat::raw;
  if (extension == ".png") return HeightmapFormat::png;
  if (extension == ".asc" || lower_case(bytes.substr(0, 512)).find("ncols") != std::string::npos) {
    return HeightmapFormat::esri;
  }
  spec.origin.fail("file",
                   path + " is not a PNG image or an ESRI ASCII grid; if it is RAW, say format = \"raw\"");
}

/// A square that a file of this length would be, for a hint.
std::string square_hint(std::size_t bytes) {
  std::string hint;
  for (const std::size_t width : {2, 1}) {
    const auto side =
        static_cast<std::size_t>(std::sqrt(static_cast<double>(bytes) / static_cast<double>(width)));
    if (side >= 2 && side * side * width == bytes) {
      hint += fmt::format("; its length fits {0} x {0} samples of {1} bits", side, width * 8);
    }
  }
  return hint;
}

Terrain read_raw_grid(const HeightmapSpec& spec, std::string_view bytes, const std::string& path) {
  if (spec.bits != 8 && spec.bits != 16) spec.origin.fail("bits", "must be 8 or 16");
  std::string missing;
  if (!spec.columns) missing += ", columns";
  if (!spec.rows) missing += ", rows";
  if (!spec.byte_order && spec.bits == 16) missing += ", byte_order (\"little\" or \"big\")";
  if (!spec.row_order) missing += ", row_order (\"north_first\" or \"south_first\")";
  if (!missing.empty()) {
    spec.origin.fail(
        "",
        fmt::format("{} is RAW and has no header, so [world.heightmap] must give its size and order: {}{}",
                    path, missing.substr(2), square_hint(bytes.size())));
  }
  const std::size_t width = spec.bits / 8;
  const std::size_t count = static_cast<std::size_t>(*spec.columns) * *spec.rows;
  if (bytes.size() != count * width) {
    spec.origin.fail("columns", fmt::format("{} x {} samples of {} bits take {} bytes, but {} has {}{}",
                                            *spec.columns, *spec.rows, spec.bits, count * width, path,
                                            bytes.size(), square_hint(bytes.size())));
  }
  Terrain grid{*spec.columns, *spec.rows, std::vector<float>(count)};
  // An 8-bit sample serves as both bytes, which takes 255 to 65535.
  const std::size_t upper = spec.byte_order == ByteOrder::big ? 0 : width - 1;
  for (std::size_t i = 0; i < count; ++i) {
    const auto byte = [&](std::size_t offset) {
      return static_cast<unsigned char>(bytes[i * width + offset]);
    };
    grid.heights[i] = static_cast<float>(byte(upper) * 256 + byte(width - 1 - upper));
  }
  return grid;
}

/// Takes `from_low` to `low` and `from_high` to `high`.
void stretch(Terrain& grid, double from_low, double from_high, double low, double high) {
  const double span = from_high > from_low ? from_high - from_low : 1;
  for (float& height : grid.heights)
    height = static_cast<float>(low + (high - low) * ((height - from_low) / span));
}

/// Skips NaN. With nothing else, the first is above the second.
std::pair<float, float> range_of(const Terrain& grid) {
  float lowest = std::numeric_limits<float>::infinity();
  float highest = -lowest;
  for (const float height : grid.heights) {
    if (height < lowest) lowest = height;
    if (height > highest) highest = height;
  }
  return {lowest, highest};
}

void scale_esri_grid(Terrain& grid, const HeightmapSpec& spec, const Where& file) {
  if (spec.low.has_value() != spec.high.has_value()) {
    spec.origin.fail(spec.low ? "low" : "high", "an ESRI grid takes both `low` and `high`, or neither");
  }
  if (spec.low && spec.scale != 1) spec.origin.fail("scale", "give `scale`, or `low` and `high`, not both");
  const auto [lowest, highest] = range_of(grid);
  if (lowest > highest) file.fail("every cell is NODATA");
  if (spec.low) stretch(grid, lowest, highest, *spec.low, *spec.high);
  const float fill = spec.nodata.value_or(spec.low.value_or(lowest * spec.scale));
  for (float& height : grid.heights) height = std::isnan(height) ? fill : height * spec.scale;
}

Terrain read_heights(const HeightmapSpec& spec, std::string bytes, const std::string& path) {
  const Where file = Where::in(path);
  const HeightmapFormat format = format_of(spec, bytes, path);
  if (format == HeightmapFormat::esri) {
    Terrain grid = read_esri_grid(decode_text(std::move(bytes), file), file);
    scale_esri_grid(grid, spec, file);
    return grid;
  }
  if (spec.scale != 1) spec.origin.fail("scale", "is for ESRI grids; give `low` and `high` for this file");
  Terrain grid =
      format == HeightmapFormat::png ? read_png_grid(bytes, file) : read_raw_grid(spec, bytes, path);
  stretch(grid, 0, greatest_sample, spec.low.value_or(0), spec.high.value_or(100));
  return grid;
}

void flip_rows(Terrain& grid) {
  const auto row = [&](int number) { return grid.heights.begin() + std::ptrdiff_t{number} * grid.columns; };
  for (int top = 0; top < grid.rows / 2; ++top)
    std::swap_ranges(row(top), row(top + 1), row(grid.rows - 1 - top));
}

}  // namespace

void check_grid_size(std::int64_t columns, std::int64_t rows, const Where& where) {
  if (std::min(columns, rows) >= 2 && std::max(columns, rows) <= max_heightmap_side) return;
  where.fail(fmt::format("it is {} x {}, but each side of a heightmap must be from 2 to {}", columns, rows,
                         max_heightmap_side));
}

void check_terrain(const Terrain& terrain, const Where& source) {
  if (terrain.columns == 0 && terrain.rows == 0 && terrain.heights.empty()) return;
  check_grid_size(terrain.columns, terrain.rows, source);
  if (terrain.heights.size() != static_cast<std::size_t>(terrain.columns) * terrain.rows) {
    source.fail(
        fmt::format("{} heights do not fill {} x {}", terrain.heights.size(), terrain.columns, terrain.rows));
  }
  for (const float height : terrain.heights) {
    if (std::abs(height) <= max_ground_height) continue;
    source.fail(fmt::format("the height {} is not within {} wm of 0; is NODATA_value or `scale` missing?",
                            height, max_ground_height));
  }
}

Terrain read_heightmap(const HeightmapSpec& spec, std::string bytes, const std::string& path) {
  if (spec.low.value_or(0) > spec.high.value_or(100)) {
    spec.origin.fail(spec.high ? "high" : "low", fmt::format("`high` is {}, which is below `low` at {}",
                                                             spec.high.value_or(100), spec.low.value_or(0)));
  }
  Terrain terrain = read_heights(spec, std::move(bytes), path);
  check_terrain(terrain, Where::in(path));
  if (spec.columns.value_or(terrain.columns) != terrain.columns ||
      spec.rows.value_or(terrain.rows) != terrain.rows) {
    spec.origin.fail(spec.columns ? "columns" : "rows",
                     fmt::format("{} is {} x {}", path, terrain.columns, terrain.rows));
  }
  if (spec.row_order != RowOrder::south_first) flip_rows(terrain);
  return terrain;
}

}  // namespace volley::scenario
