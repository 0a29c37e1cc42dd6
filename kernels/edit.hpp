// Adding, ordering, reading, hashing and removing one projectile.
#pragma once

#include "kernels/attend.hpp"
#include "kernels/beam.hpp"
#include "kernels/flight.hpp"
#include "kernels/hasher.hpp"

namespace volley::kernels {

/// Sets every column, so nothing is inherited from the slot's last owner.
template <class Sink>
VOLLEY_HD void spawn(const Frame& frame, const Spawn& in, Sink& notes) {
  const Columns& c = frame.columns;
  const Slot slot = in.slot;
  const Profile& p = frame.profile(slot);
  const bool scripted = p.motion == Motion::path;
  const bool needs_origin = scripted || p.motion == Motion::line_of_sight;
  c.position.set(slot, in.position);
  c.previous.set(slot, in.position);
  c.velocity.set(slot, scripted ? Vec3{} : in.velocity);
  c.aim.set(slot, in.aim);
  c.aim_velocity.set(slot, scripted ? in.velocity : Vec3{});
  c.extra.set(slot, needs_origin ? in.position : p.motion == Motion::cruise ? in.aim : Vec3{});
  c.memory.set(slot, is_homing(p.motion) ? Vec3{} : Vec3{in.ticks, in.phase, 0});
  c.age[slot] = 0;
  c.deadline[slot] = !scripted && in.ticks > 0 ? in.ticks : far_future;
  c.authority[slot] = p.motion == Motion::diver ? 0.0F : 1.0F;
  c.pulse_step[slot] = far_future;
  c.stalled[slot] = 0;
  c.id[slot] = in.id;
  c.label[slot] = in.label;
  c.world[slot] = in.world;
  c.link[slot] = in.link;
  c.state[slot] = static_cast<std::uint32_t>(is_homing(p.motion) && in.target.id != 0 ? Steering::acquiring
                                                                                      : Steering::to_point);
  c.wake[slot] = wake_at(frame.tick);
  c.tracked[slot] = 0;
  const Shot shot(frame, slot);
  shot.set_target(in.target);
  if (p.motion == Motion::cruise) raise_nose(shot);
  if (p.beam) {
    lay_beam(shot);
  } else if (p.motion == Motion::arc || p.motion == Motion::powered_arc) {
    lay_on_wobble(shot);
  }
  guide(shot, true, notes);
  prime(c, p, *frame.air, slot);
}

template <class Sink>
VOLLEY_HD void obey(const Frame& frame, const Order& order, Sink& notes) {
  const Shot shot(frame, order.slot);
  const Columns& c = shot.c;
  const Slot slot = order.slot;
  const Motion motion = shot.profile.motion;
  if (!is_guided(motion)) return;
  c.wake[slot] = wake_at(frame.tick);
  if (order.kind == Order::Kind::lose) {
    if (is_homing(motion)) notes.add(lose_target(shot, Happening::lost));
    shot.set_target({});
    return;
  }
  shot.set_target(order.target);
  c.deadline[slot] = order.timeout_ticks > 0 ? c.age[slot] + order.timeout_ticks : far_future;
  if (order.kind == Order::Kind::steer) {
    (motion == Motion::cruise ? c.extra : c.aim).set(slot, order.point);
    c.aim_velocity.set(slot, {});
    if (motion == Motion::augmented) c.extra.set(slot, {});
  }
  if (is_homing(motion)) {
    c.set_steering(slot, order.kind == Order::Kind::lock ? Steering::acquiring : Steering::to_point);
    if (order.kind == Order::Kind::steer) c.authority[slot] = 1;
  }
  guide(shot, true, notes);
}

/// Obeys the run of orders for one slot if it starts at `index`. The orders are sorted by slot.
template <class Sink>
VOLLEY_HD void obey_run(const Frame& frame, const Order* orders, std::uint32_t count, std::uint32_t index,
                        Sink& notes) {
  const Slot slot = orders[index].slot;
  if (index > 0 && orders[index - 1].slot == slot) return;
  for (; index < count && orders[index].slot == slot; ++index) obey(frame, orders[index], notes);
}

VOLLEY_HD void vacate(const Columns& c, Slot slot) {
  c.id[slot] = 0;
  c.wake[slot] = nothing;
  // A free slot still flies. Dropping it straight down keeps its numbers from dwindling into slow denormals.
  c.velocity.set(slot, {});
  c.acceleration.set(slot, {});
  c.authority[slot] = 0;
}

VOLLEY_HD Reading read_slot(const Columns& c, Slot slot) {
  return {0, c.id[slot], c.position[slot], c.velocity[slot]};
}

/// A world's hash takes the sum of these, so it does not depend on which slots its projectiles are in.
VOLLEY_HD std::uint64_t hash_slot(const Columns& c, Slot slot) {
  RowHasher row;
#define VOLLEY_PROJECTILE_HASH(Type, name) row.add(c.name[slot]);
  VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_HASH)
#undef VOLLEY_PROJECTILE_HASH
  return row.value();
}

}  // namespace volley::kernels
