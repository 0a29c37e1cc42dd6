// What each team has spent, lost and done. Results and the conditions of triggers read it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "host/scenario/model.hpp"
#include "host/state/launch_order.hpp"
#include "host/state/shot_table.hpp"

// clang-format off
namespace volley::state {

VOLLEY_STATE_OF(IncomingCounts, (_, launched), (_, intercepted), (_, leaked), (_, split))

struct TeamTally {
  VOLLEY_STATE(TeamTally,
    (double, spent),
    (double, lost),
    (IncomingCounts, incoming),
    (double, damage_done),
    (double, damage_taken))
};

/// The record of one weapon, or one type, in one team's hands.
struct Credit {
  VOLLEY_STATE(Credit,
    (std::uint8_t, team),
    (std::uint16_t, entry),  ///< The number of the weapon or type.
    (std::uint64_t, count),  ///< A weapon's launches, or a type's units that were destroyed.
    (double, damage),
    (std::uint64_t, kills))
};

/// Who dealt a hit.
struct Blame {
  std::uint8_t team = 0;
  std::uint16_t weapon = 0;
  std::optional<std::uint16_t> type;  ///< Of the unit that fired, if one did.
  Id shooter = 0;
};

using TeamTallies = std::array<TeamTally, scenario::max_teams>;

struct Tally {
  VOLLEY_STATE(Tally,
    (TeamTallies, teams),
    (std::vector<Credit>, weapons),  ///< In order of team and entry. Each is listed when it first counts.
    (std::vector<Credit>, types))    ///< Likewise.
  // clang-format on

  /// Also fills in the shot's `threatens`. `aimed_at` is its target's team. A `free` launch costs nothing.
  void shot_launched(const scenario::Model& model, ShotRow& shot, std::optional<std::uint8_t> aimed_at,
                     const LaunchOrder& order);
  void shot_ended(const ShotRow& shot, Fate fate);
  void shot_split(const ShotRow& shot);
  /// `points` are the hit points that the unit really lost. Only harm to an enemy is to anyone's credit.
  void unit_hurt(const scenario::Model& model, std::uint8_t team, double points,
                 const std::optional<Blame>& blame);
  void unit_destroyed(const scenario::Model& model, std::uint8_t team, std::uint16_t type,
                      const std::optional<Blame>& blame);

  /// Throws Fault if the tally of a save could not belong to its scenario.
  void check(const scenario::Model& model) const;
  /// All but the winner.
  [[nodiscard]] Score score(const scenario::Model& model) const;
};

}  // namespace volley::state
