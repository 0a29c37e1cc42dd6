#include "host/battle/crews.hpp"

#include "host/units/wrecks.hpp"

namespace volley::battle {

using units::Row;
using units::Unit;

void Crews::enlist(Row row, scenario::Skill grade) {
  const Unit unit = core_.forces.unit(row);
  const scenario::UnitRef& target = core_.forces.entry_of(unit).attack;
  if (unit.spec().contact_weapon) {
    charges_.enlist(row);
    if (target) charges_.order(row, target.index);
  }
  if (unit.spec().aircraft && core_.forces.entry_of(unit).piloted) {
    pilots.enlist(core_.forces, row, grade);
  } else if (unit.rules->armed) {
    gunners.enlist(core_.forces, unit, units::skill_level(grade), units::Armament::loaded(unit, true));
    if (target && !unit.spec().contact_weapon) assaults_.begin(row, target.index);
  }
}

void Crews::count_casualties() {
  units::Forces& forces = core_.forces;
  for (const Row row : forces.casualties) {
    core_.state.reports_stale = true;
    const Unit unit = forces.unit(row);
    gunners.rouse(row);
    if (unit.alive()) continue;
    gunners.dismiss(row);
    if (unit.present() && unit.spec().death_weapon) core_.state.blown_up.push_back(row);
    pilots.dismiss(forces, row);
    if (!unit.present()) {
      forces.edit(row).driver() = units::Driver::route;
    } else if (unit.domain() == Domain::air) {
      units::add_wreck(forces, core_.state.wrecks, row);
    }
  }
  forces.casualties.clear();
  if (std::exchange(forces.revived, false)) gunners.rouse_all();
}

units::Armament* Crews::arms_of(Row row) const {
  if (units::Gunner* gunner = gunners.find(row)) return &gunner->arms;
  pilots::Pilot* pilot = pilots.find(row);
  return pilot != nullptr ? &pilot->arms : nullptr;
}

void Crews::desert(Row row) {
  // A paratrooper's route is where it will land.
  if (core_.forces.unit(row).driver() == units::Driver::route || pilots.find(row) != nullptr)
    core_.forces.set_route(row, std::span<const Vec3>());
  pilots.desert(core_.forces, row, orders_);
  carry_out(orders_);
  assaults_.cancel(row);
  charges_.order(row, units::no_row);
}

void Crews::obey(const Command& command, Row row, const Unit& target) {
  if (command.action == Action::place) return hand_controls_over(row);
  if (pilots.find(row) != nullptr) {
    pilots.obey(core_.forces, command, row, target, orders_);
    carry_out(orders_);
  } else if (core_.forces.unit(row).spec().contact_weapon) {
    if (command.action == Action::attack || command.action == Action::move)
      charges_.order(row, command.action == Action::attack ? target.row : units::no_row);
  } else if (command.action == Action::attack) {
    assaults_.begin(row, target.row);
  } else if (command.action == Action::move) {
    assaults_.cancel(row);
  }
}

/// A game has taken over an aircraft's movement. Its pilot stays on as its gunner.
void Crews::hand_controls_over(Row row) {
  const pilots::Pilot* pilot = pilots.find(row);
  if (pilot == nullptr) return;
  const Unit craft = core_.forces.unit(row);
  if (craft.rules->armed) {
    units::Armament arms = pilot->arms;
    arms.only = units::no_mount;
    gunners.enlist(core_.forces, craft, pilot->skill, arms);
    if (!pilot->arms.restricted()) gunners.find(row)->ordered = pilot->ordered;
  }
  pilots.dismiss(core_.forces, row);
}

/// A missile from an aircraft gives warning at once. One from the ground has to be seen, until it locks on.
void Crews::sound_alarms() {
  shots::Shots& shots = core_.shots;
  for (const auto& [shot, target] : shots.alarms) {
    const Row row = core_.forces.find(target).row;
    if (const Unit shooter = core_.forces.find(shots.table.find(shot)->shooter); shooter && shooter.aloft()) {
      pilots.warn(row, shot);
    } else if (pilots.show_missile(core_.forces, row, shot)) {
      shots.follow(shot);
    }
  }
  shots.alarms.clear();
}

/// Returns the shot's id, or 0 if there is none.
Id Crews::launch(Row row, const units::Round& round) {
  if (!round.launch) return 0;
  // Whoever fires a designated shot marks its target.
  if (round.launch->spotter != 0)
    core_.forces.edit(row).mark() = state::Mark{round.target, round.launch->aim, core_.forces.tick()};
  return core_.shots.launch(*round.launch);
}

void Crews::carry_out(pilots::Orders& orders) {
  units::Forces& forces = core_.forces;
  orders.drain([&](Row row, const pilots::Order& order) {
    const EachCase obey{
        [&](const Event& event) { core_.log.add(event); },
        [&](const units::Round& round) {
          pilots.hear_round(forces, row, round, launch(row, round), follow_ups_);
          carry_out(follow_ups_);
        },
        [&](pilots::DropDecoys) { forces.drop_decoys(row); },
        [&](pilots::NextLeg) { forces.next_leg(forces.edit(row), forces.unit(row).legs() > 1); },
        [&](pilots::Leave) { forces.despawn(row, "home"); },
        [&](pilots::Scrape scrape) {
          const Unit craft = forces.unit(row);
          forces.damage(row, scrape.damage < craft.health() ? craft.points_of(scrape.damage) : craft.points(),
                        0, "ground");
        },
        [&](pilots::Repair repair) {
          forces.repair(row, forces.unit(row).points_of(repair.health));
          if (forces.unit(row).health() >= 100)
            core_.log.add(units::event_about(forces.unit(row), EventKind::landing, "repaired"));
        }};
    std::visit(obey, order);
  });
}

void Crews::decide(kernels::Tasks& tasks) {
  const units::Field& field = core_.forces;
  if (pilots.size() > 0) {
    for (const state::Outcome& outcome : core_.state.shooting.outcomes) {
      if (outcome.fate == state::Fate::locked) pilots.warn(field.find(outcome.other).row, outcome.shot);
    }
    pilots.decide(field, core_.shots.fixes, tasks, orders_);
    carry_out(orders_);
  }
  assaults_.drive();
  charges_.decide();
  if (gunners.size() > 0) {
    gunners.decide(field, tasks, rounds_);
    rounds_.drain([&](Row row, const units::Round& round) {
      if (launch(row, round) == 0) gunners.misfire(field, row, round);
    });
  }
  sound_alarms();
}

void Crews::fly(kernels::Tasks& tasks) {
  if (pilots.size() > 0) {
    pilots.fly(core_.forces, tasks, orders_);
    carry_out(orders_);
  }
  units::drop_wrecks(core_.forces, core_.state.wrecks, core_.log);
}

void Crews::rebuild() {
  const units::Field& field = core_.forces;
  gunners.rebuild(field);
  pilots.rebuild(field);
  assaults_.check();
  charges_.check();
  for (const Row row : core_.state.wrecks)
    state::require(row < field.rows() && field.unit(row).driver() == units::Driver::airborne,
                   "a wreck has no unit");
}

}  // namespace volley::battle
