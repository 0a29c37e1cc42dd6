// What is done for one projectile between flights: hits, time-outs, and its aim for the next tick.
#pragma once

#include "kernels/collide.hpp"
#include "kernels/cruise.hpp"
#include "kernels/cues.hpp"
#include "kernels/seeker.hpp"

namespace volley::kernels {

/// For shots that know where their target is without a seeker. If it has gone they keep its last place.
template <class Sink>
VOLLEY_HD bool locate_target(const Shot& shot, bool before_flight, Quarry& quarry, Sink& notes) {
  if (shot.c.target[shot.slot] == 0) return false;
  if (!shot.target_exists()) {
    notes.add(shot.note(Happening::target_gone, shot.c.target[shot.slot]));
    shot.set_target({});
    if (shot.profile.motion != Motion::path) shot.c.aim_velocity.set(shot.slot, {});
    return false;
  }
  quarry = quarry_of(shot, before_flight);
  return true;
}

/// A diver falls freely until it is past its burn and its peak.
VOLLEY_HD bool is_past_peak(const Shot& shot) {
  return shot.c.age[shot.slot] * sub_steps >= shot.profile.sustain_end_step &&
         shot.c.velocity.z[shot.slot] < 0;
}

/// Its weave dies away in time for it to hit.
VOLLEY_HD void plan_dive(const Shot& shot) {
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const Slot slot = shot.slot;
  if (!is_past_peak(shot)) return;
  const float sinking = -c.velocity.z[slot];
  c.authority[slot] = 1;
  if (p.weave == 0) return;
  const float time_to_go = (c.position.z[slot] - c.aim.z[slot]) / sinking;
  const float turns = c.age[slot] * p.dt / p.weave_period + c.memory.y[slot];
  const float size = p.weave * bounded(time_to_go / 2 - 1, 0.0F, 1.0F);
  c.extra.set(slot, Vec3{cos_turns(turns), sin_turns(turns), 0} * size);
}

/// It cannot be past its peak in fewer ticks than this.
VOLLEY_HD float ticks_before_dive(const Shot& shot) {
  const Profile& p = shot.profile;
  const Vec3 velocity = shot.c.velocity[shot.slot];
  const float burning = p.sustain_end_step / sub_steps - shot.c.age[shot.slot];
  if (burning > 0) return burning;
  const float rising = greater(velocity.z, 0.0F);
  return rising / (p.dt * (p.gravity + 2 * p.drag * p.air * length(velocity) * rising + 1e-6F));
}

VOLLEY_HD std::uint32_t ticks_since_plan(const Shot& shot) {
  return static_cast<std::uint32_t>(static_cast<int>(shot.c.age[shot.slot])) % shot.profile.plan_ticks;
}

/// Sets what the flight kernel steers for.
template <class Sink>
VOLLEY_HD void guide(const Shot& shot, bool before_flight, Sink& notes) {
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const Slot slot = shot.slot;
  Quarry quarry{};
  if (is_homing(p.motion)) {
    follow_target(shot, before_flight, notes);
    if (p.motion == Motion::line_of_sight && c.link[slot] != nothing) {
      c.extra.set(slot, shot.body(c.link[slot]).position + Vec3{0, 0, 1});
    }
  } else if (p.motion == Motion::path) {
    if (locate_target(shot, before_flight, quarry, notes)) {
      c.aim.set(slot, shot.targets_unit() ? shot.body(c.target_index[slot]).position : quarry.position);
    }
  } else if (is_guided(p.motion) &&
             (before_flight || (c.authority[slot] == 0 ? is_past_peak(shot) : ticks_since_plan(shot) == 0))) {
    const bool found = locate_target(shot, before_flight, quarry, notes);
    if (p.motion == Motion::cruise) {
      if (found) c.extra.set(slot, quarry.position);
      plan_cruise(shot, quarry.velocity);
      return;
    }
    if (found) {
      c.aim.set(slot, quarry.position);
      c.aim_velocity.set(slot, quarry.velocity);
    }
    plan_dive(shot);
  }
}

/// Lights the second pulse when it is due, and says whether the shot should stop trying. One that orbits
/// its target spends half its time opening, so it cannot orbit for long.
VOLLEY_HD bool chase_is_hopeless(const Shot& shot, float seconds) {
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const Slot slot = shot.slot;
  const float step = c.age[slot] * sub_steps;
  if (c.authority[slot] == 0 || step < p.boost_end_step) return false;
  const Chase<float> chase = chase_of<OneLane>(c, slot);
  if (pulse_is_due(p, chase, step, c.pulse_step[slot])) c.pulse_step[slot] = step + 1;
  if (chase.closing_times_range <= 0) c.stalled[slot] += seconds;
  return c.stalled[slot] > p.give_up;
}

/// Sets the tick on which the projectile next needs attention. Waking it sooner must change no result.
VOLLEY_HD void put_to_sleep(const Shot& shot) {
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const Slot slot = shot.slot;
  const float age = c.age[slot];
  float ticks = lesser(p.life_ticks, c.deadline[slot]) - age;
  if (p.cue_count > 0) ticks = lesser(ticks, ticks_before_cue(shot));
  bool clear = false;
  if (is_homing(p.motion)) {
    // It is attended on every tick, to refresh its aim, and `wake` says only for how long it can hit nothing.
    if (c.wake[slot] > wake_at(shot.frame.tick, true)) return;
    ticks = safe_time(shot, long_sleep) / p.dt;
    clear = ticks >= 1;
  } else if (shot.targets_projectile()) {
    ticks = 1;
  } else if (p.motion == Motion::path) {
    ticks =
        c.target[slot] != 0 || shot.world.dome_tree_count > 0 ? 1.0F : lesser(ticks, c.memory.x[slot] - age);
  } else {
    // A diver that neither weaves nor follows a target has nothing to plan again.
    const bool replans = p.motion == Motion::cruise || p.weave != 0 || c.target[slot] != 0;
    if (p.motion == Motion::diver && c.authority[slot] == 0) {
      ticks = lesser(ticks, ticks_before_dive(shot));
    } else if (is_guided(p.motion) && replans) {
      ticks = lesser(ticks, static_cast<float>(p.plan_ticks - ticks_since_plan(shot)));
    }
    const float safe_ticks = safe_time(shot, (ticks + 0.5F) * p.dt) / p.dt;
    clear = safe_ticks >= 1;
    ticks = lesser(ticks, safe_ticks);
  }
  const auto sleep = static_cast<std::uint32_t>(static_cast<int>(bounded(ticks, 1.0F, 1e6F)));
  c.wake[slot] = wake_at(shot.frame.tick + sleep, clear);
}

/// Wakes a projectile whose sleep counted on bodies that have since done something unforeseen.
VOLLEY_HD void rouse(const Frame& frame, Slot slot) {
  const Columns& c = frame.columns;
  if (c.id[slot] == 0 || frame.worlds[c.world[slot]].rouse_tick != frame.tick) return;
  c.wake[slot] = wake_at(frame.tick);
}

/// A projectile needs attention if its `wake` is this or less. A free slot's never is.
VOLLEY_HD std::uint32_t latest_awake(const Profile& p, std::uint32_t tick) {
  return is_homing(p.motion) ? nothing - 1 : wake_at(tick, true);
}

/// Notes the first dome and the cues that a projectile meets on the first `share` of this tick's stride.
/// The whole stride takes the fraction `span` of the tick.
template <class Sink>
VOLLEY_HD void note_passage(const Shot& shot, bool clear, float share, float span, Sink& notes) {
  if (const Hit dome = clear ? Hit{} : first_dome(shot); dome.fraction <= share) {
    Note note = shot.note(dome.what, dome.other, dome.fraction);
    note.stride = (shot.c.position[shot.slot] - shot.c.previous[shot.slot]) * (share - dome.fraction);
    note.fraction *= span;
    notes.add(note);
  }
  if (Note note = take_cues(shot, share); note.other != 0) {
    note.fraction *= span;
    notes.add(note);
  }
}

/// The collide stage for one projectile that is awake. It adds at most one note besides those of its passage,
/// and writes nothing that another projectile reads.
template <class Sink>
VOLLEY_HD void attend(const Frame& frame, Slot slot, Sink& notes) {
  const Shot shot(frame, slot);
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const float age = c.age[slot];
  if (!is_sound(c.position[slot], c.velocity[slot])) {
    Note note = shot.note(Happening::fault);
    note.position = {};
    return notes.add(note);
  }
  const bool clear = c.wake[slot] > wake_at(frame.tick);
  const Hit hit = p.motion == Motion::path ? Hit{} : first_hit(shot, clear);
  if (p.cue_count > 0 || shot.world.dome_tree_count > 0) {
    const float span = p.motion == Motion::path ? bounded(c.memory.x[slot] - age + 1, 0.0F, 1.0F) : 1.0F;
    note_passage(shot, clear, lesser(hit.fraction, 1.0F), span, notes);
  }
  if (p.motion == Motion::path) {
    if (age >= c.memory.x[slot]) {
      const bool on_unit = shot.targets_unit() && shot.target_exists();
      Note note = shot.note(Happening::arrived, on_unit ? c.target[slot] : 0);
      note.fraction = bounded(c.memory.x[slot] - age + 1, 0.0F, 1.0F);
      if (on_unit) note.position = shot.body(c.target_index[slot]).position;
      return notes.add(note);
    }
  } else if (hit.fraction < no_contact) {
    Note note = shot.note(hit.what, hit.other, hit.fraction);
    if (hit.what == Happening::reached_projectile) note.other_velocity = c.velocity[c.target_index[slot]];
    return notes.add(note);
  }
  if (age >= p.life_ticks) return notes.add(shot.note(Happening::expired));
  if (age >= c.deadline[slot]) {
    return notes.add(
        shot.note(c.steering(slot) == Steering::searching ? Happening::gave_up : Happening::link_lost));
  }
  const bool dives = c.steering(slot) == Steering::diving && ticks_since_plan(shot) == 0;
  if ((dives || is_homing(p.motion)) &&
      chase_is_hopeless(shot, dives ? static_cast<float>(p.plan_ticks) * p.dt : p.dt)) {
    return notes.add(shot.note(Happening::missed, c.target[slot]));
  }
  guide(shot, false, notes);
  put_to_sleep(shot);
}

}  // namespace volley::kernels
