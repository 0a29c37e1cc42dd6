// The units' columns. A unit keeps its row for the whole battle, and rows are in order of id.
#pragma once

#include "host/state/archive.hpp"
#include "host/state/columns.hpp"

namespace volley::state {

// clang-format off
/// Who sets a unit's velocity.
VOLLEY_STATE_ENUM(Driver,
  route,     ///< The move stage, toward its next waypoint.
  airborne,  ///< Its pilot, its parachute or its fall as a wreck, which also sets its position.
  external)  ///< An embedding game, by `place` commands. It coasts between them.

/// How a unit is getting to the waypoint that it is making for.
VOLLEY_STATE_ENUM(Way,
  unchecked,  ///< It has not looked yet, or it is stranded where it should not be.
  straight,
  barred,     ///< It cannot go straight, and is waiting for a search.
  round)      ///< It is making for its `turn`.

/// What a spotter is marking: a unit, or else a point.
struct Mark {
  VOLLEY_STATE(Mark,
    (Id, target),
    (Vec3, point),
    (std::uint32_t, tick))
};

VOLLEY_COLUMNS(UnitRow, UnitTable, UnitCells,
  (Id, id),
  (int, entry, -1),                   ///< Its [[unit]] entry, or -1 if it was spawned later.
  (std::uint16_t, type),
  (std::uint8_t, team),
  (Driver, driver),
  (Vec3, position),
  (Vec3, velocity),
  (float, heading),

  (float, speed),                     ///< Along its route.
  (std::uint32_t, legs),              ///< How many waypoints its route has.
  (std::uint32_t, leg),               ///< The one that it is making for. The route is over when this is `legs`.
  (Vec3, goal),                       ///< Where that one is, or as near to it as there is a way.
  (std::uint32_t, first_waypoint),    ///< Where a route of two or more starts in the table of waypoints.
  (std::uint32_t, waypoint_room),     ///< How many places it has there, which its later routes reuse.
  (bool, loop),
  (Way, way),
  (Vec3, turn),                       ///< The next corner of its way round.
  (bool, told_no_way),                ///< It has reported that there is no way, since it was given its route.

  (float, points, 100),               ///< Its hit points left.
  (float, health, 100),               ///< The same as a percentage.
  (bool, present, true),              ///< False once it has left the battle.
  (bool, hold_fire),
  (bool, joined, true),               ///< It is to be in its team's air-defence network.
  (bool, radar_on, true),             ///< The operator's switch.
  (bool, emitting),                   ///< Its radar is working. Radar hunters home on this.
  (bool, landed),                     ///< An aircraft that stood on the surface after the last move stage.
  (bool, helicopter),                 ///< A pilot has flown it as one.
  (std::uint32_t, decoy_tick, never), ///< When it last dropped decoys.
  (std::optional<Mark>, mark),

  (std::uint64_t, tag),               ///< An embedding game's own number for it.
  (bool, stunned),
  (std::uint32_t, recovers_at),       ///< The tick on which its stun ends.
  (float, shield),                    ///< The strength that its shield has left.
  (bool, shield_down),
  (float, cover))                     ///< What auras add to its jamming.
// clang-format on

/// By row.
using UnitNames = Archive<std::string>;

}  // namespace volley::state
