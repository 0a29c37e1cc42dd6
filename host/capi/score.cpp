// Reading a battle's results by team.
#include "host/capi/handles.hpp"

namespace volley::capi {

volley_score ScoreTable::of(const Battle& battle) {
  if (!current_) {
    score_ = battle.score();
    teams_.clear();
    weapons_.clear();
    types_.clear();
    for (const TeamSummary& team : score_.teams) {
      teams_.push_back({.name = team.name.c_str(),
                        .spent = team.spent,
                        .lost = team.lost,
                        .incoming_launched = team.incoming.launched,
                        .incoming_intercepted = team.incoming.intercepted,
                        .incoming_leaked = team.incoming.leaked,
                        .damage_done = team.damage_done,
                        .damage_taken = team.damage_taken});
    }
    for (const auto& [team, name, launched, damage, kills] : score_.weapons)
      weapons_.push_back({team.c_str(), name.c_str(), damage, kills, launched, 0, {}});
    for (const auto& [team, name, destroyed, damage, kills] : score_.types)
      types_.push_back({team.c_str(), name.c_str(), damage, kills, 0, destroyed, {}});
    current_ = true;
  }
  return {.winner = score_.winner.empty() ? nullptr : score_.winner.c_str(),
          .teams = teams_.data(),
          .weapons = weapons_.data(),
          .types = types_.data(),
          .team_count = teams_.size(),
          .weapon_count = weapons_.size(),
          .type_count = types_.size()};
}

extern "C" VOLLEY_API volley_status volley_battle_score(volley_battle* battle, volley_score* score) {
  return guarded([&] {
    need(score, "score") = {};
    volley_battle& handle = whole_battle(battle);
    *score = handle.score.of(handle.battle);
  });
}

}  // namespace volley::capi
