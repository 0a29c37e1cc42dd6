#include "host/director/troops.hpp"

#include "host/director/course.hpp"
#include "host/units/geometry.hpp"

namespace volley::director {
namespace {

using units::Driver;

constexpr double seconds_between_troops = 0.5;
/// Paratroops start to jump this near their zone, wm.
constexpr float drop_distance = 25;
constexpr float parachute_sink = 4;
/// The fastest that a parachute is steered, wm/s.
constexpr float parachute_glide = 12;
/// One that has sunk this low short of its spot sinks no further until it is over it, wm.
constexpr float least_glide_height = 2;
/// Troops step out this far from a landed transport, wm.
constexpr float door_distance = 5;
/// A trooper stops this near the member that it chases, if it can see it, wm.
constexpr float chase_distance = 15;

void put_out(const Turn& turn, const Load& load) {
  const auto& [field, spec, memory, orders] = turn;
  const Unit transport = field.unit(load.transport);
  const float heading = units::wrapped(transport.heading() + 360.0F * load.aboard / spec.waves.troops);
  const Vec3 door = transport.position() + along_heading(heading) * door_distance;
  const Vec3 below = load.parachute ? transport.position() : door;
  // The zone is good ground. A trooper comes down no further from it than it could walk straight back.
  const scenario::Reach walk = field.ways(spec.waves.troop.index).reach(load.zone, below);
  const Vec3 spot = field.locate({walk.end.x, walk.end.y, {}});
  const auto trooper = orders.deploy({.type = spec.waves.troop.index,
                                      .position = load.parachute ? transport.position() : spot,
                                      .heading = heading,
                                      .parachute = load.parachute,
                                      .news = load.parachute ? "paratrooper" : "trooper",
                                      .carrier = transport.id()});
  if (!trooper) return;
  (load.parachute ? memory.paratroops : memory.troops).push_back(trooper->row);
  if (load.parachute && walk.bar != scenario::Bar::none) orders.add(March{trooper->row, {spot}, 1});
}

/// Returns whether the transport has more to do.
bool unload(const Turn& turn, Load& load, const TransportReport& report) {
  const Field& field = turn.field;
  if (report.turned_back) return false;
  if (turn.memory.group.empty() && load.aboard > 0) {
    turn.orders.add(units::event_about(field.unit(load.transport), EventKind::director, "recalled", 0,
                                       static_cast<float>(load.aboard)));
    turn.orders.add(SendHome{load.transport});
    return false;
  }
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

/// Where a trooper should go to fight a member of the group. Empty if it should stand.
std::optional<Vec3> place_to_fight(const Field& field, const Unit& trooper, const Unit& member) {
  if (level_distance(member.position(), trooper.position()) <= chase_distance) {
    if (field.ground().in_sight(units::centre_of(trooper), units::centre_of(member))) return {};
    return member.position();
  }
  const Course course(field, member);
  const Course::Meeting close = course.meet(trooper.position(), trooper.speed(), 0);
  if (close.in_time) return close.place;
  // It cannot block the way, but it may still get a shot as the member passes.
  return course.meet(trooper.position(), trooper.speed(), fighting_range(*trooper.rules)).place;
}

/// Steers a parachute toward the spot that is its route. Returns whether it is over it.
bool glide(const units::MutableUnit& trooper, float dt) {
  const Vec3 offset = level(trooper.goal() - trooper.position());
  const float seconds =
      greater((trooper.position().z - trooper.goal().z - least_glide_height) / parachute_sink, dt);
  const float speed = lesser(length(offset) / seconds, parachute_glide);
  if (length(offset) <= 1.001F * speed * dt) {
    trooper.position() = {trooper.goal().x, trooper.goal().y, trooper.position().z};
    return true;
  }
  trooper.position() = trooper.position() + offset * (speed * dt / length(offset));
  return false;
}

}  // namespace

float fighting_range(const units::TypeRules& type) {
  // This leaves a passing target in range for long enough to be seen and fired at.
  constexpr float share_of_range = 0.6F;
  float longest = 0;
  for (const units::Mount& mount : type.mounts) {
    if ((mount.sorts & units::surface_sorts) != 0) longest = greater(longest, mount.range);
  }
  return greater(share_of_range * longest, chase_distance);
}

float seconds_to_unload(const scenario::WaveSpec& waves, float height) {
  return height / parachute_sink + static_cast<float>(waves.troops * seconds_between_troops);
}

std::int64_t troop_strength(const Memory& memory) {
  std::int64_t total = std::ssize(memory.paratroops) + std::ssize(memory.troops);
  for (const Load& load : memory.loads) total += load.aboard;
  return total;
}

void unload_transports(const Turn& turn, std::span<const TransportReport> transports) {
  std::vector<Load>& loads = turn.memory.loads;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const bool captured = turn.field.unit(loads[i].transport).team() != turn.team();
    if (!captured && unload(turn, loads[i], transports[i])) loads[kept++] = loads[i];
  }
  loads.resize(kept);
}

void chase_group(const Turn& turn, kernels::SpaceIndex& index, kernels::Tasks& tasks) {
  const Field& field = turn.field;
  std::vector<Row>& troops = turn.memory.troops;
  std::erase_if(troops, [&](Row row) {
    return !field.unit(row).working() || field.unit(row).driver() != Driver::route ||
           field.unit(row).team() != turn.team();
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
    const std::optional<Vec3> place =
        nearest != no_row ? place_to_fight(field, field.unit(row), field.unit(nearest)) : std::nullopt;
    if (place) {
      turn.orders.add(March{row, {field.locate({place->x, place->y, {}})}, 1, true});
    } else if (field.unit(row).legs() > 0) {
      turn.orders.add(March{.row = row, .chase = true});
    }
  }
}

void lower_paratroops(units::Forces& forces, Memory& memory) {
  std::erase_if(memory.paratroops, [&](Row row) {
    const units::MutableUnit trooper = forces.edit_unlisted(row);
    if (trooper.driver() != Driver::airborne) return true;
    const Vec3 start = trooper.position();
    const bool over_spot = !trooper.on_route() || glide(trooper, forces.dt());
    const float floor = forces.ground().surface(trooper.position()) + (over_spot ? 0 : least_glide_height);
    trooper.position().z = greater(start.z - parachute_sink * forces.dt(), floor);
    const bool low = trooper.position().z <= floor;
    const bool down = low && over_spot;
    trooper.velocity() = level(trooper.position() - start) * (down ? 0 : 1 / forces.dt());
    trooper.velocity().z = low ? 0 : -parachute_sink;
    if (down) {
      trooper.driver() = Driver::route;
      memory.troops.push_back(row);
    }
    return down;
  });
}

}  // namespace volley::director
