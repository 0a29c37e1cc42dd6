// What units do for the fire-support queue with their own eyes and wheels: spotting, and moving after firing.
#include <algorithm>
#include <tuple>

#include "host/battle/defence_link_wire.hpp"

namespace volley::battle {
namespace {

constexpr world::Purpose relocation_purpose = 100;
constexpr Vec3 spotter_eye{0, 0, 2};

constexpr auto errand_is_later = [](const auto& a, const auto& b) {
  return std::tie(a.tick, a.unit, a.spot) > std::tie(b.tick, b.unit, b.spot);
};

}  // namespace

float relocation_of(world::Field field, const world::Unit& unit) {
  return unit.spec >= 0 ? field.model().unit[unit.spec].move_after_firing : 0;
}

void relocate(world::Field field, world::Unit& unit) {
  constexpr int directions = 12;
  const float range = relocation_of(field, unit);
  if (range <= 0 || !unit.working() || unit.driver != world::Driver::route || unit.leg < unit.route.size())
    return;
  const scenario::Extent size = field.model().world.size;
  const float first = 360 * field.random(unit.id, relocation_purpose);
  for (int turn = 0; turn < directions; ++turn) {
    Vec3 goal = unit.position + along_heading(first + 360.0F * static_cast<float>(turn) / directions) * range;
    const bool on_map = goal.x >= 0 && goal.y >= 0 && goal.x <= size.x && goal.y <= size.y;
    if (!on_map || field.ground().crosses_shore(unit.position, goal)) continue;
    if (unit.domain != Domain::air) goal.z = field.ground().surface(goal);
    unit.route.assign(1, goal);
    unit.leg = 0;
    unit.loop = false;
    field.emit({.kind = EventKind::fire_support,
                .team = unit.team,
                .id = unit.id,
                .unit = unit.id,
                .position = goal,
                .reason = "moving"});
    return;
  }
}

void DefenceLink::plan_errand(const Errand& errand) {
  errands_.push_back(errand);
  std::push_heap(errands_.begin(), errands_.end(), errand_is_later);
}

void DefenceLink::plan_move_after(world::Field field, const scenario::RaidSpec& raid, double start) {
  if (!raid.shooter || raid.count == 0) return;
  const world::Unit& shooter = field.units()[raid.shooter.index];
  if (relocation_of(field, shooter) <= 0) return;
  plan_errand({field.model().tick_at(start + (raid.count - 1) * raid.interval) + 1, shooter.id, false});
}

void DefenceLink::run_errands(world::Field field) {
  while (!errands_.empty() && errands_.front().tick <= field.tick()) {
    std::pop_heap(errands_.begin(), errands_.end(), errand_is_later);
    const Errand errand = errands_.back();
    errands_.pop_back();
    world::Unit& unit = *field.find(errand.unit);
    if (!errand.spot) {
      relocate(field, unit);
    } else if (unit.alive()) {
      if (unit.working() && !unit.hold_fire) spot_targets(field, unit);
      plan_errand({field.tick() + field.model().tick_at(field.type_of(unit).spotter->period), unit.id, true});
    }
  }
  set_due();
}

/// Calls fire on the nearest enemy in sight that no mission covers yet.
void DefenceLink::spot_targets(world::Field field, const world::Unit& spotter) {
  const scenario::SpotterSpec& spec = *field.type_of(spotter).spotter;
  const std::span<const world::Unit> units = field.units();
  field.units_near(spotter.position, spec.range, nearby_);
  std::erase_if(nearby_, [&](std::uint32_t index) {
    return units[index].team == spotter.team || units[index].domain == Domain::air || !units[index].working();
  });
  const auto nearness = [&](std::uint32_t index) {
    return std::pair(level_distance(units[index].position, spotter.position), index);
  };
  std::sort(nearby_.begin(), nearby_.end(),
            [&](std::uint32_t a, std::uint32_t b) { return nearness(a) < nearness(b); });
  Wire wire(*this, field, spotter.team);
  for (const std::uint32_t index : nearby_) {
    const Vec3 target = units[index].position;
    if (field.ground().in_sight(spotter.position + spotter_eye, target + spotter_eye) &&
        teams_[spotter.team].network.spot(wire.outside(), target, spec.safe_distance)) {
      return;
    }
  }
}

}  // namespace volley::battle
