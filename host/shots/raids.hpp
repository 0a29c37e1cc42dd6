#pragma once

#include "host/shots/shots.hpp"

namespace volley::shots {

/// Has one of the scenario's raids begin at a time.
void schedule_raid(Shots& shots, std::size_t raid, double start);

/// Launches every shot of those raids that is due.
void launch_raids(Shots& shots);

}  // namespace volley::shots
