#pragma once

#include "host/shots/shots.hpp"

namespace volley::shots {

/// Has one of the scenario's raids begin at a time. `round` is how many times it has come before.
void schedule_raid(Shots& shots, std::size_t raid, double start, std::uint32_t round);

/// Which of a group's members fires a shot, or is aimed at. The turns run on from one round to the next.
int whose_turn(const scenario::RaidSpec& raid, std::uint32_t round, int shot, int members);

/// Launches every shot of those raids that is due.
void launch_raids(Shots& shots);

}  // namespace volley::shots
