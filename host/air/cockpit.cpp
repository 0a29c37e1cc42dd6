#include "host/air/cockpit.hpp"

namespace volley::air {
namespace {

constexpr float contact_damage_rate = 200;
/// The share of its top speed at which it flies sideways or backwards.
constexpr float crab_share = 0.5F;
/// It slides up a slope no steeper than this, and a steeper one stops it.
constexpr float steepest_slide = 1;

/// Moves a helicopter along its velocity as far as the ground lets it. True if it touches.
bool move_over_ground(const world::Ground& ground, Unit& self, float dt) {
  const Vec3 from = self.position;
  const Vec3 to = from + self.velocity * dt;
  const float surface = ground.surface(to);
  if (to.z > surface && ground.intrusion(raised(from, 0.01F), to) <= 0) {
    self.position = to;
    return false;
  }
  if (ground.highest(from, to) - from.z > steepest_slide * level_distance(from, to)) {
    self.position.z = greater(to.z, ground.surface(from));
    self.velocity = {0, 0, greater(self.velocity.z, 0.0F)};
  } else {
    self.position = {to.x, to.y, greater(to.z, surface)};
    self.velocity.z = greater(self.velocity.z, 0.0F);
  }
  return true;
}

}  // namespace

void Cockpit::set_sticks(Field field, const Unit& self, const Command& command) {
  if (!manned_) warnings_.start(field, self);
  manned_ = true;
  trigger_ = command.on;
  forward_ = limited(command.forward, 1);
  sideways_ = limited(command.sideways, 1);
  climb_ = limited(command.climb, 1);
  turn_ = limited(command.turn, 1);
}

Vec3 Cockpit::wanted_drift(const scenario::AircraftSpec& spec, float heading) const {
  const float ahead = forward_ < 0 ? forward_ * crab_share : forward_;
  const Vec3 stick = along_heading(heading) * ahead + right_of(heading) * (sideways_ * crab_share);
  return stick * (spec.top_speed / greater(length(stick), 1.0F));
}

bool Cockpit::step(Field field, Unit& self, Autopilot& autopilot) {
  const scenario::AircraftSpec& spec = autopilot.spec();
  const float dt = field.dt();
  autopilot.set_heading(autopilot.heading() + turn_ * spec.turn_rate * dt);
  self.heading = autopilot.heading();

  const float change = spec.acceleration * dt;
  const float climb_gap = climb_ * spec.climb_rate - self.velocity.z;
  self.velocity = raised(approach(level(self.velocity), wanted_drift(spec, self.heading), change),
                         self.velocity.z + limited(climb_gap, change));
  const bool touching = move_over_ground(field.ground(), self, dt);

  if (const char* warning = warnings_.update(field, self, touching)) {
    report(field, EventKind::warning, self, warning, 0,
           self.position.z - field.ground().surface(self.position));
  }
  if (touching && !self.hold_fire) field.damage(self, contact_damage_rate * dt, 0, "ground");
  return touching;
}

void Cockpit::hash(kernels::Hasher& hasher) const {
  hasher.add(manned_, trigger_, forward_, sideways_, climb_, turn_);
  warnings_.hash(hasher);
}

}  // namespace volley::air
