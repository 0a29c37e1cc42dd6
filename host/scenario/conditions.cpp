#include "host/scenario/conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "host/scenario/expression_compiler.hpp"
#include "host/scenario/field_kinds.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

using doctrine::Argument;
using doctrine::RuleError;

struct QueryForm {
  std::string_view name;
  doctrine::Sort sort;
  std::string_view parameters;
  std::string_view meaning;

  /// Such as "health(UNITS)". A TYPE is left out, since it may be.
  [[nodiscard]] std::string usage() const {
    if (parameters.empty()) return std::string(name);
    return fmt::format("{}({})", name, parameters.substr(0, parameters.find(", TYPE")));
  }
};

#define VOLLEY_QUERY_FORM(name, sort, arguments, meaning) \
  QueryForm{#name, doctrine::Sort::sort, arguments, meaning},
/// In the order of Query::Kind.
constexpr std::array query_forms{VOLLEY_QUERIES(VOLLEY_QUERY_FORM)};
#undef VOLLEY_QUERY_FORM

float number_argument(std::string_view text, const Argument& whole, const char* wanted) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  float number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !(std::abs(number) <= any.high))
    throw RuleError(whole.column, fmt::format("expected {}, but found {}", wanted, in_quotes(whole.text)));
  return number;
}

Subject point_argument(const Argument& argument) {
  const std::string_view inner = std::string_view(argument.text).substr(1, argument.text.size() - 2);
  const std::size_t comma = std::min(inner.find(','), inner.size());
  const auto part = [&](std::string_view text) {
    return number_argument(text, argument, "a point as [x, y]");
  };
  return {.point = {part(inner.substr(0, comma)), part(inner.substr(std::min(comma + 1, inner.size()))), 0}};
}

/// Names of one sort. One that is written in another letter case is found too, unless two would fit.
class NameIndex {
 public:
  explicit NameIndex(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (names_[i].empty()) continue;
      exact_.emplace(names_[i], i);
      folded_.emplace(doctrine::folded(names_[i]), i);
    }
  }

  [[nodiscard]] std::optional<int> exact(const std::string& name) const {
    const auto found = exact_.find(name);
    return found == exact_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] int number_of(const Argument& argument, const char* noun) const {
    if (const std::optional<int> number = exact(argument.text)) return *number;
    const auto [first, last] = folded_.equal_range(doctrine::folded(argument.text));
    if (first != last && std::next(first) == last) return first->second;
    std::vector<std::string> known = names_;
    std::erase(known, "");
    throw RuleError(argument.column, fmt::format("unknown {} {}{}", noun, in_quotes(argument.text),
                                                 suggestion(argument.text, known)));
  }

  const std::string& operator[](int number) const { return names_[number]; }

 private:
  std::vector<std::string> names_;
  std::map<std::string, int> exact_;
  std::multimap<std::string, int> folded_;
};

template <class Entry>
NameIndex index_of_names(const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name);
  return NameIndex(std::move(names));
}

std::vector<std::string> with_teams(std::vector<std::string> names, const Model& model) {
  names.insert(names.end(), model.teams.begin(), model.teams.end());
  return names;
}

class ConditionReader {
 public:
  ConditionReader(const Model& model, const Roll& roll)
      : roll_(roll),
        model_(model),
        teams_(model.teams),
        subjects_(with_teams(roll.names(), model)),
        types_(index_of_names(model.types)),
        triggers_(index_of_names(model.trigger)) {
    for (const UnitSpec& unit : model.unit)
      placed_.insert({{unit.team.index, unit.type.index}, {unit.team.index, -1}});
    for (const GroupSpec& group : model.groups) placed_.insert({{group.team, group.type}, {group.team, -1}});
  }

  [[nodiscard]] Condition read(const std::string& text, const Origin& origin) const {
    Condition condition;
    try {
      doctrine::Compiler compiler(text, "condition",
                                  [&](const doctrine::Call& call) { return add_query(call, condition); });
      condition.steps = compiler.condition();
      if (!compiler.word().empty())
        compiler.fail("expected the end of the condition, but found " + compiler.shown());
    } catch (const RuleError& error) {
      origin.fail("when", fmt::format("character {}: {}", error.column(), error.what()));
    }
    return condition;
  }

