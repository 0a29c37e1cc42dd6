// The `spawn` command.
#include <algorithm>

#include "host/battle/commands.hpp"
#include "host/pilots/flying.hpp"
#include "host/scenario/formation.hpp"

namespace volley::battle {

bool Commands::spawn(const Command& command, std::uint8_t team, Targets& targets) {
  if (command.to) return spawn_at(command, {*command.to, command.heading.value_or(0), team}, targets);

  std::vector<units::Unit> carriers;
  if (const std::optional<int> group = groups_.find(command.from)) {
    groups_.each_member(*group, [&](const units::Unit& member) { carriers.push_back(member); });
  } else if (const units::Unit unit = core_.forces.find(command.from)) {
    carriers.push_back(unit);
  }
  const auto able = [](const units::Unit& carrier) { return carrier.alive() && !carrier.stunned(); };
  if (carriers.empty()) {
    refuse(command, team, "no_such_unit");
  } else if (std::ranges::none_of(carriers, able)) {
    const units::Unit& first = carriers.front();
    core_.log.add(
        units::refusal_of(command.action, first, first.alive() ? "stunned" : units::plight_of(first)));
  }
  const scenario::Model& model = core_.rules.model;
  const bool flies = model.types[index_of_name(model.types, command.name)].domain == Domain::air;
  for (const units::Unit& carrier : carriers) {
    if (!able(carrier) || usurps(command, carrier.team(), carrier)) continue;
    Site site{{carrier.position().x, carrier.position().y},
              command.heading.value_or(carrier.heading()),
              command.team.empty() ? carrier.team() : team};
    if (flies && carrier.aloft()) site.place.z = carrier.position().z;
    if (!spawn_at(command, site, targets)) return false;
    // A spawn with no count has one name to give.
    if (command.count == 0) break;
  }
  return true;
}

bool Commands::spawn_at(const Command& command, Site site, Targets& targets) {
  if (usurps(command, site.team)) return true;
  units::Forces& forces = core_.forces;
  const int type = index_of_name(forces.model().types, command.name);
  const int group = command.count > 0 ? groups_.open(command.unit) : -1;
  const scenario::Ranks ranks{command.formation, std::max(1, command.count),        command.spacing,
                              command.width,     forces.model().types[type].radius, site.heading};
  site.place = scenario::shifted(site.place, scenario::turned(command.offset, site.heading));
  const Command attack{.action = Action::attack, .target = command.target, .target_id = command.target_id};
  // What cannot move, or is given a height, may be a rig or stand on a bridge.
  const bool stays_put = forces.model().types[type].speed == 0 || site.place.z.has_value();
  std::vector<Place> route;
  for (int member = 0; member < ranks.count; ++member) {
    const Vec3 offset = ranks.offset_of(member);
    const Vec3 place = forces.locate(scenario::shifted(site.place, offset)) + Vec3{0, 0, command.offset.z};
    const std::optional<Vec3> position = stays_put ? place : forces.across_shore(type, place);
    if (!position) {
      refuse(command, site.team, "no_footing");
      return false;
    }
    const units::Unit unit =
        forces.spawn(type, site.team, *position, site.heading,
                     group < 0 ? command.unit : scenario::member_name(command.unit, groups_.size(group) + 1));
    if (!unit) {
      refuse(command, site.team, "limit");
      return false;
    }
    forces.edit(unit.row).tag() = command.tag.value_or(0);
    if (group >= 0) groups_.add(group, unit.row);
    report(Action::spawn, site.team, unit);

    route.clear();
    for (const Place& waypoint : command.route) route.push_back(scenario::shifted(waypoint, offset));
    if (!route.empty()) forces.set_route(unit.row, route, command.loop);
    crews_.enlist(unit.row, scenario::Skill::regular);
    if (!route.empty() && crews_.pilots.find(unit.row) != nullptr)
      pilots::set_flight_plan(forces, unit.row, route, command.loop);
    if (!command.target.empty() || command.target_id != 0) order(attack, unit, targets);
  }
  return true;
}

}  // namespace volley::battle
