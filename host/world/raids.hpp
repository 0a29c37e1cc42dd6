#pragma once

#include "host/world/field_state.hpp"

namespace volley::world {

/// Launches every shot of the scenario's raids that is due.
void launch_raids(FieldState& state);

/// Sends each designated shot to its spotter's mark, whenever that is set or moves.
void follow_marks(FieldState& state);

}  // namespace volley::world
