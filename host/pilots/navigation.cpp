#include "host/pilots/navigation.hpp"

namespace volley::pilots {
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

bool has_reached(const Field& field, const Unit& self, const Vec3& point) {
  return level_distance(self.position(), point) <=
         greater(arrival_distance, length(self.velocity()) * field.dt());
}

bool has_height(const Field& field, const Vec3& point) { return point.z > field.ground().surface(point) + 1; }

/// A point on the ground stands for the pilot's own height above whatever ground is beneath the aircraft.
float height_for(const Sortie& sortie, const Vec3& point) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const float surface = field.ground().surface(self.position());
  if (field.time() < pilot.evasion.low_until) return surface + self.aircraft().clearance;
  return has_height(field, point) ? point.z : surface + pilot.height;
}

Demand fly_through(const Sortie& sortie, const Vec3& point) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  return {heading_to(pilot, self, point, waypoint_room, arrival_distance / 2), cruise_speed(self),
          rise_to(self, height_for(sortie, point))};
}

/// A helicopter slows so as to stop over the point.
Demand stop_over(const Sortie& sortie, const Vec3& point) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  Demand demand = fly_through(sortie, point);
  const float gap = level_distance(self.position(), point);
  demand.speed = lesser(demand.speed, lesser(gap, root(self.aircraft().acceleration * gap)));
  if (gap < landing_distance) demand = {pilot.autopilot.heading, 0, demand.rise};
  return demand;
}

Demand wait_at(const Sortie& sortie, const Vec3& point) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (self.helicopter()) return stop_over(sortie, point);
  const float radius = orbit_radii * pilot.autopilot.turn_radius(self);
  const float error = level_distance(self.position(), point) / radius - 1;
  const float circling = heading_of(self.position() - point) + 90 + limited(error * 90, 90);
  return {error < -0.5F ? pilot.autopilot.heading : circling, cruise_speed(self),
          rise_to(self, height_for(sortie, point))};
}

Demand land_at(const Sortie& sortie, const Vec3& point) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (level_distance(self.position(), point) > 2 * landing_distance) return stop_over(sortie, point);
  const float height = self.position().z - field.ground().surface(self.position());
  return {.heading = pilot.autopilot.heading, .rise = -(1 + height), .set_down = true};
}

Demand keep_formation(const Sortie& sortie, const Unit& leader) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const int pair = (pilot.wing + 1) / 2;
  const float offset = wing_spacing * pair;
  const Vec3 ahead = along_heading(leader.heading());
  const Vec3 place = leader.position() +
                     right_of(leader.heading()) * (pilot.wing % 2 == 1 ? offset : -offset) - ahead * offset;
  const Vec3 gap = level(place - self.position());
  Vec3 velocity = level(leader.velocity()) + gap * (1 / formation_lead_seconds);
  if (!self.helicopter()) {
    // A jet that is ahead of its place drops back, and does not turn round.
    const float forward = dot(velocity, ahead);
    const bool near = length(gap) < 2 * pilot.autopilot.turn_radius(self);
    if (near && forward < self.aircraft().least_speed)
      velocity = velocity + ahead * (self.aircraft().least_speed - forward);
  }
  const bool in_place = length(velocity) < 1;
  return {in_place ? leader.heading() : heading_of(velocity), in_place ? 0 : length(velocity),
          field.time() < pilot.evasion.low_until ? rise_to(self, travel_height(sortie))
                                                 : leader.velocity().z + rise_to(self, place.z)};
}

Demand follow_route(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  std::uint32_t leg = self.leg();
  if (self.on_route() && has_reached(field, self, self.goal())) {
    pilot.station = self.goal();
    if (has_height(field, self.goal())) pilot.height = self.goal().z - field.ground().surface(self.goal());
    sortie.report(EventKind::pilot, "waypoint", 0, static_cast<float>(++leg));
    sortie.ask(NextLeg{});
    if (leg == self.legs() && self.loop() && self.legs() > 1) leg = 0;
  }
  if (leg >= self.legs()) {
    pilot.duty = Duty::free;
    return wait_at(sortie, pilot.station);
  }
  const bool stops = self.helicopter() && !self.loop() && leg + 1 == self.legs();
  const Vec3& waypoint = field.waypoint(self, leg);
  return stops ? stop_over(sortie, waypoint) : fly_through(sortie, waypoint);
}

/// At home a disabled jet leaves the battle, a helicopter lands if it is disabled or can be repaired there,
/// and the rest wait.
Demand go_home(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const bool can_land = self.helicopter() && !field.ground().wet(pilot.home);
  if (pilot.leaves || (!self.working() && !can_land)) {
    if (has_reached(field, self, pilot.home)) sortie.ask(Leave{});
    return fly_through(sortie, pilot.home);
  }
  const bool repairable = self.health() < 100 && (pilot.based || self.hold_fire());
  if (can_land && (repairable || !self.working())) return land_at(sortie, pilot.home);
  if (!pilot.arms.spent(self)) pilot.duty = Duty::free;
  return wait_at(sortie, pilot.home);
}

Demand demand_for_duty(const Sortie& sortie) {
  const Pilot& pilot = sortie.pilot;
  switch (pilot.duty) {
    case Duty::home:
      return go_home(sortie);
    case Duty::hold:
      return wait_at(sortie, pilot.station);
    case Duty::land:
    case Duty::parked:
      return land_at(sortie, pilot.station);
    case Duty::free:
    case Duty::travel:
      break;
  }
  return follow_route(sortie);
}

}  // namespace

float rise_to(const Unit& self, float height) { return (height - self.position().z) / 2; }

float travel_height(const Sortie& sortie) {
  const Unit& self = sortie.self;
  return height_for(sortie, self.on_route() ? self.goal() : Vec3{0, 0, -kernels::any_distance});
}

float heading_to(Pilot& pilot, const Unit& self, const Vec3& point, float room, float slack) {
  if (!self.helicopter()) {
    const float tight = 1 - slack / pilot.autopilot.turn_radius(self);
    pilot.extending = pilot.autopilot.turn_margin(self, point) < (pilot.extending ? room : tight);
    if (pilot.extending) return pilot.autopilot.heading;
  }
  return heading_of(point - self.position());
}

void navigate(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (pilot.duty == Duty::parked && !self.hold_fire()) pilot.duty = Duty::free;
  if (const Pilot* leader = squadron.leader_of(pilot); leader != nullptr && pilot.duty == Duty::free) {
    sortie.enter(Activity::formation);
    pilot.autopilot.demand = keep_formation(sortie, field.unit(leader->row));
    return;
  }
  sortie.enter(pilot.duty == Duty::home ? Activity::going_home : Activity::patrol);
  pilot.autopilot.demand = demand_for_duty(sortie);
}

}  // namespace volley::pilots
