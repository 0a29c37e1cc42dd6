#include "host/defence/forecast.hpp"

#include <algorithm>

#include "kernels/atmosphere.hpp"

namespace volley::defence {
namespace {

constexpr float line_horizon = 60;

/// One step of free fall, forwards or backwards in time. Drag is applied in closed form between two halves of
/// gravity, so that a long step stays stable.
void coast(Vec3& position, Vec3& velocity, float step, float drag, const Physics& physics) {
  const Vec3 before = velocity;
  const float pull = physics.gravity * step / 2;
  velocity.z -= pull;
  const float rate = drag * physics.density(position.z + velocity.z * step / 2) * length(velocity);
  velocity = velocity * (1 / greater(1 + rate * step, 0.5F));
  velocity.z -= pull;
  position = position + (before + velocity) * (step / 2);
}

/// The share of a step at which it went into the ground.
float landing_share(const Vec3& from, const Vec3& to, const scenario::Ground& map) {
  const float above = greater(from.z - map.surface(from), 0.0F);
  return above / greater(above + map.surface(to) - to.z, 1e-3F);
}

}  // namespace

float Physics::density(float z) const { return air ? kernels::relative_density(z - sea_level) : 0; }

float fall_time(float height, float climb, float gravity) {
  return greater((climb + root(greater(climb * climb + 2 * gravity * height, 0.0F))) / gravity, 0.0F);
}

Habits habits_of(const state::Plot& plot, const Rulebook& rules) {
  using scenario::Flight;
  if (plot.weapon < 0) return {.unit_type = plot.unit_type};
  const scenario::Weapon& type = plot.tuned != nullptr ? *plot.tuned : rules.weapons[plot.weapon];
  const bool heavy = rules.physics.gravity > 0.01F;
  if (type.path) {
    return {.climb_time = line_horizon,
            .falls = heavy && type.path->base == scenario::PathBase::ballistic,
            .wobbles = type.path->wobble != scenario::PathWobble::none};
  }
  return {.drag = type.drag,
          .climb_time = type.flight == Flight::cruise ? 1.0F : line_horizon,
          .falls = heavy && (type.flight == Flight::arc || type.flight == Flight::ballistic),
          .boosts = type.boost_thrust > 0 || type.sustain_thrust > 0,
          .weaves = type.flight == Flight::ballistic && type.weave > 0,
          .hunts_radars = type.seeker.kind == scenario::SeekerKind::emitter};
}

void Forecast::make(double time, const Vec3& position, const Vec3& velocity, const Habits& habits,
                    const Physics& physics, const scenario::Ground& map) {
  made = time;
  elapsed = 0;
  points[0] = position;
  start_velocity = velocity;
  steps = 0;
  if (habits.falls) {
    make_arc(habits, physics, map);
  } else {
    make_line(habits, map);
  }
}

void Forecast::make_line(const Habits& habits, const scenario::Ground& map) {
  span = line_horizon;
  climb_time = habits.climb_time;
  if (start_velocity.z >= -0.1F) return;
  const float to_ground = greater(points[0].z - map.surface(points[0]), 0.0F) / -start_velocity.z;
  // A steady dive ends in the ground. Anything else levels off above it.
  if (climb_time >= line_horizon) span = lesser(span, to_ground);
  climb_time = lesser(climb_time, to_ground);
}

void Forecast::make_arc(const Habits& habits, const Physics& physics, const scenario::Ground& map) {
  Vec3 position = points[0];
  Vec3 velocity = start_velocity;
  top = greater(top, position.z + velocity.z * velocity.z / (2 * physics.gravity));
  // Sixteen steps reach the sea with no air, which leaves the rest for drag to use.
  step_time = greater(fall_time(position.z - physics.sea_level, velocity.z, physics.gravity) / 16, 0.05F);
  sag = physics.gravity * step_time * step_time / 2;
  float share = 1;
  while (steps < max_steps) {
    coast(position, velocity, step_time, habits.drag, physics);
    points[++steps] = position;
    if (velocity.z < 0 && position.z <= map.surface(position)) {
      share = landing_share(points[steps - 1], position, map);
      break;
    }
  }
  span = step_time * (static_cast<float>(steps - 1) + share);
}

bool Forecast::still_fits(const Vec3& position) const {
  return steps > 0 && elapsed < span / 3 && distance(at(0), position) < 0.5F + 0.1F * end();
}

Vec3 Forecast::at(float time) const {
  const float since = time + elapsed;
  if (steps == 0) {
    return points[0] + Vec3{start_velocity.x * since, start_velocity.y * since,
                            start_velocity.z * lesser(since, climb_time)};
  }
  const float place = bounded(since / step_time, 0.0F, static_cast<float>(steps));
  const int step = std::min(static_cast<int>(place), steps - 1);
  const float share = place - static_cast<float>(step);
  Vec3 point = between(points[step], points[step + 1], share);
  point.z += sag * share * (1 - share);
  return point;
}

float Forecast::sinks_through(float z) const {
  if (steps == 0 || points[steps].z > z) return end();
  for (int step = steps - 1; step >= 0; --step) {
    if (points[step].z <= z) continue;
    const float share = (points[step].z - z) / (points[step].z - points[step + 1].z);
    return lesser(step_time * (static_cast<float>(step) + share), span) - elapsed;
  }
  return -elapsed;
}

Interval Forecast::near(const Vec3& point, float radius, Interval during) const {
  if (steps > 0) return during;
  const Vec3 offset = level(at(0) - point);
  const Vec3 motion = level(start_velocity);
  const float speed_squared = dot(motion, motion);
  if (speed_squared < 1e-4F) return length(offset) <= radius ? during : Interval{};
  const float closest = -dot(offset, motion) / speed_squared;
  const Vec3 gap = offset + motion * closest;
  const float inside = radius * radius - dot(gap, gap);
  if (inside < 0) return {};
  const float half = root(inside / speed_squared);
  return {greater(during.from, closest - half), lesser(during.to, closest + half)};
}

std::optional<Vec3> trace_back(Vec3 position, Vec3 velocity, float drag, const Physics& physics,
                               const scenario::Ground& map) {
  const float age = fall_time(position.z - physics.sea_level, -velocity.z, physics.gravity);
  const float step = greater(age / 48, 0.02F);
  for (int count = 0; count < 96; ++count) {
    const Vec3 later = position;
    coast(position, velocity, -step, drag, physics);
    if (position.z <= map.surface(position))
      return between(later, position, landing_share(later, position, map));
  }
  return {};
}

}  // namespace volley::defence
