#include "host/battle/objections.hpp"

namespace volley::battle {
namespace {

using units::Unit;

const char* objection_to_attack(const Core& core, const Crews& crews, const Unit& unit, const Unit& target) {
  if (!unit.working()) return "disabled";
  if (unit.spec().contact_weapon) {
    const char* objection = objection_to_charge(unit, target);
    return objection == nullptr && !can_drive(unit) ? "cannot_move" : objection;
  }
  if (const pilots::Pilot* pilot = crews.pilots.find(unit.row)) return pilot->arms.objection(unit, target);
  const units::Gunner* gunner = crews.gunners.find(unit.row);
  if (gunner == nullptr) return "unarmed";
  if (const char* objection = gunner->arms.objection(unit, target)) return objection;
  return can_drive(unit) || gunner->arms.in_range(core.forces, unit, target) ? nullptr : "out_of_range";
}

const char* objection_to_face(const Unit& unit, const pilots::Pilot* pilot) {
  if (pilot == nullptr) {
    const bool drives = unit.driver() == units::Driver::route && unit.on_route() && unit.speed() > 0;
    return drives && unit.working() && !unit.rules->keeps_facing ? "moving" : nullptr;
  }
  if (pilot->cockpit.manned) return nullptr;
  if (pilot->target.id != 0) return "attacking";
  return !unit.helicopter() || pilot->autopilot.demand.speed > 0 ? "moving" : nullptr;
}

}  // namespace

const char* objection_to(const Command& command, const Core& core, const Crews& crews, const Unit& unit,
                         const Unit& target) {
  if (!unit.alive() && (command.action != Action::remove || core.forces.removed(unit.row)))
    return units::plight_of(unit);
  const bool names_target =
      command.action == Action::attack || command.action == Action::mark || command.action == Action::fire;
  if (names_target && (!command.target.empty() || command.target_id != 0) && !target) return "no_such_target";
  const pilots::Pilot* pilot = crews.pilots.find(unit.row);
  const defence::Equipment& equipment = core.rules.defence.equipment[unit.type()];
  switch (command.action) {
    case Action::move:
      if (pilot == nullptr && unit.speed() <= 0) return "cannot_move";
      // A disabled aircraft with no pilot flies on.
      return pilot == nullptr && unit.domain() == Domain::air ? nullptr : units::plight_of(unit);
    case Action::face:
      return objection_to_face(unit, pilot);
    case Action::attack:
      return objection_to_attack(core, crews, unit, target);
    case Action::join:
    case Action::leave:
      return equipment.any() && !equipment.alone() ? nullptr : "no_network";
    case Action::radar:
      return equipment.radar != nullptr ? nullptr : "no_radar";
    case Action::set:
      if (command.slot)
        return *command.slot <= std::ssize(unit.rules->mounts) && crews.arms_of(unit.row) != nullptr
                   ? nullptr
                   : "no_such_slot";
      return !command.ammo || crews.arms_of(unit.row) != nullptr || !equipment.launchers.empty() ||
                     equipment.artillery != nullptr
                 ? nullptr
                 : "unarmed";
    case Action::fire:
    case Action::mark:
      return target && !target.alive() ? "out_of_the_fight" : units::hindrance_of(unit);
    case Action::decoy:
      return unit.stunned() ? "stunned" : nullptr;
    case Action::fly:
    case Action::hover:
      if (pilot == nullptr) return "no_pilot";
      return unit.helicopter() ? nullptr : "not_a_helicopter";
    case Action::hold_fire:
    case Action::weapons_free:
    case Action::destroy:
    case Action::spawn:
    case Action::place:
    case Action::doctrine:
    case Action::raid:
    case Action::fire_support:
    case Action::remove:
    case Action::tune:
      break;
  }
  return nullptr;
}

}  // namespace volley::battle
