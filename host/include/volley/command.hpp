#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "volley/vec3.hpp"

namespace volley {

/// A position as a designer writes it. One with no height stands on the ground, though an aircraft that is
/// spawned or sent there keeps a height of its own.
struct Place {
  float x = 0;
  float y = 0;
  std::optional<float> z;
};

/// Where `unit` is optional, leaving it empty addresses every unit of `team` that can obey.
enum class Action : std::uint8_t {
  hold_fire,     ///< unit (optional). For a helicopter this is landing mode.
  weapons_free,  ///< unit (optional).
  face,          ///< unit (optional), heading.
  move,          ///< unit, to.
  destroy,       ///< unit.
  join,          ///< unit: joins its team's network.
  leave,         ///< unit: leaves it.
  radar,         ///< unit (optional), on.
  doctrine,      ///< team, name, on: sets an operator switch.
  raid,          ///< name: starts one of the scenario's raids now.
  fire_support,  ///< team, to, count: queues a fire mission.
  mark,          ///< unit, and target or to: a spotter marks it for designated shots.
  decoy,         ///< unit: drops flares and chaff.
  attack,        ///< unit, target: gives a pilot a target.
  fly,           ///< unit, forward, sideways, climb, turn, on (the trigger): manual helicopter flight.
  hover,         ///< unit: gives a helicopter back to altitude hold.
  spawn,         ///< unit (the new name), name (its type), team, to, heading.
  place,         ///< unit, to, velocity, heading: the embedding game moves a unit itself.
};

/// The only way to change a running battle. Each action reads the members listed beside it.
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
};

/// The text is in static storage, and ends in a null.
std::string_view name_of(Action action);

/// One line of TOML, an inline table with the keys of `[[command]]`, that parse_command reads back exactly.
std::string format_command(const Command& command);
/// Throws InputError if the text is not a command.
Command parse_command(std::string_view text);

}  // namespace volley
