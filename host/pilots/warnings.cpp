#include "host/pilots/warnings.hpp"

namespace volley::pilots {
namespace {

constexpr float warning_look_ahead = 2;
constexpr float altitude_sounds_below = 25;
constexpr float altitude_rearms_above = 55;
constexpr float pull_up_clearance = 2;
constexpr float terrain_clearance = 10;
constexpr float terrain_height_ratio = 1.6F;
/// CHECK GEAR takes a level speed under the first as a stop, and one over the second as moving on, wm/s.
constexpr float stopped_speed = 2;
constexpr float moving_speed = 4;

}  // namespace

void Warnings::start(const Field& field, const Unit& self) {
  const float height = self.position().z - field.ground().surface(self.position());
  altitude_armed =
      started ? altitude_armed || height > altitude_rearms_above : height >= altitude_sounds_below;
  started = true;
  kept_position = self.position();
  ticks_since_kept = 0;
}

const char* Warnings::update(const Field& field, const Unit& self, bool grounded) {
  const auto rate = static_cast<std::uint32_t>(field.model().tick_rate);
  if (++ticks_since_kept < (rate + 1) / 2) return nullptr;
  const Vec3 velocity = (self.position() - kept_position) * (1 / (ticks_since_kept * field.dt()));
  kept_position = self.position();
  ticks_since_kept = 0;

  const char* warning = most_urgent(field, self, velocity, grounded);
  if (warning != nullptr) quiet_until = field.tick() + rate;
  return warning;
}

/// A once-only warning that has to wait its turn stays armed.
const char* Warnings::most_urgent(const Field& field, const Unit& self, const Vec3& velocity, bool grounded) {
  const scenario::Ground& ground = field.ground();
  const float height = self.position().z - ground.surface(self.position());
  const bool low = height < altitude_sounds_below;
  const float speed = length(level(velocity));
  if (height > altitude_rearms_above) altitude_armed = true;
  if (!low || speed > moving_speed || self.hold_fire()) gear_armed = true;
  if (field.tick() < quiet_until) return nullptr;

  if (!grounded) {
    const auto clearance = [&](const Vec3& path) {
      return -ground.intrusion(self.position(), self.position() + path * warning_look_ahead);
    };
    // In landing mode it is meant to meet the ground, and comes to no harm.
    if (!self.hold_fire() && velocity.z < 0 && clearance(velocity) <= pull_up_clearance) return "pull_up";
    // PULL UP covers sinking. TERRAIN leaves it out, and so sounds only for rising ground.
    const float ahead = clearance(raised(level(velocity), greater(velocity.z, 0.0F)));
    if (ahead <= terrain_clearance && ahead <= height / terrain_height_ratio) return "terrain";
  }
  if (low && altitude_armed) {
    altitude_armed = false;
    return "altitude";
  }
  if (low && gear_armed && speed < stopped_speed && !self.hold_fire()) {
    gear_armed = false;
    return "check_gear";
  }
  return nullptr;
}

}  // namespace volley::pilots
