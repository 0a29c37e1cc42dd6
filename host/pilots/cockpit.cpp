#include "host/pilots/cockpit.hpp"

namespace volley::pilots {
namespace {

/// The share of its top speed at which it flies sideways or backwards.
constexpr float crab_share = 0.5F;
/// It slides up a slope no steeper than this, and a steeper one stops it.
constexpr float steepest_slide = 1;

/// Moves a helicopter along its velocity as far as the ground lets it. True if it touches.
bool move_over_ground(const scenario::Ground& ground, const MutableUnit& self, float dt) {
  const Vec3 from = self.position();
  const Vec3 to = from + self.velocity() * dt;
  const float surface = ground.surface(to);
  if (to.z > surface && ground.intrusion(raised(from, 0.01F), to) <= 0) {
    self.position() = to;
    return false;
  }
  if (ground.highest(from, to) - from.z > steepest_slide * level_distance(from, to)) {
    self.position().z = greater(to.z, ground.surface(from));
    self.velocity() = {0, 0, greater(self.velocity().z, 0.0F)};
  } else {
    self.position() = {to.x, to.y, greater(to.z, surface)};
    self.velocity().z = greater(self.velocity().z, 0.0F);
  }
  return true;
}

}  // namespace

void Cockpit::set_sticks(const Field& field, const Unit& self, const Command& command) {
  if (!manned) warnings.start(field, self);
  manned = true;
  trigger = command.on;
  forward = limited(command.forward, 1);
  sideways = limited(command.sideways, 1);
  climb = limited(command.climb, 1);
  turn = limited(command.turn, 1);
}

Vec3 Cockpit::wanted_drift(const scenario::AircraftSpec& spec, float heading) const {
  const float ahead = forward < 0 ? forward * crab_share : forward;
  const Vec3 stick = along_heading(heading) * ahead + right_of(heading) * (sideways * crab_share);
  return stick * (spec.top_speed / greater(length(stick), 1.0F));
}

bool Cockpit::step(const Field& field, const MutableUnit& self, Autopilot& autopilot) const {
  const scenario::AircraftSpec& spec = self.aircraft();
  const float dt = field.dt();
  autopilot.set_heading(autopilot.heading + turn * spec.turn_rate * dt);
  self.heading() = autopilot.heading;

  const float change = spec.acceleration * dt;
  const float climb_gap = climb * spec.climb_rate - self.velocity().z;
  self.velocity() = raised(approach(level(self.velocity()), wanted_drift(spec, self.heading()), change),
                           self.velocity().z + limited(climb_gap, change));
  return move_over_ground(field.ground(), self, dt);
}

}  // namespace volley::pilots
