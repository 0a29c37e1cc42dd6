#pragma once

#include "host/air/crews.hpp"
#include "host/air/senses.hpp"

namespace volley::air {

/// A wingman's leader, or null if it has none that is still in the fight.
const Pilot* leader_of(Field field, Crews& crews, const Pilot& pilot);

/// Forgets a pilot's order to attack.
void cancel_order(Pilot& pilot);

/// Makes a pilot drop its target, and leave it alone for a while.
void break_off(Field field, Crews& crews, Pilot& pilot, const char* reason);

/// A pilot's look round, once a second: it keeps, drops or changes its target.
void choose_target(Field field, Crews& crews, Lookout& lookout, Pilot& pilot);

/// Starts a burst for a player who is holding the trigger: at the nearest enemy seen in a weapon's envelope,
/// or else straight ahead.
void pull_trigger(Field field, Crews& crews, Lookout& lookout, Pilot& pilot);

}  // namespace volley::air
