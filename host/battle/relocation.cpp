#include "host/battle/relocation.hpp"

namespace volley::battle {

void relocate(Core& core, const units::Unit& unit) {
  constexpr int directions = 12;
  constexpr state::Purpose direction_draw = 100;
  const units::Field& field = core.forces;
  const float range = relocation_of(field, unit);
  if (range <= 0 || !unit.working() || unit.driver() != units::Driver::route || unit.on_route()) return;
  const scenario::Extent size = field.model().world.size;
  const float first = 360 * field.clock().random(unit.id(), direction_draw);
  for (int turn = 0; turn < directions; ++turn) {
    Vec3 goal =
        unit.position() + along_heading(first + 360.0F * static_cast<float>(turn) / directions) * range;
    const bool on_map = goal.x >= 0 && goal.y >= 0 && goal.x <= size.x && goal.y <= size.y;
    if (!on_map || field.ground().crosses_shore(unit.position(), goal)) continue;
    if (unit.domain() != Domain::air) goal.z = field.ground().surface(goal);
    core.forces.set_route(unit.row, std::span(&goal, 1));
    core.log.add({.kind = EventKind::fire_support,
                  .team = unit.team(),
                  .id = unit.id(),
                  .unit = unit.id(),
                  .position = goal,
                  .reason = "moving"});
    return;
  }
}

}  // namespace volley::battle
