#include "host/battle/charges.hpp"

#include <algorithm>

#include "host/scenario/harm.hpp"
#include "kernels/collide.hpp"

namespace volley::battle {
namespace {

using units::no_row;
using units::Row;
using units::Unit;

/// It sets off afresh when its target has moved by this share of the distance between them.
constexpr float outdated_share = 0.1F;
/// A mine feels anything up to this fast that has passed over it in a tick, wm/s.
constexpr float fastest_treader = 100;
/// It makes for where its target will be after at most this many seconds.
constexpr float longest_lead = 2;

const scenario::Weapon& contact_weapon_of(const Unit& self) {
  return self.rules->model->weapons[self.spec().contact_weapon.index];
}

float contact_reach(const Unit& self) { return self.radius() + contact_weapon_of(self).fuse_radius; }

/// At any moment of the last tick.
bool have_touched(const Unit& self, const Unit& target, float dt) {
  const Vec3 offset = target.position() - self.position();
  return kernels::Approach(offset - (target.velocity() - self.velocity()) * dt, offset).least_distance() <=
         contact_reach(self) + target.radius();
}

}  // namespace

const char* objection_to_charge(const Unit& self, const Unit& target) {
  if (!self.fights(target.team())) return "friend";
  if (!target.working()) return "out_of_the_fight";
  const bool reachable =
      self.domain() == Domain::air ||
      (!target.aloft() && (target.domain() == Domain::sea) == (self.domain() == Domain::sea));
  return reachable && scenario::can_hurt(contact_weapon_of(self), target.spec()) ? nullptr : "cannot_hurt";
}

void Charges::order(Row row, Row target) {
  std::vector<Charger>& chargers = core_.state.chargers;
  const auto found = std::ranges::lower_bound(chargers, row, {}, &Charger::row);
  if (found != chargers.end() && found->row == row)
    *found = {row, target, target != no_row, target == no_row};
}

void Charges::set_off(const Unit& unit, int weapon, Id struck) {
  core_.shots.launch({.weapon = weapon,
                      .team = unit.team(),
                      .shooter = unit.id(),
                      .from = unit.position(),
                      .aim = unit.position(),
                      .target = struck,
                      .detonates = true});
}

void Charges::set_off_death_weapons() {
  std::vector<Row>& rows = core_.state.blown_up;
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  for (const Row row : rows)
    set_off(core_.forces.unit(row), core_.forces.unit(row).spec().death_weapon.index, 0);
  rows.clear();
}

/// The nearest enemy in sight that it can reach and hurt.
void Charges::choose_target(Charger& charger) const {
  const units::Field& field = core_.forces;
  const Unit self = field.unit(charger.row);
  const float range = self.spec().contact_range;
  const kernels::Wanted wanted{self.enemies(), self.domain() == Domain::air ? ~0U : units::surface_sorts,
                               units::working_kinds};
  const scenario::Wayfinder& ways = field.ways_of(self);
  const bool stranded = ways.bar_at(self.position()) != scenario::Bar::none;
  const Row nearest = field.nearest(wanted, self.position(), range).first([&](Row row) {
    const Unit other = field.unit(row);
    return objection_to_charge(self, other) == nullptr &&
           units::in_plain_sight(field, self, other, lesser(range, field.model().world.visibility)) &&
           (stranded || ways.has_way(self.position(), other.position()));
  });
  if (nearest == no_row || nearest == charger.target) return;
  if (charger.target == no_row) turn_aside(charger);
  charger.target = nearest;
  charger.sent_to.reset();
}

void Charges::turn_aside(Charger& charger) const {
  const Unit self = core_.forces.unit(charger.row);
  charger.loop = self.loop();
  charger.route.clear();
  const std::uint32_t left = self.loop() ? self.legs() : self.legs() - self.leg();
  for (std::uint32_t i = 0; i < left; ++i)
    charger.route.push_back(core_.forces.waypoint(self, (self.leg() + i) % self.legs()));
}

Row Charges::treader_on(const Unit& mine) const {
  const units::Field& field = core_.forces;
  const float reach = contact_reach(mine) + field.greatest_radius() + fastest_treader * field.dt();
  return field.nearest({mine.enemies(), ~0U, units::working_kinds}, mine.position(), reach)
      .first([&](Row row) {
        return objection_to_charge(mine, field.unit(row)) == nullptr &&
               have_touched(mine, field.unit(row), field.dt());
      });
}

void Charges::run(Charger& charger) {
  units::Forces& forces = core_.forces;
  const Unit self = forces.unit(charger.row);
  if (self.driver() == units::Driver::airborne) return;
  // A one-way drone has no home to make for.
  if (self.alive() && !self.working() && self.aloft() && charger.target != no_row)
    return forces.damage(self.row, self.points(), 0, "ground");
  if (!self.active() || self.hold_fire()) return;
  const bool free_to_go = self.driver() == units::Driver::route && self.speed() > 0;
  bool looks = units::each_second(forces, charger.row);
  if (charger.target != no_row && objection_to_charge(self, forces.unit(charger.target)) != nullptr) {
    if (free_to_go) forces.set_route(self.row, charger.route, charger.loop);
    charger = {charger.row};
    looks = true;
  }
  charger.travelling = charger.travelling && self.on_route();
  if (free_to_go && looks && !charger.ordered && !charger.travelling) choose_target(charger);

  const Row quarry = free_to_go ? charger.target : treader_on(self);
  if (quarry == no_row) return;
  const Unit target = forces.unit(quarry);
  if (have_touched(self, target, forces.dt())) {
    set_off(self, self.spec().contact_weapon.index, target.id());
    return forces.damage(self.row, self.points(), 0, "contact");
  }
  const float gap = distance(self.position(), target.position());
  const float lead = bounded(gap / self.speed(), forces.dt(), greater(longest_lead, forces.dt()));
  const Vec3 goal = (self.domain() == Domain::air ? units::centre_of(target) : target.position()) +
                    target.velocity() * lead;
  if (charger.sent_to && distance(*charger.sent_to, goal) <= outdated_share * gap) return;
  charger.sent_to = goal;
  forces.set_route(self.row, std::span(&goal, 1));
}

void Charges::decide() {
  if (!core_.state.blown_up.empty()) set_off_death_weapons();
  std::vector<Charger>& chargers = core_.state.chargers;
  for (Charger& charger : chargers) run(charger);
  std::erase_if(chargers, [&](const Charger& charger) { return !core_.forces.unit(charger.row).alive(); });
}

void Charges::check() const {
  const units::Field& field = core_.forces;
  state::require(std::ranges::is_sorted(core_.state.chargers, {}, &Charger::row),
                 "its chargers are out of order");
  for (const Charger& charger : core_.state.chargers) {
    state::require(charger.row < field.rows() && field.unit(charger.row).spec().contact_weapon &&
                       (charger.target == no_row || charger.target < field.rows()),
                   "a charger has no such unit or target");
  }
  for (const Row row : core_.state.blown_up)
    state::require(row < field.rows() && field.unit(row).spec().death_weapon, "a death weapon has no unit");
}

}  // namespace volley::battle
