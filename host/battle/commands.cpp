#include "host/battle/commands.hpp"

#include <algorithm>

#include "host/battle/objections.hpp"
#include "host/scenario/suggest.hpp"
#include "host/shots/raids.hpp"
#include "volley/error.hpp"

namespace volley::battle {
namespace {

using units::Driver;
using units::Row;
using units::Unit;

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

}  // namespace

void Commands::queue(const Command& command) {
  const scenario::Model& model = core_.rules.model;
  const auto reject = [&](const std::string& cause) {
    throw InputError(std::string(name_of(command.action)) + ": " + cause);
  };
  const auto type_named = [&](const std::string& name) -> const scenario::UnitType* {
    if (const Unit unit = core_.forces.find(name)) return &unit.spec();
    const auto queued = inbox.spawns.find(name);
    return queued == inbox.spawns.end() ? nullptr : &model.types[static_cast<std::size_t>(queued->second)];
  };
  if (const std::string fault = scenario::command_fault(model, command); !fault.empty()) reject(fault);
  if (command.action == Action::spawn) {
    if (type_named(command.unit) != nullptr)
      reject("there is already a unit " + scenario::in_quotes(command.unit));
    if (core_.forces.rows() + inbox.spawns.size() >= scenario::max_units)
      reject("the battle has reached its limit of units");
    inbox.spawns.emplace(command.unit, index_of_name(model.types, command.name));
    return inbox.queued.push_back(command);
  }
  for (const std::string* name : {&command.unit, &command.target}) {
    if (!name->empty() && type_named(*name) == nullptr)
      reject("there is no unit " + scenario::in_quotes(*name));
  }
  if ((command.action == Action::fly || command.action == Action::hover) && !command.unit.empty()) {
    const auto& craft = type_named(command.unit)->aircraft;
    if (!craft || craft->airframe != scenario::Airframe::helicopter)
      reject(scenario::in_quotes(command.unit) + " is not a helicopter");
  }
  inbox.queued.push_back(command);
}

std::uint32_t Commands::next_tick() const {
  const scenario::Model& model = core_.rules.model;
  const std::uint32_t next = core_.state.next_command;
  if (!inbox.queued.empty() || !inbox.obeyed.empty()) return 0;
  return next < model.commands.size() ? model.tick_at(model.commands[next].time) : state::never;
}

void Commands::obey_due() {
  const scenario::Model& model = core_.rules.model;
  std::uint32_t& next = core_.state.next_command;
  while (next < model.commands.size() && model.tick_at(model.commands[next].time) <= core_.forces.tick())
    obey(model.commands[next++].command);
  if (inbox.queued.empty() && inbox.obeyed.empty()) return;
  inbox.obeyed.clear();
  inbox.obeyed.swap(inbox.queued);
  inbox.spawns.clear();
  for (const Command& command : inbox.obeyed) obey(command);
}

void Commands::obey(const Command& command) {
  units::Forces& forces = core_.forces;
  std::uint8_t team = team_addressed(forces.model(), command);
  const Unit unit =
      command.action == Action::spawn
          ? forces.spawn(index_of_name(forces.model().types, command.name), team,
                         forces.locate(command.to.value()), command.heading.value_or(0), command.unit)
          : forces.find(command.unit);
  if (!unit && !command.unit.empty())
    return refuse(command, team, command.action == Action::spawn ? "limit" : "no_such_unit");
  if (unit) team = unit.team();
  // Sticks and an embedding game send these on every tick. They are in the list of commands already, and the
  // next scan tells the networks where they have put a unit.
  if (command.action != Action::fly && command.action != Action::place) {
    core_.state.reports_stale = true;
    core_.log.add(
        {.kind = EventKind::command,
         .team = team,
         .id = unit ? unit.id() : 0,
         .position = unit ? unit.position() : Vec3{},
         // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a whole static string.
         .reason = name_of(command.action).data()});
  }
  const bool for_team = command.action == Action::doctrine || command.action == Action::raid ||
                        command.action == Action::fire_support;
  const Unit target = command.target.empty() ? Unit{} : forces.find(command.target);
  if (!unit || for_team) {
    obey_as_team(command, team);
  } else if (const char* objection = objection_to(command, core_, crews_, unit, target)) {
    const Id target_id = target ? target.id() : 0;
    if (command.action == Action::attack && crews_.pilots.find(unit.row) != nullptr)
      core_.log.add(units::event_about(unit, EventKind::pilot, "refused", target_id));
    core_.log.add(units::refusal_of(command.action, unit, objection, target_id));
  } else {
    obey_as_unit(command, unit.row, target);
  }
  crews_.count_casualties();
}

void Commands::refuse(const Command& command, std::uint8_t team, const char* reason) {
  core_.log.add({.kind = EventKind::refuse,
                 .team = team,
                 .value = units::number_in_events(command.action),
                 .reason = reason});
}

void Commands::obey_as_each_unit(const Command& command, std::uint8_t team) {
  bool obeyed = false;
  core_.forces.each_alive([&](const Unit& unit) {
    const bool meant = command.action != Action::face || (unit.spec().radar && unit.domain() != Domain::air);
    if (unit.team() != team || !meant || objection_to(command, core_, crews_, unit, {}) != nullptr) return;
    obey_as_unit(command, unit.row, {});
    obeyed = true;
  });
  if (!obeyed) refuse(command, team, "no_such_unit");
}

void Commands::obey_as_team(const Command& command, std::uint8_t team) {
  const units::Field& field = core_.forces;
  const scenario::Model& model = field.model();
  switch (command.action) {
    case Action::hold_fire:
    case Action::weapons_free:
    case Action::radar:
    case Action::face:
      return obey_as_each_unit(command, team);
    case Action::fly:
    case Action::hover:
      if (const Row row = crews_.pilots.team_helicopter(field, team); row != units::no_row)
        return obey_as_unit(command, row, {});
      return refuse(command, team, "no_such_unit");
    case Action::doctrine:
      if (const auto number = switch_number(model.defence, command.name))
        networks_.set_switch(team, *number, command.on);
      return;
    case Action::raid: {
      const int raid = index_of_name(model.raid, command.name);
      shots::schedule_raid(core_.shots, raid, field.time());
      return networks_.errands.move_after(model.raid[raid], field.time());
    }
    case Action::fire_support:
      return networks_.order_fire(team, field.locate(command.to.value()), command.count);
    // These always name a unit.
    case Action::move:
    case Action::destroy:
    case Action::join:
    case Action::leave:
    case Action::mark:
    case Action::decoy:
    case Action::attack:
    case Action::spawn:
    case Action::place:
      return;
  }
}

void Commands::send(const Unit& unit, Place to) {
  units::Forces& forces = core_.forces;
  const auto& craft = unit.spec().aircraft;
  const bool takes_off = craft && unit.position().z <= forces.ground().surface(unit.position());
  if (takes_off && !to.z) to.z = forces.ground().surface(to.x, to.y) + craft->cruise_height;
  forces.set_route(unit.row, std::span<const Place>(&to, 1));
  if (unit.driver() == Driver::external) forces.edit(unit.row).driver() = Driver::route;
}

void Commands::obey_as_unit(const Command& command, Row row, const Unit& target) {
  units::Forces& forces = core_.forces;
  const units::MutableUnit unit = forces.edit(row);
  crews_.gunners.rouse(row);
  switch (command.action) {
    case Action::hold_fire:
    case Action::weapons_free:
      unit.hold_fire() = command.action == Action::hold_fire;
      return;
    case Action::join:
    case Action::leave:
      unit.joined() = command.action == Action::join;
      return;
    case Action::radar:
      unit.radar_on() = command.on;
      return;
    case Action::face:
      unit.heading() = command.heading.value_or(unit.heading());
      return crews_.obey(command, row, target);
    case Action::move:
      if (crews_.pilots.find(row) == nullptr) send(unit, command.to.value());
      return crews_.obey(command, row, target);
    case Action::attack:
      // It keeps the order, and takes it up if its weapons are freed.
      if (unit.hold_fire()) core_.log.add(units::refusal_of(command.action, unit, "hold_fire", target.id()));
      return crews_.obey(command, row, target);
    case Action::fly:
    case Action::hover:
      return crews_.obey(command, row, target);
    case Action::destroy:
      return forces.damage(row, unit.health(), 0, "command");
    case Action::mark:
      if (target) unit.mark() = state::Mark{target.id(), target.position(), forces.tick()};
      if (!target && command.to) unit.mark() = state::Mark{0, forces.locate(*command.to), forces.tick()};
      return;
    case Action::decoy:
      return forces.drop_decoys(row);
    case Action::spawn:
      return crews_.enlist(row, scenario::Skill::regular);
    case Action::place:
      crews_.obey(command, row, target);
      unit.driver() = Driver::external;
      unit.velocity() = command.velocity;
      unit.heading() = command.heading.value_or(unit.heading());
      return forces.place(row, forces.locate(command.to.value()));
    // These are for the unit's team.
    case Action::doctrine:
    case Action::raid:
    case Action::fire_support:
      return;
  }
}

}  // namespace volley::battle
