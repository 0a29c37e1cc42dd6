// Works out an unguided flight ahead of time, in far longer steps than the flight kernel takes.
#pragma once

#include <algorithm>

#include "host/scenario/model.hpp"
#include "kernels/atmosphere.hpp"

namespace volley::scenario {

/// One moment of a flight that is only being tried.
struct Trial {
  Vec3 position;
  Vec3 velocity;
  float time = 0;
};

/// The forces on a weapon that does not steer.
class Trajectory {
 public:
  Trajectory(const WorldSpec& world, const Weapon& weapon)
      : weapon_(&weapon),
        gravity_(world.gravity),
        sea_level_(world.sea_level),
        drag_(world.atmosphere == Atmosphere::none ? 0 : weapon.drag) {}

  /// One step of at most `longest` seconds. It is shorter while the speed changes quickly, and stops where a
  /// burn ends.
  [[nodiscard]] Trial step(const Trial& now, float longest) const {
    const float boost_end = weapon_->boost_time;
    const float burn_end = boost_end + weapon_->sustain_time;
    const float thrust = now.time < boost_end  ? weapon_->boost_thrust
                         : now.time < burn_end ? weapon_->sustain_thrust
                                               : 0;
    const float speed = greater(length(now.velocity), 1.0F);
    const float span =
        greater(lesser(longest, 0.2F * speed / (thrust + gravity_ + drag_ * speed * speed + 1e-9F)), 0.03F);
    const float next_change = now.time < boost_end ? boost_end : burn_end;
    const float end = now.time < next_change ? lesser(now.time + span, next_change) : now.time + span;

    // Fourth-order Runge-Kutta.
    const float h = end - now.time;
    const Vec3 a1 = acceleration(now.position, now.velocity, thrust);
    const Vec3 v2 = now.velocity + a1 * (h / 2);
    const Vec3 a2 = acceleration(now.position + now.velocity * (h / 2), v2, thrust);
    const Vec3 v3 = now.velocity + a2 * (h / 2);
    const Vec3 a3 = acceleration(now.position + v2 * (h / 2), v3, thrust);
    const Vec3 v4 = now.velocity + a3 * h;
    const Vec3 a4 = acceleration(now.position + v3 * h, v4, thrust);
    return {now.position + (now.velocity + (v2 + v3) * 2 + v4) * (h / 6),
            now.velocity + (a1 + (a2 + a3) * 2 + a4) * (h / 6), end};
  }

 private:
  [[nodiscard]] Vec3 acceleration(const Vec3& position, const Vec3& velocity, float thrust) const {
    const float height = greater(position.z - sea_level_, 0.0F);
    const float speed = length(velocity);
    const float fade = kernels::gravity_knee / greater(height, kernels::gravity_knee);
    const float braking = drag_ * kernels::relative_density(height) * speed;
    return velocity * (thrust / greater(speed, 1e-3F) - braking) - Vec3{0, 0, gravity_ * fade * fade};
  }

  const Weapon* weapon_;
  float gravity_;
  float sea_level_;
  float drag_;
};

/// No trial takes more steps than this.
inline constexpr int most_trial_steps = 20'000;

}  // namespace volley::scenario
