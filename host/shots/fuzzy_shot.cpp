#include "host/shots/fuzzy_shot.hpp"

#include <algorithm>

namespace volley::shots {
namespace {

/// Ends an arc that falls short where it comes down on the ground.
void land_short(VacuumArc& arc, const Vec3& from, float gravity, const scenario::Ground& ground) {
  if (!(gravity > 0)) return;
  const auto at = [&](float time) {
    return from + arc.velocity * time - Vec3{0, 0, 0.5F * gravity * time * time};
  };
  const auto aloft = [&](float time) { return at(time).z > ground.surface(at(time)); };
  const float step = std::max(arc.velocity.z / gravity / 32, 0.05F);
  float down = step;
  for (int i = 0; i < 100'000 && aloft(down); ++i) down += step;
  float up = down - step;
  for (int i = 0; i < 24; ++i) (aloft((up + down) / 2) ? up : down) = (up + down) / 2;
  arc.time = down;
  arc.end = at(down);
  arc.end.z = ground.surface(arc.end);
}

float phase_of(const scenario::PathSpec& spec, std::uint32_t serial, float chance) {
  const float fixed = spec.phase / 360;
  if (spec.phase_mode == scenario::PhaseMode::random) return fixed + chance;
  if (spec.phase_mode == scenario::PhaseMode::fixed) return fixed;
  return fixed + static_cast<float>(serial % static_cast<std::uint32_t>(spec.muzzles)) /
                     static_cast<float>(spec.muzzles);
}

}  // namespace

std::optional<FuzzyShot> plan_fuzzy_shot(const scenario::Model& model, const scenario::Ground& ground,
                                         const scenario::Weapon& weapon, const Vec3& from, const Vec3& to,
                                         std::uint32_t serial, float chance) {
  const scenario::PathSpec& spec = weapon.path.value();
  FuzzyShot shot;
  if (spec.base == scenario::PathBase::ballistic) {
    VacuumArc arc =
        vacuum_arc(from, to, weapon.speed, model.world.gravity, weapon.arc == scenario::Arc::high);
    if (!arc.reaches) {
      if (weapon.out_of_reach == scenario::OutOfReach::refuse) return std::nullopt;
      land_short(arc, from, model.world.gravity, ground);
    }
    shot = {ballistic_path(from, arc), arc.time, !arc.reaches};
  } else {
    shot.path = spec.base == scenario::PathBase::line ? line_path(from, to)
                                                      : bezier_path(from, to, spec.muzzle_angle);
    // A quadratic Bezier's length is close to this mean of its chord and its control polygon.
    const float legs = distance(from, shot.path.control) + distance(shot.path.control, to);
    const float way = (2 * distance(from, to) + legs) / 3;
    shot.time = spec.flight_time > 0 ? spec.flight_time : way / std::max(weapon.speed, 0.01F);
  }
  shot.path.phase = phase_of(spec, serial, chance);
  return shot;
}

}  // namespace volley::shots
