// The damage stage's part in effects, shields and projectiles' hit points.
#include <algorithm>

#include "host/shots/resolve.hpp"
#include "host/units/aiming.hpp"

namespace volley::shots {

using kernels::Note;
using state::Fate;
using state::ShotRow;

/// `effects` has a bit for each of the weapon's that goes off. Returns whether one of them is a split.
bool Resolver::set_off(const Note& note, std::uint32_t effects) {
  const ShotRow& shot = *shots_.table.find(note.id);
  const auto& specs = shots_.weapon_of(shot).effects;
  bool splits = false;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if ((effects >> i & 1U) == 0) continue;
    splits = splits || specs[i].do_ == scenario::Deed::split;
    // A beam's pieces could not keep its speed.
    const float per_second = shots_.profile_of(shot).beam ? 1 : 1 / forces_.dt();
    shots_.memory.occasions.push_back({shot, static_cast<std::uint8_t>(i), note.fraction, note.position,
                                       note.stride * per_second, note.aim});
  }
  return splits;
}

void Resolver::set_off(const Note& note, scenario::Moment moment) {
  const auto& specs = shots_.weapon_of(*shots_.table.find(note.id)).effects;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (specs[i].on == moment) set_off(note, 1U << i);
  }
}

void Resolver::cue(const Note& note) {
  const bool splits = set_off(note, note.other);
  const auto& specs = shots_.weapon_of(*shots_.table.find(note.id)).effects;
  bool ends = splits;
  for (std::size_t i = 0; i < specs.size(); ++i)
    ends = ends || ((note.other >> i & 1U) != 0 && specs[i].ends);
  if (splits) shots_.tally.shot_split(*shots_.table.find(note.id));
  if (ends)
    end({.id = note.id, .position = note.position}, EventKind::expire, splits ? "split" : "spent",
        Fate::expired);
}

/// A shield swallows the shot, with any effects that it still had.
void Resolver::meet_dome(const Note& note) {
  const ShotRow shot = *shots_.table.find(note.id);
  const units::Unit met = forces_.find(note.other);
  const units::Row row = met.shielded() ? met.row
                                        : shields_.first_crossed(shot.team, note.position,
                                                                 note.position + note.stride, note.fraction);
  if (row == units::no_row) return;
  end({.id = note.id, .other = forces_.unit(row).id(), .position = note.position}, EventKind::intercept,
      "shield", Fate::shot_down);
  shields_.absorb(row, shots_.weapon_of(shot).potency, note.id);
}

/// Takes away the share of each victim that a shield protects. A shield that falls to a blast still stops it.
void Resolver::shelter(const Note& note, const ShotRow& shot, std::span<Victim> victims) {
  std::vector<units::Row> used;
  for (Victim& victim : victims) {
    const units::Row shield = shields_.sheltering(shot.team, note.position, victim.row, note.fraction);
    if (shield == units::no_row) continue;
    victim.share = 0;
    used.push_back(shield);
  }
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (const units::Row row : used) shields_.absorb(row, shots_.weapon_of(shot).potency, note.id);
}

/// What is left of a shot that is shot down is bound for its target, or else for where it would fall.
Note Resolver::note_of_victim(const kernels::Reading& victim, Id by, float fraction) const {
  Note note{.fraction = fraction, .id = victim.id, .other = by, .position = victim.position};
  const ShotRow& shot = *shots_.table.find(victim.id);
  const scenario::Weapon& weapon = shots_.weapon_of(shot);
  if (weapon.effects.empty()) return note;
  note.stride = victim.velocity * forces_.dt();
  const auto fall = units::bomb_fall(forces_.model().world, weapon, victim.velocity,
                                     victim.position.z - forces_.ground().surface(victim.position));
  const Vec3 below = victim.position + (fall ? fall->carry : Vec3{});
  const units::Unit target = forces_.find(shot.target);
  note.aim = target ? target.position() : forces_.locate({below.x, below.y});
  return note;
}

void Resolver::wound(const Note& victim, float potency, const char* reason) {
  const ShotRow& shot = *shots_.table.find(victim.id);
  const float left = shots_.points_of(shot) - potency;
  if (left <= 0) {
    set_off(victim, scenario::Moment::shot_down);
    return end(victim, EventKind::intercept, reason, Fate::shot_down);
  }
  std::vector<Wound>& wounds = shots_.memory.wounds;
  auto place = std::ranges::lower_bound(wounds, shot.id, {}, &Wound::shot);
  if (place == wounds.end() || place->shot != shot.id) place = wounds.insert(place, {shot.id});
  place->points = left;
  emit(victim, shot, EventKind::effect, "hurt", left);
}

void Resolver::hurt_by_flak() {
  std::vector<kernels::Reading>& caught = shots_.caught;
  const auto key = [](const kernels::Reading& reading) { return std::pair(reading.probe, reading.id); };
  std::ranges::sort(caught, {}, key);
  caught.erase(std::ranges::unique(caught, {}, key).begin(), caught.end());
  for (const kernels::Reading& victim : caught) {
    const Occasion& burst = shots_.bursts[victim.probe].occasion;
    if (victim.id == burst.shot.id || !forces_.in_flight(victim.id)) continue;
    wound(note_of_victim(victim, burst.shot.id, 1), shots_.weapon_of(burst.shot).potency, "flak");
    // A network takes the news of a kill as its missile's last word.
    if (burst.shot.interceptor && !forces_.in_flight(victim.id) && !forces_.in_flight(burst.shot.id))
      shots_.memory.outcomes.push_back({burst.shot.id, victim.id, burst.shot.team, true, Fate::killed});
  }
  caught.clear();
  shots_.bursts.clear();
}

}  // namespace volley::shots
