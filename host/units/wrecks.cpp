#include "host/units/wrecks.hpp"

#include <algorithm>

#include "host/units/geometry.hpp"

namespace volley::units {
namespace {

constexpr float wreck_terminal_speed = 40;
/// A wreck comes down even in a world with no gravity, wm/s^2.
constexpr float least_wreck_gravity = 1;

/// True once it lies on the surface.
bool fall(const Field& field, const MutableUnit& wreck) {
  const float dt = field.dt();
  const float gravity = greater(field.model().world.gravity, least_wreck_gravity);
  const float drag = gravity * length(wreck.velocity()) / (wreck_terminal_speed * wreck_terminal_speed);
  wreck.velocity() = raised(wreck.velocity(), -gravity * dt) * (1 / (1 + drag * dt));
  // Ground in its way stops it, and it drops from there.
  if (field.ground().intrusion(wreck.position(), wreck.position() + wreck.velocity() * dt) > 0) {
    wreck.velocity() = {0, 0, lesser(wreck.velocity().z, 0.0F)};
  }
  wreck.position() = wreck.position() + wreck.velocity() * dt;
  const float surface = field.ground().surface(wreck.position());
  if (wreck.position().z > surface) return false;
  wreck.position().z = surface;
  wreck.velocity() = {};
  wreck.driver() = Driver::route;
  return true;
}

}  // namespace

void add_wreck(Forces& forces, std::vector<Row>& falling, Row row) {
  const MutableUnit wreck = forces.edit(row);
  const bool at_rest =
      wreck.velocity() == Vec3{} && wreck.position().z == forces.ground().surface(wreck.position());
  wreck.driver() = at_rest ? Driver::route : Driver::airborne;
  const auto place = std::ranges::lower_bound(falling, row);
  if (!at_rest && (place == falling.end() || *place != row)) falling.insert(place, row);
}

void drop_wrecks(Forces& forces, std::vector<Row>& falling, state::EventLog& log) {
  std::erase_if(falling, [&](Row row) {
    const MutableUnit wreck = forces.edit_unlisted(row);
    if (!fall(forces, wreck)) return false;
    log.add(event_about(wreck, EventKind::landing,
                        forces.ground().wet(wreck.position()) ? "ditched" : "crashed"));
    return true;
  });
}

}  // namespace volley::units
