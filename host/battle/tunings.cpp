#include "host/battle/tunings.hpp"

#include <algorithm>

namespace volley::battle {
namespace {

/// A change replaces an earlier one to the same key or to a part of it, so dragging a slider does not
/// lengthen the list.
void add_changes(std::vector<std::string>& all, const std::vector<std::string>& changes) {
  const auto key_of = [](std::string_view change) { return change.substr(0, change.find('=')); };
  for (const std::string& change : changes) {
    const std::string parts = std::string(key_of(change)) + '.';
    std::erase_if(all, [&](const std::string& earlier) {
      return key_of(earlier) == key_of(change) || earlier.starts_with(parts);
    });
    all.push_back(change);
  }
}

}  // namespace

std::vector<std::string> Tunings::changes_of(std::uint8_t team, std::size_t tunings) const {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < tunings; ++i) {
    if (core_.state.tunings[i].team == team) add_changes(all, core_.state.tunings[i].changes);
  }
  return all;
}

const Rules& Tunings::edition(std::size_t number) const {
  return number == 0 ? core_.rules
                     : core_.rules.tuned(changes_of(core_.state.tunings[number - 1].team, number));
}

const Rules& Tunings::after(std::uint8_t team, const std::vector<std::string>& changes) const {
  std::vector<std::string> all = changes_of(team, core_.state.tunings.size());
  add_changes(all, changes);
  return core_.rules.tuned(all);
}

void Tunings::use(std::uint8_t team, std::size_t number) {
  const Rules& rules = edition(number);
  core_.forces.use_setting(team, rules.setting);
  core_.shots.editions[number] = &rules.armoury;
  core_.shots.latest_editions[team] = static_cast<std::uint16_t>(number);
  networks_.use_rules(team, rules.defence);
}

void Tunings::add(std::uint8_t team, const std::vector<std::string>& changes) {
  core_.state.tunings.push_back({team, changes});
  core_.shots.editions.push_back(nullptr);
  use(team, core_.state.tunings.size());
}

void Tunings::rebuild() {
  const auto& tunings = core_.state.tunings;
  std::vector<const shots::Armoury*>& editions = core_.shots.editions;
  const std::size_t teams = core_.rules.model.teams.size();
  state::require(tunings.size() <= max_tunings, "it has too many tunings");
  editions.assign(tunings.size() + 1, nullptr);
  editions.front() = &core_.rules.armoury;
  std::array<std::size_t, scenario::max_teams> latest{};
  for (std::size_t i = 0; i < tunings.size(); ++i) {
    state::require(tunings[i].team < teams, "a tuning has no such team");
    latest[tunings[i].team] = i + 1;
  }
  for (std::size_t team = 0; team < teams; ++team) use(static_cast<std::uint8_t>(team), latest[team]);
  if (tunings.size() == 0) return;

  const auto need = [&](const state::ShotRow& shot) {
    if (shot.edition < editions.size() && editions[shot.edition] == nullptr)
      editions[shot.edition] = &edition(shot.edition).armoury;
  };
  core_.state.shots.each(need);
  for (const shots::Occasion& occasion : core_.state.shooting.occasions) need(occasion.shot);
}

}  // namespace volley::battle
