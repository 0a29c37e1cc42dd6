#include "host/battle/queries.hpp"

#include <algorithm>

#include "host/battle/tokens.hpp"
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

}  // namespace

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
    if (track.seen == net.scanned && (unit ? unit.alive() && unit.fights(team) : field.in_flight(id)))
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
