#include "host/state/tally.hpp"

#include <algorithm>
#include <bit>

namespace volley::state {
namespace {

std::uint32_t credit_key(std::uint32_t team, std::uint16_t entry) { return team << 16U | entry; }
std::uint32_t key_of_credit(const Credit& credit) { return credit_key(credit.team, credit.entry); }

Credit& credit_for(std::vector<Credit>& credits, std::uint8_t team, std::uint16_t entry) {
  const auto place = std::ranges::lower_bound(credits, credit_key(team, entry), {}, key_of_credit);
  if (place != credits.end() && key_of_credit(*place) == credit_key(team, entry)) return *place;
  return *credits.insert(place, {.team = team, .entry = entry});
}

void count_incoming(TeamTallies& teams, std::uint32_t threatened, std::uint64_t IncomingCounts::* counter) {
  for (; threatened != 0; threatened &= threatened - 1)
    ++(teams[std::countr_zero(threatened)].incoming.*counter);
}

}  // namespace

void Tally::shot_launched(const scenario::Model& model, ShotRow& shot, std::optional<std::uint8_t> aimed_at,
                          const LaunchOrder& order) {
  const scenario::Weapon& weapon = model.weapons[shot.weapon];
  if (!order.piece) teams[shot.team].spent += weapon.cost;
  ++credit_for(weapons, shot.team, shot.weapon).count;
  if (shot.interceptor || order.detonates || weapon.threat_class == scenario::ThreatClass::none) return;
  const std::uint32_t every_team = (1U << model.teams.size()) - 1;
  const std::uint32_t meant = aimed_at ? 1U << *aimed_at : every_team;
  shot.threatens = static_cast<std::uint16_t>(meant & model.enemies_of(shot.team));
  count_incoming(teams, shot.threatens, &IncomingCounts::launched);
}

void Tally::shot_ended(const ShotRow& shot, Fate fate) {
  if (fate == Fate::came_down) count_incoming(teams, shot.threatens, &IncomingCounts::leaked);
  if (fate == Fate::shot_down) count_incoming(teams, shot.threatens, &IncomingCounts::intercepted);
}

void Tally::shot_split(const ShotRow& shot) { count_incoming(teams, shot.threatens, &IncomingCounts::split); }

void Tally::unit_hurt(const scenario::Model& model, std::uint8_t team, double points,
                      const std::optional<Blame>& blame) {
  teams[team].damage_taken += points;
  if (!blame || !model.are_enemies(blame->team, team)) return;
  teams[blame->team].damage_done += points;
  credit_for(weapons, blame->team, blame->weapon).damage += points;
  if (blame->type) credit_for(types, blame->team, *blame->type).damage += points;
}

void Tally::unit_destroyed(const scenario::Model& model, std::uint8_t team, std::uint16_t type,
                           const std::optional<Blame>& blame) {
  teams[team].lost += model.types[type].cost;
  ++credit_for(types, team, type).count;
  if (!blame || !model.are_enemies(blame->team, team)) return;
  ++credit_for(weapons, blame->team, blame->weapon).kills;
  if (blame->type) ++credit_for(types, blame->team, *blame->type).kills;
}

void Tally::check(const scenario::Model& model) const {
  const auto sound = [&](const std::vector<Credit>& credits, std::size_t entries) {
    return std::ranges::is_sorted(credits, {}, key_of_credit) &&
           std::ranges::all_of(credits, [&](const Credit& credit) {
             return credit.team < model.teams.size() && credit.entry < entries;
           });
  };
  require(sound(weapons, model.weapons.size()) && sound(types, model.types.size()),
          "its tally has no such team, weapon or type");
}

Score Tally::score(const scenario::Model& model) const {
  Score score;
  for (std::size_t i = 0; i < model.teams.size(); ++i) {
    const TeamTally& team = teams[i];
    score.teams.push_back(
        {model.teams[i], team.spent, team.lost, team.incoming, team.damage_done, team.damage_taken});
  }
  for (const auto& [team, weapon, launched, damage, kills] : weapons)
    score.weapons.push_back({model.teams[team], model.weapons[weapon].name, launched, damage, kills});
  for (const auto& [team, type, destroyed, damage, kills] : types)
    score.types.push_back({model.teams[team], model.types[type].name, destroyed, damage, kills});
  return score;
}

}  // namespace volley::state
