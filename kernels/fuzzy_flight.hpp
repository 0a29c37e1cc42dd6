// A fuzzy shot among other things: over hills, on a radar, and as the target of another shot.
#pragma once

#include "kernels/frame.hpp"
#include "kernels/random.hpp"

namespace volley::kernels {

/// Lifts a fuzzy shot that has just flown into a hill onto its surface. The flight kernel, which does not
/// read heightmaps, has already kept it above the sea or the plain.
VOLLEY_HD void lift_over_hills(const Frame& frame, Slot slot) {
  const Shot shot(frame, slot);
  const Columns& c = shot.c;
  if (c.position.z[slot] >= shot.ground.top || c.age[slot] >= c.memory.x[slot]) return;
  const float surface = shot.ground.surface(c.position.x[slot], c.position.y[slot]);
  if (c.position.z[slot] >= surface) return;
  c.position.z[slot] = surface;
  c.velocity.z[slot] = (surface - c.previous.z[slot]) / shot.profile.dt;
}

VOLLEY_HD bool wobbles(const Profile& p) { return p.wobble.shape != WobbleShape::none; }

/// The course of a wobbling shot. Times are seconds from now.
class WobblingCourse {
 public:
  /// The shot's `aim` changes during the collide stage, when others read this. So its end is worked out from
  /// the acceleration of its base, which only flight writes.
  VOLLEY_HD explicit WobblingCourse(const Shot& shot)
      : ground_(shot.ground),
        wobble_(shot.profile.wobble),
        flown_(shot.c.age[shot.slot] * shot.profile.dt),
        duration_(shot.c.memory.x[shot.slot] * shot.profile.dt),
        curve_{shot.c.extra[shot.slot], shot.c.aim_velocity[shot.slot], {}, shot.c.memory.y[shot.slot]} {
    curve_.to =
        curve_.control * 2.0F - curve_.from + shot.c.acceleration[shot.slot] * (duration_ * duration_ / 2);
  }

  /// The point of its base that it wobbles about.
  [[nodiscard]] VOLLEY_HD Vec3 middle(float time = 0) const { return point(Wobble{}, time); }
  [[nodiscard]] VOLLEY_HD Vec3 middle_velocity() const {
    return between(curve_.control - curve_.from, curve_.to - curve_.control, share(0)) * (2 / duration_);
  }
  /// How far it is from the middle.
  [[nodiscard]] VOLLEY_HD Vec3 sway(float time) const { return point(wobble_, time) - middle(time); }
  /// The greatest speed of its wobble.
  [[nodiscard]] VOLLEY_HD float sway_speed() const {
    return 6.2831853F * wobble_.amplitude * distance(curve_.from, curve_.to) /
           (wobble_.wavelength * duration_);
  }

 private:
  [[nodiscard]] VOLLEY_HD float share(float time) const { return lesser((flown_ + time) / duration_, 1.0F); }
  [[nodiscard]] VOLLEY_HD Vec3 point(const Wobble& wobble, float time) const {
    const Vec3 at = fuzzy_point(curve_, wobble, share(time));
    return {at.x, at.y, greater(at.z, ground_.surface(at.x, at.y))};
  }

  const GroundView& ground_;
  const Wobble& wobble_;
  float flown_;
  float duration_;
  FuzzyPath curve_;
};

/// A wobble of this speed, in wm/s, baffles half of the shots that are fired at it.
inline constexpr float baffling_speed = 200;

/// What a shot allows for its target's wobble.
struct Allowance {
  Vec3 sway;  ///< From the target's middle, when they meet.
  float time_to_go = 1;
};

/// Each shot reads a wobble or not, by one draw for its whole flight. One that does not allows nothing.
VOLLEY_HD Allowance allow_for_wobble(const Shot& shot, const WobblingCourse& course) {
  Allowance allowance;
  const float draw = uniform(shot.world.seed, shot.c.id[shot.slot], 0, draw_wobble);
  if (draw * (baffling_speed + course.sway_speed()) >= baffling_speed) return allowance;
  const Vec3 offset = course.middle() - shot.c.position[shot.slot];
  const Vec3 approach = shot.c.velocity[shot.slot] - course.middle_velocity();
  const float per_speed_squared = 1 / greater(dot(approach, approach), 1.0F);
  // The time of the meeting and the sway at that time depend on each other, and settle in a few rounds.
  for (int round = 0; round < 3; ++round) {
    allowance.time_to_go = greater(dot(offset + allowance.sway, approach) * per_speed_squared, 1e-3F);
    allowance.sway = course.sway(allowance.time_to_go);
  }
  return allowance;
}

/// An unguided round is aimed at the middle of a wobble, and can allow for the rest only as it leaves.
VOLLEY_HD void lay_on_wobble(const Shot& shot) {
  if (!shot.targets_projectile() || !shot.target_exists()) return;
  const Shot target(shot.frame, shot.c.target_index[shot.slot]);
  if (!wobbles(target.profile)) return;
  const WobblingCourse course(target);
  const Allowance allowance = allow_for_wobble(shot, course);
  const Vec3 velocity = shot.c.velocity[shot.slot];
  const Vec3 aside = across(allowance.sway, unit(velocity - course.middle_velocity()));
  shot.c.velocity.set(shot.slot, unit(velocity + aside * (1 / allowance.time_to_go)) * length(velocity));
}

}  // namespace volley::kernels
