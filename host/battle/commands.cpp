#include "host/battle/commands.hpp"

#include <algorithm>

#include "host/battle/objections.hpp"
#include "host/scenario/formation.hpp"
#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::battle {
namespace {

using units::Driver;
using units::Row;
using units::Unit;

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
  const auto is_group = [&](const std::string& name) {
    return groups_.find(name) || inbox.groups.contains(name);
  };
  const auto require_known = [&](const std::string& name) {
    if (!name.empty() && type_named(name) == nullptr && !is_group(name))
      reject("there is no unit " + scenario::in_quotes(name));
  };
  if (const std::string fault = scenario::command_fault(model, command); !fault.empty()) reject(fault);
  require_known(command.target);
  require_known(command.from);
  if (command.action == Action::spawn) {
    if (!is_group(command.unit) && type_named(command.unit) != nullptr)
      reject("there is already a unit " + scenario::in_quotes(command.unit));
    if (command.count == 0 && is_group(command.unit))
      reject(scenario::in_quotes(command.unit) + " is a group; give a `count` to add to it");
    const std::size_t units = inbox.units + std::max(1, command.count);
    if (core_.forces.rows() + units > scenario::max_units)
      reject("the battle has reached its limit of units");
    inbox.units = units;
    if (command.count > 0) {
      inbox.groups.insert(command.unit);
    } else {
      inbox.spawns.emplace(command.unit, index_of_name(model.types, command.name));
    }
    return inbox.queued.push_back(command);
  }
  require_known(command.unit);
  if (command.action == Action::fly || command.action == Action::hover) {
    const scenario::UnitType* type = type_named(command.unit);
    if (type != nullptr && (!type->aircraft || type->aircraft->airframe != scenario::Airframe::helicopter))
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
  const std::span<const std::uint32_t> triggers =
      script_.in_use() ? script_.due() : std::span<const std::uint32_t>();
  std::uint32_t& next = core_.state.next_command;
  while (next < model.commands.size() && model.tick_at(model.commands[next].time) <= core_.forces.tick())
    obey(model.commands[next++].command);
  for (const std::uint32_t trigger : triggers) fire(trigger);
  if (inbox.queued.empty() && inbox.obeyed.empty()) return;
  inbox.obeyed.clear();
  inbox.obeyed.swap(inbox.queued);
  inbox.spawns.clear();
  inbox.groups.clear();
  inbox.units = 0;
  for (const Command& command : inbox.obeyed) obey(command);
}

void Commands::fire(std::uint32_t trigger) {
  script_.note_firing(trigger);
  bool had_room = true;
  for (const Command& command : core_.rules.model.trigger[trigger].orders)
    had_room = obey(command) && had_room;
  if (!had_room)
    core_.log.add({.kind = EventKind::trigger, .value = static_cast<float>(trigger + 1), .reason = "limit"});
}

bool Commands::obey(const Command& command) {
  const std::uint8_t team = team_addressed(core_.rules.model, command);
  Targets targets = targets_of(command);
  if (command.action == Action::spawn) return spawn(command, team, targets);
  const bool for_team = command.action == Action::doctrine || command.action == Action::raid ||
                        command.action == Action::fire_support;
  const Unit unit = core_.forces.find(command.unit);
  if (command.unit.empty() || (unit && for_team)) {
    report(command.action, unit ? unit.team() : team, unit);
    obey_as_team(command, unit ? unit.team() : team);
  } else if (const std::optional<int> group = groups_.find(command.unit); group && !for_team) {
    obey_as_group(command, *group, team, targets);
  } else if (unit) {
    order(command, unit, targets);
  } else {
    refuse(command, team, "no_such_unit");
  }
  crews_.count_casualties();
  return true;
}

/// A group gives its working members. If it has none it gives its first, for the refusal to name.
Commands::Targets Commands::targets_of(const Command& command) const {
  Targets targets;
  if (command.target.empty()) return targets;
  if (const std::optional<int> group = groups_.find(command.target)) {
    groups_.each_member(*group, [&](const Unit& member) {
      if (member.working()) targets.rows.push_back(member.row);
    });
    if (const std::vector<RowSpan>& members = core_.state.groups[*group].members;
        targets.rows.empty() && !members.empty())
      targets.rows.push_back(members.front().first);
  } else if (const Unit unit = core_.forces.find(command.target)) {
    targets.rows.push_back(unit.row);
  }
  return targets;
}

void Commands::report(Action action, std::uint8_t team, const Unit& unit) {
  // Sticks and an embedding game send these on every tick. They are in the list of commands already, and the
  // next scan tells the networks where they have put a unit.
  if (action == Action::fly || action == Action::place) return;
  core_.state.reports_stale = true;
  core_.log.add({.kind = EventKind::command,
                 .team = team,
                 .id = unit ? unit.id() : 0,
                 .position = unit ? unit.position() : Vec3{},
                 // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a whole static string.
                 .reason = name_of(action).data()});
}

/// A group that is sent or put somewhere keeps its shape, with its middle at that place.
void Commands::obey_as_group(const Command& command, int group, std::uint8_t team, Targets& targets) {
  const std::optional<Vec3> middle = groups_.middle(group);
  if (!middle) return refuse(command, team, "no_such_unit");
  const bool keeps_shape = command.action == Action::move || command.action == Action::place;
  Command own = command;
  groups_.each_member(group, [&](const Unit& member) {
    if (!member.alive()) return;
    if (keeps_shape) own.to = scenario::shifted(command.to.value(), member.position() - *middle);
    order(own, member, targets);
  });
}

void Commands::order(const Command& command, const Unit& unit, Targets& targets) {
  report(command.action, unit.team(), unit);
  const Unit target =
      targets.rows.empty() ? Unit{} : core_.forces.unit(targets.rows[targets.turn++ % targets.rows.size()]);
  if (const char* objection = objection_to(command, core_, crews_, unit, target)) {
    const Id target_id = target ? target.id() : 0;
    if (command.action == Action::attack && crews_.pilots.find(unit.row) != nullptr)
      core_.log.add(units::event_about(unit, EventKind::pilot, "refused", target_id));
    core_.log.add(units::refusal_of(command.action, unit, objection, target_id));
  } else {
    obey_as_unit(command, unit.row, target);
  }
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
    case Action::raid:
      return raids_.begin(index_of_name(model.raid, command.name), field.time());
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
      return forces.damage(row, unit.points(), 0, "command");
    case Action::mark:
      if (target) unit.mark() = state::Mark{target.id(), target.position(), forces.tick()};
      if (!target && command.to) unit.mark() = state::Mark{0, forces.locate(*command.to), forces.tick()};
      return;
    case Action::decoy:
      return forces.drop_decoys(row);
    case Action::place:
      crews_.obey(command, row, target);
      unit.driver() = Driver::external;
      unit.velocity() = command.velocity;
      unit.heading() = command.heading.value_or(unit.heading());
      return forces.place(row, forces.locate(command.to.value()));
    // These are not for a unit that is already there.
    case Action::spawn:
    case Action::doctrine:
    case Action::raid:
    case Action::fire_support:
      return;
  }
}

}  // namespace volley::battle
