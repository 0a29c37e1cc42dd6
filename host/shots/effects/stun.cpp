#include <algorithm>

#include "host/scenario/harm.hpp"
#include "host/shots/effects.hpp"

namespace volley::shots {

void deeds::stun(const Effect& effect) {
  const Occasion& at = effect.at;
  units::Forces& forces = effect.forces;
  const float radius = effect.spec.radius;
  effect.report("stun", radius);
  std::vector<units::Row> reached;
  kernels::each_near(forces.index(), forces.bodies(), {scenario::teams_hurt_by(forces.model(), at.shot.team)},
                     at.position, radius, [&](units::Row row) {
                       const units::Unit near = forces.unit(row);
                       if (distance(near.position(), at.position) - near.radius() <= radius)
                         reached.push_back(row);
                     });
  std::ranges::sort(reached);
  const Vec3 burst = effect.shields.kept_outside(at.shot.team, at.position, at.fraction);
  for (const units::Row row : reached) {
    if (effect.shields.sheltering(at.shot.team, burst, row, 1) == units::no_row)
      forces.stun(row, forces.model().tick_at(effect.spec.seconds), at.shot.id);
  }
}

}  // namespace volley::shots
