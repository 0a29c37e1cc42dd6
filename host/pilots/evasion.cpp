#include "host/pilots/evasion.hpp"

#include <algorithm>

namespace volley::pilots {
namespace {

/// While a missile is coming, a pilot has this many chances a second to notice it or to drop decoys.
constexpr std::uint32_t reactions_a_second = 5;
constexpr float rookie_reaction = 0.15F;
constexpr float ace_reaction = 0.9F;
/// The chance of seeing a missile from the ground that has given no warning yet.
constexpr float rookie_spotting = 0.02F;
constexpr float ace_spotting = 0.25F;
/// A pilot ignores one that is more seconds away than this.
constexpr float seconds_to_break = 8;
constexpr float rookie_dives = 0.25F;
/// After a dive it keeps low for this long.
constexpr double low_seconds = 30;
constexpr double seconds_between_decoys = 1.2;

void drop_decoys(const Sortie& sortie) {
  if (sortie.pilot.decoys <= 0) return;
  --sortie.pilot.decoys;
  sortie.ask(DropDecoys{});
}

/// Strikes off those that have ended, and returns whether any is left.
bool any_flying(const Field& field, Missiles& missiles) {
  bool any = false;
  for (Id& missile : missiles) {
    if (missile != 0 && !field.in_flight(missile)) missile = 0;
    any = any || missile != 0;
  }
  return any;
}

/// The speed at which a missile is coming at the aircraft by its own motion.
float approach_speed(const Unit& self, const state::Fix& missile) {
  return dot(missile.velocity, unit(self.position() - missile.position));
}

bool notices(const Sortie& sortie, const state::Fix& missile, std::uint32_t draw) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const float range = distance(self.position(), missile.position);
  if (range > approach_speed(self, missile) * seconds_to_break) return false;
  // A missile that has locked on needs no spotting.
  if (pilot.dodging && std::ranges::count(pilot.incoming, missile.id) > 0) return true;
  return roll(field, pilot.id, Draw::spot_missile, draw) <
             by_skill(rookie_spotting, ace_spotting, pilot.skill) &&
         range <= eye_range(field.model().world, pilot.skill) &&
         units::clear_view(field, centre_of(self), missile.position);
}

void begin_break(const Sortie& sortie, const state::Fix& missile) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  Evasion& evasion = pilot.evasion;
  evasion.missile = missile.id;
  evasion.side =
      turn_between(heading_of(missile.position - self.position()), pilot.autopilot.heading) < 0 ? -1 : 1;
  const bool dives = field.time() < evasion.low_until ||
                     roll(field, pilot.id, Draw::dive) < by_skill(rookie_dives, 1, pilot.skill);
  if (dives) evasion.low_until = field.time() + low_seconds;
  pilot.activity = Activity::break_away;
  pilot.arms.cease_fire(field, self);
  // Numbered as the breaks of an air fight are.
  sortie.report(EventKind::pilot, name_of(Activity::break_away), missile.id,
                (dives ? 3.0F : 5.0F) + (evasion.side < 0 ? 0.0F : 1.0F));
}

void watch_ground_missiles(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  Evasion& evasion = pilot.evasion;
  if (evasion.missile != 0) {
    const state::Fix* fix = state::find_fix(squadron.fixes, evasion.missile);
    if (fix == nullptr || approach_speed(self, *fix) <= 0 || pilot.grounded) {
      std::ranges::replace(evasion.coming, std::exchange(evasion.missile, 0), 0);
    } else if (field.time() < evasion.low_until) {
      evasion.low_until = field.time() + low_seconds;
    }
  }
  if (!any_flying(field, evasion.coming) || pilot.grounded) return;
  for (std::uint32_t i = 0; i < evasion.coming.size() && evasion.missile == 0; ++i) {
    const state::Fix* fix = state::find_fix(squadron.fixes, evasion.coming[i]);
    if (fix != nullptr && notices(sortie, *fix, i)) begin_break(sortie, *fix);
  }
  if (evasion.missile == 0 || field.time() < evasion.next_decoy) return;
  evasion.next_decoy = field.time() + seconds_between_decoys - field.dt() / 2;
  drop_decoys(sortie);
}

}  // namespace

void answer_missiles(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (!often(field, pilot.look_offset, reactions_a_second)) return;
  if (!any_flying(field, pilot.incoming)) {
    pilot.dodging = false;
  } else if (roll(field, pilot.id, Draw::decoys) < by_skill(rookie_reaction, ace_reaction, pilot.skill)) {
    pilot.dodging = true;
    pilot.evasion.next_decoy = field.time() + seconds_between_decoys;
    drop_decoys(sortie);
  }
  watch_ground_missiles(sortie);
}

void break_from_missile(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const state::Fix* missile = state::find_fix(squadron.fixes, pilot.evasion.missile);
  if (missile == nullptr) return;
  pilot.autopilot.demand = {heading_of(missile->position - self.position()) + 90 * pilot.evasion.side,
                            self.helicopter() ? self.aircraft().top_speed : self.spec().speed,
                            field.time() < pilot.evasion.low_until ? -self.aircraft().climb_rate : 0};
}

}  // namespace volley::pilots
