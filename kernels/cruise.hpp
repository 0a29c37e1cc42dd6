// A cruise missile's plan: follow the route, hug the ground, climb near the target, and dive.
#pragma once

#include "kernels/frame.hpp"

namespace volley::kernels {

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

  const auto consider = [&](const Stretch& stretch, float s) {
    const float run = stretch.along(s) * far;
    // Ground nearer than `near` cannot be acted on in time, so it only has to be cleared by less.
    const float rise = stretch.at(s) + height * lesser(1.0F, 0.7F + 0.3F * run * per_near);
    const float later = (rise - easy_climb * greater(run - near, 0.0F)) * per_near;
    if (later > slope) slope = greater(slope, lesser(later, rise / greater(run, near)));
  };
  walk_ground(ground, at, at + forward * far, [&](const Stretch& stretch) {
    if (stretch.b > 0 && stretch.b < -2 * stretch.c) consider(stretch, stretch.crest());
    consider(stretch, 1);
    // Stop where even the map's highest ground could be left for an easy climb.
    return (ground.top + height - at.z - easy_climb * (stretch.end * far - near)) * per_near > slope;
  });
  return slope;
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

/// A dive must not start with a turn near the ground, nor be too flat or too tight, nor cross a hill.
VOLLEY_HD bool can_dive(const Shot& shot, const Vec3& at, Vec3 target, float turn_radius, bool facing) {
  const float steep_enough = lesser(0.3F * level_distance(at, target), 0.5F * shot.profile.climb_height);
  if (at.z - target.z < (facing ? steep_enough : 3 * turn_radius)) return false;
  if (inside_turn(target - at, unit(shot.c.velocity[shot.slot]), 1.4F * turn_radius)) return false;
  target.z = greater(target.z, shot.ground.surface(target.x, target.y) + 0.5F);
  return in_sight(shot.ground, at, target);
}

/// Sets the point that the flight kernel pursues until the next plan. `extra` holds the target.
VOLLEY_HD void plan_cruise(const Shot& shot, const Vec3& target_velocity) {
  const Columns& c = shot.c;
  const Profile& p = shot.profile;
  const Slot slot = shot.slot;
  const Vec3 at = c.position[slot];
  const Vec3 target = c.extra[slot];
  const float turn_radius = p.cruise_speed * p.cruise_speed / greater(p.steer_limit, 1.0F);
  const float near = greater(p.cruise_speed * greater(0.6F, 2 * p.dt), 1.0F);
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
  float slope = slope_to_clear(shot.ground, at, forward, near, 3 * near + 3 * turn_radius, p.cruise_height);
  // In a turn it is not yet going where it wants to, so the ground under its nose matters too.
  if (dot(nose, forward) < 0.99F) {
    slope =
        greater(slope, slope_to_clear(shot.ground, at, nose, near, near + 2 * turn_radius, p.cruise_height));
  }
  if (waypoint == nullptr && near_target) {
    slope = greater(slope, lesser((target.z + p.climb_height - at.z) / (1.5F * near), 0.8F));
  }
  // Steering no further round than this keeps a hard turn level.
  const bool sharp = dot(nose, forward) < 0.7F;
  const float side = cross(nose, forward).z > 0 ? 1.0F : -1.0F;
  const Vec3 way = sharp ? (nose + Vec3{-nose.y, nose.x, 0} * side) * 0.7071F : forward;
  c.aim.set(slot, at + (way + Vec3{0, 0, bounded(slope, -0.7F, 4.0F)}) * (2 * near));
}

}  // namespace volley::kernels
