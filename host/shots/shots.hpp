#pragma once

#include <span>
#include <vector>

#include "host/shots/launch_plan.hpp"
#include "host/shots/route_book.hpp"
#include "host/state/event_log.hpp"
#include "host/units/field.hpp"
#include "volley/summary.hpp"

// clang-format off
namespace volley::state {
VOLLEY_STATE_OF(ThreatCounts, (_, launched), (_, intercepted), (_, leaked), (_, expired), (_, in_flight), (_, refused), (_, leaked_by))
VOLLEY_STATE_OF(InterceptorCounts, (_, fired), (_, in_flight))
}  // namespace volley::state

namespace volley::shots {

/// A raid that has begun, or is due to.
struct Salvo {
  VOLLEY_STATE(Salvo,
    (std::uint32_t, raid),
    (double, start),
    (int, launched),
    (std::uint32_t, round))  ///< How many times a repeating raid has come before.
};

/// A designated shot, and the mark that it was last sent to.
struct Designation {
  VOLLEY_STATE(Designation,
    (Id, shot),
    (Id, spotter),  ///< 0 for whichever of its team has the newest mark.
    (Id, marked_by),
    (std::uint32_t, mark_tick, state::never))
};

/// One effect of a shot that has gone off. It is carried out at the start of the next tick.
struct Occasion {
  VOLLEY_STATE(Occasion,
    (state::ShotRow, shot),
    (std::uint8_t, effect),  ///< Its place in the weapon's list.
    (float, fraction),       ///< Of the tick.
    (Vec3, position),
    (Vec3, velocity),
    (Vec3, aim))
};

/// An embedding game's own number for a shot.
struct ShotTag {
  VOLLEY_STATE(ShotTag,
    (Id, shot),
    (std::uint64_t, tag),
    (bool, ended))  ///< It is kept for one more tick, for the shot's effects.
};

/// A projectile with hit points that has been hit and flies on.
struct Wound {
  VOLLEY_STATE(Wound,
    (Id, shot),
    (float, points))  ///< That it has left.
};

/// What a world remembers of its shooting, besides the shots themselves.
struct Shooting {
  VOLLEY_STATE(Shooting,
    (ThreatCounts, threats),
    (InterceptorCounts, interceptors),
    (std::vector<Salvo>, salvos),
    (std::uint32_t, next_raid_tick),
    (std::vector<RouteEnds>, routes),
    (std::vector<Id>, followed),              ///< The shots whose places the host fetches, in order of id.
    (std::vector<Id>, searchers),             ///< Those that are looking for a new target, longest waiting first.
    (std::vector<Designation>, designations),
    (std::vector<state::Outcome>, outcomes),  ///< Of the last tick, in order of time and then id.
    (std::vector<Occasion>, occasions),
    (std::vector<Wound>, wounds),             ///< In order of id.
    (std::vector<ShotTag>, tags),             ///< Likewise.
    (float, greatest_visibility))             ///< Of any weapon launched so far. It bounds how far a radar can see.
};
// clang-format on

/// One world's projectiles as the host knows them, with all that can be done to them.
class Shots {
 public:
  Shots(const Armoury& weapons, const units::Field& units, state::Clock& clock, state::ShotTable& in_flight,
        Shooting& remembered, state::Tally& counts, state::EventLog& events)
      : armoury(weapons),
        field(units),
        table(in_flight),
        memory(remembered),
        tally(counts),
        log(events),
        routes(weapons.model.world, remembered.routes),
        clock_(clock) {}

  /// Returns the projectile's id, or 0 if the launch is refused. It flies in this same tick.
  Id launch(const state::LaunchOrder& order);
  [[nodiscard]] LaunchForecast forecast(std::uint8_t team) const {
    return {armoury_of(team), clock_, table.size()};
  }
  /// Sends a guided shot to a point, dropping any target. It destroys itself after `timeout` seconds
  /// unless it is steered again or locked.
  void steer(Id shot, const Vec3& point, float timeout);
  /// Has a guided shot home on a unit or projectile. It flies on to its point until its seeker sees it.
  void lock(Id shot, Id target);
  /// Ends a shot at the close of this tick, with a self_destruct event.
  void destroy(Id shot, const char* reason) { doomed.push_back({shot, reason}); }

  /// Starts fetching the place of a shot that was not launched `followed`.
  void follow(Id shot);
  /// Null unless the shot is followed.
  [[nodiscard]] const state::Fix* fix(Id shot) const { return state::find_fix(fixes, shot); }

  /// What a team fires now. A shot in flight keeps the numbers that it was launched with.
  [[nodiscard]] const Armoury& armoury_of(std::uint8_t team) const {
    return *editions[latest_editions[team]];
  }
  [[nodiscard]] const scenario::Weapon& weapon_of(const state::ShotRow& shot) const {
    return editions[shot.edition]->model.weapons[shot.weapon];
  }
  [[nodiscard]] const kernels::Profile& profile_of(const state::ShotRow& shot) const {
    return editions[shot.edition]->profile(shot.weapon);
  }
  [[nodiscard]] std::uint32_t profile_number_of(const state::ShotRow& shot) const {
    return editions[shot.edition]->profile_number(shot.weapon);
  }
  [[nodiscard]] std::uint64_t tag_of(Id shot) const;
  /// Call it as each tick ends.
  void forget_old_tags();

  /// The hit points that a projectile in flight has left. 0 if any hit will do.
  [[nodiscard]] float points_of(const state::ShotRow& shot) const;
  /// Who answers for what a shot does.
  [[nodiscard]] state::Blame blame_for(const state::ShotRow& shot) const;

  /// Throws state::Fault if the shots of a save could not belong to its scenario.
  void check() const;

  const Armoury& armoury;
  const units::Field& field;
  state::ShotTable& table;
  Shooting& memory;
  state::Tally& tally;
  state::EventLog& log;
  RouteBook routes;
  /// Caches. The first edition is `armoury`, and one that nothing uses any more may be null.
  std::vector<const Armoury*> editions{&armoury};
  std::array<std::uint16_t, scenario::max_teams> latest_editions{};
  /// A cache, fetched at the start of each tick: one for each followed shot.
  std::vector<state::Fix> fixes;

  // Waiting for the launch stage, which fills in slots. Until then an order's `slot` holds its shot's id.
  std::vector<kernels::Spawn> spawns;
  std::vector<kernels::Order> orders;

  /// A homing shot that has been launched at a unit in this tick.
  struct Alarm {
    Id shot = 0;
    Id target = 0;
  };
  std::vector<Alarm> alarms;  ///< Waiting for the pilots.

  struct Doomed {
    Id shot = 0;
    const char* reason = "";
  };
  // The rest wait for the damage stage.
  std::vector<Doomed> doomed;
  /// The shots of this tick that go off where they were launched.
  std::vector<kernels::Note> detonations;

  struct Burst {
    Occasion occasion;
    float radius = 0;
  };
  std::vector<Burst> bursts;
  /// What the kernels found inside them. `probe` is the burst's place.
  std::vector<kernels::Reading> caught;

 private:
  /// The team of a unit or a shot in flight.
  [[nodiscard]] std::optional<std::uint8_t> team_of(Id id) const;

  state::Clock& clock_;
};

}  // namespace volley::shots
