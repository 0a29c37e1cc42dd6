// What one weapon mount can do to one target, and how its rounds leave.
#pragma once

#include "host/state/launch_order.hpp"
#include "host/units/crew.hpp"

namespace volley::units {

/// The far edge of the envelope. A radar seeker has to be fired from where it can see the target.
float range_against(const Mount& mount, const Unit& target);
/// It is meant for that sort of target, and can hurt it.
bool made_for(const Mount& mount, const Unit& target);
/// The target is between its least and greatest range, or a bomb's release is near.
bool mount_reaches(const Field& field, const Mount& mount, const Unit& self, const Unit& target);
/// A stick of bombs released now would straddle the target.
bool at_release_point(const Field& field, const Mount& mount, int ammo, const Unit& self, const Unit& target);
/// A well-aimed round fired now would get to the target.
bool line_is_clear(const Field& field, const Mount& mount, const Unit& self, const Unit& target);

/// Fills in how a round leaves for its target, or straight ahead if there is none. Returns false if the
/// shooter's error would put it into the ground on the way.
bool aim_round(const Field& field, const Mount& mount, const Unit& self, const Unit& target, float skill,
               state::LaunchOrder& order);

/// The near edge of its envelope. A missile needs more room against an aircraft that it is closing on, wm/s.
float least_range_against(const Mount& mount, const Unit& target, float closing);

/// How many of its rounds must hit to put the target out of the fight.
inline int hits_needed(const Mount& mount, const Unit& target, const scenario::Toughness& toughness) {
  return scenario::hits_needed(*mount.weapon, &target.spec(), toughness);
}

}  // namespace volley::units
