#include "hil/picture/observer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace volley::hil {
namespace {

/// A team with no command post, such as a lone helicopter, holds fire when all of its units do.
bool all_hold_fire(const std::vector<OwnUnit>& units) {
  bool any = false;
  for (const OwnUnit& unit : units) {
    if (unit.view.health <= 0) continue;
    if (!unit.view.hold_fire) return false;
    any = true;
  }
  return any;
}

std::uint8_t player_team(const Scenario& scenario) {
  const std::vector<std::string>& teams = scenario.teams();
  return static_cast<std::uint8_t>(std::find(teams.begin(), teams.end(), scenario.player()) - teams.begin());
}

std::vector<Name> as_names(const std::vector<std::string>& names) {
  std::vector<Name> all(names.begin(), names.end());
  return all;
}

}  // namespace

const char* state_of(const UnitView& view, const UnitStatus& status) {
  if (view.health <= 0) return "wreck";
  if (view.disabled) return "disabled";
  if (view.stunned) return "stunned";
  if (status.landed) return "landed";
  return length(view.velocity) > 0.5F ? "moving" : "ready";
}

Observer::Observer(const Battle& battle, const Briefing& briefing)
    : battle_(battle),
      team_(player_team(battle.scenario())),
      weapons_(as_names(battle.scenario().weapons())),
      raids_(as_names(briefing.raids)),
      objectives_(briefing.objectives),
      lookout_(battle, team_),
      own_fire_(battle, team_, briefing.seeker_weapons),
      reporter_(battle, team_, lookout_) {
  // The clock has not started, so there is time to look for every enemy.
  const std::span<const UnitView> units = battle.units();
  for (const Sighting& enemy : lookout_.look(units, units.size())) reporter_.sighted(enemy);
}

std::vector<Notice> Observer::read_events() {
  std::vector<Notice> notices;
  for (const Event& event : battle_.events()) {
    if (event.kind == EventKind::victory) {
      const auto number = static_cast<std::size_t>(event.value);
      const bool won = number <= objectives_.size() ? objectives_[number - 1].wins : event.team == team_;
      result_ = {won ? "won" : "lost", static_cast<int>(number)};
    }
    if (event.team != team_) continue;
    own_fire_.read(event);
    if (event.kind == EventKind::link) {
      notices.push_back(
          {fmt::format("LINK {} {} {} {:.1f}", event.reason, event.id, event.other, event.value),
           Topic::link});
    } else if (event.kind == EventKind::warning) {
      notices.push_back({fmt::format("WARNING {} {}", event.reason, event.id), Topic::warnings});
    }
  }
  reporter_.read_events();
  return notices;
}

std::vector<OwnUnit> Observer::own_units(std::span<const UnitView> all, std::size_t count) const {
  std::vector<OwnUnit> own;
  std::vector<Id> ids;
  own.reserve(std::min(count, Picture::most_units));
  // Only a listed unit can be given orders, so wrecks give up their places first.
  std::size_t surplus = count - std::min(count, Picture::most_units);
  for (const UnitView& unit : all) {
    if (unit.team != team_ || !unit.present) continue;
    if (surplus > 0 && unit.health <= 0) {
      --surplus;
      continue;
    }
    own.push_back({.name = Name(unit.name), .view = unit, .ammunition = battle_.ammunition(unit.id)});
    own.back().view.name = {};
    std::erase_if(own.back().ammunition, [](const Ammunition& held) { return held.weapon == no_weapon; });
    ids.push_back(unit.id);
    if (own.size() == Picture::most_units) break;
  }
  const std::vector<UnitStatus> statuses = battle_.statuses(ids);
  std::size_t helicopters = 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    own[i].status = statuses[i];
    if (!own[i].view.helicopter || own[i].view.health <= 0) continue;
    if (++helicopters <= most_triggers || statuses[i].flown_by_hand) own[i].trigger = battle_.trigger(ids[i]);
  }
  return own;
}

Picture Observer::picture() {
  const std::span<const UnitView> units = battle_.units();
  for (const Sighting& enemy : lookout_.look(units)) reporter_.sighted(enemy);
  const auto unit_count = static_cast<std::size_t>(
      std::ranges::count_if(units, [&](const UnitView& unit) { return unit.team == team_ && unit.present; }));
  Picture picture{.tick = battle_.tick(),
                  .time = battle_.time(),
                  .network = battle_.network(battle_.scenario().player()),
                  .raids = raids_,
                  .units = own_units(units, unit_count),
                  .weapons = weapons_,
                  .enemies = lookout_.sightings(),
                  .messages = reporter_.messages(),
                  .result = battle_.done() && result_.condition == 0 ? Result{"drawn"} : result_};
  for (const StockView& stock : picture.network.stocks) picture.stock_names.push_back(weapons_[stock.weapon]);
  for (const auto& [name, on] : picture.network.switches) picture.switch_names.emplace_back(name);
  picture.hold_fire = picture.network.hold_fire || all_hold_fire(picture.units);
  picture.unit_count = unit_count;
  own_fire_.draw(picture);
  return picture;
}

}  // namespace volley::hil
