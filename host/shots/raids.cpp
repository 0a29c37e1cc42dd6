#include "host/shots/raids.hpp"

#include <algorithm>

#include "host/shots/scatter.hpp"

namespace volley::shots {
namespace {

/// Null if the shot may be fired. A raid may be written to fire at friends, but not at those that have become
/// so.
const char* objection_to_shot(const units::Field& field, const scenario::RaidSpec& raid,
                              const units::Unit& shooter, const units::Unit& target) {
  const auto changed_sides = [&](const units::Unit& unit) {
    return unit && unit.team() != field.entry_of(unit).team.index;
  };
  if (changed_sides(shooter)) return "not_yours";
  if (shooter && !shooter.active()) return units::hindrance_of(shooter);
  if (shooter && shooter.hold_fire()) return "hold_fire";
  return changed_sides(target) && !target.fights(static_cast<std::uint8_t>(raid.team.index)) ? "friend"
                                                                                             : nullptr;
}

void launch_raid_shot(Shots& shots, const Salvo& salvo) {
  const units::Field& field = shots.field;
  const scenario::RaidSpec& raid = field.model().raid[salvo.raid];
  const auto named = [&](const scenario::UnitRef& ref, int members = 1) {
    return ref ? field.unit(ref.index + whose_turn(raid, salvo.round, salvo.launched, members))
               : units::Unit{};
  };
  const units::Unit shooter = named(raid.shooter, raid.shooters);
  const units::Unit target = named(raid.target, raid.targets);
  if (const char* objection = objection_to_shot(field, raid, shooter, target)) {
    Event refusal = shooter ? units::refusal_by(shooter, objection)
                            : Event{.kind = EventKind::refuse, .reason = objection};
    refusal.team = static_cast<std::uint8_t>(raid.team.index);
    refusal.weapon = static_cast<std::uint16_t>(raid.weapon.index);
    refusal.value = static_cast<float>(salvo.raid + 1);
    return shots.log.add(refusal);
  }

  state::LaunchOrder order{.weapon = raid.weapon.index,
                           .team = static_cast<std::uint8_t>(raid.team.index),
                           .scatter = raid.scatter,
                           .serial = static_cast<std::uint32_t>(salvo.launched),
                           .raid = static_cast<int>(salvo.raid)};
  Place from = raid.from.value_or(Place{});
  if (shooter) {
    order.shooter = shooter.id();
    order.carrier_velocity = shooter.velocity();
    from = {shooter.position().x, shooter.position().y};
    if (shooter.domain() == Domain::air) from.z = shooter.position().z;
  }
  // Keyed by the shot's place in its raid, because a refused shot takes no id.
  const state::Purpose purpose = kernels::draw_spread | (salvo.raid + 1) << 10U;
  const Vec3 offset = point_in_disc(field.clock(), order.serial, purpose, raid.spread);
  order.from = field.locate({from.x + offset.x, from.y + offset.y, from.z});
  order.from.z = std::max(order.from.z, field.ground().surface(order.from));
  order.aim = target ? target.position() : field.locate(raid.at.value_or(Place{}));
  order.target = target ? target.id() : 0;
  if (raid.spotter) order.spotter = named(raid.spotter).id();
  shots.launch(order);
}

}  // namespace

int whose_turn(const scenario::RaidSpec& raid, std::uint32_t round, int shot, int members) {
  return members == 1 ? 0 : static_cast<int>((std::int64_t{round} * raid.count + shot) % members);
}

void schedule_raid(Shots& shots, std::size_t raid, double start, std::uint32_t round) {
  shots.memory.salvos.push_back({.raid = static_cast<std::uint32_t>(raid), .start = start, .round = round});
  shots.memory.next_raid_tick = shots.field.tick();
}

void launch_raids(Shots& shots) {
  Shooting& memory = shots.memory;
  const std::uint32_t tick = shots.field.tick();
  if (tick < memory.next_raid_tick) return;
  const scenario::Model& model = shots.field.model();
  memory.next_raid_tick = state::never;
  for (Salvo& salvo : memory.salvos) {
    const scenario::RaidSpec& raid = model.raid[salvo.raid];
    for (; salvo.launched < raid.count; ++salvo.launched) {
      const std::uint32_t due = model.tick_at(salvo.start + raid.interval * salvo.launched);
      if (due > tick) {
        memory.next_raid_tick = std::min(memory.next_raid_tick, due);
        break;
      }
      launch_raid_shot(shots, salvo);
    }
  }
  std::erase_if(memory.salvos,
                [&](const Salvo& salvo) { return salvo.launched == model.raid[salvo.raid].count; });
}

}  // namespace volley::shots
