#include "host/battle/inbox.hpp"

#include <algorithm>

#include "host/scenario/suggest.hpp"

namespace volley::battle {

using scenario::in_quotes;
using units::Unit;

namespace {

/// Release 0.1 let a command carry members that its action does not read. One that has anything newer may
/// not.
bool is_strict(const Command& command) {
  return command.action == Action::fire || command.action == Action::remove ||
         command.action == Action::set || command.action == Action::tune || command.health || command.ammo ||
         command.slot || !command.owner.empty() || !command.changes.empty();
}

}  // namespace

std::uint64_t Reception::next_promise() const {
  std::uint64_t ids = inbox_.outlook.ids;
  if (inbox_.queued.empty()) {
    for (const shots::Occasion& occasion : core_.state.shooting.occasions)
      ids += core_.shots.weapon_of(occasion.shot).effects[occasion.effect].count;
  }
  return core_.state.clock.next_id + ids;
}

const scenario::UnitType* Reception::type_named(const std::string& name) const {
  const auto queued = inbox_.outlook.spawns.find(name);
  if (queued != inbox_.outlook.spawns.end()) return &core_.rules.model.types[queued->second];
  const Unit unit = core_.forces.find(name);
  return unit && !inbox_.outlook.freed.contains(name) ? &unit.spec() : nullptr;
}

bool Reception::is_group(const std::string& name) const {
  return groups_.find(name) || inbox_.outlook.groups.contains(name);
}

std::uint64_t Reception::most_named(const std::string& name) const {
  if (!is_group(name)) return 1;
  const std::optional<int> group = groups_.find(name);
  const std::uint64_t members = (group ? groups_.size(*group) : 0) + inbox_.outlook.members;
  return std::clamp<std::uint64_t>(members, 1, scenario::max_units);
}

std::string Reception::id_fault(Id id, Action action) const {
  if (id == 0 || core_.forces.find(id)) return {};
  if (core_.forces.in_flight(id) || inbox_.outlook.promised_shots.contains(id))
    throw NotAUnit(std::string(name_of(action)) + ": " + std::to_string(id) +
                   " is a projectile, and only the engine moves projectiles");
  const bool coming = inbox_.outlook.promises && id >= core_.state.clock.next_id && id < next_promise();
  return coming ? "" : "no unit has the id " + std::to_string(id);
}

std::string Reception::spawn_fault(const Command& spawn) const {
  if (!is_group(spawn.unit) && type_named(spawn.unit) != nullptr)
    return "there is already a unit " + in_quotes(spawn.unit);
  if (spawn.count == 0 && is_group(spawn.unit))
    return in_quotes(spawn.unit) + " is a group; give a `count` to add to it";
  const std::size_t units = core_.forces.rows() + inbox_.outlook.units + std::max(1, spawn.count);
  return units > scenario::max_units ? "the battle has reached its limit of units" : "";
}

std::string Reception::tune_fault(const Command& tune) const {
  const std::uint8_t team = team_addressed(core_.rules.model, tune);
  std::vector<std::string> changes;
  for (const Command& queued : inbox_.queued) {
    if (queued.action == Action::tune && team_addressed(core_.rules.model, queued) == team)
      changes.insert(changes.end(), queued.changes.begin(), queued.changes.end());
  }
  changes.insert(changes.end(), tune.changes.begin(), tune.changes.end());
  try {
    std::ignore = tunings_.after(team, changes);
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

std::string Reception::fault_of(const Command& command) const {
  if (std::string fault = scenario::command_fault(core_.rules.model, command); !fault.empty()) return fault;
  if (std::string fault = is_strict(command) ? scenario::stray_key_fault(command) : ""; !fault.empty())
    return fault;
  const bool spawns = command.action == Action::spawn;
  for (const std::string* name : {&command.target, &command.from, spawns ? &command.from : &command.unit}) {
    if (!name->empty() && type_named(*name) == nullptr && !is_group(*name))
      return "there is no unit " + in_quotes(*name);
  }
  for (const Id id : {command.id, command.target_id}) {
    if (std::string fault = id_fault(id, command.action); !fault.empty()) return fault;
  }
  if (command.new_id != 0 &&
      (command.new_id != next_promise() || (!spawns && command.action != Action::fire)))
    return "new_id: it is not the id that this battle would give";
  if (spawns) return spawn_fault(command);
  if (command.action == Action::fly || command.action == Action::hover) {
    const scenario::UnitType* type = type_named(command.unit);
    if (type != nullptr && (!type->aircraft || type->aircraft->airframe != scenario::Airframe::helicopter))
      return in_quotes(command.unit) + " is not a helicopter";
  }
  return command.action == Action::tune ? tune_fault(command) : "";
}

void Reception::foresee(const Command& command) {
  Inbox::Outlook& outlook = inbox_.outlook;
  outlook.ids = next_promise() - core_.state.clock.next_id;
  outlook.promises = outlook.promises || command.new_id != 0;
  if (command.action == Action::fire) {
    outlook.ids += most_named(command.unit);
    if (command.new_id != 0) outlook.promised_shots.insert(command.new_id);
  } else if (command.action == Action::remove) {
    const Unit unit = core_.unit_of(command);
    const bool own =
        command.issuer.empty() || (unit && command.issuer == core_.rules.model.teams[unit.team()]);
    if (!own || (unit && core_.forces.removed(unit.row))) return;
    const std::string& name = unit ? core_.forces.name_of(unit.row) : command.unit;
    outlook.spawns.erase(name);
    outlook.freed.insert(name);
  } else if (command.action == Action::spawn) {
    outlook.units += std::max(1, command.count);
    const auto most =
        std::min<std::uint64_t>(std::max(1, command.count) * most_named(command.from), scenario::max_units);
    outlook.ids += most;
    if (command.count > 0) {
      outlook.members += most;
      outlook.groups.insert(command.unit);
    } else if (!command.unit.empty()) {
      outlook.spawns.emplace(command.unit, index_of_name(core_.rules.model.types, command.name));
    }
  }
}

void Reception::queue(const Command& command) {
  if (const std::string fault = fault_of(command); !fault.empty())
    throw InputError(std::string(name_of(command.action)) + ": " + fault);
  foresee(command);
  inbox_.queued.push_back(command);
}

Id Reception::promise(Command command) {
  if (core_.done()) throw InputError("the battle is over");
  if (next_promise() >= shots::last_shot_id) throw InputError("the battle has used up its ids");
  command.new_id = static_cast<Id>(next_promise());
  queue(command);
  return command.new_id;
}

void Reception::place(std::span<const Placement> placements) {
  const std::size_t before = inbox_.queued.size();
  try {
    for (const auto& [id, position, velocity, heading, on_ground] : placements) {
      queue({.action = Action::place,
             .to = Place{position.x, position.y, on_ground ? std::nullopt : std::optional(position.z)},
             .velocity = velocity,
             .heading = heading,
             .id = id});
    }
  } catch (const InputError& error) {
    const std::size_t number = inbox_.queued.size() - before;
    inbox_.queued.resize(before);
    if (before == 0) inbox_.outlook = {};
    if (dynamic_cast<const NotAUnit*>(&error) != nullptr) throw;
    throw InputError("placement " + std::to_string(number) + ": " + error.what());
  }
}

}  // namespace volley::battle
