#include "host/air/navigation.hpp"

namespace volley::air {
namespace {

/// An aircraft has reached a point within this level distance, wm.
constexpr float arrival_distance = 8;
constexpr float landing_distance = 2;
constexpr float waypoint_room = 1.15F;
/// A waiting jet circles at this multiple of its turning radius.
constexpr float orbit_radii = 1.5F;
/// Each pair of wingmen flies this much further out and back, wm.
constexpr float wing_spacing = 20;
/// A wingman steers for where its place will be this much later.
constexpr float formation_lead_seconds = 3;

bool has_reached(Field field, const Unit& self, const Vec3& point) {
  return level_distance(self.position, point) <=
         greater(arrival_distance, length(self.velocity) * field.dt());
}

/// A point on the ground stands for the cruising height above whatever ground is beneath the aircraft.
float height_for(Field field, const Pilot& pilot, const Vec3& point) {
  if (point.z > field.ground().surface(point) + 1) return point.z;
  return field.ground().surface(pilot.self(field).position) + pilot.spec().cruise_height;
}

Demand fly_through(Field field, Pilot& pilot, const Vec3& point) {
  const Unit& self = pilot.self(field);
  return {heading_to(pilot, self, point, waypoint_room), pilot.autopilot.cruise_speed(self),
          rise_to(self, height_for(field, pilot, point))};
}

/// A helicopter slows so as to stop over the point.
Demand stop_over(Field field, Pilot& pilot, const Vec3& point) {
  Demand demand = fly_through(field, pilot, point);
  const float gap = level_distance(pilot.self(field).position, point);
  demand.speed = lesser(demand.speed, lesser(gap, root(pilot.spec().acceleration * gap)));
  if (gap < landing_distance) demand = {pilot.autopilot.heading(), 0, demand.rise};
  return demand;
}

Demand wait_at(Field field, Pilot& pilot, const Vec3& point) {
  if (pilot.autopilot.helicopter()) return stop_over(field, pilot, point);
  const Unit& self = pilot.self(field);
  const float radius = orbit_radii * pilot.autopilot.turn_radius(self);
  const float error = level_distance(self.position, point) / radius - 1;
  const float circling = heading_of(self.position - point) + 90 + limited(error * 90, 90);
  return {error < -0.5F ? pilot.autopilot.heading() : circling, pilot.autopilot.cruise_speed(self),
          rise_to(self, height_for(field, pilot, point))};
}

Demand land_at(Field field, Pilot& pilot, const Vec3& point) {
  const Unit& self = pilot.self(field);
  if (level_distance(self.position, point) > 2 * landing_distance) return stop_over(field, pilot, point);
  const float height = self.position.z - field.ground().surface(self.position);
  return {.heading = pilot.autopilot.heading(), .rise = -(1 + height), .set_down = true};
}

Demand keep_formation(Field field, const Pilot& pilot, const Unit& leader) {
  const Unit& self = pilot.self(field);
  const int pair = (pilot.wing + 1) / 2;
  const float offset = wing_spacing * pair;
  const Vec3 ahead = along_heading(leader.heading);
  const Vec3 place =
      leader.position + right_of(leader.heading) * (pilot.wing % 2 == 1 ? offset : -offset) - ahead * offset;
  const Vec3 gap = level(place - self.position);
  Vec3 velocity = level(leader.velocity) + gap * (1 / formation_lead_seconds);
  if (!self.helicopter) {
    // A jet that is ahead of its place drops back, and does not turn round.
    const float forward = dot(velocity, ahead);
    const bool near = length(gap) < 2 * pilot.autopilot.turn_radius(self);
    if (near && forward < pilot.spec().least_speed)
      velocity = velocity + ahead * (pilot.spec().least_speed - forward);
  }
  const bool in_place = length(velocity) < 1;
  return {in_place ? leader.heading : heading_of(velocity), in_place ? 0 : length(velocity),
          leader.velocity.z + rise_to(self, place.z)};
}

Demand follow_route(Field field, Pilot& pilot) {
  Unit& self = pilot.self(field);
  if (self.leg < self.route.size() && has_reached(field, self, self.route[self.leg])) {
    pilot.station = self.route[self.leg];
    report(field, EventKind::pilot, self, "waypoint", 0, static_cast<float>(++self.leg));
    if (self.leg == self.route.size() && self.loop && self.route.size() > 1) self.leg = 0;
  }
  if (self.leg >= self.route.size()) {
    pilot.duty = Duty::free;
    return wait_at(field, pilot, pilot.station);
  }
  const bool stops = self.helicopter && !self.loop && self.leg + 1 == self.route.size();
  return stops ? stop_over(field, pilot, self.route[self.leg])
               : fly_through(field, pilot, self.route[self.leg]);
}

/// At home a disabled jet leaves the battle, a helicopter lands if it is disabled or can be repaired there,
/// and the rest wait.
Demand go_home(Field field, Pilot& pilot) {
  Unit& self = pilot.self(field);
  const bool can_land = self.helicopter && !field.ground().wet(pilot.home);
  if (pilot.leaves || (!self.working() && !can_land)) {
    if (has_reached(field, self, pilot.home)) field.despawn(self, "home");
    return fly_through(field, pilot, pilot.home);
  }
  const bool repairable = self.health < 100 && (pilot.based || self.hold_fire);
  if (can_land && (repairable || !self.working())) return land_at(field, pilot, pilot.home);
  if (!pilot.arms.spent()) pilot.duty = Duty::free;
  return wait_at(field, pilot, pilot.home);
}

Demand demand_for_duty(Field field, Pilot& pilot) {
  switch (pilot.duty) {
    case Duty::home:
      return go_home(field, pilot);
    case Duty::hold:
      return wait_at(field, pilot, pilot.station);
    case Duty::land:
    case Duty::parked:
      return land_at(field, pilot, pilot.station);
    case Duty::free:
    case Duty::travel:
      break;
  }
  return follow_route(field, pilot);
}

}  // namespace

float rise_to(const Unit& self, float height) { return (height - self.position.z) / 2; }

float heading_to(Pilot& pilot, const Unit& self, const Vec3& point, float room) {
  if (!self.helicopter) {
    // A point just inside the circle is passed near enough.
    const float tight = 1 - arrival_distance / 2 / pilot.autopilot.turn_radius(self);
    pilot.extending = pilot.autopilot.turn_margin(self, point) < (pilot.extending ? room : tight);
    if (pilot.extending) return pilot.autopilot.heading();
  }
  return heading_of(point - self.position);
}

void navigate(Field field, Pilot& pilot, const Pilot* leader) {
  if (pilot.duty == Duty::parked && !pilot.self(field).hold_fire) pilot.duty = Duty::free;
  if (leader != nullptr && pilot.duty == Duty::free) {
    pilot.enter(field, State::formation);
    pilot.autopilot.ask(keep_formation(field, pilot, leader->self(field)));
    return;
  }
  pilot.enter(field, pilot.duty == Duty::home ? State::going_home : State::patrol);
  pilot.autopilot.ask(demand_for_duty(field, pilot));
}

}  // namespace volley::air
