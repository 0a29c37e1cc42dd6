#include "host/air/wrecks.hpp"

namespace volley::air {
namespace {

constexpr float wreck_terminal_speed = 40;
/// A wreck comes down even in a world with no gravity, wm/s^2.
constexpr float least_wreck_gravity = 1;

/// True once it lies on the surface.
bool fall(Field field, Unit& wreck) {
  const float dt = field.dt();
  const float gravity = greater(field.model().world.gravity, least_wreck_gravity);
  const float drag = gravity * length(wreck.velocity) / (wreck_terminal_speed * wreck_terminal_speed);
  wreck.velocity = raised(wreck.velocity, -gravity * dt) * (1 / (1 + drag * dt));
  // Ground in its way stops it, and it drops from there.
  if (field.ground().intrusion(wreck.position, wreck.position + wreck.velocity * dt) > 0) {
    wreck.velocity = {0, 0, lesser(wreck.velocity.z, 0.0F)};
  }
  wreck.position = wreck.position + wreck.velocity * dt;
  const float surface = field.ground().surface(wreck.position);
  if (wreck.position.z > surface) return false;
  wreck.position.z = surface;
  wreck.velocity = {};
  report(field, EventKind::landing, wreck, field.ground().wet(wreck.position) ? "ditched" : "crashed");
  return true;
}

}  // namespace

void Wrecks::gather(Field field) {
  falling_.clear();
  for (Unit& unit : field.units()) {
    if (unit.domain != Domain::air || !unit.present || unit.alive()) continue;
    unit.driver = world::Driver::pilot;
    const bool at_rest = unit.velocity == Vec3{} && unit.position.z == field.ground().surface(unit.position);
    if (!at_rest) falling_.push_back(index_of(field, unit));
  }
}

void Wrecks::move(Field field) {
  std::erase_if(falling_, [&](UnitIndex index) { return fall(field, field.units()[index]); });
}

}  // namespace volley::air
