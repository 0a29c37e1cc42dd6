#include "host/study/study_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/scenario/model.hpp"

namespace volley::study {

static_assert(record::max_study_teams >= scenario::max_teams);

void StudyNames::add(const Scenario& scenario) {
  const scenario::Model& model = scenario.model();
  add_teams(scenario);
  for (const scenario::Weapon& weapon : model.weapons) weapons_.insert(weapon.name);
  for (const scenario::UnitType& type : model.types) types_.insert(type.name);
  for (const scenario::UnitSpec& unit : model.unit) add_unit(unit.name);
  for (const scenario::TimedCommand& timed : model.commands) add_spawned(timed.command);
  for (const scenario::TriggerSpec& trigger : model.trigger) {
    for (const Command& order : trigger.orders) add_spawned(order);
  }
  has_victory_ = has_victory_ || !model.victory.empty();
  has_raids_ = has_raids_ || !model.raid.empty();
}

void StudyNames::add_teams(const Scenario& scenario) {
  std::vector<std::size_t> numbers;
  for (const std::string& team : scenario.teams()) {
    numbers.push_back(static_cast<std::size_t>(std::ranges::find(teams_, team) - teams_.begin()));
    if (numbers.back() == teams_.size()) teams_.push_back(team);
  }
  if (teams_.size() > record::max_study_teams) {
    throw InputError(
        fmt::format("--sweep: a study's settings may name {} teams in all", record::max_study_teams));
  }
  std::vector<std::uint32_t>& enemies = enemies_.emplace_back(record::max_study_teams);
  for (std::size_t a = 0; a < numbers.size(); ++a) {
    for (std::size_t b = 0; b < numbers.size(); ++b) {
      if (scenario.model().are_enemies(a, b)) enemies[numbers[a]] |= 1U << numbers[b];
    }
  }
}

/// The members of a spawned group are numbered as they come, so their names are not known beforehand.
void StudyNames::add_spawned(const Command& command) {
  if (command.action == Action::spawn && !command.count) add_unit(command.unit);
}

void StudyNames::add_unit(const std::string& name) {
  const std::size_t stem = name.find_last_not_of("0123456789");
  const bool numbered = stem != std::string::npos && stem + 1 < name.size() && name[stem] == '_';
  std::vector<std::string>& list = numbered ? numbered_ : named_;
  if (!name.empty() && list.size() < record::max_study_units && units_.insert(name).second)
    list.push_back(name);
}

void StudyNames::fill(record::StudyInfo& info) const {
  info.teams = teams_;
  for (const std::vector<std::uint32_t>& enemies : enemies_)
    info.enemies.insert(info.enemies.end(), enemies.begin(), enemies.begin() + std::ssize(teams_));
  info.weapons.assign(weapons_.begin(), weapons_.end());
  info.types.assign(types_.begin(), types_.end());
  info.units = named_;
  info.units.insert(info.units.end(), numbered_.begin(), numbered_.end());
  info.units.resize(std::min(info.units.size(), record::max_study_units));
  info.has_victory = has_victory_;
  info.has_raids = has_raids_;
}

}  // namespace volley::study
