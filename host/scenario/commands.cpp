#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "host/scenario/command_fields.hpp"
#include "host/scenario/model.hpp"
#include "host/scenario/read_fields.hpp"
#include "host/scenario/schema.hpp"
#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_text.hpp"
#include "host/scenario/tuning.hpp"
#include "host/scenario/write_fields.hpp"

namespace volley::scenario {
namespace {

bool lists_key(std::string_view keys, std::string_view key) {
  for (std::size_t start = 0; start < keys.size();) {
    const std::size_t end = std::min(keys.find(' ', start), keys.size());
    if (keys.substr(start, end - start) == key) return true;
    start = end + 1;
  }
  return false;
}

struct CommandFault {
  std::string key;
  std::string cause;  ///< Empty if there is none.

  [[nodiscard]] std::string text() const { return cause.empty() ? "" : fmt::format("{}: {}", key, cause); }
};

/// Whether a member is within its limits. A command that is not would not survive being recorded.
template <class T>
bool sound_member(const T& member, const Limits& limits) {
  if constexpr (OptionalField<T>) {
    return !member || sound_member(*member, limits);
  } else if constexpr (ListField<T>) {
    return std::ranges::all_of(member, [&](const auto& element) { return sound_member(element, limits); });
  } else if constexpr (std::is_same_v<T, Place> || std::is_same_v<T, Vec3>) {
    return sound_member(member.x, limits) && sound_member(member.y, limits) && sound_member(member.z, limits);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return member.size() <= max_string_bytes && valid_utf8_length(member) == member.size() &&
           member.find('\0') == std::string::npos;
  } else if constexpr (ChoiceField<T>) {
    return static_cast<std::size_t>(member) < choices_of<T>().size();
  } else if constexpr (std::is_same_v<T, std::uint64_t>) {
    // TOML's whole numbers are signed.
    return member >> 63U == 0;
  } else {
    return member >= limits.low && member <= limits.high;
  }
}

/// An id stands for the name, or for a promised spawn makes one needless.
bool given_by_id(const Command& command, std::string_view key) {
  if (key == "target") return command.target_id != 0;
  return key == "unit" &&
         (command.action == Action::spawn ? command.new_id != 0 && command.count == 0 : command.id != 0);
}

template <class T>
CommandFault member_fault(const T& member, const FieldInfo& info, const Command& command) {
  const Action action = command.action;
  if (!sound_member(member, info.limits)) {
    if (std::is_same_v<T, Action>) return {std::string(info.key), "is not an action"};
    if (std::is_same_v<T, Formation>) return {std::string(info.key), "is not a formation"};
    if (info.key == "tag") return {"tag", "must be under 2^63"};
    if (std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<std::string>>) {
      return {std::string(info.key), fmt::format("must be UTF-8 text of at most {} bytes", max_string_bytes)};
    }
    return {std::string(info.key),
            fmt::format("must be finite, and from {} to {}", info.limits.low, info.limits.high)};
  }
  if constexpr (OptionalField<T> || std::is_same_v<T, std::string>) {
    bool given = false;
    if constexpr (OptionalField<T>) {
      given = member.has_value();
    } else {
      given = !member.empty();
    }
    if (!given && !given_by_id(command, info.key) && lists_key(keys_of(action).needs, info.key)) {
      return {std::string(info.key), fmt::format("is required by the action '{}'", name_of(action))};
    }
  }
  return {};
}

template <class Entries>
CommandFault name_fault(const Entries& entries, const char* noun, const std::string& name) {
  if (std::any_of(entries.begin(), entries.end(), [&](const auto& entry) { return entry.name == name; }))
    return {};
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.push_back(entry.name);
  return {"name", fmt::format("unknown {} {}{}", noun, in_quotes(name), suggestion(name, names))};
}

CommandFault spawn_fault(const Model& model, const Command& spawn) {
  if (spawn.to && !spawn.from.empty()) return {"from", "give `to` or `from`, not both"};
  if (!spawn.to && spawn.from.empty())
    return {"to", "is required by the action 'spawn', unless it has `from`"};
  if (spawn.count > max_spawn_count)
    return {"count", fmt::format("one spawn may add at most {} units", max_spawn_count)};
  if (spawn.route.size() > max_spawn_route)
    return {"route", fmt::format("a spawn's route may have at most {} waypoints", max_spawn_route)};
  if (spawn.loop && spawn.route.empty()) return {"loop", "means nothing without a `route`"};
  if (spawn.width && spawn.formation != Formation::grid)
    return {"width", "means nothing unless the formation is a grid"};
  const auto type = std::ranges::find(model.types, spawn.name, &UnitType::name);
  if (type == model.types.end()) return name_fault(model.types, "type", spawn.name);
  if (!spawn.route.empty() && type->speed == 0)
    return {"route", fmt::format("a {} cannot move, because its type has no `speed`", type->name)};
  return {};
}

CommandFault fire_fault(const Model& model, const Command& fire) {
  if (fire.to.has_value() == (!fire.target.empty() || fire.target_id != 0))
    return {"target", "the action 'fire' needs `target` or `to`, and not both"};
  return name_fault(model.weapons, "weapon", fire.name);
}

CommandFault set_fault(const Command& set) {
  if (set.slot && !set.ammo) return {"slot", "means nothing without `ammo`"};
  if (!set.team.empty()) return {"team", "a unit's new team is its `owner`"};
  if (set.health || set.ammo || set.tag || !set.owner.empty()) return {};
  return {"action", "'set' needs `health`, `ammo`, `owner` or `tag`"};
}

CommandFault first_fault(const Model& model, const Command& self) {
  CommandFault fault;
  const auto visit = [&](const auto& member, const FieldInfo& info) {
    if (fault.cause.empty()) fault = member_fault(member, info, self);
  };
  VOLLEY_ORDER_FIELDS(VOLLEY_VISIT_FIELD)
  if (!fault.cause.empty()) return fault;
  for (const auto& [team, key] :
       {std::pair(&self.team, "team"), {&self.issuer, "issuer"}, {&self.owner, "owner"}}) {
    if (!team->empty() && std::ranges::find(model.teams, *team) == model.teams.end())
      return {key, "unknown team " + in_quotes(*team) + suggestion(*team, model.teams)};
  }
  if (self.id != 0 && self.action == Action::spawn) return {"id", "means nothing to the action 'spawn'"};
  if (self.id != 0 && !self.unit.empty()) return {"id", "give `unit` or `id`, not both"};
  if (self.target_id != 0 && !self.target.empty())
    return {"target_id", "give `target` or `target_id`, not both"};
  if (self.action == Action::fire) return fire_fault(model, self);
  if (self.action == Action::set) return set_fault(self);
  if (self.action == Action::tune && (self.changes.empty() || self.changes.size() > max_changes))
    return {"changes", fmt::format("the action 'tune' needs from 1 to {} of them", max_changes)};
  if (self.action == Action::mark && self.target.empty() && self.target_id == 0 && !self.to) {
    return {"target", "the action 'mark' needs `target` or `to`"};
  }
  if (self.action == Action::raid) return name_fault(model.raid, "raid", self.name);
  if (self.action == Action::spawn) return spawn_fault(model, self);
  return {};
}

bool reads_key(Action action, std::string_view key) {
  if (key == "new_id") return action == Action::spawn || action == Action::fire;
  const std::string_view meant = key == "id" ? "unit" : key == "target_id" ? "target" : key;
  const ActionKeys keys = keys_of(action);
  return lists_key("action team issuer name", key) || lists_key(keys.needs, meant) ||
         lists_key(keys.takes, meant);
}

template <class T>
bool is_given(const T& member, const T& initial) {
  if constexpr (OptionalField<T>) {
    return member.has_value();
  } else if constexpr (ListField<T>) {
    return !member.empty();
  } else {
    return member != initial;
  }
}

CommandFault stray_key(const Command& command) {
  static const Command blank;
#define VOLLEY_GIVEN_KEY(Type, key, initial, limits, description) \
  std::pair<const char*, bool>(#key, is_given(command.key, blank.key)),
  for (const auto& [key, given] : {VOLLEY_ORDER_FIELDS(VOLLEY_GIVEN_KEY)}) {
    if (given && !reads_key(command.action, key))
      return {key, fmt::format("means nothing to the action '{}'", name_of(command.action))};
  }
#undef VOLLEY_GIVEN_KEY
  return {};
}

void respell_key(Value& table, const char* other, const char* declared) {
  Value* value = table.edit(other);
  if (value == nullptr) return;
  // An override replaces what the file said, however either spells the key.
  if (table.find(declared) != nullptr && !value->where.is(Source::Kind::argument)) {
    if (!table.find(declared)->where.is(Source::Kind::argument)) {
      value->where.fail(
          fmt::format("`{}` and `{}` mean the same in a command; give only one", other, declared));
    }
  } else {
    table.set(declared, *value);
  }
  table.erase(other);
}

}  // namespace

ActionKeys keys_of(Action action) {
  switch (action) {
    case Action::hold_fire:
      return {"", "unit", "Stops launches and turns the radar off. For a helicopter this is landing mode."};
    case Action::weapons_free:
      return {"", "unit", "Ends `hold_fire`."};
    case Action::face:
      return {"heading", "unit", "Turns a unit and its radar."};
    case Action::move:
      return {"unit to", "", "Sends a unit to a place, at its own speed."};
    case Action::destroy:
      return {"unit", "", "Destroys a unit."};
    case Action::join:
      return {"unit", "", "Joins its team's network."};
    case Action::leave:
      return {"unit", "", "Leaves the network."};
    case Action::radar:
      return {"", "unit on", "Turns a radar on or off."};
    case Action::doctrine:
      return {"name", "on", "Sets one of the doctrine's operator switches."};
    case Action::raid:
      return {"name", "", "Starts one of the scenario's raids now."};
    case Action::fire_support:
      return {"to", "count", "Queues a fire mission."};
    case Action::mark:
      return {"unit", "target to", "A spotter marks a unit or a place for designated shots."};
    case Action::decoy:
      return {"unit", "", "Drops flares and chaff."};
    case Action::attack:
      return {"unit target", "", "Gives a pilot or a gunner a target. A vehicle drives until it has a shot."};
    case Action::fly:
      return {"", "unit forward sideways climb turn on",
              "Flies a helicopter by hand, by default the team's first that works."};
    case Action::hover:
      return {"", "unit", "Gives a helicopter back to altitude hold."};
    case Action::spawn:
      return {
          "unit name", "to from offset heading target route loop count formation spacing width tag",
          "Adds a unit named `unit`, of the type `name` (which may be spelt `type`), at `to` or at the unit "
          "`from`. With a `count` it adds that many to the group `unit`."};
    case Action::place:
      return {"unit to", "velocity heading",
              "Puts a unit at a place at once, and takes over its movement. It keeps its weapons."};
    case Action::fire:
      return {"unit name", "target to tag",
              "Fires one shot of the weapon `name` (which may be spelt `weapon`) from a unit. It takes no "
              "ammunition."};
    case Action::remove:
      return {"unit", "", "Takes a unit or its wreck out of the battle, and frees its name."};
    case Action::set:
      return {"unit", "health ammo slot owner tag", "Changes a unit's health, ammunition, team or tag."};
    case Action::tune:
      return {"", "changes", "Changes a team's weapons and types from now on."};
  }
  throw std::out_of_range("not an action");
}

void respell_command(Value& table) {
  const Value* at = table.find("at");
  respell_key(table, "at", at != nullptr && at->is(Value::Kind::text) ? "from" : "to");
  respell_key(table, "position", "to");
  respell_key(table, "type", "name");
  respell_key(table, "weapon", "name");
  const Value* action = table.find("action");
  if (action != nullptr && action->text == name_of(Action::fly) && table.find("on") == nullptr) {
    table.set("on", Value::of_boolean(false)).where = table.where;
  }
}

namespace {

template <class T>
void copy_member(T& copy, const T& original) {
  copy = original;
}
void copy_member(Id& id, std::uint64_t given) { id = static_cast<Id>(given); }
void copy_member(std::uint64_t& given, Id id) { given = id; }
void copy_member(int& count, const std::optional<int>& given) { count = given.value_or(0); }
void copy_member(std::optional<int>& given, int count) {
  if (count != 0) given = count == spawns_none ? 0 : count;
}

#define VOLLEY_COPY_FIELD(Type, key, initial, limits, description) copy_member(copy.key, original.key);

template <class Spec>
Command copy_of_spec(const Spec& original) {
  Command copy;
  VOLLEY_ORDER_FIELDS(VOLLEY_COPY_FIELD)
  if (copy.action == Action::spawn && original.count == 0) copy.count = spawns_none;
  return copy;
}

}  // namespace

Command command_from(const CommandSpec& spec) { return copy_of_spec(spec); }
Command command_from(const OrderSpec& spec) { return copy_of_spec(spec); }

CommandSpec spec_from(const Command& command) {
  const Command& original = command;
  CommandSpec copy;
  VOLLEY_ORDER_FIELDS(VOLLEY_COPY_FIELD)
  return copy;
}

Value command_table(const CommandSpec& spec) {
  static const Value defaults = table_of(CommandSpec{});
  Value table = table_of(spec);
  std::erase_if(table.edit_items(), [&](const Value& item) {
    const Value* initial = defaults.find(item.key);
    const bool always = item.key == "action" || (item.key == "on" && spec.action == Action::fly);
    return !always && initial != nullptr && toml_inline(*initial) == toml_inline(item);
  });
  return table;
}

std::string command_fault(const Model& model, const Command& command) {
  const CommandFault fault = first_fault(model, command);
  return fault.cause.empty() ? defence_command_fault(model, command) : fault.text();
}

void check_command(const Model& model, const Command& command, const Origin& origin) {
  if (command.new_id != 0) origin.fail("new_id", "only Volley writes this, in recordings and saves");
  for (const CommandFault& fault : {first_fault(model, command), stray_key(command)}) {
    if (!fault.cause.empty()) origin.fail(fault.key, fault.cause);
  }
}

std::string stray_key_fault(const Command& command) { return stray_key(command).text(); }

}  // namespace volley::scenario

namespace volley {

std::string format_command(const Command& command) {
  return scenario::toml_inline(scenario::command_table(scenario::spec_from(command)));
}

Command parse_command(std::string_view text) {
  using scenario::Value;
  const auto where =
      scenario::Where::in("command " + scenario::in_quotes(text), scenario::Source::Kind::argument);
  Value table = scenario::parse_toml_value(text, where);
  if (!table.is(Value::Kind::table)) where.fail("write a command as { action = \"...\", ... }");
  if (table.find("time") != nullptr) where.fail("only a scenario's [[command]] has a `time`");
  scenario::respell_command(table);
  scenario::check_keys(table, *scenario::scenario_shape().find("command"));
  scenario::CommandSpec spec;
  scenario::read_table(spec, table, "");
  if (spec.count == 0) spec.count.reset();
  return scenario::command_from(spec);
}

}  // namespace volley
