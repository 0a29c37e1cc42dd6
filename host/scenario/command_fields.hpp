// A [[command]] table, which is also how a recording spells a command.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "host/scenario/fields.hpp"
#include "host/scenario/value.hpp"
#include "volley/command.hpp"

namespace volley {
#define VOLLEY_ACTION_CHOICE(name) #name ", "
constexpr std::string_view choice_names(Action /*unused*/) { return VOLLEY_ACTIONS(VOLLEY_ACTION_CHOICE); }
#undef VOLLEY_ACTION_CHOICE
}  // namespace volley

namespace volley::scenario {

// clang-format off
// Each of these is also a member of Command.
#define VOLLEY_ORDER_FIELDS(F) \
  F(Action, action, Action::hold_fire, any.needed(), "What is done.") \
  F(std::string, unit, {}, any, "The unit that obeys. Where it is optional, leaving it out addresses the whole team.") \
  F(std::string, team, {}, any, "The team that obeys. By default the scenario's `player`.") \
  F(std::string, name, {}, any, "The switch, raid or type that the action names. For any other action, a label for `--set`.") \
  F(std::string, target, {}, any, "The unit that is marked or attacked.") \
  F(std::optional<Place>, to, {}, any, "A place. It may also be spelt `position` or `at`.") \
  F(Vec3, velocity, {}, within(-1e4, 1e4), "The velocity of a unit that is placed, wm/s.") \
  F(std::optional<float>, heading, {}, within(-1e6, 1e6), "Degrees clockwise from north.") \
  F(bool, on, true, any, "The state of a radar, a switch or a helicopter's trigger. For `fly` the default is false.") \
  F(int, count, 0, within(0, 1e6), "Rounds in a fire mission.") \
  F(float, forward, 0, within(-1, 1), "The stick, positive ahead.") \
  F(float, sideways, 0, within(-1, 1), "The stick, positive to the right.") \
  F(float, climb, 0, within(-1, 1), "The stick, positive up.") \
  F(float, turn, 0, within(-1, 1), "The stick, positive clockwise.")
#define VOLLEY_COMMAND_FIELDS(F) \
  F(double, time, 0, within(0, 1e6), "It is obeyed in the first tick that starts at or after this time.") \
  VOLLEY_ORDER_FIELDS(F)
struct CommandSpec { VOLLEY_TABLE(VOLLEY_COMMAND_FIELDS) };
// clang-format on

/// The keys that an action reads, with spaces between. Any action may also have `time`, `team` and `name`.
struct ActionKeys {
  std::string_view needs;
  std::string_view takes;
  std::string_view effect;
};
ActionKeys keys_of(Action action);

/// Gives keys that have another spelling their declared one, and releases a trigger that is not mentioned.
void respell_command(Value& table);

Command command_from(const CommandSpec& spec);
CommandSpec spec_from(const Command& command);
/// The keys that differ from their defaults, and `action`.
Value command_table(const CommandSpec& spec);

struct Model;

/// Throws InputError, with its place, if a scenario's command has a fault or a key that its action ignores.
void check_command(const Model& model, const Command& command, const Origin& origin);

}  // namespace volley::scenario
