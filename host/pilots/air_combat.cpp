#include "host/pilots/air_combat.hpp"

#include "host/pilots/navigation.hpp"

namespace volley::pilots {
namespace {

/// Cosines of the angles within which one aircraft points at another, and has another behind it.
constexpr float pointing_at = 0.707F;
constexpr float behind_tail = 0.5F;
/// A head-on approach is a merge within this multiple of the pilot's reach, or this many seconds of passing.
constexpr float merge_reach = 1.25F;
constexpr float merge_seconds = 3;
constexpr double break_seconds = 3;
/// After a break a pilot pursues for at least this long.
constexpr double pursuit_seconds = 3;
/// A pursuer leads its target by a second for each of these, wm, up to a limit.
constexpr float range_per_lead_second = 200;
constexpr float greatest_lead_seconds = 3;
/// It matches speed at this range, and adds this much for each wm beyond, 1/s.
constexpr float standoff = 60;
constexpr float overtake_rate = 0.2F;
constexpr float firing_overtake_rate = 0.05F;
/// How far out a jet flies before it turns back on a slow target inside its turn, in turning radii.
constexpr float reattack_room = 2.2F;
/// A target on the very edge of its turn would be circled and never aimed at, so it needs this much more, wm.
constexpr float aiming_room = 5;
/// Degrees by which a pilot steers off its target while it dodges, so that a decoyed missile flies past.
constexpr float dodge_angle = 25;
/// Jets within this many turning radii that gain no edge for this many seconds are chasing each other's
/// tails.
constexpr float circling_radii = 4;
constexpr int circling_seconds = 12;
/// The chance, each second after that, that a rookie or an ace gives up the turn first.
constexpr float rookie_impatience = 0.3F;
constexpr float ace_impatience = 0.1F;
constexpr double extension_seconds = 5;

struct FightGeometry {
  float range = 0;
  float closing = 0;
  float ahead = 0;   ///< 1 with the enemy on the nose, -1 with it dead astern.
  float aspect = 0;  ///< 1 with the enemy pointing at the pilot, -1 with it pointing away.
};

FightGeometry measure_fight(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const Vec3 offset = sortie.target_position() - self.position();
  const Vec3 line = unit(offset);
  const Vec3 enemy_nose =
      pilot.target.in_view ? nose_of(field.unit(pilot.target.row)) : unit(pilot.target.velocity);
  return {.range = length(offset),
          .closing = dot(self.velocity() - sortie.target_velocity(), line),
          .ahead = dot(nose_of(self), line),
          .aspect = -dot(enemy_nose, line)};
}

Activity activity_in_fight(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const Unit enemy = field.unit(pilot.target.row);
  const FightGeometry fight = measure_fight(sortie);
  const float reach = pilot.arms.reach(self, enemy);
  const bool about_to_pass = fight.range <= fight.closing * merge_seconds;

  if (pilot.activity == Activity::merge) {
    // The angles swing in a dodge and in the last moments, but it is still the same pass.
    if (about_to_pass || (pilot.dodging && fight.closing > 0)) return Activity::merge;
    if (fight.closing <= 0 && fight.ahead < 0) return Activity::post_merge;
  }
  const bool head_on = fight.ahead > pointing_at && fight.aspect > pointing_at && fight.closing > 0;
  if (head_on && (fight.range <= merge_reach * reach || about_to_pass)) return Activity::merge;
  if (pilot.target.in_view && pilot.arms.choose(field, self, enemy) != no_mount) return Activity::fire;
  if (-fight.ahead > behind_tail && fight.aspect > pointing_at &&
      field.time() >= pilot.manoeuvre.next_allowed) {
    const Pilot* other = squadron.seats.find(enemy.row);
    return other != nullptr && fight.range <= other->arms.reach(enemy, self) ? Activity::evade
                                                                             : Activity::break_away;
  }
  if (fight.ahead > pointing_at) {
    if (fight.aspect < 0 && fight.closing > 0) return Activity::chase;
    const bool flat_out = length(self.velocity()) >= 0.98F * self.aircraft().top_speed;
    if (fight.range > reach && fight.closing <= 0 && flat_out) return Activity::end;
  }
  return Activity::transition;
}

/// Picks a break at random, and returns its number: 1 and 2 are high, 3 and 4 low, 5 and 6 level, and odd
/// ones are to the left.
int start_break(const Sortie& sortie, bool allow_level) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  constexpr std::array<float, 3> rises{1, -1, 0};
  const int choice = static_cast<int>(roll(field, pilot.id, Draw::manoeuvre) * (allow_level ? 6 : 4));
  const double until = field.time() + break_seconds - field.dt() / 2;
  pilot.manoeuvre = {.side = choice % 2 == 0 ? -1.0F : 1.0F,
                     .rise = rises[choice / 2],
                     .until = until,
                     .next_allowed = until + pursuit_seconds};
  return choice + 1;
}

/// Two jets that turn equally well would circle for ever, so in time one of them flies straight out.
void leave_stalemate(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const bool circling = pilot.activity == Activity::transition && !self.helicopter() &&
                        distance(self.position(), sortie.target_position()) <
                            circling_radii * pilot.autopilot.turn_radius(self);
  pilot.manoeuvre.circling = circling ? pilot.manoeuvre.circling + 1 : 0;
  if (pilot.manoeuvre.circling < circling_seconds ||
      roll(field, pilot.id, Draw::manoeuvre) >= by_skill(rookie_impatience, ace_impatience, pilot.skill)) {
    return;
  }
  const double until = field.time() + extension_seconds - field.dt() / 2;
  pilot.manoeuvre = {.until = until, .next_allowed = until};
  sortie.report(EventKind::pilot, "extend", pilot.target.id);
}

Demand break_turn(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (pilot.manoeuvre.side == 0) return {pilot.autopilot.heading, self.aircraft().top_speed};
  return {pilot.autopilot.heading + pilot.manoeuvre.side * (self.helicopter() ? 45.0F : 90.0F),
          self.spec().speed, pilot.manoeuvre.rise * self.aircraft().climb_rate};
}

/// A pilot that is too near for all of its weapons draws off, until it has room to turn back and line up.
bool opens_range(const Sortie& sortie, float range) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  constexpr float line_up_seconds = 2;
  const Unit enemy = field.unit(pilot.target.row);
  const float speed = cruise_speed(self);
  const float least = pilot.arms.least_reach(self, enemy, 0);
  const float room = self.helicopter() ? least + speed * line_up_seconds
                                       : pilot.arms.least_reach(self, enemy, self.aircraft().top_speed) +
                                             speed * line_up_seconds + pilot.autopilot.turn_radius(self);
  // Behind a fast enemy it only has to slow down.
  const bool slow =
      length(sortie.target_velocity()) < (self.helicopter() ? speed : self.aircraft().least_speed);
  bool& opening = pilot.manoeuvre.opening;
  opening = slow && range < (opening ? room : least);
  return opening;
}

