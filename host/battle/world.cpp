#include "host/battle/world.hpp"

#include <algorithm>

#include "host/world/movement.hpp"
#include "host/world/raids.hpp"

namespace volley::battle {

World::World(world::Armoury& armoury, std::uint64_t seed, bool list_events)
    : state(armoury, seed, list_events),
      end_tick_(std::max(1U, armoury.model.tick_at(armoury.model.duration))),
      air_(world::Field(state)),
      defence_(world::Field(state)) {
  for (world::Unit& unit : state.units) unit.previous_position = unit.position;
  world::refresh_bodies(state);
}

void World::queue(const Command& command) {
  world::admit_command(state, command, queued_spawns_);
  queued_.push_back(command);
  rest_until_ = 0;
}

void World::obey_commands() {
  const scenario::Model& model = state.armoury->model;
  while (next_command_ < model.commands.size() &&
         model.tick_at(model.commands[next_command_].time) <= state.tick) {
    obey(model.commands[next_command_++].command);
  }
  if (queued_.empty() && obeyed_.empty()) return;
  obeyed_.clear();
  obeyed_.swap(queued_);
  queued_spawns_.clear();
  for (const Command& command : obeyed_) obey(command);
}

void World::obey(const Command& command) {
  const auto to = world::apply_command(state, command);
  if (!to) return;
  world::Field field(state);
  const Id unit = to->unit != nullptr ? to->unit->id : 0;
  defence_.obey(field, command, to->unit, to->team);
  air_.obey(field, command, field.find(unit), to->team);
}

void World::plan_scan(std::uint32_t number, kernels::Sweep& sweep) {
  scan_.plan.beams.clear();
  scan_.plan.held.clear();
  defence_.plan_scan(world::Field(state), scan_.plan);
  scan_.ask(state, number, sweep);
}

void World::finish_scan(const kernels::Sweep& sweep, std::span<const kernels::Contact> contacts) {
  defence_.receive(world::Field(state), scan_.answer(state, sweep, contacts));
  next_scan_ += state.armoury->scan_ticks;
}

void World::decide() {
  world::launch_raids(state);
  defence_.decide(world::Field(state));
  air_.decide(world::Field(state));
  world::follow_marks(state);
}

bool World::move() {
  world::move_units(state);
  air_.move(world::Field(state));
  const bool changed = world::refresh_bodies(state);
  rest_until_ = changed ? 0 : next_work();
  return changed;
}

/// The next tick with anything for the host to do, if no unit is moving and no news comes from the columns.
std::uint32_t World::next_work() const {
  if (!air_.idle() || !state.designations.empty() || !obeyed_.empty()) return 0;
  const scenario::Model& model = state.armoury->model;
  const std::uint32_t command = next_command_ < model.commands.size()
                                    ? model.tick_at(model.commands[next_command_].time)
                                    : world::never;
  return std::min({command, next_scan_, state.next_raid_tick, defence_.next_work(model)});
}

LeakReason World::verdict(Id threat, std::uint8_t owner, bool seen) const {
  return defence_.verdict(threat, owner, seen);
}

NetworkView World::network(std::uint8_t team) { return defence_.view(world::Field(state), team); }

std::uint64_t World::hash(std::uint64_t projectiles) const {
  kernels::Hasher hasher;
  hasher.add(projectiles, state.seed, state.tick, state.shots.next_id());
  const ThreatCounts& threats = state.threats;
  hasher.add(threats.launched, threats.intercepted, threats.leaked, threats.expired, threats.refused,
             state.interceptors.fired);
  for (const std::uint64_t count : threats.leaked_by) hasher.add(count);
  for (const world::Unit& unit : state.units) {
    hasher.add(unit.id, unit.team, unit.position, unit.velocity, unit.heading, unit.health, unit.leg,
               unit.present, unit.hold_fire, unit.emitting);
  }
  for (const world::Salvo& salvo : state.salvos) hasher.add(salvo.raid, salvo.launched);
  defence_.hash(hasher);
  air_.hash(hasher);
  return hasher.value();
}

}  // namespace volley::battle
