#pragma once

#include "volley/scenario.hpp"

namespace volley::bench {

/// Seconds that steady_raid takes to fill the sky.
inline constexpr int steady_raid_warm_up = 20;

/// A defended battle over hills that has about `projectiles` in flight, or a few more, for five seconds after
/// its warm-up, with launches, impacts, scans and interceptions going on throughout.
Scenario steady_raid(int projectiles);

}  // namespace volley::bench
