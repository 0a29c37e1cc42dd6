#pragma once

#include <span>
#include <vector>

#include "host/shots/shots.hpp"
#include "host/units/shields.hpp"

namespace volley::shots {

/// Whether a note tells of a shot that has come down or gone off at a unit.
constexpr bool is_strike(kernels::Happening what) {
  using kernels::Happening;
  return what == Happening::hit_ground || what == Happening::hit_unit || what == Happening::near_unit ||
         what == Happening::arrived;
}

/// Why a threat was not stopped.
struct Verdict {
  LeakReason reason = LeakReason::never_seen;
  LeakCause cause = LeakCause::none;
};

/// The damage stage.
class Resolver {
 public:
  Resolver(Shots& shots, units::Forces& forces, units::Shields& shields)
      : shots_(shots), forces_(forces), shields_(shields) {}

  /// Turns one world's notes, in order of time and then id, into damage, outcomes and events. `verdicts` has
  /// one for each note: why the shot was not stopped, if it is a threat that struck.
  void resolve(std::span<const kernels::Note> notes, std::span<const Verdict> verdicts,
               kernels::Tasks& tasks);

  /// The slots of the projectiles that have ended since this was cleared.
  std::vector<kernels::Slot> freed;

 private:
  struct Victim {
    units::Row row = 0;
    float share = 0;  ///< Of the weapon's potency.
  };
  /// One thread's victims, note by note.
  struct alignas(64) Victims {
    std::vector<Victim> all;
  };
  /// Where one note's victims are listed.
  struct Toll {
    std::uint32_t worker = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  void find_victims(const kernels::Note& note, std::vector<Victim>& victims) const;
  void read(const kernels::Note& note, Verdict verdict, const Toll& toll);
  void emit(const kernels::Note& note, const state::ShotRow& shot, EventKind kind, const char* reason,
            float value = 0);
  void report(const kernels::Note& note, EventKind kind, const char* reason, state::Fate fate,
              float value = 0);
  void end(const kernels::Note& note, EventKind kind, const char* reason, state::Fate fate, float value = 0);
  void self_destruct(const kernels::Note& note, const char* reason);
  void lose_target(const kernels::Note& note, const char* reason);
  bool set_off(const kernels::Note& note, std::uint32_t effects);
  void set_off(const kernels::Note& note, scenario::Moment moment);
  void cue(const kernels::Note& note);
  void meet_dome(const kernels::Note& note);
  [[nodiscard]] kernels::Note note_of_victim(const kernels::Reading& victim, Id by, float fraction) const;
  void wound(const kernels::Note& victim, float potency, const char* reason);
  void hurt_by_flak();
  void intercept(const kernels::Note& note);
  void shelter(const kernels::Note& note, const state::ShotRow& shot, std::span<Victim> victims);
  void strike(const kernels::Note& note, Verdict verdict, const Toll& toll);

  Shots& shots_;
  units::Forces& forces_;
  units::Shields& shields_;
  std::vector<Victims> victims_;
  std::vector<Toll> tolls_;
};

}  // namespace volley::shots
