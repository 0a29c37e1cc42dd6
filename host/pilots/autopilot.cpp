#include "host/pilots/autopilot.hpp"

#include <array>

namespace volley::pilots {
namespace {

/// The path ahead is split at these times. Each stretch is searched whole, so no ridge is too narrow.
constexpr std::array<float, 5> stretch_seconds{0, 2, 4, 7, 12};
constexpr std::size_t all_stretches = stretch_seconds.size() - 1;
constexpr std::size_t near_stretches = 2;
/// A climb is planned to start this long before it is needed, and to use this share of the best rate.
constexpr float climb_lead_seconds = 1.5F;
constexpr float easy_climb = 0.5F;
/// The sine of a jet's steepest climb or dive.
constexpr float steepest_slope = 0.75F;
/// Altitude hold stops a helicopter short rather than let it nearer the ground than this, wm.
constexpr float helicopter_skin = 1;

float best_climb(const Unit& self, float speed) {
  const float rate = self.aircraft().climb_rate;
  return self.helicopter() ? rate : lesser(rate, speed * steepest_slope);
}

}  // namespace

/// A jet has its whole turn rate up to its type's cruising speed.
float Autopilot::turn_rate(const Unit& self, float speed) const {
  const float rate = self.aircraft().turn_rate * agility;
  return self.helicopter() || speed <= self.spec().speed ? rate : rate * self.spec().speed / speed;
}

float Autopilot::turn_radius(const Unit& self) const {
  const float speed = greater(length(self.velocity()), 1.0F);
  return speed / (turn_rate(self, speed) * radians_per_degree);
}

float Autopilot::turn_margin(const Unit& self, const Vec3& point) const {
  const float radius = turn_radius(self);
  const Vec3 right = right_of(heading);
  const float side = dot(point - self.position(), right) < 0 ? -radius : radius;
  return level_distance(point, self.position() + right * side) / radius;
}

Autopilot::Outlook Autopilot::look_along(const Field& field, const Unit& self, float degrees,
                                         std::size_t stretches) const {
  const float speed = greater(length(self.velocity()), lesser(demand.speed, self.spec().speed));
  const float climb = best_climb(self, speed);
  const Vec3 velocity = along_heading(degrees) * speed;
  Outlook outlook{.floor = field.ground().surface(self.position())};
  for (std::size_t i = 0; i < stretches; ++i) {
    const float start = stretch_seconds[i];
    const float top = field.ground().highest(self.position() + velocity * start,
                                             self.position() + velocity * stretch_seconds[i + 1]);
    const float credit = greater(start - climb_lead_seconds, 0.0F) * climb * easy_climb;
    outlook.floor = greater(outlook.floor, top + self.aircraft().clearance - credit);
    const float shortfall = top + self.aircraft().clearance / 2 - self.position().z;
    if (shortfall > 0) outlook.pace = lesser(outlook.pace, start / (shortfall / climb + 0.5F));
  }
  return outlook;
}

void Autopilot::watch_ground(const Field& field, const Unit& self) {
  if (field.model().terrain->heights.empty()) {
    floor = field.ground().surface(self.position()) + self.aircraft().clearance;
    return;
  }
  if (self.helicopter()) {
    const Outlook wanted = look_along(field, self, demand.heading, all_stretches);
    floor = greater(wanted.floor, look_along(field, self, heading_of(self.velocity()), 1).floor);
    pace = wanted.pace;
    return;
  }
  const Outlook ahead = look_along(field, self, heading, all_stretches);
  floor = ahead.floor;
  const auto beside = [&](float turn) {
    const Outlook side = look_along(field, self, heading + turn, near_stretches);
    floor = greater(floor, side.floor);
    return side;
  };
  if (ahead.pace < 1) {
    // Having chosen a side it keeps to it, or it would dither in front of a wall.
    if (escape.value_or(0) == 0) {
      const float left = beside(-60).floor;
      escape = left < beside(60).floor ? -1 : 1;
    }
    beside(*escape * 30);
    return;
  }
  escape.reset();
  const float turn = turn_between(heading, demand.heading);
  for (const float part : {20.0F, 45.0F, 90.0F}) {
    if (beside(limited(turn, part)).pace < 1) escape = 0;
    if (magnitude(turn) <= part) break;
  }
}

/// The demanded rise, raised so that an aircraft able to pull up at `pull` wm/s^2 stays above its floor.
float Autopilot::safe_rise(const Unit& self, float pull) const {
  const float margin = self.position().z - floor;
  const float least = margin > 0 ? -lesser(margin * 0.8F, root(pull * margin)) : -margin * 1.5F;
  return greater(demand.rise, least);
}

bool Autopilot::step(const Field& field, const MutableUnit& self) {
  const bool grounded = self.helicopter() ? step_helicopter(field, self) : step_jet(field, self);
  self.heading() = heading;
  return grounded;
}

bool Autopilot::step_jet(const Field& field, const MutableUnit& self) {
  const float dt = field.dt();
  const float old_speed = greater(length(self.velocity()), self.aircraft().least_speed);
  const float wanted_speed = bounded(escape ? self.spec().speed : demand.speed, self.aircraft().least_speed,
                                     self.aircraft().top_speed);
  const float speed = old_speed + limited(wanted_speed - old_speed, self.aircraft().acceleration * dt);
  const float rate = turn_rate(self, speed);
  const float turn = escape ? *escape * 180 : turn_between(heading, demand.heading);
  set_heading(heading + limited(turn, rate * dt));

  const float pitch_rate = rate * radians_per_degree;
  const float wanted_slope = limited(safe_rise(self, speed * pitch_rate), best_climb(self, speed)) / speed;
  const float old_slope = limited(self.velocity().z / old_speed, steepest_slope);
  const float slope = old_slope + limited(wanted_slope - old_slope, pitch_rate * dt);
  self.velocity() = raised(along_heading(heading) * root(1 - slope * slope), slope) * speed;

  const Vec3 from = self.position();
  self.position() = from + self.velocity() * dt;
  return field.ground().intrusion(from, self.position()) > 0;
}

bool Autopilot::step_helicopter(const Field& field, const MutableUnit& self) {
  const float dt = field.dt();
  const float turn = turn_between(heading, demand.heading);
  set_heading(heading + limited(turn, turn_rate(self, 0) * dt));

  // It slows while its nose comes round, so it has no turning circle.
  const float speed =
      lesser(demand.speed, self.aircraft().top_speed) * pace * greater(cos_degrees(turn), 0.0F);
  const float change = self.aircraft().acceleration * dt;
  const float rise = limited(demand.set_down ? demand.rise : safe_rise(self, self.aircraft().acceleration),
                             self.aircraft().climb_rate);
  self.velocity() = raised(approach(level(self.velocity()), along_heading(demand.heading) * speed, change),
                           self.velocity().z + limited(rise - self.velocity().z, change));

  const Vec3 from = self.position();
  Vec3 to = from + self.velocity() * dt;
  if (field.ground().intrusion(from, to) > -helicopter_skin) {
    const float surface = field.ground().surface(from);
    const float least = demand.set_down ? surface : lesser(from.z, surface + helicopter_skin);
    to = {from.x, from.y, greater(to.z, greater(least, surface))};
    self.velocity() = {0, 0, greater((to.z - from.z) / dt, lesser(self.velocity().z, 0.0F))};
    self.position() = to;
    return to.z <= surface;
  }
  self.position() = to;
  return false;
}

}  // namespace volley::pilots
