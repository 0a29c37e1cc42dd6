#include "host/world/commands.hpp"

#include <algorithm>

#include "host/scenario/suggest.hpp"
#include "host/world/movement.hpp"
#include "volley/error.hpp"

namespace volley::world {
namespace {

template <class Entries>
int index_of_name(const Entries& entries, const std::string& name) {
  const auto found =
      std::find_if(entries.begin(), entries.end(), [&](const auto& entry) { return entry.name == name; });
  return static_cast<int>(found - entries.begin());
}

std::uint8_t team_addressed(const scenario::Model& model, const Command& command) {
  if (command.team.empty()) return static_cast<std::uint8_t>(model.player.index);
  return static_cast<std::uint8_t>(std::find(model.teams.begin(), model.teams.end(), command.team) -
                                   model.teams.begin());
}

Unit* unit_named(FieldState& state, const std::string& name) {
  const auto found = state.unit_names.find(name);
  return found == state.unit_names.end() ? nullptr : &state.units[found->second];
}

void command_unit(FieldState& state, const Command& command, Unit& unit) {
  Field field(state);
  switch (command.action) {
    case Action::hold_fire:
    case Action::weapons_free:
      unit.hold_fire = command.action == Action::hold_fire;
      break;
    case Action::face:
      unit.heading = command.heading.value_or(unit.heading);
      break;
    case Action::move: {
      Place to = command.to.value();
      const auto& craft = field.type_of(unit).aircraft;
      const bool takes_off =
          craft && unit.driver != Driver::pilot && unit.position.z <= field.ground().surface(unit.position);
      if (takes_off && !to.z) to.z = field.ground().surface(to.x, to.y) + craft->cruise_height;
      set_route(unit, std::span(&to, 1), field.ground());
      unit.loop = false;
      if (unit.driver == Driver::external) unit.driver = Driver::route;
      break;
    }
    case Action::destroy:
      field.damage(unit, unit.health, 0, "command");
      break;
    case Action::mark: {
      const Unit* target = unit_named(state, command.target);
      if (target != nullptr) unit.mark = {target->id, target->position, state.tick};
      if (target == nullptr && command.to) unit.mark = {0, field.locate(*command.to), state.tick};
      break;
    }
    case Action::decoy:
      field.drop_decoys(unit);
      break;
    case Action::place:
      if (!unit.alive()) break;
      unit.driver = Driver::external;
      unit.position = field.locate(command.to.value());
      unit.velocity = command.velocity;
      unit.heading = command.heading.value_or(unit.heading);
      break;
    default:
      break;
  }
}

void command_team(FieldState& state, const Command& command, std::uint8_t team) {
  const scenario::Model& model = state.armoury->model;
  if (command.action == Action::raid) {
    state.salvos.push_back(
        {static_cast<std::uint32_t>(index_of_name(model.raid, command.name)), Field(state).time()});
    state.next_raid_tick = state.tick;
    return;
  }
  const bool holds = command.action == Action::hold_fire || command.action == Action::weapons_free;
  for (Unit& unit : state.units) {
    const bool turns =
        command.action == Action::face && model.types[unit.type].radar && unit.domain != Domain::air;
    if (unit.team == team && (holds || turns)) command_unit(state, command, unit);
  }
}

}  // namespace

void admit_command(FieldState& state, const Command& command, QueuedSpawns& spawns) {
  const scenario::Model& model = state.armoury->model;
  const auto refuse = [&](const std::string& cause) {
    throw InputError(std::string(name_of(command.action)) + ": " + cause);
  };
  const auto type_named = [&](const std::string& name) -> const scenario::UnitType* {
    if (const Unit* unit = unit_named(state, name)) return &model.types[unit->type];
    const auto queued = spawns.find(name);
    return queued == spawns.end() ? nullptr : &model.types[static_cast<std::size_t>(queued->second)];
  };
  if (const std::string fault = scenario::command_fault(model, command); !fault.empty()) refuse(fault);
  if (command.action == Action::spawn) {
    if (type_named(command.unit) != nullptr)
      refuse("there is already a unit " + scenario::in_quotes(command.unit));
    if (state.units.size() + spawns.size() >= scenario::max_units)
      refuse("the battle has reached its limit of units");
    spawns.emplace(command.unit, index_of_name(model.types, command.name));
    return;
  }
  for (const std::string* name : {&command.unit, &command.target}) {
    if (!name->empty() && type_named(*name) == nullptr)
      refuse("there is no unit " + scenario::in_quotes(*name));
  }
  if ((command.action == Action::fly || command.action == Action::hover) && !command.unit.empty()) {
    const auto& craft = type_named(command.unit)->aircraft;
    if (!craft || craft->airframe != scenario::Airframe::helicopter)
      refuse(scenario::in_quotes(command.unit) + " is not a helicopter");
  }
}

std::optional<Addressee> apply_command(FieldState& state, const Command& command) {
  Field field(state);
  Addressee to{unit_named(state, command.unit), team_addressed(field.model(), command)};
  if (command.action == Action::spawn) {
    to.unit = field.spawn(index_of_name(field.model().types, command.name), to.team,
                          field.locate(command.to.value()), command.heading.value_or(0), command.unit);
  }
  if (to.unit == nullptr && (!command.unit.empty() || command.action == Action::spawn)) return std::nullopt;
  if (to.unit != nullptr) to.team = to.unit->team;
  // Sticks and an embedding game send these on every tick, and they are in the list of commands already.
  if (command.action != Action::fly && command.action != Action::place) {
    field.emit({.kind = EventKind::command,
                .team = to.team,
                .id = to.unit != nullptr ? to.unit->id : 0,
                .position = to.unit != nullptr ? to.unit->position : Vec3{},
                // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a whole static string.
                .reason = name_of(command.action).data()});
  }
  if (to.unit != nullptr && command.action != Action::raid) {
    command_unit(state, command, *to.unit);
  } else {
    command_team(state, command, to.team);
  }
  return to;
}

}  // namespace volley::world
