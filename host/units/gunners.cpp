#include "host/units/gunners.hpp"

#include <algorithm>

namespace volley::units {
namespace {

/// Most are asleep on any one tick.
constexpr std::uint32_t gunners_per_piece = 512;

/// A gunner who can do nothing about the nearest enemy tries this many.
constexpr std::size_t enemies_tried = 16;

Row choose_target(const Field& field, const Unit& self, const Gunner& gunner) {
  if (deep_in_cloud(field, self)) return no_row;
  if (gunner.ordered != no_row && can_engage(field, gunner, field.unit(gunner.ordered)))
    return gunner.ordered;
  const kernels::Wanted wanted = gunner.arms.quarry(self);
  const bool bombs = self.rules->has_bombs;
  const float reach = gunner.arms.reach(self);
  const float sight = eye_range(field.model().world, gunner.skill);
  // A bomb's reach is measured along the ground. The margin leaves the exact edge to the tests below.
  const float radius = 1.001F * (bombs ? sight : lesser(reach, sight));
  const Row nearest = field.nearest(wanted, self.position(), radius).first([&](Row row) {
    const Unit other = field.unit(row);
    return (!bombs || level_distance(self.position(), other.position()) <= reach + other.radius()) &&
           gunner.arms.in_range(field, self, other) && in_plain_sight(field, self, other, sight);
  });
  if (nearest == no_row) return no_row;
  // Trying a shot is costly, and is not needed for a target that the guns are keeping up with.
  const Unit enemy = field.unit(nearest);
  const bool going_well =
      nearest == gunner.target &&
      (gunner.arms.firing() || gunner.arms.first_ready_tick(field, self, enemy) >= field.tick());
  if (gunner.arms.makes_headway(field, self, enemy) &&
      (going_well || gunner.arms.has_shot(field, self, enemy)))
    return nearest;
  std::array<kernels::Neighbour, enemies_tried> room;
  const auto others = field.nearest(wanted, self.position(), radius).several(room);
  for (const kernels::Neighbour& found : others) {
    const Unit other = field.unit(found.row);
    if (gunner.arms.makes_headway(field, self, other) && can_engage(field, gunner, other)) return found.row;
  }
  return nearest;
}

/// Returns the next tick on which the gunner can have anything to do.
std::uint32_t work_guns(const Field& field, Gunner& gunner, OrderLists<Round>::List& rounds) {
  const Unit self = field.unit(gunner.row);
  Armament& arms = gunner.arms;
  const std::uint32_t since_look = ticks_into_second(field, gunner.look_offset);
  const std::uint32_t next_look = field.tick() + field.model().tick_rate - since_look;
  // A paratrooper does not fire on the way down.
  if (!self.active() || self.hold_fire() || self.driver() == Driver::airborne) {
    gunner.target = no_row;
    arms.cease_fire(field, self);
    return next_look;
  }
  if (since_look == 0) gunner.target = choose_target(field, self, gunner);
  const Unit target = gunner.target != no_row ? field.unit(gunner.target) : Unit{};
  if (since_look == 0) gunner.target_aloft = target && target.aloft();
  const bool as_seen = target && target.aloft() == gunner.target_aloft;
  if (as_seen && !arms.firing() && target.working() &&
      arms.first_ready_tick(field, self, target) <= field.tick())
    arms.start_burst(field, self, arms.choose(field, self, target), target.id());
  if (const std::optional<Round> round = arms.fire(field, self, gunner.skill); round && round->launch)
    rounds.add(gunner.row, *round);
  if (arms.firing() || (target && !as_seen)) return field.tick() + 1;
  // If one that is disabled is repaired, every gunner is roused.
  if (!target || !target.working()) return next_look;
  return std::min(next_look, arms.first_ready_tick(field, self, target));
}

}  // namespace

bool can_engage(const Field& field, const Gunner& gunner, const Unit& target) {
  const Unit self = field.unit(gunner.row);
  return target.working() && gunner.arms.has_shot(field, self, target) &&
         in_plain_sight(field, self, target, eye_range(field.model().world, gunner.skill));
}

void Gunners::enlist(const Field& field, const Unit& self, float skill, const Armament& arms) {
  seats_
      .add({.id = self.id(),
            .row = self.row,
            .look_offset = draw_look_offset(field, self.id()),
            .skill = skill,
            .arms = arms})
      .arms.turret = true;
  wake_.push_back(0);
}

void Gunners::dismiss(Row row) {
  const std::uint32_t place = seats_.place_of(row);
  if (place == no_row) return;
  seats_.remove(row);
  wake_[place] = wake_.back();
  wake_.pop_back();
}

void Gunners::rouse(Row row) {
  if (const std::uint32_t place = seats_.place_of(row); place != no_row) wake_[place] = 0;
}

void Gunners::decide(const Field& field, kernels::Tasks& tasks, OrderLists<Round>& rounds) {
  rounds.begin_loop(tasks.workers());
  tasks.share(size(), gunners_per_piece, [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
    const std::uint32_t tick = field.tick();
    for (std::uint32_t first = begin; first < end; first += gunners_per_piece) {
      // Listing those awake first spares a mispredicted branch for each, and lets their memory be fetched
      // early.
      std::array<std::uint32_t, gunners_per_piece> awake;
      std::uint32_t count = 0;
      for (std::uint32_t i = first, last = std::min(first + gunners_per_piece, end); i < last; ++i) {
        awake[count] = i;
        count += wake_[i] <= tick ? 1 : 0;
      }
      for (const std::uint32_t i : std::span(awake).first(count)) {
        __builtin_prefetch(&seats_.all[i]);
        __builtin_prefetch(&seats_.all[i].arms.ready_at);
      }
      for (const std::uint32_t i : std::span(awake).first(count)) field.prefetch(seats_.all[i].row);
      for (const std::uint32_t i : std::span(awake).first(count))
        wake_[i] = work_guns(field, seats_.all[i], rounds.of(worker));
    }
  });
}

void Gunners::misfire(const Field& field, Row row, const Round& round) {
  seats_.find(row)->arms.misfire(field, field.unit(row), round);
  rouse(row);
}

void Gunners::rebuild(const Field& field) {
  seats_.rebuild(field);
  for (const Gunner& gunner : seats_.all) {
    for (const Row target : {gunner.target, gunner.ordered})
      state::require(target == no_row || target < field.rows(), "a gunner has no such target");
    gunner.arms.check(field.unit(gunner.row));
  }
  wake_.assign(size(), 0);
}

}  // namespace volley::units
