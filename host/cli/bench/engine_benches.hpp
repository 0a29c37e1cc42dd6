#pragma once

#include <string>

namespace volley::cli {

/// Each prints its figures, as text or as one JSON object. `projectiles` is the smaller of two sizes, and
/// `target` is a back end such as simd:AVX2.
void bench_flight(int projectiles, const std::string& target, bool json);
void bench_tick(int projectiles, const std::string& target, bool json);

}  // namespace volley::cli
