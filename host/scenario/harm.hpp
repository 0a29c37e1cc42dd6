// The one rule for what a weapon does to a unit. The damage stage applies it, and networks, pilots, gunners
// and `check` ask it before they choose.
#pragma once

#include "host/scenario/model.hpp"

namespace volley::scenario {

/// The health that a hit takes, which may be negative. `share` is less than 1 for a blast at a distance.
inline float harm_of(const Weapon& weapon, const UnitType& type, float share = 1) {
  return weapon.potency * share - type.mitigation;
}

inline bool can_hurt(const Weapon& weapon, const UnitType& type) { return harm_of(weapon, type) > 0; }

}  // namespace volley::scenario
