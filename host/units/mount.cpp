#include "host/units/mount.hpp"

#include <algorithm>

#include "host/scenario/harm.hpp"
#include "host/units/aiming.hpp"
#include "host/units/line_of_fire.hpp"
#include "kernels/collide.hpp"

namespace volley::units {
namespace {

/// Greatest error in a gun's direction on each axis, in radians.
constexpr float ace_gun_error = 0.008F;
constexpr float rookie_gun_error = 0.045F;
/// The error doubles against a target with this relative speed, so a head-on pass seldom settles a fight.
constexpr float snap_shot_speed = 40;
/// A badly aimed round that falls short by no more than this share of the range is an ordinary miss.
constexpr float fair_miss = 0.2F;
/// A gun is not fired from where its rounds would need more of their life than this.
constexpr float sure_share_of_life = 0.95F;
/// Greatest error in a rookie's bomb's velocity on each axis, wm/s.
constexpr float rookie_bomb_error = 2;
/// A bomb is in range this long before its release, so that a check each second cannot miss it.
constexpr float bomb_warning_seconds = 2;
/// Against an aircraft, a missile's least range grows by this many seconds of closing.
constexpr float closing_margin_seconds = 1.5F;

std::optional<BombFall> fall_onto(const Field& field, const Mount& mount, const Unit& self,
                                  const Unit& target) {
  return bomb_fall(field.model().world, *mount.weapon, self.velocity(),
                   self.position().z - target.position().z);
}

bool gets_there(const Field& field, const Mount& mount, const LineOfFire& line) {
  return passage_of(field.model().world, field.ground(), *mount.weapon, line) == Passage::clear;
}

bool bomb_gets_there(const Field& field, const Mount& mount, const Unit& self, const Unit& target,
                     const Vec3& velocity) {
  const auto fall =
      bomb_fall(field.model().world, *mount.weapon, velocity, self.position().z - target.position().z);
  if (!fall) return false;
  // Each bomb of a stick has its own place to come down.
  const Vec3 place = raised(level(self.position()) + fall->carry, target.position().z);
  return gets_there(field, mount,
                    {centre_of(self), velocity, place, target.radius() + mount.weapon->blast_radius / 2});
}

/// An enemy that the weapon cannot hurt would stop a round, too far from the target for its blast to tell.
bool is_screened(const Field& field, const Mount& mount, const Unit& self, const Unit& target,
                 const GunLay& lay) {
  const scenario::Weapon& weapon = *mount.weapon;
  const Vec3 from = centre_of(self);
  const float drop = field.model().world.gravity * lay.seconds * lay.seconds / 2;
  const kernels::Wanted wanted{.teams = self.enemies(), .kinds = mount.proof_kinds};
  return kernels::any_along(field.index(), wanted, from, lay.meeting, drop / 4, [&](Row row) {
    const Unit other = field.unit(row);
    if (!other.alive() || scenario::can_hurt(weapon, other.spec())) return false;
    const float along =
        bounded(kernels::Approach(other.position() - from, other.position() - lay.meeting).when, 0.0F, 1.0F);
    // Lowering it by the height of the arc there makes the path a straight one.
    const Vec3 centre = raised(other.position(), -drop * along * (1 - along));
    const float entry = kernels::Approach(centre - from, centre - lay.meeting).entry(other.radius());
    if (entry >= kernels::no_contact) return false;
    const float gap = (1 - entry) * distance(from, lay.meeting) - target.radius();
    return gap > 0 && (gap >= weapon.blast_radius ||
                       scenario::harm_of(weapon, target.spec(), 1 - gap / weapon.blast_radius) <= 0);
  });
}

float range_at_echo(const Mount& mount, float echo) {
  const scenario::SeekerSpec& seeker = mount.weapon->seeker;
  return seeker.kind == scenario::SeekerKind::radar && echo < 1 ? lesser(mount.range, seeker.range * echo)
                                                                : mount.range;
}

Vec3 aiming_error(const Field& field, const Unit& self, float size) {
  const auto axis = [&](std::uint32_t draw) { return size * roll_signed(field, self.id(), Draw::aim, draw); };
  return {axis(0), axis(1), axis(2)};
}

bool aim_gun(const Field& field, const Mount& mount, const Unit& self, const Unit& target, float skill,
             state::LaunchOrder& order) {
  const float passing = target ? distance(self.velocity(), target.velocity()) : 0;
  Vec3 error = aiming_error(
      field, self, by_skill(rookie_gun_error, ace_gun_error, skill) * (1 + passing / snap_shot_speed));
  order.carrier_velocity = self.velocity();
  if (!target) {
    order.direction = unit(nose_of(self) + error);
    return true;
  }
  const GunLay lay = lay_gun(field.model().world, *mount.weapon, self, target);
  const float near = target.radius() + fair_miss * distance(order.from, lay.meeting);
  // A gunner who would hit the ground on the way errs high by as much instead.
  for (int attempt = 0; attempt < 2; ++attempt, error.z = -error.z) {
    order.direction = unit(lay.direction + error);
    const Vec3 velocity = *order.direction * mount.weapon->speed + self.velocity();
    if (gets_there(field, mount, {order.from, velocity, lay.meeting, near})) return true;
  }
  return false;
}

}  // namespace

float range_against(const Mount& mount, const Unit& target) { return range_at_echo(mount, target.echo()); }

float least_range_against(const Mount& mount, const Unit& target, float closing) {
  const bool air_shot = mount.kind == SlotKind::missile && target.aloft();
  return mount.spec->least_range + (air_shot ? greater(closing, 0.0F) * closing_margin_seconds : 0);
}

bool made_for(const Mount& mount, const Unit& target) {
  return (mount.sorts & bit_of(target.sort())) != 0 && scenario::can_hurt(*mount.weapon, target.spec()) &&
         range_at_echo(mount, target.rules->echo) > mount.spec->least_range;
}

bool mount_reaches(const Field& field, const Mount& mount, const Unit& self, const Unit& target) {
  if (mount.kind == SlotKind::bomb) {
    const auto fall = fall_onto(field, mount, self, target);
    const float run = bomb_warning_seconds * length(self.velocity()) + target.radius();
    return fall && level_distance(self.position(), target.position()) <= length(fall->carry) + run;
  }
  const float range = distance(self.position(), target.position());
  const float closing =
      target.aloft() ? dot(self.velocity() - target.velocity(), unit(target.position() - self.position()))
                     : 0;
  return range >= least_range_against(mount, target, closing) && range <= range_against(mount, target);
}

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

bool line_is_clear(const Field& field, const Mount& mount, const Unit& self, const Unit& target) {
  const scenario::Weapon& weapon = *mount.weapon;
  const Vec3 from = centre_of(self);
  if (mount.kind == SlotKind::bomb) return bomb_gets_there(field, mount, self, target, self.velocity());
  if (weapon.flight != scenario::Flight::cruise && !field.ground().in_sight(from, centre_of(target)))
    return false;
  // A solved arc lies above that line of sight. Its launch asks again, about the arc itself.
  if (mount.solved) return carries_to(field.model().world, weapon, from, target.position());
  if (weapon.flight == scenario::Flight::beam)
    return !is_screened(field, mount, self, target, {.meeting = centre_of(target)});
  if (mount.kind != SlotKind::gun) {
    // A homing shot flies toward where a vehicle will be, which may be round a corner.
    const bool leads =
        weapon.flight == scenario::Flight::homing && !target.aloft() && !(target.velocity() == Vec3{});
    const Vec3 ahead = leads ? target.position() + target.velocity() * arc_time(field.model().world, weapon,
                                                                                target.position() - from)
                             : Vec3{};
    const Vec3 aim = leads ? raised(field.locate({ahead.x, ahead.y}), target.radius()) : centre_of(target);
    // From an aircraft it also starts off along that aircraft's course.
    const bool carried = weapon.flight == scenario::Flight::homing && self.aloft() && !target.aloft();
    return gets_there(field, mount, {from, {}, aim}) &&
           (!carried ||
            gets_there(field, mount, {from, unit(aim - from) * weapon.speed + self.velocity(), aim}));
  }
  const GunLay lay = lay_gun(field.model().world, weapon, self, target);
  return lay.seconds < sure_share_of_life * weapon.life &&
         gets_there(field, mount,
                    {from, lay.direction * weapon.speed + self.velocity(), lay.meeting,
                     target.radius() + weapon.blast_radius + weapon.scatter}) &&
         !is_screened(field, mount, self, target, lay);
}

bool aim_round(const Field& field, const Mount& mount, const Unit& self, const Unit& target, float skill,
               state::LaunchOrder& order) {
  const scenario::Weapon& weapon = *mount.weapon;
  if (weapon.flight == scenario::Flight::beam) {
    if (!target) order.direction = nose_of(self);
    return !target || line_is_clear(field, mount, self, target);
  }
  if (mount.kind == SlotKind::bomb) {
    order.direction = nose_of(self);
    order.carrier_velocity =
        self.velocity() + level(aiming_error(field, self, rookie_bomb_error * (1 - skill)));
    return !target || bomb_gets_there(field, mount, self, target, order.carrier_velocity);
  }
  if (!target || (mount.kind == SlotKind::gun && !mount.solved))
    return aim_gun(field, mount, self, target, skill, order);
  if (mount.solved) {
    // The world solves the arc, which it can do only without the carrier's velocity.
    order.aim = order.aim + target.velocity() * arc_time(field.model().world, weapon, order.aim - order.from);
    order.must_reach = true;
  } else if (weapon.flight == scenario::Flight::homing) {
    order.carrier_velocity = self.velocity();
  }
  return true;
}

}  // namespace volley::units
