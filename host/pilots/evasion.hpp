// A pilot's answers to missiles: decoys against any that it is warned of, and a break from one that it sees
// coming from the ground.
#pragma once

#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// Call it on every tick. It notices missiles, drops decoys, and begins and ends breaks.
void answer_missiles(const Sortie& sortie);

/// Steers across the path of the missile that the pilot is breaking from.
void break_from_missile(const Sortie& sortie);

}  // namespace volley::pilots
