#include "host/shots/effects.hpp"
#include "host/units/geometry.hpp"
#include "volley/fuzzy_path.hpp"

namespace volley::shots {
namespace {

/// Pieces start at least this far above the surface, wm.
constexpr float least_piece_height = 0.5F;

/// Drawn evenly from the directions within the cone.
Vec3 direction_of_piece(const Effect& effect, const Vec3& course, int piece) {
  const auto draw = [&](std::uint32_t which) {
    return effect.forces.clock().random(effect.at.shot.id, kernels::draw_cone | effect.at.effect << 10U,
                                        2 * static_cast<std::uint32_t>(piece) + which);
  };
  const float along = 1 - draw(0) * (1 - cos_degrees(effect.spec.cone));
  const Vec3 forward = level_forward(course);
  const Vec3 right{forward.y, -forward.x, 0};
  const Vec3 aside = right * cos_turns(draw(1)) + cross(right, course) * sin_turns(draw(1));
  return course * along + aside * root(greater(1 - along * along, 0.0F));
}

}  // namespace

void deeds::split(const Effect& effect) {
  const auto& [shots, forces, shields, spec, at] = effect;
  const int count = effect.count_within(scenario::max_projectiles - std::ssize(shots.table));
  if (count == 0) return;
  effect.report("split", static_cast<float>(count));

  Vec3 from = shields.kept_outside(at.shot.team, at.position, at.fraction);
  Vec3 course = at.velocity == Vec3{} ? Vec3{0, 0, 1} : unit(at.velocity);
  const float floor = forces.ground().surface(from) + least_piece_height;
  if (from.z < floor) {
    // It bounces.
    from.z = floor;
    course.z = magnitude(course.z);
  }
  const scenario::Weapon& piece = shots.armoury_of(at.shot.team).model.weapons[spec.weapon.index];
  const units::Unit quarry = forces.find(at.shot.target);
  const bool target_is_left = quarry ? quarry.alive() : forces.in_flight(at.shot.target);
  // A beam or a fuzzy shot that kept its parent's target would go straight to it, and not spread.
  const bool spreads = piece.flight == scenario::Flight::beam || piece.path;
  state::LaunchOrder order{.weapon = spec.weapon.index,
                           .team = at.shot.team,
                           .shooter = at.shot.shooter,
                           .from = from,
                           .aim = at.aim,
                           .target = target_is_left && !spreads ? at.shot.target : 0,
                           .interceptor = at.shot.interceptor,
                           .piece = true,
                           .tag = shots.tag_of(at.shot.id)};
  for (int i = 0; i < count; ++i) {
    order.serial = static_cast<std::uint32_t>(i);
    order.direction = direction_of_piece(effect, course, i);
    if (piece.speed == 0) order.carrier_velocity = *order.direction * length(at.velocity);
    if (piece.path) {
      const Vec3 end = from + *order.direction * greater(distance(from, at.aim), piece.speed / 4);
      order.aim = forces.locate({end.x, end.y});
    }
    shots.launch(order);
  }
}

}  // namespace volley::shots
