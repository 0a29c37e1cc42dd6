#include "host/director/troops.hpp"

namespace volley::director {
namespace {

using units::Driver;

constexpr double seconds_between_troops = 0.5;
/// Paratroops start to jump this near their zone, wm.
constexpr float drop_distance = 25;
constexpr float parachute_sink = 4;
/// Troops step out this far from a landed transport, wm.
constexpr float door_distance = 5;
/// A trooper stops this near the member that it chases, wm.
constexpr float chase_distance = 15;
/// Further than any two points that a scenario can name.

void put_out(const Turn& turn, const Load& load) {
  const auto& [field, spec, memory, orders] = turn;
  const Unit transport = field.unit(load.transport);
  const float heading = units::wrapped(transport.heading() + 360.0F * load.aboard / spec.waves.troops);
  const Vec3 door = transport.position() + along_heading(heading) * door_distance;
  const auto trooper =
      orders.deploy({.type = spec.waves.troop.index,
                     .position = load.parachute ? transport.position() : field.locate({door.x, door.y, {}}),
                     .heading = heading,
                     .parachute = load.parachute,
                     .news = load.parachute ? "paratrooper" : "trooper",
                     .carrier = transport.id()});
  if (trooper) (load.parachute ? memory.paratroops : memory.troops).push_back(trooper->row);
}

/// Returns whether the transport has more to do.
bool unload(const Turn& turn, Load& load, const TransportReport& report) {
  const Field& field = turn.field;
  if (report.turned_back) return false;
  const bool over_zone = level_distance(field.unit(load.transport).position(), load.zone) <= drop_distance ||
                         (load.parachute && report.route_flown);
  load.arrived = load.parachute ? load.arrived || over_zone : report.grounded && over_zone;
  if (!load.arrived || field.time() < load.next_out) return true;
  if (load.aboard <= 0) {
    turn.orders.add(SendHome{load.transport});
    return false;
  }
  put_out(turn, load);
  --load.aboard;
  load.next_out = field.time() + seconds_between_troops - field.dt() / 2;
  return true;
}

}  // namespace

std::int64_t troop_strength(const Memory& memory) {
  std::int64_t total = std::ssize(memory.paratroops) + std::ssize(memory.troops);
  for (const Load& load : memory.loads) total += load.aboard;
  return total;
}

void unload_transports(const Turn& turn, std::span<const TransportReport> transports) {
  std::vector<Load>& loads = turn.memory.loads;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < loads.size(); ++i) {
    if (unload(turn, loads[i], transports[i])) loads[kept++] = loads[i];
  }
  loads.resize(kept);
}

void chase_group(const Turn& turn, kernels::SpaceIndex& index, kernels::Tasks& tasks) {
  const Field& field = turn.field;
  std::vector<Row>& troops = turn.memory.troops;
  std::erase_if(troops, [&](Row row) {
    return !field.unit(row).working() || field.unit(row).driver() != Driver::route;
  });
  if (troops.empty()) return;
  index.clear();
  for (const Row member : turn.memory.group) index.add(member, field.bodies()[member]);
  index.update(field.bodies(), tasks);
  for (const Row row : troops) {
    const Vec3 from = field.unit(row).position();
    const Row nearest =
        kernels::NearestSearch(index, field.bodies(), {}, from, kernels::any_distance).first([](Row) {
          return true;
        });
    const Vec3 quarry = nearest != no_row ? field.unit(nearest).position() : from;
    if (level_distance(quarry, from) > chase_distance) {
      turn.orders.add(March{row, {field.locate({quarry.x, quarry.y, {}})}, 1});
    } else if (field.unit(row).legs() > 0) {
      turn.orders.add(March{row});
    }
  }
}

void lower_paratroops(units::Forces& forces, Memory& memory) {
  std::erase_if(memory.paratroops, [&](Row row) {
    const units::MutableUnit trooper = forces.edit_unlisted(row);
    if (trooper.driver() != Driver::airborne) return true;
    const float surface = forces.ground().surface(trooper.position());
    trooper.position().z = greater(trooper.position().z - parachute_sink * forces.dt(), surface);
    const bool down = trooper.position().z <= surface;
    trooper.velocity() = {0, 0, down ? 0 : -parachute_sink};
    if (down) {
      trooper.driver() = Driver::route;
      memory.troops.push_back(row);
    }
    return down;
  });
}

}  // namespace volley::director
