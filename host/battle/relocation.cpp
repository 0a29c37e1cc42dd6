#include "host/battle/relocation.hpp"

namespace volley::battle {

namespace {

using scenario::Bar;

/// Whether a unit will get to a place: in a straight line, or else if `round` by any way.
bool gets_to(const units::Field& field, const units::Unit& unit, const Vec3& goal, bool round) {
  const scenario::Wayfinder& finder = field.ways_of(unit);
  const Vec3& from = unit.position();
  switch (finder.bar_at(from)) {
    case Bar::none:
      return round ? finder.has_way(from, goal) : finder.is_straight(from, goal);
    case Bar::slope:
      return finder.reach(from, goal, false).bar == Bar::none && (round || finder.bar_at(goal) == Bar::none);
    case Bar::shore:
      return round || finder.bar_at(goal) == Bar::none;
  }
  return false;
}

}  // namespace

void relocate(Core& core, const units::Unit& unit) {
  constexpr int directions = 12;
  constexpr state::Purpose direction_draw = 100;
  const units::Field& field = core.forces;
  const float range = relocation_of(field, unit);
  if (range <= 0 || !unit.working() || unit.driver() != units::Driver::route || unit.on_route()) return;
  const scenario::Extent size = field.model().world.size;
  const float first = 360 * field.clock().random(unit.id(), direction_draw);
  // Every direction is tried for a straight way, and then again for a way round.
  for (int turn = 0; turn < 2 * directions; ++turn) {
    Vec3 goal = unit.position() +
                along_heading(first + 360.0F * static_cast<float>(turn % directions) / directions) * range;
    const bool on_map = goal.x >= 0 && goal.y >= 0 && goal.x <= size.x && goal.y <= size.y;
    if (!on_map || !gets_to(field, unit, goal, turn >= directions)) continue;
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
