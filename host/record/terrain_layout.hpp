#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/record/store/file.hpp"
#include "volley/terrain.hpp"

namespace volley::record {

inline void write_terrain(store::File& file, const std::string& group, const Terrain& terrain) {
  file.write(group + "/shape", std::vector{static_cast<std::uint32_t>(terrain.rows),
                                           static_cast<std::uint32_t>(terrain.columns)});
  file.write(group + "/heights", terrain.heights);
}

inline Terrain read_terrain(const store::File& file, const std::string& group) {
  const auto shape = file.read<std::uint32_t>(group + "/shape");
  Terrain terrain{.heights = file.read<float>(group + "/heights")};
  if (shape.size() != 2 || std::uint64_t{shape[0]} * shape[1] != terrain.heights.size() ||
      (shape[0] == 0) != (shape[1] == 0)) {
    file.damaged(group + "/shape does not fit its heights");
  }
  terrain.rows = static_cast<int>(shape[0]);
  terrain.columns = static_cast<int>(shape[1]);
  return terrain;
}

}  // namespace volley::record
