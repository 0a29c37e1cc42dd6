#include "host/world/resolve.hpp"

#include <algorithm>

#include "kernels/random.hpp"

namespace volley::world {
namespace {

using kernels::Happening;
using kernels::Note;

class Resolver {
 public:
  Resolver(FieldState& state, const LeakJudge& judge, std::vector<kernels::Slot>& freed)
      : state_(state), field_(state), judge_(judge), freed_(freed) {}

  void destroy(const Doomed& doomed) {
    if (!field_.in_flight(doomed.shot)) return;
    const Fix* fix = field_.fix(doomed.shot);
    self_destruct({.id = doomed.shot, .position = fix != nullptr ? fix->position : Vec3{}}, doomed.reason);
  }

  void read(const Note& note) {
    // It may have been shot down earlier in the tick.
    if (!field_.in_flight(note.id)) return;
    state_.moment = note.fraction;
    switch (note.what) {
      case Happening::locked:
        return report(note, EventKind::seeker, "locked", Fate::locked);
      case Happening::lost:
        return lose_target(note, "lost");
      case Happening::target_gone:
        return lose_target(note, "target_gone");
      case Happening::decoyed:
        return lose_target(note, "decoyed");
      case Happening::hit_ground:
      case Happening::hit_unit:
      case Happening::near_unit:
      case Happening::arrived:
        return strike(note);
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

 private:
  [[nodiscard]] const scenario::Weapon& weapon_of(const ShotRecord& shot) const {
    return field_.model().weapons[shot.weapon];
  }

  void emit(const Note& note, const ShotRecord& shot, EventKind kind, const char* reason) {
    field_.emit({.kind = kind,
                 .team = shot.team,
                 .weapon = shot.weapon,
                 .id = note.id,
                 .other = note.other,
                 .unit = shot.shooter,
                 .position = note.position,
                 .reason = reason});
  }

  void report(const Note& note, EventKind kind, const char* reason, Fate fate) {
    const ShotRecord& shot = *state_.shots.find(note.id);
    emit(note, shot, kind, reason);
    state_.outcomes.push_back(
        {note.id, shot.shooter, note.other, shot.weapon, shot.team, shot.interceptor, fate});
  }

  void end(const Note& note, EventKind kind, const char* reason, Fate fate) {
    report(note, kind, reason, fate);
    const ShotRecord& shot = *state_.shots.find(note.id);
    if (shot.interceptor) {
      --state_.interceptors.in_flight;
    } else {
      ThreatCounts& counts = state_.threats;
      --counts.in_flight;
      ++(fate == Fate::came_down   ? counts.leaked
         : fate == Fate::shot_down ? counts.intercepted
                                   : counts.expired);
    }
    freed_.push_back(shot.slot);
    state_.shots.remove(note.id);
  }

  void self_destruct(const Note& note, const char* reason) {
    end(note, EventKind::self_destruct, reason, Fate::self_destructed);
  }

  void lose_target(const Note& note, const char* reason) {
    report(note, EventKind::seeker, reason, Fate::lost_target);
    const ShotRecord& shot = *state_.shots.find(note.id);
    const kernels::Profile& profile = state_.armoury->weapons[shot.weapon].profile;
    if (profile.when_lost == kernels::WhenLost::self_destruct) {
      // A seeker that nothing has fooled loses a live target only by flying past it.
      const bool passed =
          note.what == Happening::lost && profile.seeker == kernels::Seeker::optical && note.other != 0;
      self_destruct(note, passed ? "missed" : "target_lost");
    } else if (profile.when_lost == kernels::WhenLost::search) {
      emit(note, shot, EventKind::seeker, "searching");
      state_.follow(note.id, note.position);
      state_.searchers.push_back(note.id);
    }
  }

  void intercept(const Note& note) {
    const scenario::Weapon& weapon = weapon_of(*state_.shots.find(note.id));
    float chance = weapon.kill_chance;
    if (weapon.kill_speed > 0 && note.other_speed > weapon.kill_speed)
      chance *= weapon.kill_speed / note.other_speed;
    const bool kills = field_.in_flight(note.other) && field_.random(note.id, kernels::draw_kill) < chance;
    end(note, EventKind::burst, kills ? "kill" : "survived", kills ? Fate::killed : Fate::failed);
    if (kills)
      end({.id = note.other, .other = note.id, .position = note.position}, EventKind::intercept, "",
          Fate::shot_down);
  }

  void strike(const Note& note) {
    const ShotRecord shot = *state_.shots.find(note.id);
    if (shot.interceptor) {
      end(note, note.other != 0 ? EventKind::burst : EventKind::impact, note.other != 0 ? "hit" : "",
          Fate::came_down);
    } else {
      const LeakReason why = judge_.verdict(note.id, shot.team, note.seen);
      ++state_.threats.leaked_by.at(static_cast<std::size_t>(why));
      end(note, EventKind::impact, name_of(why), Fate::came_down);
    }
    blast(note, shot);
  }

  /// Full potency on a unit that is struck, fading to nothing at the blast radius from a unit's edge.
  /// A team's own shots hurt only a unit that they were aimed at.
  void blast(const Note& note, const ShotRecord& shot) {
    const scenario::Weapon& weapon = weapon_of(shot);
    const auto hurt = [&](Unit& unit, float share) {
      field_.damage(unit, weapon.potency * share - field_.type_of(unit).mitigation, note.id,
                    share < 1 ? "blast" : "hit");
    };
    const bool direct = note.what != Happening::near_unit || weapon.blast_radius == 0;
    Unit* struck = direct && note.other != 0 ? field_.find(note.other) : nullptr;
    if (struck != nullptr) hurt(*struck, 1);
    // The grid has units where they end the tick, and the blast comes part of the way through it.
    field_.units_near(note.position, weapon.blast_radius + state_.bodies.longest_move, state_.nearby);
    for (const std::uint32_t index : state_.nearby) {
      Unit& unit = state_.units[index];
      if (&unit == struck || (unit.team == shot.team && unit.id != shot.target)) continue;
      const float gap =
          distance(between(unit.previous_position, unit.position, note.fraction), note.position) -
          unit.radius;
      if (gap <= 0) {
        hurt(unit, 1);
      } else if (gap < weapon.blast_radius) {
        hurt(unit, 1 - gap / weapon.blast_radius);
      }
    }
  }

  FieldState& state_;
  Field field_;
  const LeakJudge& judge_;
  std::vector<kernels::Slot>& freed_;
};

}  // namespace

void resolve(FieldState& state, std::span<const Note> notes, const LeakJudge& judge,
             std::vector<kernels::Slot>& freed) {
  state.outcomes.clear();
  Resolver resolver(state, judge, freed);
  for (const Doomed& doomed : state.doomed) resolver.destroy(doomed);
  state.doomed.clear();
  for (const Note& note : notes) resolver.read(note);
  state.moment = 0;
  std::erase_if(state.fixes, [&](const Fix& fix) { return state.shots.find(fix.id) == nullptr; });
}

}  // namespace volley::world
