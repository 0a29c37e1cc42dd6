#include "host/battle/queries.hpp"

#include <algorithm>
#include <unordered_map>

#include "host/battle/errands.hpp"
#include "host/battle/tokens.hpp"
#include "host/pilots/targeting.hpp"
#include "kernels/collide.hpp"

namespace volley::battle {
namespace {

/// Only this many of a team's units, the nearest, are asked whether they see an enemy.
constexpr std::size_t lookouts_asked = 16;

bool is_in_view(const units::Field& field, std::uint8_t team, const units::Unit& enemy) {
  const float range = units::eye_range(field.model().world, units::skill_level(scenario::Skill::regular));
  std::array<kernels::Neighbour, lookouts_asked> room;
  const kernels::Wanted own{.teams = field.model().friends_of(team), .kinds = units::working_kinds};
  return std::ranges::any_of(field.nearest(own, enemy.position(), range).several(room),
                             [&](const kernels::Neighbour& found) {
                               return units::in_plain_sight(field, field.unit(found.row), enemy, range);
                             });
}

bool notices(const units::Field& field, const units::Unit& lookout, const units::Unit& enemy) {
  const float eyes = units::eye_range(field.model().world, units::skill_level(field.entry_of(lookout).skill));
  return units::in_plain_sight(field, lookout, enemy, eyes) ||
         (lookout.spec().aircraft && pilots::on_sensors(field, lookout, enemy)) ||
         (lookout.spec().spotter && !enemy.aloft() && in_spotters_view(field, lookout, enemy));
}

/// No crew of the team sees farther than this.
float longest_sight(const units::Field& field, std::uint8_t team) {
  float longest = units::eye_range(field.model().world, 1);
  for (const scenario::UnitType& type : field.setting_of(team).model.types) {
    if (type.spotter) longest = greater(longest, type.spotter->range + field.greatest_radius());
    if (!type.aircraft) continue;
    longest =
        std::max({longest, type.aircraft->sensor_range, type.aircraft->radar_range * field.greatest_echo()});
  }
  return longest;
}

/// The route of a unit that is after an enemy ends at that enemy, whom its team may no longer see.
bool follows_route(const WorldState& state, units::Row row, const pilots::Pilot* pilot) {
  if (pilot != nullptr)
    return pilot->target.id == 0 &&
           (pilot->duty == pilots::Duty::travel || pilot->duty == pilots::Duty::free);
  const auto charger = std::ranges::lower_bound(state.chargers, row, {}, &Charger::row);
  const bool charging = charger != state.chargers.end() && charger->row == row && charger->sent_to;
  return !charging && !std::ranges::binary_search(state.assaults, row, {}, &Assault::row);
}

}  // namespace

std::vector<Id> spotted_by(const World& world, std::uint8_t team, std::span<const units::Unit> units) {
  const units::Forces& field = world.core.forces;
  const float range = longest_sight(field, team);
  // Aircraft are asked apart, so that a crowd on the ground does not take the place of their sensors.
  const auto seen_from = [&](std::uint32_t sorts, const units::Unit& enemy) {
    std::array<kernels::Neighbour, lookouts_asked> room;
    const kernels::Wanted own{field.model().friends_of(team), sorts, units::working_kinds};
    return std::ranges::any_of(
        field.nearest(own, enemy.position(), range).several(room),
        [&](const kernels::Neighbour& found) { return notices(field, field.unit(found.row), enemy); });
  };
  std::vector<Id> spotted;
  for (const units::Unit& unit : units) {
    if (!unit.present() || field.removed(unit.row) || !unit.fights(team)) continue;
    if (seen_from(units::bit_of(units::Sort::air), unit) || seen_from(units::surface_sorts, unit))
      spotted.push_back(unit.id());
  }
  return spotted;
}

std::vector<UnitStatus> statuses_of(const World& world, std::span<const units::Unit> units) {
  std::vector<UnitStatus> statuses;
  std::unordered_map<units::Row, const pilots::Pilot*> pilots;
  for (const units::Unit& unit : units) {
    if (unit.spec().aircraft) pilots.emplace(unit.row, nullptr);
  }
  for (const pilots::Pilot& pilot : world.core.state.pilots) {
    if (const auto wanted = pilots.find(pilot.row); wanted != pilots.end()) wanted->second = &pilot;
  }
  for (const units::Unit& unit : units) {
    const pilots::Pilot* pilot = unit.spec().aircraft ? pilots.at(unit.row) : nullptr;
    const defence::Equipment& equipment = world.core.rules.defence.equipment[unit.type()];
    UnitStatus& status = statuses.emplace_back(
        UnitStatus{.mobile = pilot != nullptr || unit.speed() > 0,
                   .armed = unit.rules->armed || static_cast<bool>(unit.spec().contact_weapon),
                   .networked = equipment.any() && !equipment.alone(),
                   .joined = static_cast<bool>(unit.joined()),
                   .landed = pilot != nullptr && pilot->grounded,
                   .flown_by_hand = pilot != nullptr && pilot->cockpit.manned});
    if (unit.working() && unit.on_route() && follows_route(world.core.state, unit.row, pilot))
      status.next_stop = world.core.forces.waypoint(unit, unit.leg());
  }
  return statuses;
}

std::optional<TriggerView> trigger_of(const World& world, const units::Unit& unit) {
  const units::Field& field = world.core.forces;
  const auto pilot = std::ranges::find(world.core.state.pilots, unit.row, &pilots::Pilot::row);
  if (!unit.helicopter() || pilot == world.core.state.pilots.end()) return std::nullopt;
  pilots::Survey survey(unit, *pilot);
  const auto [mount, target] = pilots::aim_trigger(field, *pilot, survey);
  TriggerView view{.target = target ? target.id() : 0, .firing = pilot->arms.firing()};
  if (mount == units::no_mount) {
    view.obstacle = pilot->arms.reach(unit) > 0 ? "no_target" : "no_ammo";
  } else {
    view.weapon = static_cast<std::uint16_t>(unit.rules->mounts[mount].spec->weapon.index);
    view.ready_in = static_cast<float>(std::max(pilot->arms.ready_at[mount] - field.time(), 0.0));
  }
  if (unit.hold_fire()) view.obstacle = "hold_fire";
  if (const char* hindrance = units::hindrance_of(unit)) view.obstacle = hindrance;
  return view;
}

std::vector<Id> seen_by(const World& world, std::uint8_t team) {
  const units::Field& field = world.core.forces;
  std::vector<Id> seen;
  field.each_alive([&](const units::Unit& unit) {
    if (unit.fights(team) && is_in_view(field, team, unit)) seen.push_back(unit.id());
  });
  const defence::State& net = world.core.state.networks[team];
  for (const defence::Track& track : net.tracks.all()) {
    const Id id = Tokens::reveal(track.target);
    const units::Unit unit = field.find(id);
    if (track.sighted >= net.scanned && (unit ? unit.alive() && unit.fights(team) : field.in_flight(id)))
      seen.push_back(id);
  }
  std::ranges::sort(seen);
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  return seen;
}

std::optional<RayHit> cast_ray(const units::Field& field, const Vec3& from, const Vec3& to) {
  kernels::Hit hit{kernels::ground_contact(field.ground().store()->view(), from, to)};
  for (const kernels::Tree& tree : field.index().trees()) {
    kernels::each_in_box(tree, kernels::Box::around(from, to).grown(tree.reach), [&](units::Row row) {
      const kernels::Body& body = field.bodies()[row];
      if (body.alive && distance(body.position, from) > body.radius) {
        hit.offer(kernels::Approach(body.position - from, body.position - to).entry(body.radius),
                  kernels::Happening::hit_unit, body.id);
      }
      return true;
    });
  }
  if (hit.fraction > 1) return std::nullopt;
  return RayHit{between(from, to, hit.fraction), hit.fraction, hit.other};
}

std::vector<Ammunition> World::ammunition(const units::Unit& unit) const {
  std::vector<Ammunition> all;
  const units::Armament* arms = crews_.arms_of(unit.row);
  for (const units::Mount& mount : unit.rules->mounts) {
    const bool empty = mount.weapon == nullptr;
    all.push_back({Holder::slot, empty ? no_weapon : static_cast<std::uint16_t>(mount.spec->weapon.index),
                   arms != nullptr ? arms->ammo[all.size()] : 0, empty ? 0 : mount.spec->ammo});
  }
  const defence::State& net = core.state.networks[unit.team()];
  const defence::Index number = net.site_at(unit.id());
  if (number == defence::nowhere) return all;
  const defence::Site& site = net.sites[number];
  const std::size_t first = all.size();
  for (defence::Index i = site.racks.first; i < site.racks.end; ++i) {
    const defence::Rack& rack = net.racks[i];
    all.push_back({Holder::launcher, static_cast<std::uint16_t>(net.arms[rack.arm].weapon), rack.loaded, 0,
                   rack.reserve});
  }
  for (defence::Index i = site.launchers.first; i < site.launchers.end; ++i) {
    for (defence::Index cell = net.launchers[i].cells.first; cell < net.launchers[i].cells.end; ++cell)
      all[first + net.cells[cell].rack - site.racks.first].full += net.cells[cell].full;
  }
  if (const auto& artillery = unit.spec().artillery) {
    const defence::Gun* gun = defence::gun_at(net.guns, number);
    all.push_back({Holder::artillery, static_cast<std::uint16_t>(artillery->weapon.index),
                   gun != nullptr ? gun->rounds : 0, artillery->rounds});
  }
  return all;
}

}  // namespace volley::battle
