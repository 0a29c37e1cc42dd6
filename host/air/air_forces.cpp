#include "host/air/air_forces.hpp"

#include "host/air/air_combat.hpp"
#include "host/air/ground_attack.hpp"
#include "host/air/navigation.hpp"
#include "host/air/targeting.hpp"

namespace volley::air {

AirForces::AirForces(world::Field field) : roster_version_(field.roster_version()) {
  crews_.enlist(field);
  if (field.model().director) director_.emplace(field, *field.model().director);
}

void AirForces::update_roster(Field field) {
  if (roster_version_ == field.roster_version()) return;
  roster_version_ = field.roster_version();
  crews_.dismiss_lost(field);
  crews_.enlist(field);
  wrecks_.gather(field);
}

void AirForces::obey(world::Field field, const Command& command, world::Unit* unit, std::uint8_t team) {
  update_roster(field);
  if (command.action == Action::place) {
    // A game may place every unit on every tick, so only the first time costs a pass over the crews.
    if (unit != nullptr && crews_.pilot_of(unit->id) != nullptr) crews_.dismiss_lost(field);
    return;
  }
  const bool for_helicopter = command.action == Action::fly || command.action == Action::hover;
  Pilot* pilot = unit != nullptr  ? crews_.pilot_of(unit->id)
                 : for_helicopter ? team_helicopter(field, team)
                                  : nullptr;
  if (pilot != nullptr && (!for_helicopter || pilot->autopilot.helicopter()))
    give_order(field, command, *pilot);
}

/// The one being flown by hand, even if it is disabled, or else the first that is working.
Pilot* AirForces::team_helicopter(Field field, std::uint8_t team) {
  Pilot* first = nullptr;
  for (Pilot& pilot : crews_.pilots()) {
    const Unit& craft = pilot.self(field);
    if (craft.team != team || !craft.helicopter) continue;
    if (pilot.cockpit.manned()) return &pilot;
    if (first == nullptr && craft.working()) first = &pilot;
  }
  return first;
}

void AirForces::give_order(Field field, const Command& command, Pilot& pilot) {
  Unit& self = pilot.self(field);
  switch (command.action) {
    case Action::fly:
      if (!pilot.cockpit.manned()) stand_down(field, pilot, Duty::hold, "new_orders");
      pilot.cockpit.set_sticks(field, self, command);
      pilot.enter(field, State::manual);
      break;
    case Action::hover:
      stand_down(field, pilot, Duty::hold, "new_orders");
      pilot.station =
          self.position + level(self.velocity) * (length(self.velocity) / pilot.spec().acceleration);
      break;
    case Action::move:
      stand_down(field, pilot, Duty::travel, "new_orders");
      break;
    case Action::face:
      if (self.helicopter) pilot.autopilot.set_heading(self.heading);
      break;
    case Action::attack: {
      const Unit* target = field.find(command.target);
      const bool possible =
          target != nullptr && target->team != self.team && target->working() && self.working();
      if (!possible || pilot.arms.reach(field, *target) <= 0) {
        return report(field, EventKind::pilot, self, "refused", target != nullptr ? target->id : 0);
      }
      stand_down(field, pilot, Duty::free, nullptr);
      pilot.ordered = target->id;
      break;
    }
    default:
      break;
  }
}

/// Ends whatever a pilot was doing, and gives it a new duty.
void AirForces::stand_down(Field field, Pilot& pilot, Duty duty, const char* reason) {
  crews_.release(field, pilot, reason);
  cancel_order(pilot);
  pilot.arms.cease_fire(field);
  pilot.cockpit.leave();
  pilot.duty = duty;
  pilot.extending = false;
}

void AirForces::decide(world::Field field) {
  update_roster(field);
  if (director_) director_->decide(field, crews_);
  if (crews_.empty()) return;
  if (!crews_.pilots().empty()) {
    for (const world::Outcome& outcome : field.outcomes()) {
      if (outcome.fate != world::Fate::locked) continue;
      if (Pilot* hunted = crews_.pilot_of(outcome.other)) hunted->warn_of(outcome.shot);
    }
  }
  for (Pilot& pilot : crews_.pilots()) {
    if (!pilot.self(field).alive()) continue;
    if (pilot.target.id != 0 && !field.units()[pilot.target.index].working()) {
      crews_.release(field, pilot, "target_down");
    }
    if (pilot.cockpit.manned()) {
      fly_by_hand(field, pilot);
    } else {
      fly_by_pilot(field, pilot);
    }
    shoot(field, pilot);
  }
  for (Gunner& gunner : crews_.gunners()) warn_target(gunner.decide(field, scratch_));
}

void AirForces::fly_by_hand(Field field, Pilot& pilot) {
  const Unit& self = pilot.self(field);
  if (pilot.cockpit.trigger() && !pilot.arms.firing() && self.working() && !self.hold_fire) {
    pull_trigger(field, crews_, lookout_, pilot);
  }
}

void AirForces::fly_by_pilot(Field field, Pilot& pilot) {
  const Unit& self = pilot.self(field);
  const bool out_of_ammo = pilot.duty == Duty::free && pilot.arms.spent();
  if (pilot.duty != Duty::home && (!self.working() || out_of_ammo)) {
    stand_down(field, pilot, Duty::home, out_of_ammo ? "no_ammo" : "disabled");
  }
  const bool can_fight = self.working() && !self.hold_fire && !pilot.grounded;
  if (!can_fight) crews_.release(field, pilot, self.working() ? "hold_fire" : "disabled");

  const bool looking = each_second(field, pilot.phase);
  pilot.defend(field);
  if (looking && can_fight) choose_target(field, crews_, lookout_, pilot);
  const bool in_the_air = field.units()[pilot.target.index].domain == Domain::air;
  if (looking && pilot.target.id != 0) {
    if (in_the_air) {
      classify_fight(field, crews_, pilot);
    } else {
      plan_attack(field, pilot);
    }
  }

  if (pilot.target.id == 0) {
    navigate(field, pilot, leader_of(field, crews_, pilot));
  } else if (in_the_air) {
    fight_aircraft(field, pilot);
  } else {
    attack_ground(field, pilot);
  }
}

/// Carries on with a burst, and does what follows from it.
void AirForces::shoot(Field field, Pilot& pilot) {
  if (!pilot.arms.firing()) return;
  Unit& self = pilot.self(field);
  if (!self.working() || self.hold_fire) return pilot.arms.cease_fire(field);
  const Round round = pilot.arms.fire(field, self, pilot.skill);
  warn_target(round);
  if (round.target == 0 || round.target != pilot.target.id) return;
  if (round.shot != 0 && round.kind == SlotKind::missile) pilot.awaited = round.shot;
  if (!round.ended_burst) return;
  if (round.target == pilot.ordered && pilot.arms.restricted()) {
    break_off(field, crews_, pilot, "released");
  } else if (pilot.state == State::run_in &&
             (round.kind == SlotKind::bomb || round.kind == SlotKind::rocket)) {
    pilot.enter(field, State::outbound);
  }
}

void AirForces::warn_target(const Round& round) {
  if (round.shot == 0 || round.kind != SlotKind::missile) return;
  if (Pilot* hunted = crews_.pilot_of(round.target)) hunted->warn_of(round.shot);
}

void AirForces::move(world::Field field) {
  for (Pilot& pilot : crews_.pilots()) {
    if (pilot.self(field).alive()) pilot.move(field);
  }
  wrecks_.move(field);
  if (director_) director_->move(field);
}

void AirForces::hash(kernels::Hasher& hasher) const {
  crews_.hash(hasher);
  if (director_) director_->hash(hasher);
}

}  // namespace volley::air
