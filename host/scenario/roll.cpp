#include "host/scenario/roll.hpp"

#include "host/scenario/suggest.hpp"

namespace volley::scenario {

Roll::Roll(Model& model) : model_(model) {
  for (const GroupSpec& placed : model.groups) groups_.emplace(placed.name, groups_.size());
  for (const UnitSpec& unit : model.unit) {
    if (group(unit.name))
      unit.origin.fail("name", "duplicate name: " + in_quotes(unit.name) + " is already taken");
    units_.insert(unit.name);
  }
}

void Roll::add(const Command& spawn, const Origin& origin) {
  const std::string& name = spawn.unit;
  if (name.empty()) return;
  const bool reused = spawn.count == 0 && freed_.erase(name) > 0;
  if ((units_.contains(name) && !reused) || (spawn.count == 0 && group(name)))
    origin.fail("unit", "duplicate name: " + in_quotes(name) + " is already taken");
  if (spawn.count == 0) {
    units_.insert(name);
    return;
  }
  if (groups_.emplace(name, groups_.size()).second) model_.groups.push_back({name});
  growing_.insert(name);
}

bool Roll::has_unit(const std::string& name) const {
  if (units_.contains(name)) return true;
  const std::size_t bar = name.find_last_not_of("0123456789");
  return bar != std::string::npos && name[bar] == '_' && name[bar + 1] > '0' &&
         growing_.contains(std::string_view(name).substr(0, bar));
}

std::optional<int> Roll::group(const std::string& name) const {
  const auto found = groups_.find(name);
  return found == groups_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Roll::names() const {
  std::set<std::string, std::less<>> names = units_;
  for (const UnitSpec& unit : model_.unit) {
    if (unit.count) names.erase(unit.name);
  }
  for (const auto& [name, number] : groups_) names.insert(name);
  return {names.begin(), names.end()};
}

void Roll::check(const Command& command, const Origin& origin) const {
  for (const auto& [name, key] : {std::pair(&command.unit, "unit"), std::pair(&command.target, "target"),
                                  std::pair(&command.from, "from")}) {
    if (!name->empty() && !has_unit(*name) && !group(*name))
      origin.fail(key, "unknown unit " + in_quotes(*name) + suggestion(*name, names()));
  }
}

}  // namespace volley::scenario
