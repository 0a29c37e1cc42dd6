#include "host/world/raids.hpp"

#include <algorithm>

#include "host/world/scatter.hpp"
#include "kernels/random.hpp"

namespace volley::world {
namespace {

void launch_raid_shot(FieldState& state, const Salvo& salvo) {
  Field field(state);
  const scenario::RaidSpec& raid = field.model().raid[salvo.raid];
  const auto named = [&](const scenario::UnitRef& ref) {
    return ref ? &state.units[static_cast<std::size_t>(ref.index)] : nullptr;
  };
  const Unit* shooter = named(raid.shooter);
  const Unit* target = named(raid.target);
  if (shooter != nullptr && (!shooter->working() || shooter->hold_fire)) return;

  LaunchOrder order{.weapon = raid.weapon.index,
                    .team = static_cast<std::uint8_t>(raid.team.index),
                    .scatter = raid.scatter,
                    .serial = static_cast<std::uint32_t>(salvo.launched),
                    .raid = static_cast<int>(salvo.raid)};
  Place from = raid.from.value_or(Place{});
  if (shooter != nullptr) {
    order.shooter = shooter->id;
    order.carrier_velocity = shooter->velocity;
    from = {shooter->position.x, shooter->position.y};
    if (shooter->domain == Domain::air) from.z = shooter->position.z;
  }
  // Keyed by the shot's place in its raid, because a refused shot takes no id.
  const Purpose purpose = kernels::draw_spread | (salvo.raid + 1) << 10U;
  const Vec3 offset = point_in_disc(field, order.serial, purpose, raid.spread);
  order.from = field.locate({from.x + offset.x, from.y + offset.y, from.z});
  order.from.z = std::max(order.from.z, field.ground().surface(order.from));
  order.aim = target != nullptr ? target->position : field.locate(raid.at.value_or(Place{}));
  order.target = target != nullptr ? target->id : 0;
  if (raid.spotter) order.spotter = named(raid.spotter)->id;
  field.launch(order);
}

const Unit* newest_marker(const FieldState& state, std::uint8_t team) {
  const Unit* newest = nullptr;
  for (const Unit& unit : state.units) {
    if (unit.team == team && unit.mark && unit.working() &&
        (newest == nullptr || unit.mark->tick > newest->mark->tick)) {
      newest = &unit;
    }
  }
  return newest;
}

}  // namespace

void launch_raids(FieldState& state) {
  if (state.tick < state.next_raid_tick) return;
  const scenario::Model& model = state.armoury->model;
  state.next_raid_tick = never;
  for (Salvo& salvo : state.salvos) {
    const scenario::RaidSpec& raid = model.raid[salvo.raid];
    for (; salvo.launched < raid.count; ++salvo.launched) {
      const std::uint32_t due = model.tick_at(salvo.start + raid.interval * salvo.launched);
      if (due > state.tick) {
        state.next_raid_tick = std::min(state.next_raid_tick, due);
        break;
      }
      launch_raid_shot(state, salvo);
    }
  }
  std::erase_if(state.salvos,
                [&](const Salvo& salvo) { return salvo.launched == model.raid[salvo.raid].count; });
}

void follow_marks(FieldState& state) {
  if (state.designations.empty()) return;
  Field field(state);
  std::erase_if(state.designations, [&](const Designation& entry) { return !field.in_flight(entry.shot); });
  std::array<std::optional<const Unit*>, scenario::max_teams> newest;
  for (Designation& entry : state.designations) {
    const std::uint8_t team = state.shots.find(entry.shot)->team;
    if (entry.spotter == 0 && !newest.at(team)) newest.at(team) = newest_marker(state, team);
    const Unit* spotter = entry.spotter != 0 ? field.find(entry.spotter) : *newest.at(team);
    if (spotter == nullptr || !spotter->working() || !spotter->mark) {
      if (entry.marked_by != 0)
        state.orders.push_back({.slot = entry.shot, .kind = kernels::Order::Kind::lose});
      entry.marked_by = 0;
      continue;
    }
    const Mark& mark = *spotter->mark;
    if (entry.marked_by == spotter->id && entry.mark_tick == mark.tick) continue;
    entry.marked_by = spotter->id;
    entry.mark_tick = mark.tick;
    const Unit* marked = field.find(mark.target);
    field.steer(entry.shot, marked != nullptr ? marked->position : mark.point, 0);
    if (marked != nullptr) field.lock(entry.shot, marked->id);
  }
}

}  // namespace volley::world
