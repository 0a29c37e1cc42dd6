// The move stage for units that are not airborne, and the bodies of all of them.
#include <algorithm>

#include "host/units/forces.hpp"

namespace volley::units {
namespace {

/// A unit that is placed further away than this speed would take it has jumped, and sweeps nothing.
constexpr float greatest_placed_speed = 1000;
constexpr std::uint32_t moves_per_piece = 512;

}  // namespace

void Forces::follow_route(const MutableUnit& unit) const {
  const bool flies = unit.domain() == Domain::air;
  const Vec3 start = unit.position();
  Vec3 at = start;
  float left = unit.speed() * dt();
  // At most one lap a tick, in case the whole route is shorter than one step.
  for (std::uint32_t legs = 0; left > 0 && unit.on_route() && legs <= unit.legs(); ++legs) {
    const Vec3 offset = flies ? unit.goal() - at : level(unit.goal() - at);
    const float way = length(offset);
    if ((offset.x != 0 || offset.y != 0) && !unit.rules->keeps_facing) unit.heading() = heading_of(offset);
    if (way > left) {
      at = at + offset * (left / way);
      break;
    }
    at = at + offset;
    left -= way;
    next_leg(unit, true);
  }
  at.z = flies ? std::max(at.z, ground().surface(at)) : ground().surface(at);
  const auto belongs = [&](const Vec3& place) {
    return ground().wet(place) == (unit.domain() == Domain::sea);
  };
  if (!flies && !belongs(at) && belongs(start)) {
    // Its route ends at the shore, so that nothing waits for it to arrive.
    at = start;
    unit.leg() = unit.legs();
  }
  unit.velocity() = (at - start) * (1 / dt());
  unit.position() = at;
}

void Forces::move_one(Row row, MoveReport& report) {
  const MutableUnit mover = edit_unlisted(row);
  bool goes_on = true;
  // A disabled aircraft cannot simply stop.
  const bool able = mover.domain() == Domain::air ? mover.alive() : mover.working();
  if (mover.driver() == Driver::external && mover.alive()) {
    mover.position() = mover.position() + mover.velocity() * dt();
    goes_on = false;
  } else if (mover.driver() == Driver::route && able && mover.on_route()) {
    follow_route(mover);
    goes_on = mover.speed() > 0;
  } else if (mover.driver() != Driver::airborne) {
    mover.velocity() = {};
    goes_on = false;
  }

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