 private:
  doctrine::Term add_query(const doctrine::Call& call, Condition& condition) const {
    const auto* form = std::ranges::find(query_forms, call.name, &QueryForm::name);
    if (form == query_forms.end()) {
      std::vector<std::string> known;
      known.reserve(query_forms.size());
      for (const QueryForm& each : query_forms) known.emplace_back(each.name);
      throw RuleError(call.column, "unknown input " + in_quotes(call.name) + suggestion(call.name, known));
    }
    std::vector<std::string> parameters = split_choices(form->parameters);
    if (form->parameters.ends_with("TYPE") && call.arguments.size() == 1) parameters.pop_back();
    if (parameters.size() != call.arguments.size())
      throw RuleError(call.column, "write it as " + form->usage());
    Query& query = condition.queries.emplace_back();
    query.kind = static_cast<Query::Kind>(form - query_forms.begin());
    for (std::size_t i = 0; i < parameters.size(); ++i) take(parameters[i], call.arguments[i], query);
    for (Subject& subject : query.subjects) {
      if (subject.kind == Subject::Kind::team)
        subject.placed = placed_.contains({subject.index, subject.type});
    }
    return {form->sort, {doctrine::Op::input, static_cast<std::uint8_t>(condition.queries.size() - 1)}};
  }

  void take(std::string_view parameter, const Argument& argument, Query& query) const {
    if (parameter == "TRIGGER") {
      query.trigger = triggers_.number_of(argument, "trigger");
    } else if (parameter == "RADIUS") {
      query.radius = number_argument(argument.text, argument, "a radius in wm");
      if (query.radius < 0) throw RuleError(argument.column, "a radius cannot be negative");
    } else if (parameter == "TYPE") {
      if (query.subjects.back().kind != Subject::Kind::team)
        throw RuleError(argument.column, "only a team may be followed by a type");
      query.subjects.back().type = types_.number_of(argument, "type");
    } else if (parameter == "TEAM") {
      query.subjects.push_back({.kind = Subject::Kind::team, .index = teams_.number_of(argument, "team")});
    } else if (parameter == "PLACE" && argument.text.starts_with('[') && argument.text.ends_with(']')) {
      query.subjects.push_back(point_argument(argument));
    } else {
      query.subjects.push_back(units_named(argument, parameter == "WHO"));
    }
  }

  [[nodiscard]] bool on_roll(const std::string& name) const {
    return roll_.has_unit(name) || roll_.group(name);
  }

  [[nodiscard]] Subject units_named(const Argument& argument, bool team_allowed) const {
    const std::string& name =
        on_roll(argument.text)
            ? argument.text
            : subjects_[subjects_.number_of(argument, team_allowed ? "unit or team" : "unit")];
    if (const std::optional<int> team = teams_.exact(name)) {
      if (team_allowed && on_roll(name))
        throw RuleError(argument.column, in_quotes(name) + " is both a team and a unit; rename the unit");
      if (team_allowed) return {.kind = Subject::Kind::team, .index = *team};
      if (!on_roll(name))
        throw RuleError(argument.column,
                        in_quotes(name) + " is a team, but a unit or a group is needed here");
    }
    if (const std::optional<int> group = roll_.group(name))
      return {.kind = Subject::Kind::group, .index = *group, .placed = model_.groups[*group].placed};
    return {.kind = Subject::Kind::unit, .name = name};
  }

  const Roll& roll_;
  const Model& model_;
  NameIndex teams_;
  NameIndex subjects_;
  NameIndex types_;
  NameIndex triggers_;
  std::set<std::pair<int, int>> placed_;  ///< The team of each [[unit]] entry, with its type and with -1.
};

}  // namespace

void compile_conditions(Model& model, const Roll& roll) {
  if (model.trigger.empty() && model.victory.empty()) return;
  if (model.trigger.size() > max_triggers)
    model.trigger[max_triggers].origin.fail("",
                                            fmt::format("there may be at most {} triggers", max_triggers));
  if (model.victory.size() > max_victories)
    model.victory[max_victories].origin.fail(
        "", fmt::format("there may be at most {} victory conditions", max_victories));
  const ConditionReader reader(model, roll);
  for (TriggerSpec& trigger : model.trigger) trigger.condition = reader.read(trigger.when, trigger.origin);
  for (VictorySpec& victory : model.victory) victory.condition = reader.read(victory.when, victory.origin);
}

std::string conditions_markdown() {
  std::string table = R"(
## Conditions

The inputs of a [trigger's or victory's](triggers.md) `when`. WHO is a unit, a group or a team, and UNITS a unit or a group.
A PLACE is `[x, y]`, a unit, or the middle of a group's live members. A count also serves as true or false.

| Input | Gives | Meaning |
|---|---|---|
)";
  for (const QueryForm& form : query_forms) {
    const char* gives = form.sort == doctrine::Sort::truth   ? "true or false"
                        : form.sort == doctrine::Sort::count ? "count"
                                                             : "number";
    const std::string by_type =
        form.parameters.ends_with("TYPE") ? fmt::format(", `{}(TEAM, TYPE)`", form.name) : "";
    table += fmt::format("| `{}`{} | {} | {} |\n", form.usage(), by_type, gives, form.meaning);
  }
  return table;
}

}  // namespace volley::scenario
