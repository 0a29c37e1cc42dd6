#include "host/pilots/stand_off.hpp"

#include "host/pilots/navigation.hpp"

namespace volley::pilots {
namespace {

/// It stands this share of the way from its longest weapon's least range to its greatest.
constexpr float stand_share = 0.8F;
/// With the ground in the way it comes nearer, but not past this share.
constexpr float nearest_share = 0.2F;
/// From there it rises by this much each second, and gives up at the limit, wm.
constexpr float lift_step = 5;
constexpr float greatest_lift = 300;

}  // namespace

bool stands_off(const Sortie& sortie) {
  return sortie.self.helicopter() &&
         sortie.pilot.arms.longest_mount(sortie.self, sortie.field.unit(sortie.pilot.target.row)) != no_mount;
}

void plan_stand_off(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  Pursuit& pursuit = pilot.target;
  const Unit enemy = field.unit(pursuit.row);
  const Mount& mount = self.rules->mounts[pilot.arms.longest_mount(self, enemy)];
  const Vec3 offset = sortie.target_position() - self.position();
  const float range = length(level(offset));
  // The level distance at which the straight one is a share of the way through the envelope.
  const auto level_at = [&](float share) {
    const float least = mount.spec->least_range;
    const float straight = least + (units::range_against(mount, enemy) - least) * share;
    return root(greater(straight * straight - offset.z * offset.z, straight * straight / 16));
  };

  const float furthest = level_at(stand_share);
  if (pursuit.in_view && pilot.arms.has_shot(field, self, enemy)) {
    pursuit.stand = lesser(range, furthest);
    return sortie.enter(Activity::run_in);
  }
  const float nearest = level_at(nearest_share);
  if (length(offset) < mount.spec->least_range || (pilot.activity == Activity::outbound && range < nearest)) {
    pursuit.stand = nearest;
    return sortie.enter(Activity::outbound);
  }
  sortie.enter(Activity::inbound);
  pursuit.stand = bounded(range - 2 * cruise_speed(self), nearest, furthest);
  if (range > nearest + self.radius() + enemy.radius() + 5) return;
  // Too high to be in range, it comes down as far as its clearance allows. Otherwise the ground is in the
  // way.
  const bool too_high = offset.z < 0 && length(offset) > units::range_against(mount, enemy);
  pursuit.lift += too_high ? -lift_step : lift_step;
  if (magnitude(pursuit.lift) > greatest_lift || ++pursuit.dry_runs > greatest_lift / lift_step)
    sortie.break_off("no_approach");
}

void stand_off(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const Pursuit& pursuit = pilot.target;
  const Vec3 offset = level(sortie.target_position() - self.position());
  const float gap = length(offset) - pursuit.stand;
  const float toward = heading_of(offset);
  const bool near = gap < 6 * cruise_speed(self) && field.time() >= pilot.evasion.low_until;
  const float height =
      near ? field.ground().surface(self.position()) + self.aircraft().attack_height : travel_height(sortie);
  const float rise = rise_to(self, height + pursuit.lift);
  if (pilot.activity == Activity::outbound) {
    pilot.autopilot.demand = {toward + 180, cruise_speed(self), rise};
    return;
  }
  const float braking = gap > 0 ? lesser(gap, root(self.aircraft().acceleration * gap)) : gap;
  const float speed = dot(sortie.target_velocity(), unit(offset)) + braking;
  pilot.autopilot.demand = {toward, bounded(speed, 0.0F, cruise_speed(self)), rise};
}

}  // namespace volley::pilots
