#include "host/scenario/groups.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <utility>

#include "host/scenario/formation.hpp"

namespace volley::scenario {
namespace {

constexpr std::size_t max_group_waypoints = 2'000'000;

/// The entries that have a `count`, by name.
using GroupEntries = std::map<std::string_view, const UnitSpec*>;

void check_formation_keys(const UnitSpec& entry) {
  if (entry.width && entry.formation != Formation::grid)
    entry.origin.fail("width", "means nothing unless the formation is a grid");
  if (entry.count) return;
  const char* key = entry.spacing ? "spacing" : entry.width ? "width" : "formation";
  if (entry.spacing || entry.width || entry.formation != Formation::grid)
    entry.origin.fail(key, "means nothing without a `count`");
}

/// Returns how many units the entries make.
std::size_t check_group_sizes(const std::vector<UnitSpec>& entries) {
  std::size_t units = 0;
  std::size_t waypoints = 0;
  for (const UnitSpec& entry : entries) {
    check_formation_keys(entry);
    units += entry.count.value_or(1);
    waypoints += entry.count.value_or(0) * entry.route.size();
    if (units > max_units) {
      entry.origin.fail(entry.count ? "count" : "",
                        fmt::format("brings the units to {}, past the limit of {}", units, max_units));
    }
    if (waypoints > max_group_waypoints) {
      entry.origin.fail(
          "route", fmt::format("brings the routes of groups' members to {} waypoints, past the limit of {}",
                               waypoints, max_group_waypoints));
    }
  }
  return units;
}

const UnitSpec* group_named(const GroupEntries& groups, const UnitRef& ref) {
  const auto found = groups.find(ref.name);
  return found == groups.end() ? nullptr : found->second;
}

/// If the key names a group, it is given the member whose turn it is, or nobody if the group is empty.
void take_member(const GroupEntries& groups, UnitRef& ref, int turn = 0) {
  const UnitSpec* group = group_named(groups, ref);
  if (group == nullptr) return;
  const int count = group->count.value_or(0);
  ref.name = count == 0 ? "" : member_name(group->name, turn % count + 1);
}

void add_members(const UnitSpec& entry, const GroupEntries& groups, Model& model) {
  const Ranks ranks{entry.formation,
                    entry.count.value_or(1),
                    entry.spacing,
                    entry.width,
                    model.types[entry.type.index].radius,
                    entry.heading};
  for (int i = 0; i < ranks.count; ++i) {
    UnitSpec& member = model.unit.emplace_back(entry);
    take_member(groups, member.attack, i);
    take_member(groups, member.leader);
    if (!entry.count) return;
    member.name = member_name(entry.name, i + 1);
    if (member.leader.name == member.name) member.leader = {};
    const Vec3 offset = ranks.offset_of(i);
    member.position = shifted(entry.position, offset);
    for (Place& waypoint : member.route) waypoint = shifted(waypoint, offset);
    if (member.home) member.home = shifted(*member.home, offset);
    if (std::abs(member.position.x) > any.high || std::abs(member.position.y) > any.high)
      entry.origin.fail("spacing",
                        fmt::format("puts {} more than {} wm from the map's corner", member.name, any.high));
  }
}

/// A raid from an empty group fires nothing, and one at an empty group falls where that would have stood.
void share_raid(const GroupEntries& groups, RaidSpec& raid) {
  if (const UnitSpec* group = group_named(groups, raid.shooter)) {
    raid.shooters = std::max(1, group->count.value_or(0));
    if (group->count == 0 && !raid.from) {
      raid.count = 0;
      raid.from = group->position;
      if (!raid.origin.gives("team")) raid.team = group->team;
    }
  }
  if (const UnitSpec* group = group_named(groups, raid.target)) {
    raid.targets = std::max(1, group->count.value_or(0));
    if (group->count == 0 && !raid.at) raid.at = group->position;
  }
  for (UnitRef* ref : {&raid.shooter, &raid.target, &raid.spotter}) take_member(groups, *ref);
}

std::vector<UnitRef> all_members(const GroupEntries& groups, const std::vector<UnitRef>& refs,
                                 const Origin& origin) {
  std::vector<UnitRef> members;
  for (const UnitRef& ref : refs) {
    const UnitSpec* group = group_named(groups, ref);
    if (group == nullptr) members.push_back(ref);
    for (int i = 1; group != nullptr && i <= group->count; ++i) members.push_back({member_name(ref.name, i)});
    if (members.size() > max_units) origin.fail("group", "lists some units twice");
  }
  return members;
}

}  // namespace

void expand_groups(Model& model) {
  const std::size_t units = check_group_sizes(model.unit);
  GroupEntries groups;
  for (const UnitSpec& entry : model.unit) {
    if (entry.count) groups.emplace(entry.name, &entry);
  }
  if (groups.empty()) return;
  // Moving a vector leaves its elements where `groups` points to them.
  const std::vector<UnitSpec> entries = std::exchange(model.unit, {});
  model.unit.reserve(units);
  for (const UnitSpec& entry : entries) {
    if (entry.count) {
      model.groups.push_back({entry.name, true, static_cast<int>(model.unit.size()), *entry.count,
                              entry.team.index, entry.type.index});
    }
    add_members(entry, groups, model);
  }
  for (RaidSpec& raid : model.raid) share_raid(groups, raid);
  if (model.director)
    model.director->group = all_members(groups, model.director->group, model.director->origin);
}

}  // namespace volley::scenario
