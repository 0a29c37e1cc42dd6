#include "host/air/troops.hpp"

namespace volley::air {
namespace {

constexpr double seconds_between_troops = 0.5;
/// Paratroops start to jump this near their zone, wm.
constexpr float drop_distance = 25;
constexpr float parachute_sink = 4;
/// Troops step out this far from a landed transport, wm.
constexpr float door_distance = 5;
/// A trooper stops this near the member that it chases, wm.
constexpr float chase_distance = 15;
/// Further than any two points that a scenario can name.
constexpr float any_distance = 1e9F;

}  // namespace

void Troops::embark(Field field, Pilot& transport, const Vec3& zone, bool parachute) {
  parachute = parachute || !transport.autopilot.helicopter();
  transport.station = zone;
  transport.duty = parachute ? Duty::travel : Duty::land;
  if (parachute) send_to(transport.self(field), zone);
  loads_.push_back(
      {.transport = transport.id, .zone = zone, .aboard = spec_->waves.troops, .parachute = parachute});
}

int Troops::strength() const {
  std::size_t total = falling_.size() + afoot_.size();
  for (const Load& load : loads_) total += load.aboard;
  return static_cast<int>(total);
}

void Troops::decide(Field field, Crews& crews, std::span<const UnitIndex> group) {
  for (Load& load : loads_) unload(field, crews, load);
  std::erase_if(loads_, [](const Load& load) { return load.transport == 0; });
  if (!afoot_.empty() && each_second(field)) chase(field, group);
}

/// Clears the load's transport once it is finished with.
void Troops::unload(Field field, Crews& crews, Load& load) {
  Pilot* pilot = crews.pilot_of(load.transport);
  if (pilot == nullptr || pilot->duty == Duty::home) {
    load.transport = 0;
    return;
  }
  const bool over_zone = level_distance(pilot->self(field).position, load.zone) <= drop_distance ||
                         (load.parachute && pilot->duty == Duty::free);
  load.arrived = load.parachute ? load.arrived || over_zone : pilot->grounded && over_zone;
  if (!load.arrived || field.time() < load.next_out) return;
  if (load.aboard == 0) {
    pilot->duty = Duty::home;
    load.transport = 0;
    return;
  }
  put_out(field, crews, load);
  --load.aboard;
  load.next_out = field.time() + seconds_between_troops - field.dt() / 2;
}

void Troops::put_out(Field field, Crews& crews, const Load& load) {
  const Unit& transport = *field.find(load.transport);
  const float heading = wrapped(transport.heading + 360.0F * load.aboard / spec_->waves.troops);
  const Vec3 door = transport.position + along_heading(heading) * door_distance;
  const Vec3 start = load.parachute ? transport.position : field.locate({door.x, door.y, {}});
  Unit* trooper = field.spawn(spec_->waves.troop.index, transport.team, start, heading);
  if (trooper == nullptr) return;
  crews.enlist(field, spec_->skill);
  trooper->route.reserve(1);  // So that only this tick allocates for it, and no chase does.
  if (load.parachute) {
    trooper->position = start;
    trooper->driver = world::Driver::pilot;
  }
  (load.parachute ? falling_ : afoot_).push_back(index_of(field, *trooper));
  report(field, EventKind::director, *trooper, load.parachute ? "paratrooper" : "trooper", load.transport);
}

void Troops::chase(Field field, std::span<const UnitIndex> group) {
  const std::span<Unit> units = field.units();
  std::erase_if(afoot_,
                [&](UnitIndex i) { return !units[i].working() || units[i].driver != world::Driver::route; });
  members_.clear();
  for (const UnitIndex member : group) members_.add(0, member, units[member].position);
  members_.build();
  for (const UnitIndex index : afoot_) {
    Unit& trooper = units[index];
    members_.begin(trooper.position, any_distance, 1);
    members_.search(0);
    clear_route(trooper);
    if (members_.found().empty()) continue;
    const Vec3 quarry = units[members_.found()[0].unit].position;
    if (level_distance(quarry, trooper.position) > chase_distance) {
      send_to(trooper, field.locate({quarry.x, quarry.y, {}}));
    }
  }
}

void Troops::move(Field field) {
  std::erase_if(falling_, [&](UnitIndex index) {
    Unit& trooper = field.units()[index];
    if (trooper.driver != world::Driver::pilot) return true;
    const float surface = field.ground().surface(trooper.position);
    trooper.position.z = greater(trooper.position.z - parachute_sink * field.dt(), surface);
    const bool down = trooper.position.z <= surface;
    trooper.velocity = {0, 0, down ? 0 : -parachute_sink};
    if (down) {
      trooper.driver = world::Driver::route;
      afoot_.push_back(index);
    }
    return down;
  });
}

void Troops::hash(kernels::Hasher& hasher) const {
  for (const Load& load : loads_) {
    hasher.add(load.transport, load.zone, load.aboard, load.parachute, load.arrived, load.next_out);
  }
  for (const UnitIndex index : falling_) hasher.add(index);
  for (const UnitIndex index : afoot_) hasher.add(index);
}

}  // namespace volley::air
