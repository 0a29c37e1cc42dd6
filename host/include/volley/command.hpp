#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "volley/export.h"
#include "volley/vec3.hpp"

namespace volley {

/// A position as a designer writes it. One with no height stands on the ground, though an aircraft that is
/// spawned or sent there keeps a height of its own.
struct Place {
  float x = 0;
  float y = 0;
  std::optional<float> z;
};

/// How the members of a group stand at first.
enum class Formation : std::uint8_t { grid, line, column, wedge, ring };

// clang-format off
/// Every action, as X(name), with the members of Command that it reads. New actions go at the end.
/// Where `unit` is optional, leaving it empty addresses every unit of `team` that can obey.
/// `unit`, `target` and `from` may each name a group. `id` may stand for `unit`, and `target_id` for `target`.
#define VOLLEY_ACTIONS(X) \
  X(hold_fire)    /* unit (optional). For a helicopter this is landing mode. */ \
  X(weapons_free) /* unit (optional). */ \
  X(face)         /* unit (optional), heading. */ \
  X(move)         /* unit, to. */ \
  X(destroy)      /* unit. */ \
  X(join)         /* unit: joins its team's network. */ \
  X(leave)        /* unit: leaves it. */ \
  X(radar)        /* unit (optional), on. */ \
  X(doctrine)     /* team, name, on: sets an operator switch. */ \
  X(raid)         /* name: starts one of the scenario's raids now. */ \
  X(fire_support) /* team, to, count: queues a fire mission. */ \
  X(mark)         /* unit, and target or to: a spotter marks it for designated shots. */ \
  X(decoy)        /* unit: drops flares and chaff. */ \
  X(attack)       /* unit, target: gives a pilot a target. */ \
  X(fly)          /* unit, forward, sideways, climb, turn, on (the trigger): manual helicopter flight. */ \
  X(hover)        /* unit: gives a helicopter back to altitude hold. */ \
  X(spawn)        /* unit (the new name), name (its type), team, to or from, heading, target, */ \
                  /* count (0 for one unit that is in no group), and the members from `offset` on. */ \
  X(place)        /* unit, to, velocity, heading: the embedding game moves a unit itself. */ \
  X(fire)         /* unit, name (a weapon), target or to, tag: one shot, which takes no ammunition. */ \
  X(remove)       /* unit: it leaves the battle, even as a wreck, and its name is free again. */ \
  X(set)          /* unit, and any of health, ammo (with slot), owner and tag. */ \
  X(tune)         /* team, changes: alters that team's weapons and types from now on. */
// clang-format on

#define VOLLEY_ENUMERATOR(name) name,
enum class Action : std::uint8_t { VOLLEY_ACTIONS(VOLLEY_ENUMERATOR) };
#undef VOLLEY_ENUMERATOR

#define VOLLEY_ENUMERATOR(name) Action::name,
/// In order of value.
inline constexpr std::array all_actions{VOLLEY_ACTIONS(VOLLEY_ENUMERATOR)};
#undef VOLLEY_ENUMERATOR
inline constexpr int action_count = static_cast<int>(all_actions.size());

/// The only way to change a running battle. Each action reads the members that VOLLEY_ACTIONS lists.
struct Command {
  Action action = Action::hold_fire;
  std::string unit;
  std::string team;  ///< Empty means the scenario's player.
  std::string name;
  std::string target;
  std::optional<Place> to;
  Vec3 velocity;
  std::optional<float> heading;
  bool on = true;
  int count = 0;
  /// Stick positions, each from -1 to 1. Positive is ahead, right, up and clockwise.
  float forward = 0;
  float sideways = 0;
  float climb = 0;
  float turn = 0;
  std::string from;  ///< A unit at whose place the new ones appear.
  Vec3 offset;       ///< To the right of that place, ahead of it and above it.
  std::vector<Place> route;
  bool loop = false;
  Formation formation = Formation::grid;
  std::optional<float> spacing;  ///< Between neighbours. By default four times the type's radius.
  std::optional<int> width;      ///< Members in each rank of a grid. By default it is about square.
  Id id = 0;                     ///< A unit, in place of `unit`.
  Id target_id = 0;              ///< A unit, in place of `target`.
  /// The team that gives the command. It is refused for another team or its units. Empty means the game
  /// itself.
  std::string issuer;
  /// A number of the game's own, under 2^63, that a new unit or shot carries. No rule reads it.
  std::optional<std::uint64_t> tag;
  std::optional<float> health;       ///< A percentage.
  std::optional<int> ammo;           ///< For each slot, launcher and artillery piece, as far as it has room.
  std::optional<int> slot;           ///< Sets the `ammo` of this slot alone. They count from 1.
  std::string owner;                 ///< The unit's new team.
  std::vector<std::string> changes;  ///< Each is `weapon.NAME.key=value` or `type.NAME.key=value`.
  Id new_id = 0;  ///< Filled in by Battle::spawn and Battle::fire, for recordings and saves.
};

/// Where a game has moved one of its units, for Battle::place.
struct Placement {
  Id id = 0;
  Vec3 position;
  Vec3 velocity;
  float heading = 0;
  bool on_ground = false;  ///< Ignores position.z.
};

/// The text is in static storage, and ends in a null.
VOLLEY_API std::string_view name_of(Action action);

/// One line of TOML, an inline table with the keys of `[[command]]`, that parse_command reads back exactly.
VOLLEY_API std::string format_command(const Command& command);
/// Throws InputError if the text is not a command.
VOLLEY_API Command parse_command(std::string_view text);

}  // namespace volley
