#include "host/battle/crews.hpp"

#include "host/units/wrecks.hpp"

namespace volley::battle {

using units::Row;
using units::Unit;

void Crews::enlist(Row row, scenario::Skill grade) {
  const Unit unit = core_.forces.unit(row);
  if (unit.spec().aircraft && core_.forces.entry_of(unit).piloted) {
    pilots.enlist(core_.forces, row, grade);
  } else if (unit.rules->armed) {
    gunners.enlist(core_.forces, unit, grade);
  }
}

void Crews::count_casualties() {
  units::Forces& forces = core_.forces;
  for (const Row row : forces.casualties) {
    core_.state.reports_stale = true;
    const Unit unit = forces.unit(row);
    // Only a pilot can bring a disabled unit back into the fight.
    if (!unit.working()) gunners.dismiss(row);
    if (unit.alive()) continue;
    pilots.dismiss(forces, row);
    if (!unit.present()) {
      forces.edit(row).driver() = units::Driver::route;
    } else if (unit.domain() == Domain::air) {
      units::add_wreck(forces, core_.state.wrecks, row);
    }
  }
  forces.casualties.clear();
}

void Crews::obey(const Command& command, Row row, const Unit& target) {
  pilots.obey(core_.forces, command, row, target, orders_);
  carry_out(orders_);
}

/// Returns the shot's id, or 0 if there is none.
Id Crews::launch(Row row, const units::Round& round) {
  if (!round.launch) return 0;
  // Whoever fires a designated shot marks its target.
  if (round.launch->spotter != 0)
    core_.forces.edit(row).mark() = state::Mark{round.target, round.launch->aim, core_.forces.tick()};
  const Id shot = core_.shots.launch(*round.launch);
  if (shot != 0 && round.kind == units::SlotKind::missile)
    pilots.warn(core_.forces.find(round.target).row, shot);
  return shot;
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
        [&](pilots::Scrape scrape) { forces.damage(row, scrape.damage, 0, "ground"); },
        [&](pilots::Repair repair) {
          forces.repair(row, repair.health);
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
    pilots.decide(field, tasks, orders_);
    carry_out(orders_);
  }
  if (gunners.size() == 0) return;
  gunners.decide(field, tasks, rounds_);
  rounds_.drain([&](Row row, const units::Round& round) {
    if (launch(row, round) == 0) gunners.misfire(field, row, round);
  });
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
  for (const Row row : core_.state.wrecks)
    state::require(row < field.rows() && field.unit(row).driver() == units::Driver::airborne,
                   "a wreck has no unit");
}

}  // namespace volley::battle
