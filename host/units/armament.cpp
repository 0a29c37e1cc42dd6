#include "host/units/armament.hpp"

#include <algorithm>

#include "host/scenario/harm.hpp"
#include "host/units/aiming.hpp"

namespace volley::units {
namespace {

using scenario::SeekerKind;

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

std::optional<BombFall> fall_onto(const Field& field, const Mount& mount, const Unit& self,
                                  const Unit& target) {
  return bomb_fall(field.model().world, *mount.weapon, self.velocity(),
                   self.position().z - target.position().z);
}

bool mount_reaches(const Field& field, const Mount& mount, const Unit& self, const Unit& target) {
  if (mount.kind == SlotKind::bomb) {
    const auto fall = fall_onto(field, mount, self, target);
    const float run = bomb_warning_seconds * length(self.velocity()) + target.radius();
    return fall && level_distance(self.position(), target.position()) <= length(fall->carry) + run;
  }
  const float range = distance(self.position(), target.position());
  const bool air_shot = mount.kind == SlotKind::missile && target.aloft();
  const float closing =
      air_shot ? dot(self.velocity() - target.velocity(), unit(target.position() - self.position())) : 0;
  return range >= mount.spec->least_range + greater(closing, 0.0F) * closing_margin_seconds &&
         range <= mount.range;
}

/// A stick of bombs released now would straddle the target.
bool at_release_point(const Field& field, const Mount& mount, int ammo, const Unit& self,
                      const Unit& target) {
  const auto fall = fall_onto(field, mount, self, target);
  if (!fall) return false;
  const Vec3 miss =
      level(target.position() + target.velocity() * fall->seconds - self.position()) - fall->carry;
  const float stick_seconds = (std::min(mount.spec->burst, ammo) - 1) * mount.spec->interval + field.dt();
  const float half_stick = stick_seconds * length(level(self.velocity())) / 2;
  const float tolerance = target.radius() + mount.weapon->blast_radius / 2;
  const float ahead = dot(miss, along_heading(self.heading()));
  return ahead <= half_stick && ahead >= -greater(half_stick, tolerance) &&
         magnitude(dot(miss, right_of(self.heading()))) <= tolerance;
}

Vec3 aiming_error(const Field& field, const Unit& self, float size) {
  const auto axis = [&](std::uint32_t draw) { return size * roll_signed(field, self.id(), Draw::aim, draw); };
  return {axis(0), axis(1), axis(2)};
}

/// Fills in how a round leaves for its target, or straight ahead if there is none.
void aim_round(const Field& field, const Mount& mount, const Unit& self, const Unit& target, float skill,
               state::LaunchOrder& order) {
  const scenario::Weapon& weapon = *mount.weapon;
  if (mount.kind == SlotKind::bomb) {
    order.direction = nose_of(self);
    order.carrier_velocity =
        self.velocity() + level(aiming_error(field, self, rookie_bomb_error * (1 - skill)));
  } else if (mount.kind == SlotKind::gun || !target) {
    const Vec3 line = target ? gun_direction(field.model().world, weapon, self, target) : nose_of(self);
    const float passing = target ? distance(self.velocity(), target.velocity()) : 0;
    const float error = by_skill(rookie_gun_error, ace_gun_error, skill) * (1 + passing / snap_shot_speed);
    order.direction = unit(line + aiming_error(field, self, error));
    order.carrier_velocity = self.velocity();
  } else if (mount.kind == SlotKind::rocket) {
    // The world solves the arc, which it can do only without the carrier's velocity.
    const float mean_speed = weapon.speed + weapon.boost_thrust * weapon.boost_time / 2;
    order.aim = order.aim + target.velocity() * (distance(order.from, order.aim) / greater(mean_speed, 1.0F));
  } else if (weapon.flight == scenario::Flight::homing) {
    order.carrier_velocity = self.velocity();
  }
}

int mounts_of(const Unit& self) { return static_cast<int>(self.rules->mounts.size()); }

/// Leaves out what can change from tick to tick.
bool made_for(const Mount& mount, const Unit& target) {
  return (mount.sorts & bit_of(target.sort())) != 0 && scenario::can_hurt(*mount.weapon, target.spec());
}

}  // namespace

Armament Armament::loaded(const Unit& self, bool turret) {
  Armament arms{.turret = turret};
  for (int i = 0; i < mounts_of(self); ++i) {
    const Mount& mount = self.rules->mounts[i];
    arms.ammo[i] = mount.weapon != nullptr ? mount.spec->ammo : 0;
  }
  return arms;
}

void Armament::check(const Unit& self) const {
  const Armament full = loaded(self, turret);
  state::require(
      std::ranges::equal(ammo, full.ammo, [](int left, int most) { return left >= 0 && left <= most; }),
      "a unit has more ammunition than it can carry");
  state::require(burst_mount >= 0 && burst_mount < scenario::max_slots && rounds_left <= ammo[burst_mount],
                 "a burst has no ammunition");
}

bool Armament::can_hurt(const Unit& self, int mount, const Unit& target) const {
  if (ammo[mount] == 0 || (restricted() && !target.aloft() && mount != only)) return false;
  const Mount& held = self.rules->mounts[mount];
  return made_for(held, target) && (held.weapon->seeker.kind != SeekerKind::emitter || target.emitting());
}

bool Armament::in_envelope(const Field& field, const Unit& self, int mount, const Unit& target) const {
  const Mount& held = self.rules->mounts[mount];
  if (held.kind == SlotKind::bomb) return at_release_point(field, held, ammo[mount], self, target);
  if (!mount_reaches(field, held, self, target)) return false;
  if (!turret && held.spec->cone < 180) {
    const Vec3 line = held.kind == SlotKind::gun
                          ? gun_direction(field.model().world, *held.weapon, self, target)
                          : unit(target.position() - self.position());
    if (dot(line, nose_of(self)) < held.cone_cosine) return false;
  }
  return held.weapon->flight == scenario::Flight::cruise ||
         field.ground().in_sight(centre_of(self), centre_of(target));
}

float Armament::reach(const Unit& self) const {
  float longest = 0;
  for (int i = 0; i < mounts_of(self); ++i) {
    if (ammo[i] > 0) longest = greater(longest, self.rules->mounts[i].range);
  }
  return longest;
}

float Armament::reach(const Unit& self, const Unit& target) const {
  float longest = 0;
  for (int i = 0; i < mounts_of(self); ++i) {
    if (can_hurt(self, i, target)) longest = greater(longest, self.rules->mounts[i].range);
  }
  return longest;
}

int Armament::main_mount(const Unit& self, const Unit& target) const {
  const int preferred = target.aloft() ? 0 : 1;
  if (can_hurt(self, preferred, target)) return preferred;
  for (int i = 0; i < mounts_of(self); ++i) {
    if (can_hurt(self, i, target)) return i;
  }
  return no_mount;
}

int Armament::cruise_mount(const Unit& self, const Unit& target) const {
  for (int i = 0; i < mounts_of(self); ++i) {
    if (can_hurt(self, i, target) && self.rules->mounts[i].weapon->flight == scenario::Flight::cruise)
      return i;
  }
  return no_mount;
}

bool Armament::in_range(const Field& field, const Unit& self, const Unit& target) const {
  for (int i = 0; i < mounts_of(self); ++i) {
    if (can_hurt(self, i, target) && mount_reaches(field, self.rules->mounts[i], self, target)) return true;
  }
  return false;
}

int Armament::choose(const Field& field, const Unit& self, const Unit& target, bool missiles) const {
  for (int i = 0; i < mounts_of(self); ++i) {
    if (!missiles && self.rules->mounts[i].kind == SlotKind::missile) continue;
    if (can_hurt(self, i, target) && in_envelope(field, self, i, target)) return i;
  }
  return no_mount;
}

int Armament::unaimed_mount(const Unit& self) const {
  for (int i = 0; i < mounts_of(self); ++i) {
    const SlotKind kind = self.rules->mounts[i].kind;
    if (ammo[i] > 0 && (kind == SlotKind::gun || kind == SlotKind::rocket)) return i;
  }
  return no_mount;
}

std::uint32_t Armament::first_ready_tick(const Field& field, const Unit& self, const Unit& target) const {
  std::uint32_t first = never;
  for (int i = 0; i < mounts_of(self); ++i) {
    if (ammo[i] > 0 && made_for(self.rules->mounts[i], target))
      first = std::min(first, field.model().tick_at(ready_at[i] - timer_slack));
  }
  return first;
}

bool Armament::start_burst(const Field& field, const Unit& self, int mount, Id target, bool single) {
  if (mount == no_mount || firing() || field.time() + timer_slack < ready_at[mount]) return false;
  burst_mount = mount;
  burst_target = target;
  rounds_left = single ? 1 : std::min(self.rules->mounts[mount].spec->burst, ammo[mount]);
  next_round = field.time();
  return true;
}

void Armament::cease_fire(const Field& field, const Unit& self) {
  if (!firing()) return;
  rounds_left = 0;
  ready_at[burst_mount] = field.time() + self.rules->mounts[burst_mount].spec->pause;
}

std::optional<Round> Armament::fire(const Field& field, const Unit& self, float skill) {
  if (!firing() || field.time() + timer_slack < next_round) return {};
  const Mount& held = self.rules->mounts[burst_mount];
  const Unit target = field.find(burst_target);
  const bool wasted =
      target &&
      (!target.working() || (held.kind == SlotKind::gun && !in_envelope(field, self, burst_mount, target)));
  Round round{.target = burst_target,
              .mount = burst_mount,
              .kind = held.kind,
              .ends_burst = wasted || rounds_left == 1};
  if (!wasted) {
    round.launch = {.weapon = held.spec->weapon.index,
                    .team = self.team(),
                    .shooter = self.id(),
                    .from = centre_of(self),
                    .aim = target ? target.position() : self.position() + nose_of(self) * held.range,
                    .target = burst_target,
                    .spotter = held.weapon->seeker.kind == SeekerKind::designated ? self.id() : 0,
                    .serial = static_cast<std::uint32_t>(held.spec->ammo - ammo[burst_mount])};
    aim_round(field, held, self, target, skill, *round.launch);
    --ammo[burst_mount];
  }
  if (round.ends_burst) {
    cease_fire(field, self);
  } else {
    --rounds_left;
    next_round += held.spec->interval;
  }
  return round;
}

void Armament::misfire(const Field& field, const Unit& self, const Round& round) {
  ++ammo[round.mount];
  cease_fire(field, self);
}

}  // namespace volley::units