Demand pursue(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const Vec3 position = sortie.target_position();
  const Vec3 velocity = sortie.target_velocity();
  const float range = distance(self.position(), position);
  const Vec3 point = position + velocity * lesser(range / range_per_lead_second, greatest_lead_seconds);
  const Vec3 line = unit(point - self.position());

  if (opens_range(sortie, range)) {
    return {
        self.helicopter() || dot(line, nose_of(self)) < 0 ? heading_of(line) + 180 : pilot.autopilot.heading,
        cruise_speed(self), rise_to(self, point.z)};
  }

  const float rate = pilot.activity == Activity::fire ? firing_overtake_rate : overtake_rate;
  const float stand = greater(standoff, 1.5F * pilot.arms.least_reach(self, field.unit(pilot.target.row), 0));
  float speed = greater(length(velocity) + (range - stand) * rate, 0.0F);
  // Speed widens a turn, so it waits until its nose is round.
  if (dot(line, nose_of(self)) < behind_tail) speed = lesser(speed, self.spec().speed);
  const bool slow_target = length(velocity) < self.aircraft().least_speed;
  const float heading =
      slow_target ? heading_to(pilot, self, point, reattack_room, -aiming_room) : heading_of(line);
  return {pilot.dodging ? heading + dodge_angle : heading, speed,
          self.helicopter() ? rise_to(self, point.z) : line.z * length(self.velocity())};
}

void shoot_at_aircraft(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (pilot.awaited != 0 && !field.in_flight(pilot.awaited)) pilot.awaited = 0;
  const bool merging = pilot.activity == Activity::merge;
  const Unit enemy = field.unit(pilot.target.row);
  // It keeps as many missiles in the air as it should take.
  const bool waiting =
      pilot.awaited != 0 && pilot.missiles_away >= units::hits_needed(self.rules->mounts[pilot.missile_mount],
                                                                      enemy, field.toughness(self, enemy));
  if (!pilot.target.in_view || pilot.arms.firing() || (merging && waiting)) return;
  const int mount = pilot.arms.choose(field, self, enemy, !waiting);
  if (mount == no_mount) return;
  pilot.arms.start_burst(field, self, mount, pilot.target.id,
                         merging && self.rules->mounts[mount].kind == SlotKind::missile);
}

}  // namespace

void classify_fight(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (field.time() < pilot.manoeuvre.until) return;
  const Activity activity = activity_in_fight(sortie);
  if (activity == Activity::end) return sortie.break_off(name_of(Activity::end));
  const bool breaks =
      activity == Activity::break_away || activity == Activity::evade || activity == Activity::post_merge;
  sortie.enter(activity, breaks ? start_break(sortie, activity != Activity::evade) : 0);
  leave_stalemate(sortie);
}

void fight_aircraft(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  pilot.autopilot.demand = field.time() < pilot.manoeuvre.until ? break_turn(sortie) : pursue(sortie);
  if (pilot.activity == Activity::fire || pilot.activity == Activity::merge) shoot_at_aircraft(sortie);
}

}  // namespace volley::pilots
