#pragma once

#include "kernels/frame.hpp"

namespace volley::kernels {

/// Turns a new beam onto its target, which moves a little even in the one tick that a beam takes. Until then
/// its `aim` holds how far it is meant to miss.
VOLLEY_HD void lay_beam(const Shot& shot) {
  const Columns& c = shot.c;
  if (c.target[shot.slot] == 0) return;
  const Vec3 from = c.position[shot.slot];
  const float speed = length(c.velocity[shot.slot]);
  const float range = speed * shot.profile.dt;
  Vec3 start = from + c.velocity[shot.slot] * shot.profile.dt;
  Vec3 end = start;
  if (shot.target_exists()) {
    const std::uint32_t index = c.target_index[shot.slot];
    if (shot.targets_unit()) {
      const Body& body = shot.body(index);
      const Vec3 centre{0, 0, body.airborne() ? 0 : body.radius / 2};
      start = body.previous + centre + c.aim[shot.slot];
      end = body.position + centre + c.aim[shot.slot];
    } else {
      start = c.position[index] + c.aim[shot.slot];
      end = start + c.velocity[index] * shot.profile.dt;
    }
  }
  Vec3 meeting = start;
  for (int round = 0; round < 3; ++round)
    meeting = between(start, end, lesser(distance(from, meeting) / range, 1.0F));
  c.aim.set(shot.slot, meeting);
  c.velocity.set(shot.slot, unit(meeting - from) * speed);
}

}  // namespace volley::kernels
