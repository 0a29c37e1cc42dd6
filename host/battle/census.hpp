#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "host/battle/groups.hpp"

namespace volley::battle {

enum class Standing : std::uint8_t { working, disabled, destroyed, left };

/// How many units there are of each standing.
class Headcount {
 public:
  int& operator[](Standing standing) { return counts_[static_cast<std::size_t>(standing)]; }
  int operator[](Standing standing) const { return counts_[static_cast<std::size_t>(standing)]; }
  [[nodiscard]] int total() const { return counts_[0] + counts_[1] + counts_[2] + counts_[3]; }

 private:
  std::array<int, 4> counts_{};
};

/// A cache of the headcounts of teams and groups. Keeping it costs one step for each spawn and each casualty.
class Census {
 public:
  Census(Core& core, const Groups& groups) : core_(core), groups_(groups) {}

  /// Has the forces tell it of casualties. From then on update() must be called now and then.
  void begin() { core_.forces.copy_casualties_to(changed_); }
  void update();
  /// The next update() counts every unit afresh.
  void forget();

  /// As of the last update().
  [[nodiscard]] Headcount of(const scenario::Subject& subject) const;

 private:
  void count(const units::Unit& unit, Standing standing, int change);

  Core& core_;
  const Groups& groups_;
  std::vector<units::Row> changed_;
  std::vector<Standing> standings_;  ///< By row, for those that have been counted.
  std::array<Headcount, scenario::max_teams> teams_;
  std::unordered_map<int, Headcount> types_;  ///< By team and type.
  std::vector<Headcount> by_group_;
};

}  // namespace volley::battle
