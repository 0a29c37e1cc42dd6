// Swept hits. Within a tick everything is taken to move in a straight line.
#pragma once

#include "kernels/frame.hpp"

namespace volley::kernels {

/// The closest approach of two moving points, given the offset between them at each end of the tick.
struct Approach {
  Vec3 start;
  Vec3 change;
  float when;  ///< As a fraction of the tick. It may lie outside it.

  VOLLEY_HD Approach(const Vec3& before, const Vec3& after)
      : start(before),
        change(after - before),
        when(-dot(start, change) / greater(dot(change, change), 1e-12F)) {}

  [[nodiscard]] VOLLEY_HD float least_distance() const {
    return length(start + change * bounded(when, 0.0F, 1.0F));
  }

  /// The fraction at which they first come within `radius`, or no_contact.
  [[nodiscard]] VOLLEY_HD float entry(float radius) const {
    if (!(least_distance() <= radius)) return no_contact;
    const Vec3 miss = start + change * when;
    const float half_chord =
        root(greater(radius * radius - dot(miss, miss), 0.0F) / greater(dot(change, change), 1e-12F));
    return bounded(when - half_chord, 0.0F, 1.0F);
  }
};

/// The first thing that a projectile meets in a tick.
struct Hit {
  float fraction = no_contact;
  Happening what = Happening::hit_ground;
  Id other = 0;

  VOLLEY_HD void offer(float when, Happening kind, Id id) {
    if (when < fraction || (when == fraction && when < no_contact && (other == 0 || id < other))) {
      *this = {when, kind, id};
    }
  }
};

/// Calls `visit` with each live body near a point that is an enemy or the shot's own target.
template <class Visitor>
VOLLEY_HD void each_obstacle(const Shot& shot, const Vec3& point, float reach, Visitor&& visit) {
  const std::uint32_t* table = shot.frame.cells + shot.world.first_cell;
  shot.world.grid.each_near(table, {point.x, point.y, reach}, [&](std::uint32_t index) {
    const Body& body = shot.body(index);
    const bool is_target = body.id == shot.c.target[shot.slot];
    if (body.alive && (is_target || body.team != label_team(shot.c.label[shot.slot]))) visit(body, is_target);
  });
}

VOLLEY_HD Hit first_hit(const Shot& shot) {
  const Columns& c = shot.c;
  const Vec3 from = c.previous[shot.slot];
  const Vec3 to = c.position[shot.slot];
  const float fuse = shot.profile.fuse_radius;
  Hit hit{ground_contact(shot.ground, from, to)};
  if (shot.targets_projectile() && shot.target_exists()) {
    const Slot other = c.target_index[shot.slot];
    const Approach approach(c.previous[other] - from, c.position[other] - to);
    hit.offer(approach.entry(fuse + shot.frame.profile(other).radius), Happening::reached_projectile,
              c.id[other]);
  }
  if (lesser(from.z, to.z) - fuse > shot.world.ceiling) return hit;
  const float reach = greater(magnitude(to.x - from.x), magnitude(to.y - from.y)) + fuse;
  each_obstacle(shot, to, reach, [&](const Body& body, bool is_target) {
    const Approach approach(body.previous - from, body.position - to);
    const float entry = approach.entry(body.radius);
    if (entry < no_contact) {
      hit.offer(entry, Happening::hit_unit, body.id);
    } else if (is_target && approach.when < 1 && approach.least_distance() <= body.radius + fuse) {
      // A proximity fuse waits for the closest approach, in case that is a direct hit.
      hit.offer(greater(approach.when, 0.0F), Happening::near_unit, body.id);
    }
  });
  return hit;
}

/// The least time in which something moving at `speed` and speeding up by `push` covers `gap`.
VOLLEY_HD float time_to_cover(float gap, float speed, float push) {
  if (!(gap > 0)) return 0;
  return 2 * gap / (speed + root(speed * speed + 2 * push * gap) + 1e-6F);
}

/// Seconds for which a projectile cannot reach the ground or a body, whatever it does. Until then it is
/// not looked at, which is why a tick costs little more than its flight.
/// An answer past `enough` is of no use to the caller.
VOLLEY_HD float safe_time(const Shot& shot, float enough) {
  const Profile& p = shot.profile;
  const Vec3 at = shot.c.position[shot.slot];
  const Vec3 velocity = shot.c.velocity[shot.slot];
  const bool burning = shot.c.age[shot.slot] * sub_steps <= p.sustain_end_step + 1;
  const float engine = p.motion == Motion::cruise ? p.gravity : p.pulse_thrust;
  const float push =
      p.gravity + p.steer_limit + engine + (burning ? greater(p.boost_thrust, p.sustain_thrust) : 0.0F);
  const float sinking = greater(-velocity.z, 0.0F);
  const float roof = greater(shot.ground.top, shot.world.ceiling + p.fuse_radius);
  const float above_all = lesser(time_to_cover(at.z - roof, sinking + shot.world.climb, push), long_sleep);
  const float horizon = lesser(enough, short_sleep);
  if (above_all >= horizon) return above_all;

  const float speed = length(velocity);
  const float slope = shot.ground.steepest;
  const float clearance = at.z - shot.ground.surface(at.x, at.y);
  // Drag can slow a shot that is drawing away from something, but cannot turn it back.
  const float nearing = greater(slope * length(level(velocity)) - velocity.z, 0.0F);
  float safe = greater(time_to_cover(at.z - shot.ground.top, sinking, push),
                       time_to_cover(clearance, nearing, push * root(1 + slope * slope)));
  safe = lesser(safe, horizon);
  const float reach = (speed + push * safe / 2) * safe + p.fuse_radius;
  each_obstacle(shot, at, reach, [&](const Body& body, bool) {
    const Vec3 offset = body.position - at;
    const float furthest = reach + body.radius + body.allowance * safe;
    if (dot(offset, offset) > furthest * furthest) return;
    const float range = length(offset);
    const float closing = greater(dot(offset, velocity), 0.0F) / greater(range, 1e-3F);
    safe = lesser(safe, time_to_cover(range - body.radius - p.fuse_radius, closing + body.allowance, push));
  });
  return safe;
}

}  // namespace volley::kernels
