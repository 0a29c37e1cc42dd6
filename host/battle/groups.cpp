#include "host/battle/groups.hpp"

#include <algorithm>

namespace volley::battle {

Groups::Groups(Core& core) : core_(core) {
  for (const scenario::GroupSpec& spec : core.rules.model.groups) {
    Group& group = core.state.groups.emplace_back(Group{.name = spec.name});
    if (spec.count > 0)
      group.members.push_back({static_cast<units::Row>(spec.first), static_cast<std::uint32_t>(spec.count)});
  }
  rebuild();
}

std::optional<int> Groups::find(const std::string& name) const {
  const auto found = numbers_.find(name);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

int Groups::open(const std::string& name) {
  const auto [place, is_new] = numbers_.emplace(name, sizes_.size());
  if (is_new) {
    core_.state.groups.push_back({.name = name});
    sizes_.push_back(0);
  }
  return place->second;
}

void Groups::add(int group, units::Row row) {
  std::vector<RowSpan>& members = core_.state.groups[group].members;
  if (members.empty() || members.back().first + members.back().count != row) members.push_back({row, 0});
  ++members.back().count;
  ++sizes_[group];
  group_of_.resize(row, -1);
  group_of_.push_back(group);
}

std::optional<Vec3> Groups::middle(int group) const {
  // A float would lose whole world metres in the sum of an army's places.
  double east = 0;
  double north = 0;
  double alive = 0;
  each_member(group, [&](const units::Unit& unit) {
    if (!unit.alive()) return;
    east += unit.position().x;
    north += unit.position().y;
    ++alive;
  });
  if (alive == 0) return std::nullopt;
  return Vec3{static_cast<float>(east / alive), static_cast<float>(north / alive), 0};
}

void Groups::check() const {
  const std::vector<Group>& groups = core_.state.groups;
  const std::vector<scenario::GroupSpec>& declared = core_.rules.model.groups;
  state::require(groups.size() >= declared.size() &&
                     std::equal(declared.begin(), declared.end(), groups.begin(),
                                [](const auto& spec, const Group& group) { return spec.name == group.name; }),
                 "its groups do not match its scenario");
  std::uint64_t members = 0;
  for (const Group& group : groups) {
    for (const auto& [first, count] : group.members) {
      members += count;
      state::require(std::max(members, std::uint64_t{first} + count) <= core_.forces.rows(),
                     "a group has no such units");
    }
  }
}

void Groups::rebuild() {
  numbers_.clear();
  sizes_.clear();
  group_of_.clear();
  for (const Group& group : core_.state.groups) {
    const auto number = static_cast<int>(sizes_.size());
    numbers_.emplace(group.name, number);
    sizes_.push_back(0);
    for (const auto& [first, count] : group.members) {
      sizes_.back() += count;
      group_of_.resize(std::max<std::size_t>(group_of_.size(), first + count), -1);
      std::fill_n(group_of_.begin() + first, count, number);
    }
  }
}

}  // namespace volley::battle
