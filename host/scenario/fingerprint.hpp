#pragma once

#include <cstdint>
#include <string_view>

#include "volley/terrain.hpp"

namespace volley::scenario {

/// The hash behind Scenario::rules_hash(). Studies and saves store it, so the way it is worked out is fixed.
std::uint64_t fingerprint(std::string_view resolved, const Terrain& terrain);

}  // namespace volley::scenario
