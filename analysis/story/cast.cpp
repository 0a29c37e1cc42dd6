#include "analysis/story/cast.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <string_view>

namespace volley::story {

Fate fate_of(EventKind kind) {
  if (kind == EventKind::impact) return Fate::impact;
  if (kind == EventKind::intercept) return Fate::intercept;
  if (kind == EventKind::burst) return Fate::burst;
  return kind == EventKind::self_destruct || kind == EventKind::expire ? Fate::expiry : Fate::none;
}

bool launches_interceptor(const Event& launch) { return std::string_view(launch.reason) == "interceptor"; }

LeakCause cause_of(const Event& impact) {
  const bool known = impact.value >= 0 && impact.value <= static_cast<float>(LeakCause::no_command_post);
  return known ? static_cast<LeakCause>(static_cast<int>(impact.value)) : LeakCause::none;
}

Cast::Cast(const record::Recording& recorded)
    : recording(recorded), info(recorded.info()), facts(scenario_facts(recorded)) {
  for (const Event& launch : recording.earlier_launches()) add_launch(launch, 0, true);
  // The pieces of a split are the launches that follow its event, which counts them down.
  Event split;
  recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.kind == EventKind::launch) {
        add_launch(event, event.tick == split.tick && --split.value >= 0 ? split.id : 0, false);
      } else if (event.kind == EventKind::effect && event.reason == std::string_view("split")) {
        split = event;
      } else if (event.kind == EventKind::command && event.reason == std::string_view("owner")) {
        new_owners_[event.id] = event.team;
      } else if (fate_of(event.kind) != Fate::none) {
        add_end(event);
      }
    }
  });
}

void Cast::add_launch(const Event& launch, Id parent, bool earlier) {
  Shot added{.id = launch.id,
             .shooter = launch.unit,
             .target = launch.other,
             .parent = parent,
             .weapon = launch.weapon,
             .team = launch.team,
             .interceptor = launches_interceptor(launch),
             .earlier = earlier};
  if (!added.interceptor && launch.value != detonation_value && facts.weapon(added.weapon).tracked) {
    std::optional<std::uint8_t> aimed_at;
    if (const record::RecordedUnit* unit = info.unit(added.target)) aimed_at = unit->team;
    if (const auto owner = new_owners_.find(added.target); owner != new_owners_.end())
      aimed_at = owner->second;
    if (const Shot* other = aimed_at ? nullptr : shot(added.target)) aimed_at = other->team;
    const std::uint32_t meant = aimed_at ? 1U << *aimed_at : ~0U;
    added.threatens = static_cast<std::uint16_t>(meant & facts.enemies[added.team]);
  }
  // Ids rise with time, so any other launch is from a damaged file.
  if (shots_.empty() || added.id > shots_.back().id) shots_.push_back(added);
}

void Cast::add_end(const Event& end) {
  const Shot* found = shot(end.id);
  if (found == nullptr) return;
  Shot& ended = shots_[found - shots_.data()];
  ended.fate = fate_of(end.kind);
  if (!ended.came_down()) return;
  for (int reason = 0; reason < leak_reason_count; ++reason) {
    if (end.reason == std::string_view(name_of(static_cast<LeakReason>(reason)))) {
      ended.reason = static_cast<LeakReason>(reason);
    }
  }
  ended.cause = facts.weapon(ended.weapon).tracked ? cause_of(end) : LeakCause::class_ignored;
}

const Shot* Cast::shot(Id id) const {
  const auto found = std::lower_bound(shots_.begin(), shots_.end(), id,
                                      [](const Shot& one, Id wanted) { return one.id < wanted; });
  return found != shots_.end() && found->id == id ? &*found : nullptr;
}

const char* Cast::noun_for(const Shot& shot) {
  if (shot.interceptor) return "interceptor";
  return shot.threatens != 0 ? "threat" : "shot";
}

std::string Cast::weapon_name(std::uint16_t weapon) const {
  return weapon == no_weapon ? "unknown" : info.weapons.at(weapon);
}

std::string Cast::team_names(std::uint32_t teams) const {
  std::string names;
  for (; teams != 0; teams &= teams - 1) {
    if (!names.empty()) names += std::has_single_bit(teams) ? " and " : ", ";
    names += info.teams.at(std::countr_zero(teams));
  }
  return names;
}

}  // namespace volley::story
