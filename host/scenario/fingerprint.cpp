#include "host/scenario/fingerprint.hpp"

#include "kernels/hasher.hpp"

namespace volley::scenario {

std::uint64_t fingerprint(std::string_view resolved, const Terrain& terrain) {
  kernels::Hasher hasher;
  for (const char letter : resolved) hasher.add(static_cast<unsigned char>(letter));
  hasher.add(terrain.columns, terrain.rows);
  for (const float height : terrain.heights) hasher.add(height);
  return hasher.value();
}

}  // namespace volley::scenario
