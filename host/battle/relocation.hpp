// Units that move after they have fired.
#pragma once

#include "host/battle/core.hpp"

namespace volley::battle {

/// How far a unit drives after firing.
inline float relocation_of(const units::Field& field, const units::Unit& unit) {
  return unit.entry() >= 0 ? field.model().unit[unit.entry()].move_after_firing : 0;
}

/// Sends it that far in a random direction in which it has a way, unless it is already on its way somewhere.
void relocate(Core& core, const units::Unit& unit);

}  // namespace volley::battle
