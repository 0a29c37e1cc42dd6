#include "host/world/movement.hpp"

#include <algorithm>

#include "host/world/field_state.hpp"

namespace volley::world {
namespace {

void follow_route(Unit& unit, const Ground& ground, float dt) {
  const bool flies = unit.domain == Domain::air;
  Vec3 at = unit.position;
  float left = unit.speed * dt;
  // At most one lap a tick, in case the whole route is shorter than one step.
  for (std::size_t legs = 0; left > 0 && unit.leg < unit.route.size() && legs <= unit.route.size(); ++legs) {
    const Vec3 offset = flies ? unit.route[unit.leg] - at : level(unit.route[unit.leg] - at);
    const float way = length(offset);
    if (offset.x != 0 || offset.y != 0) unit.heading = heading_of(offset);
    if (way > left) {
      at = at + offset * (left / way);
      break;
    }
    at = at + offset;
    left -= way;
    if (++unit.leg == unit.route.size() && unit.loop) unit.leg = 0;
  }
  at.z = flies ? std::max(at.z, ground.surface(at)) : ground.surface(at);
  const auto belongs = [&](const Vec3& place) { return ground.wet(place) == (unit.domain == Domain::sea); };
  if (!flies && !belongs(at) && belongs(unit.position)) {
    // Its route ends at the shore, so that nothing waits for it to arrive.
    at = unit.position;
    unit.leg = static_cast<decltype(unit.leg)>(unit.route.size());
  }
  unit.velocity = (at - unit.position) * (1 / dt);
  unit.position = at;
}

/// The least speed that a body is allowed before sleeping projectiles must be woken, wm/s.
constexpr float least_allowance = 15;
/// A unit that is placed further away than this speed would take it has jumped, and sweeps nothing.
constexpr float greatest_placed_speed = 1000;

bool same_body(const kernels::Body& body, const Unit& unit) {
  return body.position == unit.position && body.allowance == least_allowance &&
         body.previous == unit.position && body.velocity == unit.velocity && body.acceleration == Vec3{} &&
         body.alive == unit.alive() && body.emitting == unit.emitting && body.decoy_tick == unit.decoy_tick;
}

/// Returns whether the body has done something that sleeping projectiles did not count on.
bool update_body(kernels::Body& body, Unit& unit, float tick_rate) {
  const bool is_new = body.id == 0;
  const bool jumped =
      is_new || distance(body.position, unit.previous_position) * tick_rate > greatest_placed_speed;
  // A game that places its unit on every tick need not say how fast it is going.
  if (!jumped) unit.previous_position = body.position;
  const Vec3 moved = (unit.position - unit.previous_position) * tick_rate;
  const Vec3 velocity = unit.velocity == Vec3{} ? moved : unit.velocity;
  const Vec3 acceleration = jumped ? Vec3{} : (unit.velocity - unit.previous_velocity) * tick_rate;
  const float speed = length(moved);
  const float ample = 1.5F * std::max(speed, length(velocity)) + least_allowance;
  const bool surprises = jumped || speed > body.allowance;
  const float allowance =
      surprises ? ample : std::min(body.allowance, std::max(ample, 0.99F * body.allowance));
  body = {unit.previous_position,
          unit.position,
          velocity,
          acceleration,
          unit.radius,
          allowance,
          unit.id,
          unit.decoy_tick,
          unit.team,
          unit.alive(),
          unit.domain == Domain::air,
          unit.emitting};
  unit.previous_velocity = unit.velocity;
  return surprises;
}

}  // namespace

void set_route(Unit& unit, std::span<const Place> places, const Ground& ground) {
  float height = unit.domain == Domain::air ? unit.position.z - ground.surface(unit.position) : 0;
  unit.route.clear();
  unit.leg = 0;
  for (const Place& place : places) {
    const float surface = ground.surface(place.x, place.y);
    if (place.z) height = *place.z - surface;
    unit.route.push_back({place.x, place.y, place.z.value_or(surface + height)});
  }
}

void move_units(FieldState& state) {
  for (Unit& unit : state.units) {
    unit.previous_position = unit.position;
    if (unit.driver == Driver::pilot) continue;
    // A disabled aircraft cannot simply stop.
    const bool able = unit.domain == Domain::air ? unit.alive() : unit.working();
    if (unit.driver == Driver::external && unit.alive()) {
      unit.position = unit.position + unit.velocity * Field(state).dt();
    } else if (able && unit.leg < unit.route.size()) {
      // A sector radar keeps the facing that its operator chose, whichever way its vehicle drives.
      const auto& radar = state.armoury->model.types[unit.type].radar;
      const float facing = unit.heading;
      follow_route(unit, state.armoury->ground, Field(state).dt());
      if (unit.domain == Domain::ground && radar && radar->arc < 360) unit.heading = facing;
    } else {
      unit.velocity = {};
    }
  }
}

bool refresh_bodies(FieldState& state) {
  std::vector<kernels::Body>& bodies = state.bodies.bodies;
  const std::size_t known = bodies.size();
  bool changed = known != state.units.size();
  if (changed) bodies.resize(state.units.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Unit& unit = state.units[i];
    if (i < known && same_body(bodies[i], unit)) continue;
    changed = true;
    if (update_body(bodies[i], unit, static_cast<float>(state.armoury->model.tick_rate)))
      state.bodies.rouse_tick = state.tick;
  }
  if (changed) state.bodies.index();
  return changed;
}

}  // namespace volley::world
