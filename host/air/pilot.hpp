#pragma once

#include <array>
#include <optional>

#include "host/air/armament.hpp"
#include "host/air/autopilot.hpp"
#include "host/air/cockpit.hpp"

namespace volley::air {

/// What a pilot is doing now. Each change is a `pilot` event.
enum class State : std::uint8_t {
  patrol,
  formation,
  going_home,
  manual,
  // Against an aircraft.
  fire,
  chase,
  transition,
  break_away,
  evade,
  merge,
  post_merge,
  end,
  // Against the ground.
  initial_point,
  inbound,
  run_in,
  outbound,
};

const char* name_of(State state);

/// What a pilot does when it has no target. Only a free one looks for targets; the rest defend themselves.
enum class Duty : std::uint8_t {
  free,    ///< Follows its leader or its route, then waits at its station.
  travel,  ///< Follows its route, and is free at the end.
  hold,    ///< Waits at its station.
  land,    ///< Sets down at its station.
  parked,  ///< Stays on the ground until its weapons are freed.
  home,
};

/// The enemy that a pilot is after.
struct Target {
  Id id = 0;
  UnitIndex index = 0;
  bool in_view = false;   ///< At the last look. The pilot follows it by eye until the next.
  bool attacker = false;  ///< Taken in self-defence.
  // When and how it was last seen.
  double seen_at = 0;
  Vec3 position;
  Vec3 velocity;
};

/// A break turn.
struct Manoeuvre {
  float side = 0;  ///< -1 is left, 0 straight on and 1 right.
  float rise = 0;  ///< -1 is low, 0 level and 1 high.
  double until = 0;
  double next_allowed = 0;
  int circling = 0;  ///< Seconds in a row for which neither side has had the edge at close quarters.
};

/// The pilot of one aircraft. The rules that drive it are in targeting, air_combat, ground_attack and
/// navigation.
struct Pilot {
  /// Takes the controls of a unit, and puts it in the air if it was placed on the ground.
  Pilot(Field field, Unit& self, scenario::Skill grade);

  [[nodiscard]] Unit& self(Field field) const { return field.units()[index]; }
  [[nodiscard]] const scenario::AircraftSpec& spec() const { return autopilot.spec(); }
  /// Where it believes its target to be.
  [[nodiscard]] Vec3 target_position(Field field) const;
  [[nodiscard]] Vec3 target_velocity(Field field) const;

  /// Changes state, and reports it if it is new.
  void enter(Field field, State next, float value = 0);
  /// Notes a missile that is coming for it.
  void warn_of(Id missile);
  /// Drops decoys if a missile is coming and the pilot reacts.
  void defend(Field field);
  /// Moves the aircraft through one tick, by hand or by autopilot.
  void move(Field field);
  void hash(kernels::Hasher& hasher) const;

  Id id;
  UnitIndex index;
  float skill;
  std::uint32_t phase;
  Autopilot autopilot;
  Cockpit cockpit;
  Armament arms;
  int decoys;
  std::array<Id, 4> incoming{};  ///< Newest first.
  bool dodging = false;          ///< It has reacted to a missile that is still coming.

  State state = State::patrol;
  Duty duty = Duty::free;
  Vec3 home;
  Vec3 station;
  bool based = false;      ///< Its home was named in the scenario, and can repair a helicopter.
  bool leaves = false;     ///< It leaves the battle on reaching home.
  bool grounded = false;   ///< A helicopter that is touching the ground.
  bool extending = false;  ///< It is flying out of a turn that is too tight.
  Id leader = 0;
  int wing = 0;  ///< Its place among its leader's wingmen, from 1.
  int wingmen = 0;

  Target target;
  Id ordered = 0;  ///< A target that it was given, and comes back to after defending itself.
  Id shunned = 0;  ///< One that it has broken off from.
  double shunned_until = 0;
  Id awaited = 0;  ///< Its last missile at an aircraft.
  Manoeuvre manoeuvre;
};

}  // namespace volley::air
