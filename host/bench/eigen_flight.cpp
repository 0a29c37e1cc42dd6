#include "host/bench/eigen_flight.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <vector>

namespace volley::bench {
namespace plain {

using Eigen::Vector3f;
using kernels::Motion;

struct Projectile {
  Vector3f position, velocity, acceleration, previous, aim, aim_velocity, extra, offset;
  float step, authority, pulse_step;
  kernels::Slot slot;
  const kernels::Profile* profile;
};

inline Vector3f reject(const Vector3f& v, const Vector3f& axis) { return v - axis * v.dot(axis); }

inline float burning(float end, float step) { return std::clamp(end - step + 0.5F, 0.0F, 1.0F); }

inline Vector3f steering(Projectile& s, const Vector3f& velocity, const Vector3f& nose, float speed,
                         float gravity) {
  const kernels::Profile& p = *s.profile;
  const Vector3f offset = s.aim - s.position;
  const float range = std::max(offset.norm(), 1e-3F);
  const Vector3f sight = offset * (1 / range);
  const Vector3f relative = s.aim_velocity - velocity;
  const float closing = -relative.dot(sight);
  const float ahead = sight.dot(nose);
  Vector3f demand;
  if (p.motion == Motion::line_of_sight) {
    const Vector3f line = s.aim - s.extra;
    const float per_length = 1 / std::max(line.norm(), 1e-3F);
    const Vector3f axis = line * per_length;
    const Vector3f out = s.position - s.extra;
    const Vector3f swing = reject(s.aim_velocity, axis) * per_length;
    s.offset += (reject(out, axis) - s.offset) * std::min(1.0F, p.dt * 5);
    const Vector3f drift = reject(velocity, axis) - swing * out.dot(axis);
    demand = swing * (2 * velocity.dot(axis)) - s.offset * (p.gain * p.gain) - drift * (2 * p.gain);
  }
  if (p.motion == Motion::pursuit || p.motion == Motion::cruise || closing <= 0 || ahead <= 0.35F) {
    return sight * (p.gain * speed * (2 - ahead));
  }
  if (p.motion == Motion::line_of_sight) return demand;
  demand = (relative + sight * closing) * (p.gain * closing / range);
  if (p.motion == Motion::augmented)
    demand += reject(s.extra + Vector3f(0, 0, gravity), sight) * (p.gain / 2);
  if (p.motion == Motion::diver) demand += s.extra;
  return demand;
}

inline Vector3f acceleration(Projectile& s, const Vector3f& velocity, float density, float gravity) {
  const kernels::Profile& p = *s.profile;
  const float speed = velocity.norm();
  const Vector3f weight(0, 0, -gravity);
  if (p.motion == Motion::arc) return weight - velocity * (p.drag * density * speed);
  float forward = -p.drag * density * speed * speed;
  if (s.step < p.sustain_end_step + 1) {
    forward += (p.boost_thrust - p.sustain_thrust) * burning(p.boost_end_step, s.step) +
               p.sustain_thrust * burning(p.sustain_end_step, s.step);
  }
  const Vector3f nose = velocity * (1 / std::max(speed, 1e-3F));
  if (p.motion == Motion::powered_arc) return weight + nose * forward;
  if (s.step > s.pulse_step - 1) {
    forward +=
        p.pulse_thrust * (burning(s.pulse_step + p.pulse_steps, s.step) - burning(s.pulse_step, s.step));
  }
  Vector3f sideways = reject(steering(s, velocity, nose, speed, gravity) - weight * p.lift, nose);
  const float grip = std::clamp(density * p.steer_per_density, p.steer_floor, 1.0F);
  const float limit = p.steer_limit * grip * s.authority;
  float turning = sideways.norm();
  if (turning > limit) {
    sideways *= limit / turning;
    turning = limit;
  }
  if (p.motion == Motion::cruise)
    return weight + sideways + nose * ((p.cruise_speed - speed + gravity * nose.z()) * grip);
  return weight + sideways + nose * (forward - p.turn_drag * turning);
}

inline void fly(Projectile& s, const kernels::AirTable& air) {
  const kernels::Profile& p = *s.profile;
  const float h = p.dt / kernels::sub_steps;
  const float midway = s.position.z() - p.sea_level + s.velocity.z() * p.dt / 2;
  const int layer = static_cast<int>(std::clamp(midway * 0.1F, 0.0F, kernels::AirTable::layers - 1.0F));
  const float layer_middle = static_cast<float>(layer) * 10 + 5 + p.sea_level;
  float gravity = p.gravity;
  if (midway > kernels::gravity_knee)
    gravity *= kernels::gravity_knee * kernels::gravity_knee / (midway * midway);
  s.previous = s.position;
  for (int i = 0; i < kernels::sub_steps; ++i) {
    const Vector3f kick = s.acceleration * (h / 2);
    s.velocity += kick;
    s.position += s.velocity * h;
    s.step += 1;
    if (kernels::is_guided(p.motion)) s.aim += s.aim_velocity * h;
    const float density =
        p.air * std::max(air.density[layer] + air.slope[layer] * (s.position.z() - layer_middle), 0.0F);
    s.acceleration = acceleration(s, s.velocity + kick, density, gravity);
    s.velocity += s.acceleration * (h / 2);
  }
}

}  // namespace plain

struct EigenFlight::Projectiles {
  std::vector<plain::Projectile> all;
};

EigenFlight::EigenFlight(const kernels::Frame& frame) : projectiles_(std::make_unique<Projectiles>()) {
  const kernels::Columns& c = frame.columns;
  for (kernels::Slot slot = 0; slot < c.slots(); ++slot) {
    if (c.id[slot] == 0) continue;
    const auto of = [&](const kernels::Triple& column) {
      return Eigen::Vector3f(column.x[slot], column.y[slot], column.z[slot]);
    };
    projectiles_->all.push_back({of(c.position), of(c.velocity), of(c.acceleration), of(c.previous),
                                 of(c.aim), of(c.aim_velocity), of(c.extra), of(c.memory),
                                 c.age[slot] * kernels::sub_steps, c.authority[slot], c.pulse_step[slot],
                                 slot, &frame.profile(slot)});
  }
}

EigenFlight::~EigenFlight() = default;

// Inlined throughout, as -O2 would not, so that its vectors stay in registers.
[[gnu::flatten]] void EigenFlight::fly() {
  const kernels::AirTable& air = kernels::standard_air();
  for (plain::Projectile& projectile : projectiles_->all) plain::fly(projectile, air);
}

float EigenFlight::greatest_difference(const kernels::Columns& columns) const {
  float greatest = 0;
  for (const plain::Projectile& s : projectiles_->all) {
    const float gap = distance(columns.position[s.slot], {s.position.x(), s.position.y(), s.position.z()});
    if (!(gap <= greatest)) greatest = std::isnan(greatest) ? greatest : gap;
  }
  return greatest;
}

}  // namespace volley::bench
