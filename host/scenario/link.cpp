#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "host/scenario/conditions.hpp"
#include "host/scenario/field_kinds.hpp"
#include "host/scenario/groups.hpp"
#include "host/scenario/reader.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

/// One Ref, and where it was written.
struct Mention {
  RefKind kind;
  const std::string& name;
  int& index;
  const Origin& origin;
  std::string_view key;
};

template <class T>
void gather_mentions(T& field, const Origin& origin, std::string_view key, std::vector<Mention>& found) {
  if constexpr (OptionalField<T>) {
    if (field) gather_mentions(*field, origin, key, found);
  } else if constexpr (ListField<T> && !std::is_same_v<T, std::vector<bool>>) {
    for (auto& element : field) gather_mentions(element, origin, key, found);
  } else if constexpr (TableField<T>) {
    auto gather = [&]<class Inner>(Inner& inner, const FieldInfo& info) {
      if constexpr (!std::is_scalar_v<Inner>) gather_mentions(inner, field.origin, info.key, found);
    };
    T::each_field(field, gather);
  } else if constexpr (RefField<T>) {
    if (!field.name.empty()) found.push_back({kind_of(field), field.name, field.index, origin, key});
  }
}

/// A slip in "blue" or "red" would silently make a third side, at war with both.
void refuse_near_miss(const std::string& team, const Origin& origin, std::string_view key) {
  const std::string meant = closest(team, {"blue", "red"});
  const bool slip = !meant.empty() && team.size() <= meant.size() + 1 && team.size() + 1 >= meant.size() &&
                    team.find_first_of("0123456789") == std::string::npos;
  if (!slip) return;
  origin.fail(key, fmt::format("unknown team {}; did you mean '{}'? If not, list it in `teams`",
                               in_quotes(team), meant));
}

/// Calls visit(command, origin) for each command of each trigger.
template <class Visitor>
void each_trigger_order(const Model& model, const Visitor& visit) {
  for (const TriggerSpec& trigger : model.trigger) {
    for (std::size_t i = 0; i < trigger.orders.size(); ++i)
      visit(trigger.orders[i], trigger.commands[i].origin);
  }
}

void list_teams(Model& model, const std::vector<Mention>& mentions) {
  std::vector<std::string> teams = {"blue", "red"};
  const auto add = [&](const std::string& team, const Origin& origin, std::string_view key) {
    if (team.empty() || std::find(teams.begin(), teams.end(), team) != teams.end()) return;
    if (key != "teams") refuse_near_miss(team, origin, key);
    if (teams.size() == max_teams) origin.fail(key, fmt::format("there may be at most {} teams", max_teams));
    teams.push_back(team);
  };
  for (const std::string& team : model.teams) add(team, model.origin, "teams");
  for (const Mention& mention : mentions) {
    if (mention.kind == RefKind::team) add(mention.name, mention.origin, mention.key);
  }
  const auto add_spawner = [&](const Command& command, const Origin& origin) {
    if (command.action == Action::spawn) add(command.team, origin, "team");
    add(command.owner, origin, "owner");
  };
  for (const TimedCommand& timed : model.commands) add_spawner(timed.command, timed.origin);
  each_trigger_order(model, add_spawner);
  std::sort(teams.begin() + 2, teams.end());
  model.teams = std::move(teams);
}

using Numbering = std::map<std::string_view, int>;

template <class Entry>
Numbering numbering_of(const std::vector<Entry>& entries) {
  Numbering numbers;
  for (const Entry& entry : entries) {
    if constexpr (TableField<Entry>) {
      if (!entry.name.empty() && !numbers.emplace(entry.name, numbers.size()).second) {
        entry.origin.fail("name", "duplicate name: " + in_quotes(entry.name) + " is already taken");
      }
    } else {
      numbers.emplace(entry, numbers.size());
    }
  }
  return numbers;
}

[[noreturn]] void refuse_name(const Numbering& numbers, RefKind kind, const std::string& name,
                              const Origin& origin, std::string_view key) {
  std::vector<std::string> names;
  for (const auto& [known, number] : numbers) names.emplace_back(known);
  origin.fail(key, fmt::format("unknown {} {}{}", noun_for(kind), in_quotes(name), suggestion(name, names)));
}

void link_mentions(const std::vector<Mention>& mentions, RefKind kind, const Numbering& numbers) {
  for (const Mention& mention : mentions) {
    if (mention.kind != kind) continue;
    const auto found = numbers.find(mention.name);
    if (found == numbers.end()) refuse_name(numbers, kind, mention.name, mention.origin, mention.key);
    mention.index = found->second;
  }
}

/// Lists the teams, and links every name that is not a unit's.
void link_catalogue(Model& model) {
  // A victory cannot make a team, so a slip in its winner's name is caught.
  std::vector<VictorySpec> victories = std::exchange(model.victory, {});
  std::vector<Mention> mentions;
  gather_mentions(model, model.origin, "", mentions);
  gather_mentions(model.weapons, model.origin, "weapon", mentions);
  gather_mentions(model.types, model.origin, "type", mentions);
  list_teams(model, mentions);
  model.victory = std::move(victories);
  gather_mentions(model.victory, model.origin, "victory", mentions);
  link_mentions(mentions, RefKind::weapon, numbering_of(model.weapons));
  link_mentions(mentions, RefKind::type, numbering_of(model.types));
  link_mentions(mentions, RefKind::team, numbering_of(model.teams));
}

void link_units(Model& model) {
  std::vector<Mention> mentions;
  gather_mentions(model, model.origin, "", mentions);
  link_mentions(mentions, RefKind::unit, numbering_of(model.unit));
  for (RaidSpec& raid : model.raid) {
    if (raid.shooter && !raid.origin.gives("team")) raid.team = model.unit[raid.shooter.index].team;
  }
}

/// A timed command may name what an earlier one has spawned. A trigger may fire at any time, so anything may
/// name what it spawns, and it may name anything.
void link_script(Model& model) {
  Roll roll(model);
  const auto add = [&](const Command& command, const Origin& origin) {
    if (command.action == Action::spawn) roll.add(command, origin);
    if (command.action == Action::remove) roll.free(command.unit);
  };
  each_trigger_order(model, add);
  for (const TimedCommand& timed : model.commands) {
    add(timed.command, timed.origin);
    roll.check(timed.command, timed.origin);
  }
  each_trigger_order(model,
                     [&](const Command& command, const Origin& origin) { roll.check(command, origin); });
  compile_conditions(model, roll);
}

}  // namespace

void link_names(Model& model) {
  link_catalogue(model);
  // Each of these refuses a name that is used twice.
  numbering_of(model.unit);
  numbering_of(model.raid);
  numbering_of(model.trigger);
  expand_groups(model);
  link_units(model);
  link_script(model);
}

}  // namespace volley::scenario
