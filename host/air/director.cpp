#include "host/air/director.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace volley::air {

Director::Director(Field field, const scenario::DirectorSpec& spec)
    : spec_(&spec), emplacements_(spec.emplacement.size()), waves_(spec), troops_(spec) {
  for (const scenario::UnitRef& member : spec.group) admit(field, field.units()[member.index]);
  std::iota(emplacements_.begin(), emplacements_.end(), 0);
  std::sort(emplacements_.begin(), emplacements_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(spec.emplacement[a].time, a) > std::tie(spec.emplacement[b].time, b);
  });
  if (spec.strikes) strikes_.emplace(*spec.strikes, spec.team.index);
}

void Director::admit(Field field, Unit& member) {
  group_.push_back(index_of(field, member));
  const bool walks = member.domain == Domain::ground && member.driver == world::Driver::route;
  if (spec_->exit && spec_->march && walks && member.route.empty()) {
    send_to(member, field.locate({spec_->exit->x, spec_->exit->y, {}}));
  }
}

void Director::update_group(Field field) {
  const std::span<Unit> units = field.units();
  for (; spec_->group.empty() && units_seen_ < units.size(); ++units_seen_) {
    Unit& unit = units[units_seen_];
    if (unit.team != spec_->team.index && unit.domain == Domain::ground && unit.speed > 0) admit(field, unit);
  }
  std::erase_if(group_, [&](UnitIndex index) {
    Unit& member = units[index];
    if (member.working() && spec_->exit &&
        level_distance(member.position, {spec_->exit->x, spec_->exit->y, 0}) <= spec_->exit_radius) {
      field.despawn(member, "escaped");
    }
    // A disabled helicopter may yet be repaired.
    return member.helicopter ? !member.alive() : !member.working();
  });
}

/// With no group, the middle of the map.
Vec3 Director::group_position(Field field) const {
  const scenario::Extent& size = field.model().world.size;
  if (group_.empty()) return {size.x / 2, size.y / 2, 0};
  Vec3 sum;
  for (const UnitIndex member : group_) sum = sum + field.units()[member].position;
  return sum * (1.0F / static_cast<float>(group_.size()));
}

void Director::emplace_defences(Field field, Crews& crews) {
  while (!emplacements_.empty()) {
    const std::uint32_t index = emplacements_.back();
    const scenario::EmplacementSpec& spot = spec_->emplacement[index];
    if (field.tick() < field.model().tick_at(spot.time)) return;
    emplacements_.pop_back();
    if (roll(field, 0, Draw::emplacement, index) >= spot.chance) continue;
    const Vec3 position = field.locate(spot.position);
    const float heading = spot.heading.value_or(heading_of(group_position(field) - position));
    if (const Unit* defence = field.spawn(spot.type.index, spec_->team.index, position, heading)) {
      crews.enlist(field, spec_->skill);
      report(field, EventKind::director, *defence, "emplaced");
    }
  }
}

void Director::decide(Field field, Crews& crews) {
  update_group(field);
  emplace_defences(field, crews);
  if (spec_->exit && !group_.empty() && waves_.due(field))
    waves_.send(field, crews, troops_, group_position(field));
  troops_.decide(field, crews, group_);
  if (strikes_ && each_second(field)) strikes_->decide(field, crews);
}

void Director::hash(kernels::Hasher& hasher) const {
  for (const UnitIndex member : group_) hasher.add(member);
  hasher.add(emplacements_.size());
  waves_.hash(hasher);
  troops_.hash(hasher);
  if (strikes_) strikes_->hash(hasher);
}

}  // namespace volley::air
