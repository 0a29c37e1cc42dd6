// The list of pilots, and the orders that they are given.
#include "host/pilots/pilots.hpp"

#include <algorithm>
#include <limits>

#include "host/pilots/flying.hpp"
#include "host/pilots/stand_off.hpp"

namespace volley::pilots {

void Pilots::enlist(units::Forces& forces, Row row, scenario::Skill grade) {
  Pilot& pilot = squadron_.seats.add(take_controls(forces, row, grade));
  const scenario::UnitSpec& entry = forces.entry_of(forces.unit(row));
  if (entry.leader) pilot.leader = entry.leader.index;
  if (entry.attack) pilot.ordered = entry.attack.index;
  if (entry.home) pilot.home = forces.locate(*entry.home);
  pilot.based = entry.home.has_value();
}

void Pilots::number_wingmen() {
  std::vector<int> wingmen(size());
  for (Pilot& pilot : squadron_.seats.all) {
    if (find(pilot.leader) != nullptr) pilot.wing = ++wingmen[squadron_.seats.place_of(pilot.leader)];
  }
}

void Pilots::dismiss(const Field& field, Row row) {
  const Pilot* pilot = find(row);
  if (pilot == nullptr) return;
  if (pilot->target.id != 0) squadron_.add_claim(pilot->target.row, field.unit(row).team(), -1);
  squadron_.seats.remove(row);
}

void Pilots::desert(const Field& field, Row row, Orders& orders) {
  if (find(row) == nullptr) return;
  const Sortie sortie = sortie_alone(field, row, orders);
  sortie.stand_down(Duty::free, "new_orders");
  for (Pilot& pilot : squadron_.seats.all) {
    if (pilot.row == row || pilot.leader == row) pilot.leader = no_row;
  }
}

Sortie Pilots::sortie_alone(const Field& field, Row row, Orders& orders) {
  orders.begin_loop(1);
  return {field, field.unit(row), *find(row), squadron_, orders.of(0)};
}

Row Pilots::team_helicopter(const Field& field, std::uint8_t team) const {
  Row manned = no_row;
  Row working = no_row;
  for (const Pilot& pilot : squadron_.seats.all) {
    const Unit craft = field.unit(pilot.row);
    if (craft.team() != team || !craft.helicopter()) continue;
    if (pilot.cockpit.manned) manned = std::min(manned, pilot.row);
    if (craft.working()) working = std::min(working, pilot.row);
  }
  return manned != no_row ? manned : working;
}

void Pilots::obey(units::Forces& forces, const Command& command, Row row, const Unit& target,
                  Orders& orders) {
  const Field& field = forces;
  const Sortie sortie = sortie_alone(field, row, orders);
  const Unit& self = sortie.self;
  Pilot& pilot = sortie.pilot;
  switch (command.action) {
    case Action::fly:
      pilot.evasion = {};
      if (!pilot.cockpit.manned) sortie.stand_down(Duty::hold, "new_orders");
      pilot.cockpit.set_sticks(field, self, command);
      return sortie.enter(Activity::manual);
    case Action::hover:
      sortie.stand_down(Duty::hold, "new_orders");
      pilot.station =
          self.position() + level(self.velocity()) * (length(self.velocity()) / self.aircraft().acceleration);
      return;
    case Action::move:
      if (pilot.cockpit.manned && !pilot.grounded)
        pilot.height = self.position().z - field.ground().surface(self.position());
      set_flight_plan(forces, row, std::span(&command.to.value(), 1), false);
      return sortie.stand_down(Duty::travel, "new_orders");
    case Action::face:
      return pilot.autopilot.set_heading(self.heading());
    case Action::attack:
      sortie.stand_down(Duty::free, nullptr);
      pilot.ordered = target.row;
      return;
    case Action::hold_fire:
    case Action::weapons_free:
    case Action::destroy:
    case Action::join:
    case Action::leave:
    case Action::radar:
    case Action::doctrine:
    case Action::raid:
    case Action::fire_support:
    case Action::mark:
    case Action::decoy:
    case Action::spawn:
    case Action::place:
    case Action::fire:
    case Action::remove:
    case Action::set:
    case Action::tune:
      return;
  }
}

Id Pilots::call_cruise_strike(const Field& field, std::uint8_t team, const Unit& target) {
  std::pair nearest{std::numeric_limits<float>::infinity(), no_row};
  for (const Pilot& pilot : squadron_.seats.all) {
    const Unit craft = field.unit(pilot.row);
    const bool available = craft.team() == team && craft.working() && !craft.hold_fire() &&
                           pilot.ordered == no_row && pilot.duty == Duty::free && !pilot.cockpit.manned;
    if (available && pilot.arms.cruise_mount(craft, target) != no_mount)
      nearest = std::min(nearest, {distance(craft.position(), target.position()), pilot.row});
  }
  Pilot* pilot = find(nearest.second);
  if (pilot == nullptr) return 0;
  pilot->ordered = target.row;
  pilot->arms.only = pilot->arms.cruise_mount(field.unit(pilot->row), target);
  return pilot->id;
}

void Pilots::warn(Row row, Id missile) {
  Pilot* pilot = find(row);
  if (pilot == nullptr || std::ranges::count(pilot->incoming, missile) > 0) return;
  std::shift_right(pilot->incoming.begin(), pilot->incoming.end(), 1);
  pilot->incoming[0] = missile;
}

bool Pilots::show_missile(const Field& field, Row row, Id missile) {
  Pilot* pilot = find(row);
  if (pilot == nullptr) return false;
  Missiles& coming = pilot->evasion.coming;
  auto* const place = std::ranges::find_if(coming, [&](Id known) { return !field.in_flight(known); });
  if (place != coming.end()) *place = missile;
  return place != coming.end();
}

void Pilots::hear_round(const Field& field, Row row, const Round& round, Id shot, Orders& orders) {
  const Sortie sortie = sortie_alone(field, row, orders);
  Pilot& pilot = sortie.pilot;
  if (round.launch && shot == 0) pilot.arms.misfire(field, sortie.self, round);
  if (round.target == 0 || round.target != pilot.target.id) return;
  if (shot != 0 && round.kind == SlotKind::missile) {
    pilot.missiles_away = pilot.awaited != 0 ? pilot.missiles_away + 1 : 1;
    pilot.missile_mount = round.mount;
    pilot.awaited = shot;
  }
  if (shot != 0) {
    pilot.target.fired = true;
    pilot.target.dry_runs = 0;
  }
  if (shot != 0 && !round.ends_burst) return;
  if (pilot.target.row == pilot.ordered && pilot.arms.restricted()) {
    sortie.break_off("released");
  } else if (pilot.activity == Activity::run_in && !stands_off(sortie) &&
             (round.kind == SlotKind::bomb || round.kind == SlotKind::rocket)) {
    sortie.enter(Activity::outbound);
  }
}

void Pilots::rebuild(const Field& field) {
  squadron_.seats.rebuild(field);
  for (const Pilot& pilot : squadron_.seats.all) {
    const Unit self = field.unit(pilot.row);
    state::require(self.spec().aircraft && self.driver() == units::Driver::airborne,
                   "a pilot has no aircraft");
    state::require(
        pilot.target.row < field.rows() && (pilot.ordered == no_row || pilot.ordered < field.rows()),
        "a pilot has no such target");
    pilot.arms.check(self);
    const auto& mounts = self.rules->mounts;
    state::require(pilot.awaited == 0 || (static_cast<std::size_t>(pilot.missile_mount) < mounts.size() &&
                                          mounts[pilot.missile_mount].weapon != nullptr),
                   "a pilot has no such missile");
  }
  squadron_.recount(field);
}

}  // namespace volley::pilots
