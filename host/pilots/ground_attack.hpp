// A pilot's attack on a ground unit or ship.
#pragma once

#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// Moves the attack on to its next step if it is time. Call it once a second.
void plan_attack(const Sortie& sortie);

/// Steers for this tick, and starts a burst if the pilot is running in.
void attack_ground(const Sortie& sortie);

}  // namespace volley::pilots
