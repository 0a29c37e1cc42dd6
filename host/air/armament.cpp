#include "host/air/armament.hpp"

#include <algorithm>

#include "host/air/aiming.hpp"

namespace volley::air {
namespace {

using scenario::SeekerKind;
using scenario::SlotTargets;

/// Greatest error in a gun's direction on each axis, in radians.
constexpr float ace_gun_error = 0.008F;
constexpr float rookie_gun_error = 0.045F;
/// The error doubles against a target with this relative speed, so a head-on pass seldom settles a fight.
constexpr float snap_shot_speed = 40;
/// Greatest error in a rookie's bomb's velocity on each axis, wm/s.
constexpr float rookie_bomb_error = 2;
/// A bomb is in range this long before its release, so that a check each second cannot miss it.
constexpr float bomb_warning_seconds = 2;
/// Against an aircraft, a missile's least range grows by this many seconds of closing.
constexpr float closing_margin_seconds = 1.5F;
/// Timers are sums of floats, so a whole number of ticks may come out a hair long.
constexpr double timer_slack = 1e-4;

SlotKind natural_kind(const scenario::Weapon& weapon) {
  if (weapon.path || weapon.flight != scenario::Flight::arc) return SlotKind::missile;
  if (weapon.boost_thrust > 0 && weapon.boost_time > 0) return SlotKind::rocket;
  return weapon.speed > 0 ? SlotKind::gun : SlotKind::bomb;
}

SlotTargets natural_targets(const scenario::Weapon& weapon, SlotKind kind) {
  if (kind == SlotKind::gun || weapon.path) return SlotTargets::both;
  if (weapon.flight != scenario::Flight::homing) return SlotTargets::ground;
  if (weapon.seeker.kind == SeekerKind::none) return SlotTargets::both;
  const bool for_aircraft = weapon.seeker.kind == SeekerKind::heat || weapon.seeker.kind == SeekerKind::radar;
  return for_aircraft ? SlotTargets::air : SlotTargets::ground;
}

std::optional<BombFall> fall_onto(Field field, const Slot& slot, const Unit& self, const Unit& target) {
  return bomb_fall(field.model().world, *slot.weapon, self.velocity, self.position.z - target.position.z);
}

bool slot_reaches(Field field, const Slot& slot, const Unit& self, const Unit& target) {
  if (slot.kind == SlotKind::bomb) {
    const auto fall = fall_onto(field, slot, self, target);
    const float run = bomb_warning_seconds * length(self.velocity) + target.radius;
    return fall && level_distance(self.position, target.position) <= length(fall->carry) + run;
  }
  const float range = distance(self.position, target.position);
  const bool air_shot = slot.kind == SlotKind::missile && target.domain == Domain::air;
  const float closing =
      air_shot ? dot(self.velocity - target.velocity, unit(target.position - self.position)) : 0;
  return range >= slot.spec->least_range + greater(closing, 0.0F) * closing_margin_seconds &&
         range <= slot.range;
}

/// A stick of bombs released now would straddle the target.
bool at_release_point(Field field, const Slot& slot, const Unit& self, const Unit& target) {
  const auto fall = fall_onto(field, slot, self, target);
  if (!fall) return false;
  const Vec3 miss = level(target.position + target.velocity * fall->seconds - self.position) - fall->carry;
  const float stick_seconds = (std::min(slot.spec->burst, slot.ammo) - 1) * slot.spec->interval + field.dt();
  const float half_stick = stick_seconds * length(level(self.velocity)) / 2;
  const float tolerance = target.radius + slot.weapon->blast_radius / 2;
  const float ahead = dot(miss, along_heading(self.heading));
  return ahead <= half_stick && ahead >= -greater(half_stick, tolerance) &&
         magnitude(dot(miss, right_of(self.heading))) <= tolerance;
}

Vec3 aiming_error(Field field, const Unit& self, float size) {
  const auto axis = [&](std::uint32_t draw) { return size * roll_signed(field, self.id, Draw::aim, draw); };
  return {axis(0), axis(1), axis(2)};
}

/// Fills in how a round leaves for its target, or straight ahead if there is none.
void aim_round(Field field, const Slot& slot, const Unit& self, const Unit* target, float skill,
               world::LaunchOrder& order) {
  const scenario::Weapon& weapon = *slot.weapon;
  if (slot.kind == SlotKind::bomb) {
    order.direction = nose_of(self);
    order.carrier_velocity =
        self.velocity + level(aiming_error(field, self, rookie_bomb_error * (1 - skill)));
  } else if (slot.kind == SlotKind::gun || target == nullptr) {
    const Vec3 line =
        target != nullptr ? gun_direction(field.model().world, weapon, self, *target) : nose_of(self);
    const float passing = target != nullptr ? distance(self.velocity, target->velocity) : 0;
    const float error = by_skill(rookie_gun_error, ace_gun_error, skill) * (1 + passing / snap_shot_speed);
    order.direction = unit(line + aiming_error(field, self, error));
    order.carrier_velocity = self.velocity;
  } else if (slot.kind == SlotKind::rocket) {
    // The world solves the arc, which it can do only without the carrier's velocity.
    const float mean_speed = weapon.speed + weapon.boost_thrust * weapon.boost_time / 2;
    order.aim = order.aim + target->velocity * (distance(order.from, order.aim) / greater(mean_speed, 1.0F));
  } else if (weapon.flight == scenario::Flight::homing) {
    order.carrier_velocity = self.velocity;
  }
}

}  // namespace

Armament::Armament(const scenario::Model& model, const scenario::UnitType& type, bool turret)
    : turret_(turret) {
  for (const scenario::SlotSpec& spec : type.slots) {
    Slot& added = slots_[count_++];
    if (!spec.weapon) continue;
    const scenario::Weapon& weapon = model.weapons[spec.weapon.index];
    const SlotKind kind = spec.kind.value_or(natural_kind(weapon));
    added = {.spec = &spec,
             .weapon = &weapon,
             .kind = kind,
             .against = spec.against.value_or(natural_targets(weapon, kind)),
             .range = weapon.range > 0 ? lesser(spec.range, weapon.range) : spec.range,
             .ammo = spec.ammo};
    armed_ = armed_ || spec.ammo > 0;
  }
}

bool Armament::can_hurt(Field field, int index, const Unit& target) const {
  const Slot& held = slots_[index];
  const bool aircraft = target.domain == Domain::air;
  if (held.ammo == 0 || (restricted() && !aircraft && index != only_)) return false;
  if (held.against == (aircraft ? SlotTargets::ground : SlotTargets::air)) return false;
  if (held.weapon->seeker.kind == SeekerKind::emitter && !target.emitting) return false;
  return held.weapon->potency > field.type_of(target).mitigation;
}

bool Armament::in_envelope(Field field, const Slot& held, const Unit& self, const Unit& target) const {
  if (held.kind == SlotKind::bomb) return at_release_point(field, held, self, target);
  if (!slot_reaches(field, held, self, target)) return false;
  if (!turret_ && held.spec->cone < 180) {
    const Vec3 line = held.kind == SlotKind::gun
                          ? gun_direction(field.model().world, *held.weapon, self, target)
                          : unit(target.position - self.position);
    if (dot(line, nose_of(self)) < cos_degrees(held.spec->cone)) return false;
  }
  return held.weapon->flight == scenario::Flight::cruise ||
         field.ground().in_sight(centre_of(self), centre_of(target));
}

float Armament::reach() const {
  float longest = 0;
  for (int i = 0; i < count_; ++i) {
    if (slots_[i].ammo > 0) longest = greater(longest, slots_[i].range);
  }
  return longest;
}

float Armament::reach(Field field, const Unit& target) const {
  float longest = 0;
  for (int i = 0; i < count_; ++i) {
    if (can_hurt(field, i, target)) longest = greater(longest, slots_[i].range);
  }
  return longest;
}

int Armament::main_slot(Field field, const Unit& target) const {
  const int preferred = target.domain == Domain::air ? 0 : 1;
  if (can_hurt(field, preferred, target)) return preferred;
  for (int i = 0; i < count_; ++i) {
    if (can_hurt(field, i, target)) return i;
  }
  return no_slot;
}

int Armament::cruise_slot(Field field, const Unit& target) const {
  for (int i = 0; i < count_; ++i) {
    if (can_hurt(field, i, target) && slots_[i].weapon->flight == scenario::Flight::cruise) return i;
  }
  return no_slot;
}

bool Armament::in_range(Field field, const Unit& self, const Unit& target) const {
  for (int i = 0; i < count_; ++i) {
    if (can_hurt(field, i, target) && slot_reaches(field, slots_[i], self, target)) return true;
  }
  return false;
}

int Armament::choose(Field field, const Unit& self, const Unit& target, bool missiles) const {
  for (int i = 0; i < count_; ++i) {
    if (!missiles && slots_[i].kind == SlotKind::missile) continue;
    if (can_hurt(field, i, target) && in_envelope(field, slots_[i], self, target)) return i;
  }
  return no_slot;
}

int Armament::unaimed_slot() const {
  for (int i = 0; i < count_; ++i) {
    if (slots_[i].ammo > 0 && (slots_[i].kind == SlotKind::gun || slots_[i].kind == SlotKind::rocket))
      return i;
  }
  return no_slot;
}

bool Armament::start_burst(Field field, int index, Id target, bool single) {
  if (index == no_slot || firing() || field.time() + timer_slack < slots_[index].ready_at) return false;
  burst_slot_ = index;
  burst_target_ = target;
  rounds_left_ = single ? 1 : std::min(slots_[index].spec->burst, slots_[index].ammo);
  next_round_ = field.time();
  return true;
}

void Armament::cease_fire(Field field) {
  if (!firing()) return;
  rounds_left_ = 0;
  slots_[burst_slot_].ready_at = field.time() + slots_[burst_slot_].spec->pause;
}

Round Armament::fire(Field field, Unit& self, float skill) {
  if (!firing() || field.time() + timer_slack < next_round_) return {};
  Slot& held = slots_[burst_slot_];
  const Unit* target = burst_target_ != 0 ? field.find(burst_target_) : nullptr;
  Round round{.target = burst_target_, .kind = held.kind};
  const bool wasted =
      target != nullptr &&
      (!target->working() || (held.kind == SlotKind::gun && !in_envelope(field, held, self, *target)));
  if (!wasted) {
    world::LaunchOrder order{
        .weapon = held.spec->weapon.index,
        .team = self.team,
        .shooter = self.id,
        .from = centre_of(self),
        .aim = target != nullptr ? target->position : self.position + nose_of(self) * held.range,
        .target = burst_target_,
        .serial = static_cast<std::uint32_t>(held.spec->ammo - held.ammo)};
    if (held.weapon->seeker.kind == SeekerKind::designated) {
      self.mark = world::Mark{burst_target_, order.aim, field.tick()};
      order.spotter = self.id;
    }
    aim_round(field, held, self, target, skill, order);
    round.shot = field.launch(order);
  }
  if (round.shot != 0) --held.ammo;
  round.ended_burst = round.shot == 0 || rounds_left_ == 1;
  if (round.ended_burst) {
    cease_fire(field);
  } else {
    --rounds_left_;
    next_round_ += held.spec->interval;
  }
  return round;
}

void Armament::hash(kernels::Hasher& hasher) const {
  for (int i = 0; i < count_; ++i) hasher.add(slots_[i].ammo, slots_[i].ready_at);
  hasher.add(only_, burst_slot_, rounds_left_, burst_target_, next_round_);
}

}  // namespace volley::air
