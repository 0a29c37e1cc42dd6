// A [[command]] table, which is also how a recording spells a command.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "host/scenario/fields.hpp"
#include "volley/command.hpp"

namespace volley {
#define VOLLEY_ACTION_CHOICE(name) #name ", "
constexpr std::string_view choice_names(Action /*unused*/) { return VOLLEY_ACTIONS(VOLLEY_ACTION_CHOICE); }
#undef VOLLEY_ACTION_CHOICE
constexpr std::string_view choice_names(Formation /*unused*/) { return "grid, line, column, wedge, ring"; }
}  // namespace volley

namespace volley::scenario {

class Value;

/// The limits of one spawn.
inline constexpr int max_spawn_count = 10'000;
inline constexpr std::size_t max_spawn_route = 100;
/// The `count` of a scenario's spawn that says `count = 0`, since a Command takes 0 to mean that none was
/// given. Linking takes such a spawn out.
inline constexpr int spawns_none = -1;

// clang-format off
// These are spliced into [[unit]] and into commands.
#define VOLLEY_FORMATION_FIELDS(F) \
  F(Formation, formation, Formation::grid, any, "How a `count` of units stand, turned by their heading. Their place is the middle of the front rank, or of a ring.") \
  F(std::optional<float>, spacing, {}, within(0, 1000), "Between neighbours in the formation, wm. By default four times the type's radius.") \
  F(std::optional<int>, width, {}, within(1, 100000), "Units in each rank of a `grid`. By default it is about square.")
// Each of these is also a member of Command.
#define VOLLEY_ORDER_FIELDS(F) \
  F(Action, action, Action::hold_fire, any.needed(), "What is done.") \
  F(std::string, unit, {}, any, "The unit or group that obeys. Where it is optional, leaving it out addresses the whole team.") \
  F(std::string, team, {}, any, "The team that obeys. By default the scenario's `player`.") \
  F(std::string, name, {}, any, "The switch, raid, type or weapon that the action names. For any other action, a label for `--set`.") \
  F(std::string, target, {}, any, "The unit or group that is marked, attacked or fired at.") \
  F(std::optional<Place>, to, {}, any, "A place. It may also be spelt `position` or `at`.") \
  F(Vec3, velocity, {}, within(-1e4, 1e4), "The velocity of a unit that is placed, wm/s.") \
  F(std::optional<float>, heading, {}, within(-1e6, 1e6), "Degrees clockwise from north.") \
  F(bool, on, true, any, "The state of a radar, a switch or a helicopter's trigger. For `fly` the default is false.") \
  F(std::optional<int>, count, {}, within(0, 1e6), "Rounds in a fire mission, or up to 10,000 units to spawn as members of the group `unit`.") \
  F(float, forward, 0, within(-1, 1), "The stick, positive ahead.") \
  F(float, sideways, 0, within(-1, 1), "The stick, positive to the right.") \
  F(float, climb, 0, within(-1, 1), "The stick, positive up.") \
  F(float, turn, 0, within(-1, 1), "The stick, positive clockwise.") \
  F(std::string, from, {}, any, "A unit at whose place a spawn happens, in place of `to`. The new units take its team and heading unless those are given. Each live member of a group spawns its own.") \
  F(Vec3, offset, {}, within(-1e5, 1e5), "Moves a spawn to the right of its place, ahead of it and above it, wm.") \
  F(std::vector<Place>, route, {}, any, "Up to 100 waypoints that spawned units follow.") \
  F(bool, loop, false, any, "They start that route again at the end.") \
  VOLLEY_FORMATION_FIELDS(F) \
  F(std::uint64_t, id, 0, within(0, 4294967295), "A unit's id, in place of `unit`.") \
  F(std::uint64_t, target_id, 0, within(0, 4294967295), "A unit's id, in place of `target`.") \
  F(std::string, issuer, {}, any, "The team that gives the command. It is refused for another team or its units.") \
  F(std::optional<std::uint64_t>, tag, {}, within(0, 9.3e18), "A number of a game's own, under 2^63, for a unit or a shot to carry.") \
  F(std::optional<float>, health, {}, within(0, 100), "The percentage of its hit points that `set` leaves a unit with.") \
  F(std::optional<int>, ammo, {}, within(0, 1e6), "The rounds that `set` leaves in each slot, launcher and artillery piece, as far as it has room.") \
  F(std::optional<int>, slot, {}, within(1, 8), "Sets the `ammo` of this slot alone. They count from 1.") \
  F(std::string, owner, {}, any, "The team to which `set` gives a unit.") \
  F(std::vector<std::string>, changes, {}, any, "For `tune`: up to 100 assignments as for `--set`, each to a key of a weapon or a type.") \
  F(std::uint64_t, new_id, 0, within(0, 4294967295), "The id that a game was promised for a spawn or a shot. Only Volley writes it, in recordings and saves.")
/// A command of a trigger's.
struct OrderSpec { VOLLEY_TABLE(VOLLEY_ORDER_FIELDS) };
#define VOLLEY_COMMAND_FIELDS(F) \
  F(double, time, 0, within(0, 1e6), "It is obeyed in the first tick that starts at or after this time.") \
  VOLLEY_ORDER_FIELDS(F)
struct CommandSpec { VOLLEY_TABLE(VOLLEY_COMMAND_FIELDS) };
// clang-format on

/// The keys that an action reads, with spaces between. Any action may also have `time`, `team`, `issuer` and
/// `name`.
struct ActionKeys {
  std::string_view needs;
  std::string_view takes;
  std::string_view effect;
};
ActionKeys keys_of(Action action);

/// Gives keys that have another spelling their declared one, and releases a trigger that is not mentioned.
void respell_command(Value& table);

Command command_from(const CommandSpec& spec);
Command command_from(const OrderSpec& spec);
CommandSpec spec_from(const Command& command);
/// The keys that differ from their defaults, and `action`.
Value command_table(const CommandSpec& spec);

struct Model;

/// Throws InputError, with its place, if a scenario's command has a fault or a key that its action ignores.
void check_command(const Model& model, const Command& command, const Origin& origin);

}  // namespace volley::scenario
