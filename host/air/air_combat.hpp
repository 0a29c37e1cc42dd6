// A pilot's fight with another aircraft.
#pragma once

#include "host/air/crews.hpp"

namespace volley::air {

/// Works out the state of the fight. Call it once a second. The pilot may break off.
void classify_fight(Field field, Crews& crews, Pilot& pilot);

/// Steers for this tick, and starts a burst if the state allows one.
void fight_aircraft(Field field, Pilot& pilot);

}  // namespace volley::air
