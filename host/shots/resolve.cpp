#include "host/shots/resolve.hpp"

#include <algorithm>

#include "host/scenario/harm.hpp"

namespace volley::shots {
namespace {

using kernels::Happening;
using kernels::Note;
using state::Fate;
using state::ShotRow;

constexpr std::uint32_t notes_per_piece = 32;

}  // namespace

void Resolver::resolve(std::span<const Note> notes, std::span<const Verdict> verdicts,
                       kernels::Tasks& tasks) {
  // Whom a blast reaches does not depend on the blasts before it, so that is found on all threads.
  if (victims_.size() < tasks.workers()) victims_.resize(tasks.workers());
  for (Victims& victims : victims_) victims.all.clear();
  tolls_.resize(notes.size());
  tasks.share(notes.size(), notes_per_piece,
              [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                std::vector<Victim>& victims = victims_[worker].all;
                for (std::uint32_t i = begin; i < end; ++i) {
                  const auto first = static_cast<std::uint32_t>(victims.size());
                  if (is_strike(notes[i].what)) find_victims(notes[i], victims);
                  tolls_[i] = {worker, first, static_cast<std::uint32_t>(victims.size())};
                }
              });

  shots_.memory.outcomes.clear();
  for (const auto& [shot, reason] : shots_.doomed) {
    if (!forces_.in_flight(shot)) continue;
    const state::Fix* fix = shots_.fix(shot);
    self_destruct({.id = shot, .position = fix != nullptr ? fix->position : Vec3{}}, reason);
  }
  shots_.doomed.clear();
  hurt_by_flak();
  for (std::size_t i = 0; i < notes.size(); ++i) read(notes[i], verdicts[i], tolls_[i]);
  shots_.log.moment = 0;
  std::erase_if(shots_.memory.followed, [&](Id shot) { return !forces_.in_flight(shot); });
  std::erase_if(shots_.memory.wounds, [&](const Wound& wound) { return !forces_.in_flight(wound.shot); });
}

/// Full potency on a unit that is struck, fading to nothing at the blast radius from a unit's edge.
/// Without friendly fire, a shot hurts only a friend that it was aimed at.
void Resolver::find_victims(const Note& note, std::vector<Victim>& victims) const {
  const ShotRow& shot = *shots_.table.find(note.id);
  const float blast_radius = shots_.weapon_of(shot).blast_radius;
  const bool direct = note.what != Happening::near_unit || blast_radius == 0;
  const units::Row struck = direct ? forces_.find(note.other).row : units::no_row;
  if (struck != units::no_row) victims.push_back({struck, 1});
  const auto first = std::ssize(victims);
  const auto try_unit = [&](units::Row row) {
    if (row == struck) return;
    const kernels::Body& body = forces_.bodies()[row];
    const float gap =
        distance(between(body.previous, body.position, note.fraction), note.position) - body.radius;
    if (gap <= 0) {
      victims.push_back({row, 1});
    } else if (gap < blast_radius) {
      victims.push_back({row, 1 - gap / blast_radius});
    }
  };
  const std::uint32_t teams = scenario::teams_hurt_by(forces_.model(), shot.team);
  if (const units::Unit target = forces_.find(shot.target); target && (teams >> target.team() & 1U) == 0)
    try_unit(target.row);
  kernels::each_near(forces_.index(), forces_.bodies(), {teams}, note.position, blast_radius, try_unit);
  std::sort(victims.begin() + first, victims.end(),
            [](const Victim& a, const Victim& b) { return a.row < b.row; });
}

void Resolver::read(const Note& note, Verdict verdict, const Toll& toll) {
  // It may have been shot down earlier in the tick.
  if (!forces_.in_flight(note.id)) return;
  shots_.log.moment = note.fraction;
  switch (note.what) {
    case Happening::locked:
      return report(note, EventKind::seeker, "locked", Fate::locked);
    case Happening::lost:
      return lose_target(note, "lost");
    case Happening::target_gone:
      return lose_target(note, "target_gone");
    case Happening::decoyed:
      return lose_target(note, "decoyed");
    case Happening::met_dome:
      return meet_dome(note);
    case Happening::cued:
      return cue(note);
    case Happening::hit_ground:
    case Happening::hit_unit:
    case Happening::near_unit:
    case Happening::arrived:
      return strike(note, verdict, toll);
    case Happening::reached_projectile:
      return intercept(note);
    case Happening::missed:
      return self_destruct(note, "missed");
    case Happening::gave_up:
      return self_destruct(note, "target_lost");
    case Happening::link_lost:
      return self_destruct(note, "link_lost");
    case Happening::fault:
      return end(note, EventKind::self_destruct, "fault", Fate::faulted);
    case Happening::expired:
      return end(note, EventKind::expire, "", Fate::expired);
  }
}

void Resolver::emit(const Note& note, const ShotRow& shot, EventKind kind, const char* reason, float value) {
  shots_.log.add({.kind = kind,
                  .team = shot.team,
                  .weapon = shot.weapon,
                  .id = note.id,
                  .other = note.other,
                  .unit = shot.shooter,
                  .position = note.position,
                  .value = value,
                  .reason = reason});
}

void Resolver::report(const Note& note, EventKind kind, const char* reason, Fate fate, float value) {
  const ShotRow& shot = *shots_.table.find(note.id);
  emit(note, shot, kind, reason, value);
  shots_.memory.outcomes.push_back({note.id, note.other, shot.team, shot.interceptor, fate});
}

void Resolver::end(const Note& note, EventKind kind, const char* reason, Fate fate, float value) {
  report(note, kind, reason, fate, value);
  const auto& shot = *shots_.table.find(note.id);
  if (shot.interceptor) {
    --shots_.memory.interceptors.in_flight;
  } else {
    ThreatCounts& counts = shots_.memory.threats;
    --counts.in_flight;
    ++(fate == Fate::came_down   ? counts.leaked
       : fate == Fate::shot_down ? counts.intercepted
                                 : counts.expired);
  }
  shots_.tally.shot_ended(shot, fate);
  freed.push_back(shot.slot);
  shots_.table.remove(note.id);
}

void Resolver::self_destruct(const Note& note, const char* reason) {
  end(note, EventKind::self_destruct, reason, Fate::self_destructed);
}

void Resolver::lose_target(const Note& note, const char* reason) {
  report(note, EventKind::seeker, reason, Fate::lost_target);
  const ShotRow& shot = *shots_.table.find(note.id);
  const kernels::Profile& profile = shots_.profile_of(shot);
  if (profile.when_lost == kernels::WhenLost::self_destruct) {
    // A seeker that nothing has fooled loses a live target only by flying past it.
    const bool passed =
        note.what == Happening::lost && profile.seeker == kernels::Seeker::optical && note.other != 0;
    self_destruct(note, passed ? "missed" : "target_lost");
  } else if (profile.when_lost == kernels::WhenLost::search) {
    emit(note, shot, EventKind::seeker, "searching");
    shots_.follow(note.id);
    shots_.memory.searchers.push_back(note.id);
  }
}

void Resolver::intercept(const Note& note) {
  const scenario::Weapon& weapon = shots_.weapon_of(*shots_.table.find(note.id));
  float chance = weapon.kill_chance;
  if (const float speed = length(note.other_velocity); weapon.kill_speed > 0 && speed > weapon.kill_speed)
    chance *= weapon.kill_speed / speed;
  const ShotRow* quarry = shots_.table.find(note.other);
  const bool hits = quarry != nullptr && forces_.clock().random(note.id, kernels::draw_kill) < chance;
  const bool kills = hits && weapon.potency >= shots_.points_of(*quarry);
  set_off(note, scenario::Moment::impact);
  end(note, EventKind::burst, kills ? "kill" : "survived", kills ? Fate::killed : Fate::failed);
  if (hits)
    wound(note_of_victim({0, note.other, note.position, note.other_velocity}, note.id, note.fraction),
          weapon.potency, "");
}

void Resolver::strike(const Note& note, Verdict verdict, const Toll& toll) {
  const ShotRow shot = *shots_.table.find(note.id);
  set_off(note, scenario::Moment::impact);
  if (shot.interceptor) {
    end(note, note.other != 0 ? EventKind::burst : EventKind::impact, note.other != 0 ? "hit" : "",
        Fate::came_down);
  } else {
    ++shots_.memory.threats.leaked_by.at(static_cast<std::size_t>(verdict.reason));
    end(note, EventKind::impact, name_of(verdict.reason), Fate::came_down, static_cast<float>(verdict.cause));
  }
  const scenario::Weapon& weapon = shots_.weapon_of(shot);
  const state::Blame blame = shots_.blame_for(shot);
  const std::span victims = std::span(victims_[toll.worker].all).subspan(toll.first, toll.end - toll.first);
  if (shields_.in_use()) shelter(note, shot, victims);
  for (const auto& [row, share] : victims)
    forces_.damage(row, scenario::harm_of(weapon, forces_.unit(row).spec(), share), note.id,
                   share < 1 ? "blast" : "hit", blame);
}

}  // namespace volley::shots
