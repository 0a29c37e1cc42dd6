#include "host/director/course.hpp"

namespace volley::director {

Course::Course(const Field& field, const Unit& unit, const std::optional<Vec3>& bound_for) {
  // A unit that a pilot or a game steers is taken to hold its velocity for this long.
  constexpr float coasting_seconds = 10;
  corners_[0] = {level(unit.position())};
  if (unit.driver() != units::Driver::route) {
    add(unit.position() + unit.velocity() * coasting_seconds, length(level(unit.velocity())));
  } else if (bound_for && unit.legs() == 0) {
    add(*bound_for, unit.speed());
  } else if (unit.on_route()) {
    if (unit.way() == state::Way::round) add(unit.turn(), unit.speed());
    add(unit.goal(), unit.speed());
    for (std::uint32_t ahead = 1; ahead < corners_.size(); ++ahead) {
      const std::uint32_t leg = unit.leg() + ahead;
      if (leg < unit.legs() || unit.loop()) add(field.waypoint(unit, leg % unit.legs()), unit.speed());
    }
  }
}

void Course::add(const Vec3& place, float speed) {
  constexpr float least_speed = 0.01F;
  if (count_ == corners_.size() || speed < least_speed) return;
  const Corner& last = corners_[count_ - 1];
  const float seconds = last.seconds + level_distance(last.place, place) / speed;
  if (seconds > last.seconds) corners_[count_++] = {level(place), seconds};
}

Vec3 Course::at(float seconds) const {
  for (std::size_t i = 1; i < count_; ++i) {
    const Corner& from = corners_[i - 1];
    const Corner& to = corners_[i];
    if (seconds < to.seconds)
      return between(from.place, to.place, (seconds - from.seconds) / (to.seconds - from.seconds));
  }
  return corners_[count_ - 1].place;
}

Course::Meeting Course::meet(const Vec3& from, float speed, float gap, float delay) const {
  for (std::size_t i = 1; i < count_; ++i) {
    const Corner& last = corners_[i - 1];
    const Corner& next = corners_[i];
    const float begin = greater(last.seconds, delay);
    if (begin >= next.seconds) continue;
    // The first t, counted from `begin`, at which |offset + velocity t| = reach + speed t.
    const Vec3 velocity = (next.place - last.place) * (1 / (next.seconds - last.seconds));
    const Vec3 start = at(begin);
    const Vec3 offset = start - level(from);
    const float reach = gap + speed * (begin - delay);
    const float a = dot(velocity, velocity) - speed * speed;
    const float b = dot(offset, velocity) - reach * speed;
    const float c = dot(offset, offset) - reach * reach;
    if (c <= 0) return {start, true};
    if (b * b < a * c) continue;
    const float closing = root(b * b - a * c) - b;
    if (c <= closing * (next.seconds - begin)) return {start + velocity * (c / closing), true};
  }
  return {corners_[count_ - 1].place, false};
}

}  // namespace volley::director
