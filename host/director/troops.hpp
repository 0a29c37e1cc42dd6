// The director's troops, from boarding a transport to chasing the group.
#pragma once

#include <span>

#include "host/director/memory.hpp"
#include "host/units/forces.hpp"

namespace volley::director {

/// Those fit to fight, and those still aboard.
std::int64_t troop_strength(const Memory& memory);

/// How near a trooper of a type must come to a passing unit to fight it.
float fighting_range(const units::TypeRules& type);

/// About how long it is from a transport's arrival over its zone, at a height, until all its troops are down.
float seconds_to_unload(const scenario::WaveSpec& waves, float height);

/// Puts out the troops of transports that have arrived, or recalls them if the group is gone. `transports`
/// has a report for each load.
void unload_transports(const Turn& turn, std::span<const TransportReport> transports);

/// Sends each trooper to cut off the nearest member of the group. `index` is working space.
void chase_group(const Turn& turn, kernels::SpaceIndex& index, kernels::Tasks& tasks);

/// The move stage for paratroops.
void lower_paratroops(units::Forces& forces, Memory& memory);

}  // namespace volley::director
