#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "host/scenario/field_kinds.hpp"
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
  for (const TimedCommand& timed : model.commands) {
    if (timed.command.action == Action::spawn) add(timed.command.team, timed.origin, "team");
  }
  std::sort(teams.begin() + 2, teams.end());
  model.teams = std::move(teams);
}

using Numbering = std::map<std::string_view, int>;

template <class Entry>
Numbering numbering_of(const std::vector<Entry>& entries) {
  Numbering numbers;
  for (const Entry& entry : entries) {
    if constexpr (TableField<Entry>) {
      if (!numbers.emplace(entry.name, numbers.size()).second) {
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

/// A command may name a unit that an earlier command has spawned.
void link_commands(const Model& model, Numbering units) {
  for (const TimedCommand& timed : model.commands) {
    const Command& command = timed.command;
    if (command.action == Action::spawn && !command.unit.empty() && !units.emplace(command.unit, -1).second) {
      timed.origin.fail("unit", "duplicate name: " + in_quotes(command.unit) + " is already taken");
    }
    for (const auto& [name, key] : {std::pair(&command.unit, "unit"), std::pair(&command.target, "target")}) {
      if (!name->empty() && !units.contains(*name))
        refuse_name(units, RefKind::unit, *name, timed.origin, key);
    }
  }
}

}  // namespace

void link_names(Model& model) {
  std::vector<Mention> mentions;
  gather_mentions(model, model.origin, "", mentions);
  gather_mentions(model.weapons, model.origin, "weapon", mentions);
  gather_mentions(model.types, model.origin, "type", mentions);
  list_teams(model, mentions);

  // In the order of RefKind.
  const std::array numberings = {numbering_of(model.weapons), numbering_of(model.types),
                                 numbering_of(model.unit), numbering_of(model.teams)};
  for (const Mention& mention : mentions) {
    const Numbering& numbers = numberings[static_cast<std::size_t>(mention.kind)];
    const auto found = numbers.find(mention.name);
    if (found == numbers.end()) refuse_name(numbers, mention.kind, mention.name, mention.origin, mention.key);
    mention.index = found->second;
  }
  numbering_of(model.raid);
  link_commands(model, numberings[static_cast<std::size_t>(RefKind::unit)]);
}

}  // namespace volley::scenario
