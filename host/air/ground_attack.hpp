// A pilot's attack on a ground unit or ship.
#pragma once

#include "host/air/pilot.hpp"

namespace volley::air {

/// Moves the attack on to its next phase if it is time. Call it once a second.
void plan_attack(Field field, Pilot& pilot);

/// Steers for this tick, and starts a burst if the pilot is running in.
void attack_ground(Field field, Pilot& pilot);

}  // namespace volley::air
