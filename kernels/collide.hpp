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

/// The fraction at which something crosses a dome inward, or no_contact.
VOLLEY_HD float inward_crossing(const Approach& approach, float radius) {
  // The margin catches one that rounding has left just inside at the end of the last tick.
  const bool outside = length(approach.start) >= 0.999F * radius;
  return outside && approach.when > 0 ? approach.entry(radius) : no_contact;
}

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

VOLLEY_HD bool is_enemy(const Shot& shot, std::uint32_t team) {
  return shot.world.are_enemies(label_team(shot.c.label[shot.slot]), team);
}

/// A shot passes through its friends' units, unless it was aimed at one. This is that one, or null.
VOLLEY_HD const Body* friendly_target(const Shot& shot) {
  if (!shot.targets_unit()) return nullptr;
  const Body& body = shot.body(shot.c.target_index[shot.slot]);
  return body.alive && !is_enemy(shot, body.team) ? &body : nullptr;
}

/// With `clear`, it is known that the shot cannot have reached the ground or a body.
VOLLEY_HD Hit first_hit(const Shot& shot, bool clear) {
  const Columns& c = shot.c;
  Hit hit;
  if (clear && !shot.targets_projectile()) return hit;
  const Vec3 from = c.previous[shot.slot];
  const Vec3 to = c.position[shot.slot];
  const float fuse = shot.profile.fuse_radius;
  if (!clear) hit.fraction = ground_contact(shot.ground, from, to);
  if (shot.targets_projectile() && shot.target_exists()) {
    const Slot other = c.target_index[shot.slot];
    const Approach approach(c.previous[other] - from, c.position[other] - to);
    hit.offer(approach.entry(fuse + shot.frame.profile(other).radius), Happening::reached_projectile,
              c.id[other]);
  }
  if (clear || lesser(from.z, to.z) - fuse > shot.world.ceiling) return hit;
  const auto try_body = [&](const Body& body) {
    const Approach approach(body.previous - from, body.position - to);
    const float entry = approach.entry(body.radius);
    if (entry < no_contact) {
      hit.offer(entry, Happening::hit_unit, body.id);
    } else if (body.id == c.target[shot.slot] && approach.when < 1 &&
               approach.least_distance() <= body.radius + fuse) {
      // A proximity fuse waits for the closest approach, in case that is a direct hit.
      hit.offer(greater(approach.when, 0.0F), Happening::near_unit, body.id);
    }
  };
  if (const Body* body = friendly_target(shot)) try_body(*body);
  const Box swept = Box::around(from, to);
  for (std::uint32_t i = 0; i < shot.world.tree_count; ++i) {
    const Tree& tree = shot.world.trees[i];
    if (!is_enemy(shot, tree.team)) continue;
    each_in_box(tree, swept.grown(tree.reach + fuse), [&](std::uint32_t row) {
      if (shot.body(row).alive) try_body(shot.body(row));
      return true;
    });
  }
  return hit;
}

/// The first enemy dome that it crosses inward during the tick.
VOLLEY_HD Hit first_dome(const Shot& shot) {
  const Vec3 from = shot.c.previous[shot.slot];
  const Vec3 to = shot.c.position[shot.slot];
  Hit hit;
  for (std::uint32_t i = 0; i < shot.world.dome_tree_count; ++i) {
    const Tree& tree = shot.world.dome_trees[i];
    if (!is_enemy(shot, tree.team)) continue;
    each_in_box(tree, Box::around(from, to).grown(tree.reach), [&](std::uint32_t row) {
      const Body& dome = shot.world.domes[row];
      if (dome.alive && dome.emitting)
        hit.offer(inward_crossing({dome.previous - from, dome.position - to}, dome.radius),
                  Happening::met_dome, dome.id);
      return true;
    });
  }
  return hit;
}

/// The least time in which something moving at `speed` and speeding up by `push` covers `gap`.
VOLLEY_HD float time_to_cover(float gap, float speed, float push) {
  if (!(gap > 0)) return 0;
  return 2 * gap / (speed + root(speed * speed + 2 * push * gap) + 1e-6F);
}

