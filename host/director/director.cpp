#include "host/director/director.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "host/director/strikes.hpp"
#include "host/director/troops.hpp"

namespace volley::director {

std::span<const Order> Director::begin() {
  const auto& [field, spec, memory, orders] = turn_;
  orders.begin(field);
  for (const scenario::UnitRef& member : spec.group) admit(field.unit(member.index));
  memory.next_wave = spec.waves.start;
  memory.emplacements.resize(spec.emplacement.size());
  std::iota(memory.emplacements.begin(), memory.emplacements.end(), 0);
  std::sort(memory.emplacements.begin(), memory.emplacements.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(turn_.spec.emplacement[a].time, a) > std::tie(turn_.spec.emplacement[b].time, b);
  });
  return orders.list;
}

void Director::admit(const Unit& member) {
  const auto& [field, spec, memory, orders] = turn_;
  if (!member.alive()) return;
  memory.group.push_back(member.row);
  const bool walks = member.domain() == Domain::ground && member.driver() == units::Driver::route;
  if (spec.exit && spec.march && walks && member.legs() == 0)
    orders.add(March{member.row, {field.locate({spec.exit->x, spec.exit->y, {}})}, 1});
}

void Director::update_group() {
  const auto& [field, spec, memory, orders] = turn_;
  for (; spec.group.empty() && memory.rows_seen < field.rows(); ++memory.rows_seen) {
    const Unit unit = field.unit(memory.rows_seen);
    if (unit.fights(turn_.team()) && unit.domain() == Domain::ground && unit.speed() > 0) admit(unit);
  }
  std::erase_if(memory.group, [&](Row row) {
    const Unit member = turn_.field.unit(row);
    if (!member.fights(turn_.team())) return true;
    const std::optional<Place>& exit = turn_.spec.exit;
    if (member.working() && exit &&
        level_distance(member.position(), {exit->x, exit->y, 0}) <= turn_.spec.exit_radius) {
      orders_.add(Escape{row});
      return true;
    }
    // A disabled helicopter may yet be repaired.
    return member.helicopter() ? !member.alive() : !member.working();
  });
}

/// With no group, the middle of the map.
Vec3 Director::group_position() const {
  const auto& [field, spec, memory, orders] = turn_;
  const scenario::Extent& size = field.model().world.size;
  if (memory.group.empty()) return {size.x / 2, size.y / 2, 0};
  Vec3 sum;
  for (const Row member : memory.group) sum = sum + field.unit(member).position();
  return sum * (1.0F / static_cast<float>(memory.group.size()));
}

void Director::emplace_defences() {
  const auto& [field, spec, memory, orders] = turn_;
  std::optional<Vec3> group;
  while (!memory.emplacements.empty()) {
    const std::uint32_t index = memory.emplacements.back();
    const scenario::EmplacementSpec& spot = spec.emplacement[index];
    if (field.tick() < field.model().tick_at(spot.time)) return;
    memory.emplacements.pop_back();
    if (roll(field, 0, Draw::emplacement, index) >= spot.chance) continue;
    if (!group) group = group_position();
    const std::optional<Vec3> position = field.across_shore(spot.type.index, field.locate(spot.position));
    if (!position) continue;
    orders.deploy({spot.type.index, *position, spot.heading.value_or(heading_of(*group - *position)), false,
                   false, "emplaced"});
  }
}

std::span<const Order> Director::deploy() {
  orders_.begin(turn_.field);
  update_group();
  emplace_defences();
  if (turn_.spec.exit && !turn_.memory.group.empty() && Waves::due(turn_))
    waves_.send(turn_, group_position());
  return orders_.list;
}

std::span<const Order> Director::unload(std::span<const TransportReport> transports) {
  orders_.begin(turn_.field);
  unload_transports(turn_, transports);
  return orders_.list;
}

std::span<const Order> Director::hunt(kernels::Tasks& tasks) {
  orders_.begin(turn_.field);
  if (units::each_second(turn_.field)) {
    chase_group(turn_, group_index_, tasks);
    if (turn_.spec.strikes) make_strikes(turn_);
  }
  return orders_.list;
}

void Director::check() const {
  const Memory& memory = turn_.memory;
  const auto exists = [&](Row row) { return row < turn_.field.rows(); };
  const auto known = [&](Row row) {
    return std::ranges::binary_search(memory.enemies, row, {}, &Intelligence::row);
  };
  const auto planned = [&](std::uint32_t spot) { return spot < turn_.spec.emplacement.size(); };
  using std::ranges::all_of;
  state::require(all_of(memory.group, exists) && all_of(memory.paratroops, exists) &&
                     all_of(memory.troops, exists) && all_of(memory.loads, exists, &Load::transport),
                 "the director has no such unit");
  state::require(all_of(memory.emplacements, planned), "the director has no such emplacement");
  state::require(all_of(memory.enemies, exists, &Intelligence::row) &&
                     std::ranges::is_sorted(memory.enemies, {}, &Intelligence::row) &&
                     all_of(memory.strike_queue, known) && all_of(memory.strikes, known, &Strike::target),
                 "the director has no such target");
}

}  // namespace volley::director
