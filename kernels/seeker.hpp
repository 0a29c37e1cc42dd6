// What a homing shot knows of its target, and what it does on losing it.
#pragma once

#include "kernels/flight.hpp"
#include "kernels/frame.hpp"
#include "kernels/fuzzy_flight.hpp"
#include "kernels/random.hpp"

namespace volley::kernels {

#include "kernels/aim.inl"

/// A target's exact state.
struct Quarry {
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
};

/// Bodies have already moved when orders are obeyed, so `before_flight` takes them from where they were.
VOLLEY_HD Quarry quarry_of(const Shot& shot, bool before_flight) {
  const std::uint32_t index = shot.c.target_index[shot.slot];
  if (!shot.targets_unit())
    return {shot.c.position[index], shot.c.velocity[index], shot.c.acceleration[index]};
  const Body& body = shot.body(index);
  // Aiming a little above a ground unit's foot keeps a flat shot out of the ground just short of it.
  const Vec3 lift{0, 0, body.airborne() ? 0.0F : 0.4F * body.radius};
  // A game that places its unit on every tick need not say how fast it is going.
  const Vec3 velocity =
      body.velocity == Vec3{} ? (body.position - body.previous) * shot.world.tick_rate : body.velocity;
  return {(before_flight ? body.previous : body.position) + lift, velocity, body.acceleration};
}

/// What a homing shot steers for. Chasing each swing of a wobble would leave it always late, so it takes such
/// a target to keep, all the way, the place in its wobble at which they will meet.
VOLLEY_HD Quarry quarry_to_home_on(const Shot& shot, bool before_flight) {
  const Slot other = shot.c.target_index[shot.slot];
  if (shot.targets_unit() || !wobbles(shot.frame.profile(other))) return quarry_of(shot, before_flight);
  const WobblingCourse course(Shot(shot.frame, other));
  return {course.middle() + allow_for_wobble(shot, course).sway, course.middle_velocity(),
          shot.c.acceleration[other]};
}

VOLLEY_HD float echo_of_target(const Shot& shot) {
  const std::uint32_t index = shot.c.target_index[shot.slot];
  return shot.targets_unit() ? shot.body(index).echo() : shot.frame.profile(index).visibility;
}

/// How far off its seeker can see its target. Negative if it cannot at any range.
VOLLEY_HD float seeker_reach(const Shot& shot) {
  const Profile& p = shot.profile;
  if (p.seeker == Seeker::emitter &&
      !(shot.targets_unit() && shot.body(shot.c.target_index[shot.slot]).emitting)) {
    return -1;
  }
  return p.by_echo ? p.seeker_range * echo_of_target(shot) : p.seeker_range;
}

VOLLEY_HD bool seeker_sees(const Shot& shot, const Vec3& point) {
  return shot.profile.seeker == Seeker::none || in_cone(shot.profile, point - shot.c.position[shot.slot],
                                                        shot.c.velocity[shot.slot], seeker_reach(shot));
}

VOLLEY_HD bool target_drops_decoys(const Shot& shot) {
  return shot.targets_unit() && shot.body(shot.c.target_index[shot.slot]).decoy_tick == shot.tick();
}

VOLLEY_HD bool is_decoyed(const Shot& shot) {
  return target_drops_decoys(shot) &&
         uniform(shot.world.seed, shot.c.id[shot.slot], shot.tick(), draw_decoy) < shot.profile.decoy_chance;
}

/// Does what the weapon's definition says about a lost target. The host ends a shot that is to destroy
/// itself, when it reads the note.
VOLLEY_HD Note lose_target(const Shot& shot, Happening why) {
  const Columns& c = shot.c;
  const Slot slot = shot.slot;
  const Note note = shot.note(why, c.target[slot]);
  const bool in_the_air =
      c.target[slot] != 0 && (!shot.targets_unit() || shot.body(c.target_index[slot]).airborne());
  c.aim_velocity.set(slot, {});
  if (shot.profile.motion == Motion::augmented) c.extra.set(slot, {});
  // It flies on to where a ground target was, but there is no use in turning after an aircraft's old place.
  if (in_the_air) c.authority[slot] = 0;
  if (shot.profile.when_lost == WhenLost::search) {
    c.set_steering(slot, Steering::searching);
    c.deadline[slot] = c.age[slot] + shot.profile.search_ticks;
  } else {
    const bool may_return = why == Happening::lost && shot.profile.seeker == Seeker::emitter;
    c.set_steering(slot, may_return ? Steering::acquiring : Steering::coasting);
  }
  return note;
}

/// Refreshes a homing shot's aim from its target, and reports a change of lock.
template <class Sink>
VOLLEY_HD void follow_target(const Shot& shot, bool before_flight, Sink& notes) {
  const Columns& c = shot.c;
  const Slot slot = shot.slot;
  const Steering steering = c.steering(slot);
  if (steering != Steering::acquiring && steering != Steering::locked) return;
  if (!shot.target_exists()) return notes.add(lose_target(shot, Happening::target_gone));
  const Quarry quarry = quarry_to_home_on(shot, before_flight);
  if (!seeker_sees(shot, quarry.position)) {
    if (steering == Steering::locked) notes.add(lose_target(shot, Happening::lost));
    return;
  }
  if (steering == Steering::locked && !before_flight && is_decoyed(shot)) {
    return notes.add(lose_target(shot, Happening::decoyed));
  }
  if (steering == Steering::acquiring) {
    c.set_steering(slot, Steering::locked);
    c.authority[slot] = 1;
    notes.add(shot.note(Happening::locked, c.target[slot], before_flight ? 0.0F : 1.0F));
  }
  c.aim.set(slot, quarry.position);
  c.aim_velocity.set(slot, quarry.velocity);
  if (shot.profile.motion == Motion::augmented) c.extra.set(slot, quarry.acceleration);
}

}  // namespace volley::kernels
