#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "host/battle/core.hpp"

namespace volley::battle {

/// A world's groups, and the caches that find them. A group's number is its place in WorldState::groups.
class Groups {
 public:
  /// Starts with the scenario's.
  explicit Groups(Core& core);

  [[nodiscard]] std::optional<int> find(const std::string& name) const;
  /// Makes the group if there is none of that name.
  int open(const std::string& name);
  /// Adds the newest unit.
  void add(int group, units::Row row);

  /// How many members it has had.
  [[nodiscard]] std::uint32_t size(int group) const { return sizes_[group]; }
  /// -1 for a unit that is in no group.
  [[nodiscard]] int group_of(units::Row row) const { return row < group_of_.size() ? group_of_[row] : -1; }

  /// Calls visit(unit) for each member, dead or alive, in order.
  template <class Visitor>
  void each_member(int group, const Visitor& visit) const {
    for (const auto& [first, count] : core_.state.groups[group].members) {
      for (units::Row row = first; row < first + count; ++row) visit(core_.forces.unit(row));
    }
  }
  /// The mean place of its live members, if it has any.
  [[nodiscard]] std::optional<Vec3> middle(int group) const;

  /// Throws state::Fault if the groups of a save could not belong to its scenario.
  void check() const;
  void rebuild();

 private:
  Core& core_;
  std::unordered_map<std::string, int> numbers_;
  std::vector<std::uint32_t> sizes_;
  std::vector<int> group_of_;  ///< By row, as far as the last that is in a group.
};

}  // namespace volley::battle
