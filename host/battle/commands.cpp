#include "host/battle/commands.hpp"

#include <algorithm>

#include "host/battle/objections.hpp"
#include "host/scenario/formation.hpp"

namespace volley::battle {

using units::Driver;
using units::Row;
using units::Unit;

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
  const bool queued_first = inbox.outlook.promises;
  if (queued_first) obey_queued();
  std::uint32_t& next = core_.state.next_command;
  while (next < model.commands.size() && model.tick_at(model.commands[next].time) <= core_.forces.tick())
    obey(model.commands[next++].command);
  for (const std::uint32_t trigger : triggers) fire(trigger);
  if (!queued_first) obey_queued();
}

void Commands::obey_queued() {
  if (inbox.queued.empty() && inbox.obeyed.empty()) return;
  inbox.obeyed.clear();
  inbox.obeyed.swap(inbox.queued);
  inbox.outlook = {};
  Id& next_id = core_.state.clock.next_id;
  for (const Command& command : inbox.obeyed) {
    next_id = std::max(next_id, command.new_id);
    obey(command);
    // Nothing else takes an id that was promised to a command which has been refused.
    next_id = std::max(next_id, command.new_id + 1);
  }
}

bool Commands::usurps(const Command& command, std::uint8_t team, const Unit& unit) {
  if (command.issuer.empty() || command.issuer == core_.rules.model.teams[team]) return false;
  Event refusal = unit ? units::refusal_of(command.action, unit, "not_yours")
                       : Event{.kind = EventKind::refuse,
                               .value = units::number_in_events(command.action),
                               .reason = "not_yours"};
  refusal.team = team_named(core_.rules.model, command.issuer);
  core_.log.add(refusal);
  return true;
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
  if (command.tag) core_.state.tagged = true;
  if (command.action == Action::spawn) return spawn(command, team, targets);
  const bool for_team = command.action == Action::doctrine || command.action == Action::raid ||
                        command.action == Action::fire_support || command.action == Action::tune;
  const Unit unit = core_.unit_of(command);
  if ((command.unit.empty() && command.id == 0) || (unit && for_team)) {
    const std::uint8_t own = unit ? unit.team() : team;
    const auto& raids = core_.rules.model.raid;
    if (usurps(command,
               command.action == Action::raid ? raids[index_of_name(raids, command.name)].team.index : own))
      return true;
    report(command.action, own, unit);
    obey_as_team(command, own);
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
  if (const Unit unit = core_.forces.find(command.target_id)) targets.rows.push_back(unit.row);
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
  const bool takes_wrecks = command.action == Action::remove;
  if (!middle && !takes_wrecks) return refuse(command, team, "no_such_unit");
  const bool keeps_shape = command.action == Action::move || command.action == Action::place;
  Command own = command;
  groups_.each_member(group, [&](const Unit& member) {
    if (takes_wrecks ? core_.forces.removed(member.row) : !member.alive()) return;
    if (keeps_shape && middle) own.to = scenario::shifted(command.to.value(), member.position() - *middle);
    order(own, member, targets);
  });
}

void Commands::order(const Command& command, const Unit& unit, Targets& targets) {
  if (usurps(command, unit.team(), unit)) return;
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
    case Action::tune:
      return tune(command, team);
    // These always name a unit.
    case Action::fire:
    case Action::remove:
    case Action::set:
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
  // A wreck must not be edited.
  if (command.action == Action::remove) return remove(forces.unit(row));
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
    case Action::fire:
      return shoot(command, unit, target);
    case Action::set:
      return set(command, row);
    case Action::remove:
    // These are not for a unit that is already there.
    case Action::tune:
    case Action::spawn:
    case Action::doctrine:
    case Action::raid:
    case Action::fire_support:
      return;
  }
}

}  // namespace volley::battle
