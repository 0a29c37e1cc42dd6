// The commands by which a game takes charge of its units: `fire`, `remove`, `set` and `tune`.
#include "host/battle/commands.hpp"
#include "host/units/aiming.hpp"
#include "volley/error.hpp"

namespace volley::battle {

using units::Row;
using units::Unit;

void Commands::shoot(const Command& command, const Unit& shooter, const Unit& target) {
  units::Forces& forces = core_.forces;
  const scenario::Model& model = *shooter.rules->model;
  state::LaunchOrder order{.weapon = index_of_name(model.weapons, command.name),
                           .team = shooter.team(),
                           .shooter = shooter.id(),
                           .from = units::centre_of(shooter),
                           .carrier_velocity = shooter.velocity(),
                           .aim = target ? target.position() : forces.locate(command.to.value()),
                           .target = target ? target.id() : 0,
                           .serial = forces.clock().next_id,
                           .tag = command.tag.value_or(0)};
  const scenario::Weapon& weapon = model.weapons[order.weapon];
  const bool unguided =
      !kernels::is_guided(core_.shots.armoury_of(order.team).profile(order.weapon).motion) && !weapon.path;
  // The lead and the time of flight depend on each other, and settle in a few rounds.
  for (int round = 0; target && unguided && round < 3; ++round)
    order.aim = units::centre_of(target) +
                target.velocity() * units::arc_time(model.world, weapon, order.aim - order.from);
  if (weapon.seeker.kind == scenario::SeekerKind::designated) {
    order.spotter = shooter.id();
    forces.edit(shooter.row).mark() = state::Mark{order.target, order.aim, forces.tick()};
  }
  core_.shots.launch(order);
}

void Commands::remove(const Unit& unit) {
  if (unit.alive()) {
    core_.forces.despawn(unit.row, "removed");
  } else if (unit.present()) {
    core_.log.add(units::event_about(unit, EventKind::despawn, "removed"));
  }
  // A wreck that was falling stops where it is.
  if (std::erase(core_.state.wrecks, unit.row) > 0)
    core_.forces.edit(unit.row).driver() = units::Driver::route;
  core_.state.removed.push_back(unit.row);
  core_.forces.note_removed(core_.state.removed);
}

void Commands::refit(Row row, const scenario::UnitType& before) {
  core_.forces.refit(row, before);
  if (units::Armament* arms = crews_.arms_of(row)) {
    for (int mount = 0; mount < scenario::max_slots; ++mount)
      arms->set_rounds(core_.forces.unit(row), mount, arms->ammo[mount]);
  }
  reshaped = true;
}

void Commands::change_owner(Row row, std::uint8_t team) {
  const Unit before = core_.forces.unit(row);
  const std::uint8_t last = before.team();
  if (team == last) return;
  networks_.enrol_new_units();
  crews_.desert(row);
  core_.forces.edit(row).team() = team;
  core_.forces.edit(row).mark().reset();
  networks_.hand_over(core_.forces.unit(row), last);
  refit(row, before.spec());
  core_.log.add(units::event_about(core_.forces.unit(row), EventKind::command, "owner", 0, last));
}

void Commands::set(const Command& command, Row row) {
  units::Forces& forces = core_.forces;
  if (!command.owner.empty()) change_owner(row, team_named(forces.model(), command.owner));
  const units::MutableUnit unit = forces.edit(row);
  if (command.tag) unit.tag() = *command.tag;
  if (command.ammo) {
    units::Armament* arms = crews_.arms_of(row);
    for (int mount = 0; arms != nullptr && mount < scenario::max_slots; ++mount) {
      if (command.slot.value_or(mount + 1) == mount + 1) arms->set_rounds(unit, mount, *command.ammo);
    }
    networks_.enrol_new_units();
    if (!command.slot) networks_.set_rounds(unit, *command.ammo);
  }
  if (!command.health) return;
  if (const float change = unit.points_of(*command.health) - unit.points(); change < 0) {
    forces.damage(row, -change, 0, "command");
  } else {
    forces.repair(row, change);
  }
}

void Commands::tune(const Command& command, std::uint8_t team) {
  if (core_.state.tunings.size() == max_tunings) return refuse(command, team, "limit");
  try {
    std::ignore = tunings_.after(team, command.changes);
  } catch (const InputError&) {
    // Each command was valid by itself, but this one does not go with an earlier one.
    return refuse(command, team, "bad_change");
  }
  const scenario::Model& before = core_.forces.setting_of(team).model;
  tunings_.add(team, command.changes);
  core_.forces.each_alive([&](const Unit& unit) {
    if (unit.team() == team) refit(unit.row, before.types[unit.type()]);
  });
  reshaped = true;
}

}  // namespace volley::battle