VOLLEY_HD float allowance_of_target(const Shot& shot) {
  const Body& body = shot.body(shot.c.target_index[shot.slot]);
  for (std::uint32_t i = 0; i < shot.world.tree_count; ++i) {
    const Tree& tree = shot.world.trees[i];
    if (tree.team == body.team && tree.sort == static_cast<std::uint8_t>(body.sort)) return tree.allowance;
  }
  return shot.world.climb;
}

/// Shortens `safe` to the least time in which a projectile that can be pushed by `push` could meet a body or
/// a dome.
VOLLEY_HD float time_to_any_body(const Shot& shot, float push, float safe) {
  const Profile& p = shot.profile;
  const Vec3 at = shot.c.position[shot.slot];
  const Vec3 velocity = shot.c.velocity[shot.slot];
  const float per_speed_squared = 1 / greater(dot(velocity, velocity), 1e-6F);
  // Drag only shortens the straight line along its velocity, and it strays from that line by no more than
  // this.
  const auto stray = [&](float allowance) { return p.fuse_radius + (allowance + push * safe / 2) * safe; };
  const auto try_body = [&](const Body& body, float allowance) {
    const Vec3 offset = body.position - at;
    const float ahead = greater(dot(offset, velocity), 0.0F);
    const Vec3 aside = offset - velocity * lesser(ahead * per_speed_squared, safe);
    const float room = body.radius + stray(allowance);
    if (dot(aside, aside) > room * room) return;
    const float range = length(offset);
    const float closing = ahead / greater(range, 1e-3F);
    safe = lesser(safe, time_to_cover(range - body.radius - p.fuse_radius, closing + allowance, push));
  };
  // Its target may be a friend. In any case it is the likeliest to shorten the search of the rest.
  if (shot.targets_unit() && shot.target_exists())
    try_body(shot.body(shot.c.target_index[shot.slot]), allowance_of_target(shot));
  const WorldFrame& world = shot.world;
  for (std::uint32_t i = 0; i < world.tree_count + world.dome_tree_count && safe >= p.dt; ++i) {
    const Tree& tree = i < world.tree_count ? world.trees[i] : world.dome_trees[i - world.tree_count];
    const Body* bodies = i < world.tree_count ? world.bodies : world.domes;
    if (!is_enemy(shot, tree.team)) continue;
    const auto corridor = [&] {
      return Box::around(at, at + velocity * safe).grown(tree.reach + stray(tree.allowance));
    };
    Box box = corridor();
    each_in_box(tree, box, [&](std::uint32_t row) {
      const float before = safe;
      if (bodies[row].alive) try_body(bodies[row], tree.allowance);
      if (safe < before) box = corridor();
      return safe >= p.dt;
    });
  }
  return safe;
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
  const float push = p.gravity + p.steer_limit * (1 + p.turn_drag) + engine +
                     (burning ? greater(p.boost_thrust, p.sustain_thrust) : 0.0F);
  const float sinking = greater(-velocity.z, 0.0F);
  const float roof = greater(shot.ground.top, shot.world.ceiling + p.fuse_radius);
  const float above_all = lesser(time_to_cover(at.z - roof, sinking + shot.world.climb, push), long_sleep);
  const float horizon = lesser(enough, short_sleep);
  if (above_all >= horizon) return above_all;

  const float slope = shot.ground.steepest;
  const float clearance = at.z - shot.ground.surface(at.x, at.y);
  // Drag can slow a shot that is drawing away from something, but cannot turn it back.
  const float nearing = greater(slope * length(level(velocity)) - velocity.z, 0.0F);
  float safe = greater(time_to_cover(at.z - shot.ground.top, sinking, push),
                       time_to_cover(clearance, nearing, push * root(1 + slope * slope)));
  return time_to_any_body(shot, push, lesser(safe, horizon));
}

}  // namespace volley::kernels
