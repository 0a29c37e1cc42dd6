// The [world.heightmap] table.
#pragma once

#include <optional>
#include <string>

#include "host/scenario/fields.hpp"

namespace volley::scenario {

VOLLEY_CHOICE(HeightmapFormat, png, raw, esri)
VOLLEY_CHOICE(ByteOrder, little, big)
VOLLEY_CHOICE(RowOrder, north_first, south_first)

inline constexpr int max_heightmap_side = 8193;

// clang-format off
#define VOLLEY_HEIGHTMAP_FIELDS(F) \
  F(std::string, file, {}, any.needed(), "The file's path, from the scenario that names it.") \
  F(std::optional<HeightmapFormat>, format, {}, any, "By default it is told from the file's first bytes and its name.") \
  F(std::optional<float>, low, {}, within(-1e5, 1e5), "The height of a PNG or RAW sample of 0, by default 0 wm. An ESRI grid is stretched so that its lowest cell is here.") \
  F(std::optional<float>, high, {}, within(-1e5, 1e5), "The height of the greatest possible sample, by default 100 wm. An ESRI grid is stretched so that its highest cell is here.") \
  F(std::optional<int>, columns, {}, within(2, max_heightmap_side), "Samples in each row of a RAW file.") \
  F(std::optional<int>, rows, {}, within(2, max_heightmap_side), "Rows in a RAW file.") \
  F(int, bits, 16, within(8, 16), "Bits in each sample of a RAW file: 8 or 16.") \
  F(std::optional<ByteOrder>, byte_order, {}, any, "Of a 16-bit RAW file. Exporters call `little` Windows or PC, and `big` Mac.") \
  F(std::optional<RowOrder>, row_order, {}, any, "Which edge the first row lies on. A RAW file needs it; PNG and ESRI start in the north.") \
  F(float, scale, 1, within(1e-6, 1e6), "Multiplies an ESRI grid's values. One wm stands for 10 m, so 0.1 suits a grid in metres.") \
  F(std::optional<float>, nodata, {}, within(-1e5, 1e5), "The height of an ESRI grid's NODATA cells, wm. By default that of its lowest cell.")
struct HeightmapSpec { VOLLEY_TABLE(VOLLEY_HEIGHTMAP_FIELDS) };
// clang-format on

}  // namespace volley::scenario
