#include "host/units/armament.hpp"

#include <algorithm>

#include "host/units/aiming.hpp"

namespace volley::units {
namespace {

using scenario::SeekerKind;

/// Timers are sums of floats, so a whole number of ticks may come out a hair long.
constexpr double timer_slack = 1e-4;

int mounts_of(const Unit& self) { return static_cast<int>(self.rules->mounts.size()); }

/// The mean time from one round to the next.
float seconds_per_round(const Mount& mount) {
  const auto burst = static_cast<float>(mount.spec->burst);
  return ((burst - 1) * mount.spec->interval + mount.spec->pause) / burst;
}

/// It has no potency to drain a shield that is in the way, and would get there with its effects unspent.
bool is_swallowed(const Field& field, const Mount& mount, const Unit& self, const Unit& target) {
  const auto goes_off_early = [](const scenario::EffectSpec& effect) {
    const bool in_flight = effect.on != scenario::Moment::impact && effect.on != scenario::Moment::shot_down;
    return in_flight && (effect.do_ == scenario::Deed::split || effect.do_ == scenario::Deed::spawn);
  };
  return mount.weapon->potency == 0 && std::ranges::none_of(mount.weapon->effects, goes_off_early) &&
         field.toughness(self, target).shield > 0 && field.shield_between(self, target);
}

bool gets_through(const Field& field, const Mount& mount, const Unit& self, const Unit& target) {
  return line_is_clear(field, mount, self, target) && !is_swallowed(field, mount, self, target);
}

/// It could only stun a target that is stunned already.
bool is_needless(const Mount& mount, const Unit& target) {
  return target.stunned() && scenario::expected_harm(*mount.weapon, &target.spec()) <= 0;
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

void Armament::resupply(const Unit& self, int rounds) {
  const Armament full = loaded(self, turret);
  for (int i = 0; i < mounts_of(self); ++i) ammo[i] += std::min(rounds, full.ammo[i] - ammo[i]);
}

void Armament::set_rounds(const Unit& self, int mount, int rounds) {
  ammo.at(mount) = std::min(rounds, loaded(self, turret).ammo.at(mount));
  rounds_left = std::min(rounds_left, ammo[burst_mount]);
}

bool Armament::can_hurt(const Unit& self, int mount, const Unit& target) const {
  if (ammo[mount] == 0 || !self.fights(target.team()) || (restricted() && !target.aloft() && mount != only))
    return false;
  const Mount& held = self.rules->mounts[mount];
  return made_for(held, target) && (held.weapon->seeker.kind != SeekerKind::emitter || target.emitting());
}

bool Armament::bears_on(const Field& field, const Unit& self, int mount, const Unit& target) const {
  const Mount& held = self.rules->mounts[mount];
  if (!mount_reaches(field, held, self, target)) return false;
  if (turret || held.spec->cone >= 180) return true;
  const Vec3 line = held.kind == SlotKind::gun && !held.solved
                        ? lay_gun(field.model().world, *held.weapon, self, target).direction
                        : unit(target.position() - self.position());
  // A helicopter dips its nose to a target on the ground.
  const bool dips = self.helicopter() && !target.aloft();
  return dot(dips ? unit(level(line)) : line, nose_of(self)) >= held.cone_cosine;
}

bool Armament::in_envelope(const Field& field, const Unit& self, int mount, const Unit& target) const {
  const Mount& held = self.rules->mounts[mount];
  const bool lined_up = held.kind == SlotKind::bomb ? at_release_point(field, held, ammo[mount], self, target)
                                                    : bears_on(field, self, mount, target);
  return lined_up && gets_through(field, held, self, target);
}

const char* Armament::objection(const Unit& self, const Unit& target) const {
  if (!self.fights(target.team())) return "friend";
  if (!target.working()) return "out_of_the_fight";
  if (!self.rules->armed) return "unarmed";
  if (spent(self)) return "no_ammo";
  Armament unrestricted = *this;
  unrestricted.only = no_mount;
  return unrestricted.reach(self, target) > 0 ? nullptr : "cannot_hurt";
}

kernels::Wanted Armament::quarry(const Unit& self) const {
  kernels::Wanted wanted{self.enemies(), 0, 0};
  for (int i = 0; i < mounts_of(self); ++i) {
    if (ammo[i] == 0) continue;
    wanted.sorts |= self.rules->mounts[i].sorts;
    wanted.kinds |= self.rules->mounts[i].kinds;
  }
  return wanted;
}

int Armament::longest_mount(const Unit& self, const Unit& target) const {
  int longest = no_mount;
  float greatest = 0;
  for (int i = 0; i < mounts_of(self); ++i) {
    const Mount& mount = self.rules->mounts[i];
    if (mount.kind == SlotKind::bomb || !can_hurt(self, i, target) ||
        range_against(mount, target) <= greatest)
      continue;
    longest = i;
    greatest = range_against(mount, target);
  }
  return longest;
}

bool Armament::has_shot(const Field& field, const Unit& self, const Unit& target) const {
  for (int i = 0; i < mounts_of(self); ++i) {
    const Mount& mount = self.rules->mounts[i];
    if (can_hurt(self, i, target) && mount_reaches(field, mount, self, target) &&
        gets_through(field, mount, self, target))
      return true;
  }
  return false;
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
    if (can_hurt(self, i, target)) longest = greater(longest, range_against(self.rules->mounts[i], target));
  }
  return longest;
}

float Armament::least_reach(const Unit& self, const Unit& target, float closing) const {
  float least = reach(self, target);
  for (int i = 0; i < mounts_of(self); ++i) {
    if (can_hurt(self, i, target))
      least = lesser(least, least_range_against(self.rules->mounts[i], target, closing));
  }
  return least;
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

/// At the mount's steady rate. One that can only stun or spawn goes first if it is of use just now, and else
/// last.
float Armament::time_to_finish(const Field& field, const Unit& self, int mount, const Unit& target,
                               const scenario::Toughness& toughness) const {
  const Mount& held = self.rules->mounts[mount];
  if (!scenario::can_finish(*held.weapon, &target.spec(), toughness)) {
    const bool of_use = toughness.shield == 0 && field.time() + timer_slack >= ready_at[mount];
    return of_use ? -1 : kernels::far_future;
  }
  return static_cast<float>(hits_needed(held, target, toughness)) * seconds_per_round(held);
}

bool Armament::makes_headway(const Field& field, const Unit& self, const Unit& target) const {
  const Unit shield = field.shield_between(self, target);
  if (!shield && !target.stunned()) return true;
  for (int i = 0; i < mounts_of(self); ++i) {
    const Mount& mount = self.rules->mounts[i];
    if (!can_hurt(self, i, target) || is_needless(mount, target)) continue;
    if (!shield || mount.weapon->potency > shield.spec().shield->recharge * seconds_per_round(mount))
      return true;
  }
  return false;
}

int Armament::choose(const Field& field, const Unit& self, const Unit& target, bool missiles) const {
  const scenario::Toughness toughness = field.toughness(self, target);
  const std::vector<Mount>& mounts = self.rules->mounts;
  int best = no_mount;
  for (int i = 0; i < mounts_of(self); ++i) {
    if ((!missiles && mounts[i].kind == SlotKind::missile) || !can_hurt(self, i, target) ||
        is_needless(mounts[i], target))
      continue;
    if (best != no_mount) {
      const bool weighs = toughness || mounts[best].weapon->hinders || mounts[i].weapon->hinders;
      if (!weighs || time_to_finish(field, self, i, target, toughness) >=
                         time_to_finish(field, self, best, target, toughness))
        continue;
    }
    if (in_envelope(field, self, i, target)) best = i;
  }
  return best;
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
  const Mount& held = self.rules->mounts[mount];
  // Missiles and beams seldom miss, so no more are fired than it should take.
  if (held.kind == SlotKind::missile || held.weapon->flight == scenario::Flight::beam) {
    const Unit quarry = field.find(target);
    if (const auto toughness = quarry ? field.toughness(self, quarry) : scenario::Toughness{})
      rounds_left = std::min(rounds_left, hits_needed(held, quarry, toughness));
  }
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
  const bool wasted = target && (!target.working() || !self.fights(target.team()) ||
                                 (held.kind == SlotKind::gun && !bears_on(field, self, burst_mount, target)));
  Round round{.target = burst_target, .mount = burst_mount, .kind = held.kind};
  if (!wasted) {
    round.launch = {.weapon = held.spec->weapon.index,
                    .team = self.team(),
                    .shooter = self.id(),
                    .from = centre_of(self),
                    .aim = target ? target.position() : self.position() + nose_of(self) * held.range,
                    .target = burst_target,
                    .spotter = held.weapon->seeker.kind == SeekerKind::designated ? self.id() : 0,
                    .serial = static_cast<std::uint32_t>(held.spec->ammo - ammo[burst_mount])};
    if (aim_round(field, held, self, target, skill, *round.launch)) {
      --ammo[burst_mount];
    } else if (line_is_clear(field, held, self, target)) {
      // Only its own error was in the way, so it aims again in the next tick.
      next_round = field.time();
      return {};
    } else {
      round.launch.reset();
    }
  }
  round.ends_burst = !round.launch || rounds_left == 1;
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
