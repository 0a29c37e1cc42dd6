#pragma once

#include <map>
#include <span>

#include "hil/picture/picture.hpp"

namespace volley::hil {

/// Remembers the enemies that the player's crews have seen. A sighting changes only while it is in sight.
class Lookout {
 public:
  /// A larger army is taken in turns, so that the cost to a tick has a bound.
  static constexpr std::size_t enemies_per_look = 64;
  /// Seconds for which an enemy that was moving is remembered. One that stood still is not forgotten.
  static constexpr double memory = 30;

  Lookout(const Battle& battle, std::uint8_t team);

  /// Looks for the next `most` enemies among `units`, which is the battle's list. Returns the sightings that
  /// are news: the first of an enemy, and the first of its wreck if it was destroyed out of sight.
  std::vector<Sighting> look(std::span<const UnitView> units, std::size_t most = enemies_per_look);
  /// Whether an enemy was in sight at the last look for it.
  [[nodiscard]] bool in_sight(Id id) const;
  /// Whether one that has just been disabled or destroyed is in sight now. If so, that is no longer news.
  bool witnesses(const Event& casualty);
  [[nodiscard]] std::vector<Sighting> sightings() const;

 private:
  /// Returns whether it is news.
  bool note(const UnitView& enemy);

  const Battle& battle_;
  std::uint32_t friends_;  ///< A bit for the team and for each of its allies.
  std::size_t next_row_ = 0;
  std::map<Id, Sighting> known_;
  std::map<Id, bool> told_;  ///< Each enemy that the player has heard of, and whether as a wreck.
};

}  // namespace volley::hil
