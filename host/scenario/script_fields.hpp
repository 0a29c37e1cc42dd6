// Groups of units, triggers and victory conditions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/scenario/command_fields.hpp"
#include "host/scenario/expression.hpp"

namespace volley::scenario {

inline constexpr std::size_t max_triggers = 1000;
inline constexpr std::size_t max_victories = 256;

/// A [[unit]] entry with a `count`, or a name under which the scenario's commands spawn numbered units.
struct GroupSpec {
  std::string name;
  bool placed = false;  ///< It has a [[unit]] entry, whose members are the `count` units from `first`.
  int first = 0;
  int count = 0;
  int team = -1;  ///< Of that entry. So is the type.
  int type = -1;
};

/// What a member of a group is called. They are numbered from 1.
inline std::string member_name(const std::string& group, std::size_t number) {
  return group + "_" + std::to_string(number);
}

/// The units or the place that an input is about.
struct Subject {
  enum class Kind : std::uint8_t { unit, group, team, point };
  Kind kind = Kind::point;
  std::string name;     ///< A unit's, which may not have been spawned yet.
  int index = -1;       ///< Of a group or team.
  int type = -1;        ///< Narrows a team to its units of one type.
  bool placed = false;  ///< A [[unit]] entry belongs to it, if only one with a count of 0.
  Vec3 point;
};

// clang-format off
/// Every input of a condition, as X(name, the sort of its value, its arguments, meaning). An argument is WHO (a
/// unit, group or team), TYPE (which may be left out), UNITS (a unit or group), TEAM, PLACE, RADIUS or TRIGGER.
#define VOLLEY_QUERIES(X) \
  X(time, number, "", "Seconds since the battle began.") \
  X(alive, count, "WHO, TYPE", "How many are in the battle and not destroyed.") \
  X(working, count, "WHO, TYPE", "How many of those are not disabled.") \
  X(losses, count, "WHO, TYPE", "How many have been destroyed.") \
  X(left, count, "WHO, TYPE", "How many have left the battle.") \
  X(destroyed, truth, "WHO, TYPE", "All are destroyed. It is false before the first is spawned.") \
  X(disabled, truth, "WHO, TYPE", "All are disabled or destroyed. It is false before the first is spawned.") \
  X(health, number, "UNITS", "From 100 to 0. For a group it is the mean, with the destroyed as 0. It is 0 before the first is spawned.") \
  X(distance, number, "PLACE, PLACE", "Level distance, wm. It is infinite if either has no live unit.") \
  X(near, count, "WHO, PLACE, RADIUS", "How many live units are within that level distance.") \
  X(spent, number, "TEAM", "The cost of its launches.") \
  X(lost, number, "TEAM", "The cost of its units that were destroyed.") \
  X(leaked, count, "TEAM", "How many of its incoming threats have come down.") \
  X(intercepted, count, "TEAM", "How many of them were shot down.") \
  X(damage_done, number, "TEAM", "Hit points that its enemies have lost to it.") \
  X(damage_taken, number, "TEAM", "Hit points that it has lost.") \
  X(fired, count, "TRIGGER", "How many times it has fired.") \
  X(since, number, "TRIGGER", "Seconds since it last fired, or 0 if it has not.")
// clang-format on

/// One input of a condition, with its arguments.
struct Query {
#define VOLLEY_QUERY_NAME(name, sort, arguments, meaning) name,
  enum class Kind : std::uint8_t { VOLLEY_QUERIES(VOLLEY_QUERY_NAME) };
#undef VOLLEY_QUERY_NAME
  Kind kind = Kind::time;
  std::vector<Subject> subjects;
  float radius = 0;
  std::size_t trigger = 0;
};

struct Condition {
  std::vector<doctrine::Step> steps;
  std::vector<Query> queries;  ///< The machine's inputs, in order.
};

// clang-format off
#define VOLLEY_TRIGGER_FIELDS(F) \
  F(std::string, name, {}, any, "Unique among triggers. `--set`, `--sweep` and conditions address it by this.") \
  F(std::string, when, {}, any.needed(), "A condition. The trigger fires in the first tick that starts with it true.") \
  F(std::vector<OrderSpec>, commands, {}, any, "What is then done, in order. Each has the keys of a `[[command]]`, but no `time`.") \
  F(std::optional<double>, every, {}, within(0, 1e6), "It fires again whenever its condition is true and this many seconds have passed. Without this it fires once.") \
  F(std::optional<int>, times, {}, within(0, 1e9), "With `every`: the most times that it fires.")
struct TriggerSpec {
  VOLLEY_TABLE(VOLLEY_TRIGGER_FIELDS)
  Condition condition;
  std::vector<Command> orders;  ///< Its `commands`, ready to obey.
};

#define VOLLEY_VICTORY_FIELDS(F) \
  F(TeamRef, team, {}, any.needed(), "Who wins.") \
  F(std::string, when, {}, any.needed(), "A condition. It is looked at as each tick ends.") \
  F(std::optional<std::string>, text, {}, any, "The condition in the player's words, for the live console. Without it the console shows `when`.")
struct VictorySpec {
  VOLLEY_TABLE(VOLLEY_VICTORY_FIELDS)
  Condition condition;
};

#define VOLLEY_SCRIPT_SCENARIO_FIELDS(F) \
  F(std::vector<TriggerSpec>, trigger, {}, any, "Commands that are given when a condition is true.") \
  F(std::vector<VictorySpec>, victory, {}, any, "The first whose condition is true names the winner, and ends the battle.")
// clang-format on

}  // namespace volley::scenario
