#include "hil/session/picture.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace volley::hil {
namespace {

const char* cue_for(std::string_view reason) {
  if (reason == "locked") return "locked";
  return reason == "searching" ? "searching" : "lost";
}

bool ends_flight(EventKind kind) {
  return kind == EventKind::impact || kind == EventKind::intercept || kind == EventKind::burst ||
         kind == EventKind::self_destruct || kind == EventKind::expire;
}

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

}  // namespace

Observer::Observer(const Battle& battle, const Briefing& briefing)
    : battle_(battle),
      team_(player_team(battle.scenario())),
      weapons_(battle.scenario().weapons()),
      raids_(briefing.raids.begin(), briefing.raids.end()),
      seeker_weapons_(briefing.seeker_weapons) {}

std::vector<Notice> Observer::read_events() {
  std::vector<Notice> notices;
  for (const Event& event : battle_.events()) {
    if (event.team != team_) continue;
    if (event.kind == EventKind::link) {
      notices.push_back(
          {fmt::format("LINK {} {} {} {:.1f}", event.reason, event.id, event.other, event.value),
           Topic::link});
    } else if (event.kind == EventKind::warning) {
      notices.push_back({fmt::format("WARNING {} {}", event.reason, event.id), Topic::warnings});
    } else if (event.kind == EventKind::launch && starts_searching(event)) {
      seekers_[event.id] = "searching";
    } else if (event.kind == EventKind::seeker) {
      seekers_[event.id] = cue_for(event.reason);
    } else if (ends_flight(event.kind)) {
      seekers_.erase(event.id);
    }
  }
  return notices;
}

// An interceptor's seeker stays off until its final homing.
bool Observer::starts_searching(const Event& launch) const {
  return seeker_weapons_.contains(launch.weapon) && std::string_view(launch.reason) != "interceptor";
}

Picture Observer::picture() const {
  Picture picture{.tick = battle_.tick(),
                  .time = battle_.time(),
                  .network = battle_.network(battle_.scenario().player()),
                  .raids = raids_};
  for (const StockView& stock : picture.network.stocks)
    picture.stock_names.emplace_back(weapons_[stock.weapon]);
  for (const auto& [name, on] : picture.network.switches) picture.switch_names.emplace_back(name);
  for (const UnitView& unit : battle_.units()) {
    if (unit.team != team_ || !unit.present) continue;
    picture.units.push_back({Name(unit.name), unit});
    picture.units.back().view.name = {};
    if (picture.units.size() == Picture::most_units) break;
  }
  picture.hold_fire = picture.network.hold_fire || all_hold_fire(picture.units);
  if (!seekers_.empty()) picture.seeker = {seekers_.rbegin()->second, seekers_.rbegin()->first};
  return picture;
}

}  // namespace volley::hil
