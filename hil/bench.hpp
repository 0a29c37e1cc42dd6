// `volley bench live`: how well the bridge keeps time under load.
#pragma once

#include <cstdint>

#include "hil/live.hpp"

namespace volley::hil {

struct BenchResult {
  LiveReport live;
  Lateness bare;                        ///< Of a loop that only sleeps, at the same rate.
  std::uint64_t least_projectiles = 0;  ///< The fewest threats in flight at any measured tick.
  std::uint64_t lines_received = 0;
  std::uint64_t commands = 0;
  /// The most ticks that ended between the sending of a datagram and the sight of its effect, counting
  /// the tick that showed it.
  std::uint32_t command_ticks = 0;
};

/// Plays a battle in real time from where it stands, going back there whenever it ends, with a UDP device on
/// loopback that subscribes to everything and flips a switch. It takes turns with the bare loop, so that both
/// meet the same noise, until each has had `seconds`. The player needs a unit that has no radar.
BenchResult bench_live(Battle& battle, double seconds);

}  // namespace volley::hil
