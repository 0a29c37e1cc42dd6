#include "host/shots/marks.hpp"

#include <array>

namespace volley::shots {
namespace {

using Markers = std::array<units::Unit, scenario::max_teams>;

/// For each team, the working unit that has marked something most lately.
Markers newest_markers(const units::Field& field) {
  Markers newest;
  field.each_alive([&](const units::Unit& unit) {
    if (!unit.mark() || !unit.active()) return;
    units::Unit& known = newest.at(unit.team());
    if (!known || unit.mark()->tick > known.mark()->tick) known = unit;
  });
  return newest;
}

}  // namespace

void follow_marks(Shots& shots) {
  std::vector<Designation>& designations = shots.memory.designations;
  if (designations.empty()) return;
  const units::Field& field = shots.field;
  std::erase_if(designations, [&](const Designation& entry) { return !field.in_flight(entry.shot); });
  std::optional<Markers> newest;
  for (Designation& entry : designations) {
    if (entry.spotter == 0 && !newest) newest = newest_markers(field);
    const units::Unit spotter =
        entry.spotter != 0 ? field.find(entry.spotter) : newest->at(shots.table.find(entry.shot)->team);
    if (!spotter || !spotter.active() || !spotter.mark()) {
      if (entry.marked_by != 0)
        shots.orders.push_back({.slot = entry.shot, .kind = kernels::Order::Kind::lose});
      entry.marked_by = 0;
      continue;
    }
    const state::Mark& mark = *spotter.mark();
    if (entry.marked_by == spotter.id() && entry.mark_tick == mark.tick) continue;
    entry.marked_by = spotter.id();
    entry.mark_tick = mark.tick;
    const units::Unit marked = field.find(mark.target);
    shots.steer(entry.shot, marked ? marked.position() : mark.point, 0);
    if (marked) shots.lock(entry.shot, marked.id());
  }
}

}  // namespace volley::shots
