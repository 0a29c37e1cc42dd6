// A cruise missile's plan: follow the route, hug the ground, climb near the target, and dive.
#pragma once

#include "kernels/frame.hpp"

namespace volley::kernels {

/// A cruise missile's steepest climb and descent, as rise over run.
inline constexpr float steepest_climb = 20;
inline constexpr float steepest_descent = 0.7F;

VOLLEY_HD float turn_radius_of(const Profile& p) {
  return p.cruise_speed * p.cruise_speed / greater(p.steer_limit, 1.0F);
}

/// The distance within which a cruise missile means to come to the height that it wants.
VOLLEY_HD float settling_run(const Profile& p) {
  return greater(p.cruise_speed * greater(0.6F, 2 * p.dt), greater(0.75F * turn_radius_of(p), 1.0F));
}

/// The least climb, as rise over run, that keeps `height` above all the ground ahead. It is put off for
/// as long as an easy climb later would do, so that the missile follows valleys down.
VOLLEY_HD float slope_to_clear(const GroundView& ground, const Vec3& at, const Vec3& forward, float near,
                               float far, float height) {
  const float per_near = 1 / near;
  const Vec3 soon = at + forward * near;
  float slope = (ground.surface(soon.x, soon.y) + height - at.z) * per_near;
  if (ground.heights == nullptr) return slope;
  // With gentle ground at both points, nothing beyond them calls for a climb yet, and nothing between is high
  // enough to matter.
  if (easy_climb * near < 1.5F * height && ground.is_gentle(at) && ground.is_gentle(soon)) return slope;

  const float wall_room = lesser(0.4F * height, 0.2F * near);
  const auto consider = [&](const Stretch& stretch, float s) {
    const float run = stretch.along(s) * far;
    // Ground nearer than `near` only has to be cleared by less.
    const float rise = stretch.at(s) + height * lesser(1.0F, 0.7F + 0.3F * run * per_near);
    const float later = (rise - easy_climb * greater(run - near, 0.0F)) * per_near;
    if (later > slope) slope = greater(slope, lesser(later, rise / greater(run, near)));
    if (stretch.at(s) <= 0) return;
    // Ground that stands above the missile is a wall. It is passed with room in front as well as above.
    const float over_wall =
        (stretch.at(s) + height * lesser(run * per_near, 1.0F)) / greater(run - wall_room, 0.1F);
    slope = greater(slope, run < 2 * near ? over_wall : lesser(later, over_wall));
  };
  walk_ground(ground, at, at + forward * far, [&](const Stretch& stretch) {
    if (stretch.b > 0 && stretch.b < -2 * stretch.c) consider(stretch, stretch.crest());
    consider(stretch, 1);
    // Stop where even the map's highest ground could be left for an easy climb.
    return (stretch.end * far < 2 * near && ground.top > at.z) ||
           (ground.top + height - at.z - easy_climb * (stretch.end * far - near)) * per_near > slope;
  });
  return slope;
}

/// A missile that is launched at a steep slope has no room to pull up, so it leaves already climbing.
VOLLEY_HD void raise_nose(const Shot& shot) {
  const Profile& p = shot.profile;
  const Vec3 velocity = shot.c.velocity[shot.slot];
  const Vec3 forward = level_forward(velocity);
  const float near = settling_run(p);
  const float slope = slope_to_clear(shot.ground, shot.c.position[shot.slot], forward, near,
                                     near + 3 * turn_radius_of(p), lesser(p.cruise_height, 0.4F * near));
  if (slope < 0.5F || slope * length(level(velocity)) <= velocity.z) return;
  shot.c.velocity.set(shot.slot,
                      unit(forward + Vec3{0, 0, lesser(slope, steepest_climb)}) * length(velocity));
}

/// The waypoint to make for, once those that are reached or too tight to turn to are passed over.
VOLLEY_HD const Waypoint* next_waypoint(const Shot& shot, float turn_radius, float near, bool near_target) {
  std::uint32_t& link = shot.c.link[shot.slot];
  if (link == nothing) return nullptr;
  for (; shot.world.waypoints[link].valid; ++link) {
    const Waypoint& point = shot.world.waypoints[link];
    // The last leg ends early if there would be no room after it to climb and dive.
    if (near_target && !shot.world.waypoints[link + 1].valid) break;
    const Vec3 offset = level(Vec3{point.x, point.y, 0} - shot.c.position[shot.slot]);
    const float range = length(offset);
    const bool behind = dot(offset, shot.c.velocity[shot.slot]) < 0;
    if (range > greater(turn_radius, near) && !(behind && range < 2.2F * turn_radius)) return &point;
  }
  link = nothing;
  return nullptr;
}

/// Whether a point is too close beside a direction of flight to be reached by turning.
VOLLEY_HD bool inside_turn(const Vec3& offset, const Vec3& nose, float turn_radius) {
  return dot(offset, offset) < 2 * turn_radius * length(across(offset, nose));
}

/// Whether the curve by which a missile would come round onto a target, and the line from there, miss the
/// land.
VOLLEY_HD bool swings_clear(const GroundView& ground, Vec3 at, Vec3 nose, const Vec3& target,
                            float turn_radius) {
  // Each step turns through half a radian, of which this is the cosine.
  constexpr float step_cosine = 0.878F;
  const float step = 0.6F * turn_radius;
  for (int count = 0; count < 10; ++count) {
    const Vec3 sight = unit(target - at);
    if (dot(nose, sight) > step_cosine) {
      const Vec3 settled = at + nose * lesser(step / 2, distance(at, target) / 4);
      return in_sight(ground, at, settled) && in_sight(ground, settled, target);
    }
    const Vec3 next = at + nose * step;
    if (!in_sight(ground, at, next)) return false;
    at = next;
    nose = nose * step_cosine + unit(across(sight, nose)) * 0.479F;
  }
  return false;
}

/// A dive must not start with a turn near the ground, nor be too flat or too tight, nor cross a hill.
VOLLEY_HD bool can_dive(const Shot& shot, const Vec3& at, Vec3 target, float turn_radius, bool facing) {
  const float steep_enough = lesser(0.3F * level_distance(at, target), 0.5F * shot.profile.climb_height);
  if (at.z - target.z < (facing ? steep_enough : 3 * turn_radius)) return false;
  const Vec3 nose = unit(shot.c.velocity[shot.slot]);
  if (inside_turn(target - at, nose, 1.4F * turn_radius)) return false;
  target.z = greater(target.z, shot.ground.surface(target.x, target.y) + 0.5F);
  return shot.ground.heights == nullptr ||
         (in_sight(shot.ground, at, target) && swings_clear(shot.ground, at, nose, target, turn_radius));
}

/// The direction in which to fly next, with a level part of length 1. It turns toward the level direction
/// `forward`, and climbs at `least_slope` or as the ground demands.
VOLLEY_HD Vec3 way_over_ground(const Shot& shot, const Vec3& forward, float least_slope) {
  const Profile& p = shot.profile;
  const Vec3 velocity = shot.c.velocity[shot.slot];
  const Vec3 nose = level_forward(velocity);
  const float turn_radius = turn_radius_of(p);
  const float near = settling_run(p);
  // A missile that is sinking plans from the height at which it could have pulled out.
  const float sinking = greater(-velocity.z, 0.0F);
  const float pull = greater(p.steer_limit - p.gravity, 0.5F * p.cruise_speed + 1);
  const Vec3 low = shot.c.position[shot.slot] - Vec3{0, 0, sinking * sinking / (2 * pull)};
  float slope = least_slope;
  const auto clear_along = [&](const Vec3& direction, float far) {
    slope = greater(slope, slope_to_clear(shot.ground, low, direction, near, far, p.cruise_height));
  };
  clear_along(forward, 3 * near + 3 * turn_radius);

  // Steering no further round than this keeps a hard turn level.
  const float ahead = dot(nose, forward);
  const Vec3 inward = Vec3{-nose.y, nose.x, 0} * (cross(nose, forward).z > 0 ? 1.0F : -1.0F);
  Vec3 way = ahead < 0.7F ? (nose + inward) * 0.7071F : forward;
  // In a turn it is not yet going where it wants to, so all the ground that its nose will sweep matters too.
  if (ahead < 0.99F) clear_along(nose, near + 2 * turn_radius);
  if (ahead < 0.7F) clear_along(way, near + 2 * turn_radius);
  if (ahead < 0) clear_along(inward, near + 2 * turn_radius);

  if (ahead < 0.95F) {
    // A hard turn takes all its steering. So it waits for a climb that the ground demands, and then aims up
    // enough to carry its weight.
    const float climb = velocity.z / greater(length(velocity), 1e-3F);
    if (slope > greater(least_slope, 0.0F) && slope / root(1 + slope * slope) > climb + 0.4F) way = nose;
    slope = greater(slope, dot(way, inward) * p.gravity / greater(p.steer_limit, p.gravity + 1));
  } else if (slope < 0) {
    // It sinks no more steeply than it has room to pull out of.
    slope = greater(slope, -root(-slope * near / greater(turn_radius, 1.0F)));
  }
  return way + Vec3{0, 0, lesser(slope, steepest_climb)};
}

/// Sets the point that the flight kernel pursues until the next plan. `extra` holds the target.
VOLLEY_HD void plan_cruise(const Shot& shot, const Vec3& target_velocity) {
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const Slot slot = shot.slot;
  const Vec3 at = c.position[slot];
  const Vec3 target = c.extra[slot];
  const float turn_radius = turn_radius_of(p);
  const float near = settling_run(p);
  const float to_go = level_distance(at, target);
  const bool near_target = to_go < 2.7F * p.climb_height + 3 * turn_radius + 3 * near;
  const Waypoint* waypoint = next_waypoint(shot, turn_radius, near, near_target);
  const Vec3 nose = level_forward(c.velocity[slot]);
  const Vec3 offset = level((waypoint != nullptr ? Vec3{waypoint->x, waypoint->y, 0} : target) - at);
  Vec3 forward = level_forward(offset);
  const float dive_at = 0.7F * greater(p.climb_height, at.z - target.z) + greater(1.5F * turn_radius, near);
  if (c.steering(slot) == Steering::diving ||
      (waypoint == nullptr && to_go < dive_at &&
       can_dive(shot, at, target, turn_radius, dot(nose, forward) > 0.95F))) {
    c.set_steering(slot, Steering::diving);
    c.aim.set(slot, target);
    c.aim_velocity.set(slot, target_velocity);
    return;
  }
  // With the target too close to turn onto, it flies out and comes round again.
  const bool too_close =
      dot(nose, forward) < 0 ? to_go < 3 * turn_radius + near : inside_turn(offset, nose, 1.2F * turn_radius);
  if (waypoint == nullptr && too_close) forward = nose;
  const float least_slope =
      waypoint == nullptr && near_target
          ? bounded((target.z + p.climb_height - at.z) / (1.5F * near), -steepest_descent, 0.8F)
          : -steepest_descent;
  c.aim.set(slot, at + way_over_ground(shot, forward, least_slope) * (2 * near));
}

}  // namespace volley::kernels
