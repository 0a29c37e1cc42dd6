// A pilot's fight with another aircraft.
#pragma once

#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// Works out the state of the fight. Call it once a second. The pilot may break off.
void classify_fight(const Sortie& sortie);

/// Steers for this tick, and starts a burst if the state allows one.
void fight_aircraft(const Sortie& sortie);

}  // namespace volley::pilots
