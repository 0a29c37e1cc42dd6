// The moments in flight at which effects go off. The kernels find them, and the host acts on them.
#pragma once

#include "kernels/collide.hpp"

namespace volley::kernels {

VOLLEY_HD bool awaits_cue(const Shot& shot, std::uint32_t cue) {
  return shot.profile.cues[cue].when != Cue::When::never &&
         (shot.c.state[shot.slot] >> (first_cue_bit + cue) & 1U) == 0;
}

/// When it comes within a distance of its target. Unless that flies, its aim point counts too.
VOLLEY_HD float moment_near(const Shot& shot, float within) {
  const Columns& c = shot.c;
  const Vec3 from = c.previous[shot.slot];
  const Vec3 to = c.position[shot.slot];
  const float near_goal = Approach(shot.goal() - from, shot.goal() - to).entry(within);
  if (c.target[shot.slot] == 0 || !shot.target_exists()) return near_goal;
  const std::uint32_t index = c.target_index[shot.slot];
  if (shot.targets_projectile())
    return Approach(c.previous[index] - from, c.position[index] - to).entry(within);
  const Body& body = shot.body(index);
  const float near_body = Approach(body.previous - from, body.position - to).entry(within);
  return body.airborne() ? near_body : lesser(near_body, near_goal);
}

/// The fraction of this tick at which a cue comes, or no_contact.
VOLLEY_HD float moment_of(const Shot& shot, const Cue& cue) {
  if (cue.when == Cue::When::near) return moment_near(shot, cue.amount);
  if (cue.when == Cue::When::time) {
    const float fraction = cue.amount - shot.c.age[shot.slot] + 1;
    return fraction <= 1 ? greater(fraction, 0.0F) : no_contact;
  }
  const float rising = shot.c.velocity.z[shot.slot];
  if (!(rising < 0)) return no_contact;
  const float change = shot.c.acceleration.z[shot.slot] * shot.profile.dt;
  return change < 0 ? greater(1 - rising / change, 0.0F) : 1.0F;
}

/// Marks the cues that come up to the fraction `until` as reported. They share one note, at the first of
/// them, whose `other` is 0 if there are none.
VOLLEY_HD Note take_cues(const Shot& shot, float until) {
  std::uint32_t due = 0;
  float first = 1;
  for (std::uint32_t cue = 0; cue < shot.profile.cue_count; ++cue) {
    if (!awaits_cue(shot, cue)) continue;
    const float moment = moment_of(shot, shot.profile.cues[cue]);
    if (moment > until) continue;
    due |= 1U << cue;
    first = lesser(first, moment);
  }
  if (due == 0) return {};
  shot.c.state[shot.slot] |= due << first_cue_bit;
  return shot.note(Happening::cued, due, first);
}

/// No cue can come in fewer ticks than this.
VOLLEY_HD float ticks_before_cue(const Shot& shot) {
  float ticks = far_future;
  for (std::uint32_t cue = 0; cue < shot.profile.cue_count; ++cue) {
    const Cue& next = shot.profile.cues[cue];
    if (awaits_cue(shot, cue))
      ticks = lesser(ticks, next.when == Cue::When::time ? next.amount - shot.c.age[shot.slot] : 1.0F);
  }
  return ticks;
}

}  // namespace volley::kernels
