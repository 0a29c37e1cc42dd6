// The move stage for units that have no pilot, and the bodies that the kernels see of all of them.
#pragma once

#include <span>

#include "host/world/ground.hpp"
#include "host/world/unit.hpp"

namespace volley::world {

struct FieldState;

/// An aircraft keeps its present height above the ground to a waypoint that has none.
void set_route(Unit& unit, std::span<const Place> places, const Ground& ground);

/// Notes where every unit starts the tick, and moves those that no pilot flies.
void move_units(FieldState& state);

/// Brings the bodies up to date with the units. Returns whether anything changed.
bool refresh_bodies(FieldState& state);

}  // namespace volley::world
