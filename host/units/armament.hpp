#pragma once

#include <array>
#include <optional>

#include "host/state/launch_order.hpp"
#include "host/units/crew.hpp"
#include "host/units/mount.hpp"

namespace volley::units {

inline constexpr int no_mount = -1;

/// One round of a burst that has fallen due.
struct Round {
  std::optional<state::LaunchOrder> launch;  ///< Empty if it would have been wasted, which ends the burst.
  Id target = 0;
  int mount = no_mount;
  SlotKind kind = SlotKind::gun;
  bool ends_burst = false;
};

/// The state of a unit's mounts: their ammunition, and the burst in progress. `self` is always that unit.
struct Armament {
  using Ammunition = std::array<int, scenario::max_slots>;
  using Times = std::array<double, scenario::max_slots>;
  // clang-format off
  VOLLEY_STATE(Armament,
    (bool, turret),             ///< The mounts' cones do not apply.
    (int, only, no_mount),      ///< If set, no other mount is used against the ground.
    (int, burst_mount),
    (int, rounds_left),
    (Id, burst_target),
    (double, next_round),
    (Ammunition, ammo),
    (Times, ready_at))
  // clang-format on

  static Armament loaded(const Unit& self, bool turret);
  /// Throws state::Fault if it could not be this unit's.
  void check(const Unit& self) const;

  /// Adds rounds to each mount, up to what it started with.
  void resupply(const Unit& self, int rounds);

  /// Leaves a mount with so many rounds, or as many as it holds.
  void set_rounds(const Unit& self, int mount, int rounds);

  /// It started with ammunition and has none left.
  [[nodiscard]] bool spent(const Unit& self) const { return self.rules->armed && reach(self) <= 0; }
  /// The range of its longest weapon that has ammunition.
  [[nodiscard]] float reach(const Unit& self) const;
  /// The same, among the weapons that can hurt a target. 0 if there are none.
  [[nodiscard]] float reach(const Unit& self, const Unit& target) const;
  /// The nearest that any of those weapons can be fired from, closing at a speed.
  [[nodiscard]] float least_reach(const Unit& self, const Unit& target, float closing) const;
  /// Why it cannot be ordered to attack a target, or null if it can.
  [[nodiscard]] const char* objection(const Unit& self, const Unit& target) const;
  /// What its weapons that have ammunition are fired at, and might hurt, as the space index is asked.
  [[nodiscard]] kernels::Wanted quarry(const Unit& self) const;
  /// The mount of the longest range that can hurt the target, bombs aside.
  [[nodiscard]] int longest_mount(const Unit& self, const Unit& target) const;
  /// Some weapon could be fired at the target from here, if the nose pointed at it.
  [[nodiscard]] bool has_shot(const Field& field, const Unit& self, const Unit& target) const;
  /// Some weapon is of use against the target just now, and takes more from any shield on the way than that
  /// regains.
  [[nodiscard]] bool makes_headway(const Field& field, const Unit& self, const Unit& target) const;
  /// The weapon that an attack is planned round: the first mount for an aircraft and the second for anything
  /// else, or failing that the first that can hurt the target.
  [[nodiscard]] int main_mount(const Unit& self, const Unit& target) const;
  /// The first mount with a cruise missile that can hurt the target.
  [[nodiscard]] int cruise_mount(const Unit& self, const Unit& target) const;
  /// Some weapon that can hurt the target reaches it, wherever the nose points.
  [[nodiscard]] bool in_range(const Field& field, const Unit& self, const Unit& target) const;
  /// The first mount that has ammunition and has the target in its envelope. Against a tough target, the one
  /// of those that would finish it soonest.
  [[nodiscard]] int choose(const Field& field, const Unit& self, const Unit& target,
                           bool missiles = true) const;
  /// The first gun or rocket with ammunition, to fire at nothing in particular.
  [[nodiscard]] int unaimed_mount(const Unit& self) const;
  /// No burst at the target can begin before this tick.
  [[nodiscard]] std::uint32_t first_ready_tick(const Field& field, const Unit& self,
                                               const Unit& target) const;

  [[nodiscard]] bool restricted() const { return only != no_mount; }
  [[nodiscard]] bool firing() const { return rounds_left > 0; }
  /// Begins a burst, unless there is no mount or it is pausing. With target 0 it goes straight ahead.
  bool start_burst(const Field& field, const Unit& self, int mount, Id target, bool single = false);
  /// Takes the burst's next round, if it is due.
  std::optional<Round> fire(const Field& field, const Unit& self, float skill);
  /// Takes back a round whose launch was refused, and ends its burst.
  void misfire(const Field& field, const Unit& self, const Round& round);
  void cease_fire(const Field& field, const Unit& self);

 private:
  [[nodiscard]] bool can_hurt(const Unit& self, int mount, const Unit& target) const;
  [[nodiscard]] float time_to_finish(const Field& field, const Unit& self, int mount, const Unit& target,
                                     const scenario::Toughness& toughness) const;
  [[nodiscard]] bool bears_on(const Field& field, const Unit& self, int mount, const Unit& target) const;
  [[nodiscard]] bool in_envelope(const Field& field, const Unit& self, int mount, const Unit& target) const;
};

}  // namespace volley::units
