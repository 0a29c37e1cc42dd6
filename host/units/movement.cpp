// The move stage for units that are not airborne, and the bodies of all of them.
#include <algorithm>
#include <bit>

#include "host/units/forces.hpp"

namespace volley::units {
namespace {

/// A unit that is placed further away than this speed would take it has jumped, and sweeps nothing.
constexpr float greatest_placed_speed = 1000;
constexpr std::uint32_t moves_per_piece = 512;
/// When more units than this find their way barred in one tick, their searches are spread over several.
constexpr std::size_t searches_per_tick = 512;
constexpr std::uint32_t searches_per_piece = 32;
/// Bounds one unit's work in a tick.
constexpr std::uint32_t most_turns_per_tick = 64;

using scenario::Bar;
using state::Way;

/// Reports that a unit has no way to its goal, and gives it a nearer one.
void fall_short(const MutableUnit& unit, const Vec3& nearest, std::vector<Event>& refusals) {
  if (!std::exchange(unit.told_no_way(), true)) {
    refusals.push_back({.kind = EventKind::refuse,
                        .team = unit.team(),
                        .unit = unit.id(),
                        .position = unit.goal(),
                        .reason = "no_way"});
  }
  unit.goal() = nearest;
}

}  // namespace

/// Sees whether a unit can go straight to its goal.
void Forces::check_way(const MutableUnit& unit, const Drive& drive, MoveReport& report) const {
  const scenario::Wayfinder& finder = ways_of(unit);
  const Bar stranded = finder.bar_at(drive.at);
  if (stranded == Bar::none) {
    unit.way() = finder.is_straight(drive.at, unit.goal()) ? Way::straight : Way::barred;
  } else if (stranded == Bar::slope) {
    // It may scramble off a slope, but not into water.
    const float part = drive.left / greater(level_distance(drive.at, unit.goal()), drive.left);
    const scenario::Reach step = finder.reach(drive.at, between(drive.at, unit.goal(), part), false);
    if (step.bar == Bar::none) return;
    fall_short(unit, step.end, report.refusals);
    unit.way() = Way::straight;
  }
}

/// Chooses the next turn of a unit whose straight way is barred.
void Forces::find_way(const MutableUnit& unit, const Vec3& at, MoveReport& report) const {
  const scenario::Wayfinder& finder = ways_of(unit);
  std::optional<Vec3> turn = finder.next_turn(at, unit.goal());
  if (!turn) {
    fall_short(unit, finder.nearest_approach(at, unit.goal()), report.refusals);
    turn = finder.next_turn(at, unit.goal());
    if (!turn) turn = unit.goal() = at;
  }
  unit.turn() = *turn;
  unit.way() = *turn == unit.goal() ? Way::straight : Way::round;
}

/// Returns false, with the drive unfinished, if the unit needs a search that it may not make.
bool Forces::follow_route(const MutableUnit& unit, Drive& drive, bool may_search, MoveReport& report) const {
  const bool flies = unit.domain() == Domain::air;
  // At most one lap a tick, in case the whole route is shorter than one step.
  for (std::uint32_t legs = 0, turns = 0;
       drive.left > 0 && unit.on_route() && legs <= unit.legs() && turns < most_turns_per_tick;) {
    if (unit.way() == Way::unchecked) check_way(unit, drive, report);
    if (unit.way() == Way::barred) {
      if (!may_search) return false;
      find_way(unit, drive.at, report);
    }
    const bool turning = unit.way() == Way::round;
    const Vec3 to = turning ? unit.turn() : unit.goal();
    const Vec3 offset = flies ? to - drive.at : level(to - drive.at);
    const float way = length(offset);
    if ((offset.x != 0 || offset.y != 0) && !unit.rules->keeps_facing) unit.heading() = heading_of(offset);
    if (way > drive.left) {
      drive.at = drive.at + offset * (drive.left / way);
      break;
    }
    drive.left -= way;
    if (turning) {
      drive.at = to;
      find_way(unit, to, report);
      ++turns;
    } else {
      drive.at = drive.at + offset;
      next_leg(unit, true);
      ++legs;
    }
  }
  return true;
}

void Forces::end_drive(const MutableUnit& unit, const Drive& drive, MoveReport& report) {
  Vec3 at = drive.at;
  at.z = unit.domain() == Domain::air ? std::max(at.z, ground().surface(at)) : ground().surface(at);
  unit.velocity() = (at - unit.position()) * (1 / dt());
  unit.position() = at;
  move_body(unit, unit.speed() > 0, report);
}

/// Moves the units that have just found their way barred. Those whose search is put off stand still.
void Forces::move_barred(kernels::Tasks& tasks) {
  std::vector<Drive> barred;
  for (MoveReport& report : reports_) {
    barred.insert(barred.end(), report.barred.begin(), report.barred.end());
    report.barred.clear();
  }
  if (barred.empty()) return;
  // Strides are powers of two, so a unit's turn comes within the longest, which is at most a second.
  const std::size_t stride = std::min(std::bit_ceil((barred.size() - 1) / searches_per_tick + 1),
                                      std::bit_floor(static_cast<std::size_t>(model().tick_rate)));
  tasks.share(barred.size(), searches_per_piece,
              [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                for (Drive& drive : std::span(barred).subspan(begin, end - begin)) {
                  const MutableUnit mover = edit_unlisted(drive.row);
                  follow_route(mover, drive, (drive.row + tick()) % stride == 0, reports_[worker]);
                  end_drive(mover, drive, reports_[worker]);
                }
              });
}

void Forces::report_refusals() {
  std::vector<Event> refusals;
  for (MoveReport& report : reports_) {
    refusals.insert(refusals.end(), report.refusals.begin(), report.refusals.end());
    report.refusals.clear();
  }
  std::ranges::sort(refusals, {}, &Event::unit);
  for (const Event& refusal : refusals) log_.add(refusal);
}

void Forces::move_one(Row row, MoveReport& report) {
  const MutableUnit mover = edit_unlisted(row);
  // A disabled or stunned aircraft cannot simply stop.
  const bool able = mover.domain() == Domain::air ? mover.alive() : mover.active();
  if (mover.driver() == Driver::external && mover.alive()) {
    mover.position() = mover.position() + mover.velocity() * dt();
  } else if (mover.driver() == Driver::route && able && mover.on_route()) {
    Drive drive{row, mover.position(), mover.speed() * dt()};
    if (follow_route(mover, drive, false, report)) return end_drive(mover, drive, report);
    return report.barred.push_back(drive);
  } else if (mover.driver() != Driver::airborne) {
    mover.velocity() = {};
  }
  move_body(mover, mover.driver() == Driver::airborne, report);
}

/// Brings a unit's body up to date. One that `goes_on` stays listed even if it is at rest.
void Forces::move_body(const MutableUnit& mover, bool goes_on, MoveReport& report) {
  const Row row = mover.row;
  const auto tick_rate = static_cast<float>(model().tick_rate);
  kernels::Body& body = bodies_[row];
  bool jumped = false;
  if ((flags_[row] & placed) == 0 && row < indexed_rows_) {
    body.previous = body.position;
  } else {
    // A unit that a game places a short way on is swept from where it was, so that shots can meet it.
    jumped =
        row >= indexed_rows_ || distance(body.previous, body.position) * tick_rate > greatest_placed_speed;
    if (jumped) {
      body.previous = body.position;
      report.jumped.push_back(row);
    }
    flags_[row] &= ~placed;
    // The index may hold it where it was placed, and that can be further off than where it was before.
    if (body.alive) report.movement.note(body, mover.position() - body.position);
  }
  body.position = mover.position();
  body.acceleration = jumped ? Vec3{} : (mover.velocity() - body.velocity) * tick_rate;
  body.velocity = mover.velocity();
  if (body.alive) report.movement.note(body);
  if (body.alive && has_landed(mover) != mover.landed()) report.landed_or_lifted.push_back(row);
  if (!goes_on && body.velocity == Vec3{} && body.acceleration == Vec3{} && body.previous == body.position)
    report.stopped.push_back(row);
}

void Forces::change_sort(Row row) {
  kernels::Body& body = bodies_[row];
  const bool indexed = row < indexed_rows_;
  if (indexed) index_.note_change(body);
  tables_.units.landed[row] = !unit(row).landed();
  body.sort = unit(row).sort();
  if (indexed) index_.add(row, body);
}

void Forces::list_stirred() {
  if (stirred_.empty()) return;
  std::sort(stirred_.begin(), stirred_.end());
  merged_.resize(moving_.size() + stirred_.size());
  std::ranges::merge(moving_, stirred_, merged_.begin());
  moving_.swap(merged_);
  stirred_.clear();
}

void Forces::drop_stopped() {
  bool any = false;
  for (MoveReport& report : reports_) {
    for (const Row row : report.stopped) {
      flags_[row] = unit(row).alive() ? 0 : buried;
      any = true;
      if (flags_[row] != buried) continue;
      buried_.push_back({row, tables_.units.row(row)});
      ++newly_buried_;
    }
    report.stopped.clear();
  }
  if (any) std::erase_if(moving_, [&](Row row) { return (flags_[row] & listed) == 0; });
  if (newly_buried_ * 16 <= unburied_.size()) return;
  std::erase_if(unburied_, [&](Row row) { return flags_[row] == buried; });
  newly_buried_ = 0;
}

Forces::Moved Forces::move(kernels::Tasks& tasks) {
  list_stirred();
  Moved moved{.changed = std::exchange(bodies_changed_, false) || !moving_.empty()};
  if (moving_.empty()) return moved;
  if (reports_.size() < tasks.workers()) reports_.resize(tasks.workers());
  tasks.share(moving_.size(), moves_per_piece,
              [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                for (std::uint32_t i = begin; i < end; ++i) move_one(moving_[i], reports_[worker]);
              });
  move_barred(tasks);
  report_refusals();
  for (MoveReport& report : reports_) {
    for (const Row row : report.landed_or_lifted) {
      change_sort(row);
      moved.surprise = true;
      report.movement.note(bodies_[row]);
    }
    report.landed_or_lifted.clear();
  }
  for (; indexed_rows_ < rows(); ++indexed_rows_) index_.add(indexed_rows_, bodies_[indexed_rows_]);
  kernels::Movement movement;
  for (MoveReport& report : reports_) {
    movement.merge(std::exchange(report.movement, {}));
    for (const Row row : report.jumped) {
      index_.note_change(bodies_[row]);
      moved.surprise = true;
    }
    report.jumped.clear();
  }
  moved.surprise |= index_.advance(movement, static_cast<float>(model().tick_rate));
  index_.update(bodies_, tasks);
  drop_stopped();
  return moved;
}

}  // namespace volley::units
