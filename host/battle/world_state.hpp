// The whole of one world's state on the host. With its projectiles' columns, it is all that a tick changes.
#pragma once

#include "host/defence/state.hpp"
#include "host/director/memory.hpp"
#include "host/pilots/pilot.hpp"
#include "host/shots/shots.hpp"
#include "host/units/gunners.hpp"

namespace volley::battle {

// clang-format off
/// Something that a unit does later for its team's artillery.
struct Errand {
  VOLLEY_STATE(Errand,
    (std::uint32_t, tick),
    (units::Row, row),
    (bool, spot))  ///< It looks for targets. Otherwise it moves, having fired a raid.
  auto operator<=>(const Errand&) const = default;
};

/// A gunner's unit that has been ordered to attack.
struct Assault {
  VOLLEY_STATE(Assault,
    (units::Row, row),
    (std::optional<Vec3>, sent_to))  ///< Where its target was when it last set off.
};

/// A unit that runs at its enemies to set off its contact weapon.
struct Charger {
  VOLLEY_STATE(Charger,
    (units::Row, row),
    (units::Row, target, units::no_row),
    (bool, ordered),
    (bool, travelling),             ///< It has been told to move, and chooses no target until it is there.
    (std::vector<Vec3>, route),     ///< What was left of its route when it turned aside, to go on with afterwards.
    (bool, loop),
    (std::optional<Vec3>, sent_to))  ///< Where its target was when it last set off.
};

struct RowSpan {
  VOLLEY_STATE(RowSpan,
    (units::Row, first),
    (std::uint32_t, count))
};

/// Numbered units that commands and conditions address by one name.
struct Group {
  VOLLEY_STATE(Group,
    (std::string, name),
    (std::vector<RowSpan>, members))  ///< In order. The dead stay in it.
};

/// What a trigger has done.
struct Firings {
  VOLLEY_STATE(Firings,
    (std::uint32_t, count),
    (std::uint32_t, last_tick))
};

/// A raid that is to start again.
struct Repeat {
  VOLLEY_STATE(Repeat,
    (std::uint32_t, raid),
    (double, first_start),
    (std::uint32_t, round))  ///< How many times it has started.
};

/// A `tune` command that has been obeyed.
struct Tuning {
  VOLLEY_STATE(Tuning,
    (std::uint8_t, team),
    (std::vector<std::string>, changes))
};

struct WorldState {
  VOLLEY_STATE(WorldState,
    (state::Clock, clock),
    (std::uint32_t, next_command),            ///< The first of the scenario's own that has not been obeyed.

    (state::UnitTable, units),
    (state::UnitNames, unit_names),
    (std::vector<Vec3>, waypoints),           ///< Of the units' routes.
    (std::vector<units::Row>, wrecks),        ///< The destroyed aircraft that are still falling, in order.
    (std::vector<units::Gunner>, gunners),
    (std::vector<Assault>, assaults),         ///< In order of row.
    (std::vector<pilots::Pilot>, pilots),
    (std::vector<Charger>, chargers),         ///< In order of row.
    (std::vector<units::Row>, blown_up),      ///< The destroyed units whose death weapons have yet to go off.

    (state::ShotTable, shots),
    (shots::Shooting, shooting),
    (state::Tally, tally),

    (std::vector<defence::State>, networks),  ///< By team.
    (units::Row, rows_enrolled),              ///< The networks have been told of the units before this.
    (bool, reports_stale),                    ///< A unit may have changed since they were last told how each stands.
    (std::vector<Errand>, errands),           ///< A heap, soonest first.

    (std::vector<Group>, groups),             ///< The scenario's, then those that a game's commands have made.
    (std::vector<Firings>, triggers),         ///< One for each of the scenario's.
    (std::vector<Repeat>, repeats),           ///< In order of raid.
    (std::optional<std::uint8_t>, winner),

    (state::Archive<units::Row>, removed),    ///< By `remove` commands.
    (state::Archive<Tuning>, tunings),
    (bool, tagged),                           ///< A command has given some unit or shot a tag.

    (director::Memory, director))
};
// clang-format on

}  // namespace volley::battle
