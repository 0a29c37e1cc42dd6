#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "volley/scenario.hpp"

namespace volley::fuzz {

inline std::string text_of(const std::uint8_t* data, std::size_t size) { return {data, data + size}; }

/// Whatever loads must come back the same from its resolved text. Any exception here is a fault too.
inline void require_round_trip(const Scenario& scenario) noexcept {
  const std::string resolved = scenario.resolved();
  if (Scenario::restore(resolved, scenario.terrain()).resolved() != resolved) std::abort();
}

}  // namespace volley::fuzz
