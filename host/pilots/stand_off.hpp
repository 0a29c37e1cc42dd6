// A helicopter's attack on a ground unit or ship: it hovers at a distance, and fires.
#pragma once

#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// It is a helicopter with some weapon for its target besides bombs.
bool stands_off(const Sortie& sortie);

/// Chooses the distance to keep. Call it once a second.
void plan_stand_off(const Sortie& sortie);

/// Steers for this tick.
void stand_off(const Sortie& sortie);

}  // namespace volley::pilots
