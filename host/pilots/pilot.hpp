#pragma once

#include <array>

#include "host/pilots/autopilot.hpp"
#include "host/pilots/cockpit.hpp"

namespace volley::pilots {

// clang-format off
/// What a pilot is doing now. Each change is a `pilot` event.
VOLLEY_STATE_ENUM(Activity,
  patrol, formation, going_home, manual,
  // Against an aircraft.
  fire, chase, transition, break_away, evade, merge, post_merge, end,
  // Against the ground.
  initial_point, inbound, run_in, outbound)

const char* name_of(Activity activity);

/// What a pilot does when it has no target. Only a free one looks for targets; the rest defend themselves.
VOLLEY_STATE_ENUM(Duty,
  free,    ///< Follows its leader or its route, then waits at its station.
  travel,  ///< Follows its route, and is free at the end.
  hold,    ///< Waits at its station.
  land,    ///< Sets down at its station.
  parked,  ///< Stays on the ground until its weapons are freed.
  home)

/// The enemy that a pilot is after.
struct Pursuit {
  VOLLEY_STATE(Pursuit,
    (Id, id),
    (Row, row),
    (bool, in_view),   ///< At the last look. The pilot follows it by eye until the next.
    (bool, attacker),  ///< Taken in self-defence.
    // When and how it was last seen.
    (double, seen_at),
    (Vec3, position),
    (Vec3, velocity),
    // How an attack on the ground is going.
    (bool, fired),     ///< In this run.
    (int, dry_runs),   ///< Runs in a row that gave no shot.
    (float, stand),    ///< The level distance that a helicopter keeps. 0 until it has planned one.
    (float, lift))     ///< How far a helicopter has risen to see over the ground.
};

using Missiles = std::array<Id, 4>;

/// How a pilot is getting away from missiles that were fired from the ground.
struct Evasion {
  VOLLEY_STATE(Evasion,
    (Missiles, coming),   ///< Whether it has seen them or not.
    (Id, missile),        ///< The one that it is breaking from.
    (float, side),        ///< -1 puts that on its right, and 1 on its left.
    (double, low_until),  ///< It has dived, and keeps low until then.
    (double, next_decoy))
};

/// A break turn.
struct Manoeuvre {
  VOLLEY_STATE(Manoeuvre,
    (float, side),    ///< -1 is left, 0 straight on and 1 right.
    (float, rise),    ///< -1 is low, 0 level and 1 high.
    (double, until),
    (double, next_allowed),
    (bool, opening),  ///< It was too near for every weapon, and is drawing off.
    (int, circling))  ///< Seconds in a row for which neither side has had the edge at close quarters.
};

/// The pilot of one aircraft. The rules that drive it are in targeting, air_combat, ground_attack and
/// navigation.
struct Pilot {
  VOLLEY_STATE(Pilot,
    (Id, id),
    (Row, row),
    (float, skill),
    (std::uint32_t, look_offset),
    (Activity, activity),
    (Duty, duty),
    (bool, based),              ///< Its home was named in the scenario, and can repair a helicopter.
    (bool, leaves),             ///< It leaves the battle on reaching home.
    (bool, grounded),           ///< A helicopter that is touching the ground.
    (bool, extending),          ///< It is flying out of a turn that is too tight.
    (bool, dodging),            ///< It has reacted to a missile that is still coming.
    (int, decoys),
    (Missiles, incoming),       ///< Those that it has been warned of, newest first.
    (Evasion, evasion),
    (float, height),            ///< Above the ground, where a waypoint gives none.
    (Row, leader, no_row),
    (int, wing),                ///< Its place among its leader's wingmen, from 1.
    (Pursuit, target),
    (Row, ordered, no_row),     ///< A target that it was given, and comes back to after defending itself.
    (Id, shunned),              ///< One that it has broken off from.
    (double, shunned_until),
    (Id, awaited),              ///< Its last missile at an aircraft.
    (int, missiles_away),       ///< How many it has fired since it last had none in the air,
    (int, missile_mount),       ///< and from which mount.
    (Manoeuvre, manoeuvre),
    (Vec3, home),
    (Vec3, station),
    (Autopilot, autopilot),
    (Cockpit, cockpit),
    (Armament, arms))
  // clang-format on

  /// Forgets its order to attack.
  void cancel_order() {
    ordered = no_row;
    arms.only = no_mount;
  }
};

}  // namespace volley::pilots
