#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
/// `unit`, `target` and `from` may each name a group.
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
  X(place)        /* unit, to, velocity, heading: the embedding game moves a unit itself. */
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
};

/// The text is in static storage, and ends in a null.
std::string_view name_of(Action action);

/// One line of TOML, an inline table with the keys of `[[command]]`, that parse_command reads back exactly.
std::string format_command(const Command& command);
/// Throws InputError if the text is not a command.
Command parse_command(std::string_view text);

}  // namespace volley
