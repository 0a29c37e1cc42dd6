#pragma once

#include "host/battle/assaults.hpp"
#include "host/battle/charges.hpp"
#include "host/pilots/pilots.hpp"

namespace volley::battle {

/// Mans a world's units with gunners and pilots, runs them, and carries out what they ask for.
class Crews {
 public:
  explicit Crews(Core& core)
      : gunners(core.state.gunners),
        pilots(core.state.pilots),
        core_(core),
        assaults_(core, gunners),
        charges_(core) {}

  [[nodiscard]] bool empty() const {
    return gunners.size() + pilots.size() + core_.state.wrecks.size() == 0 && charges_.empty();
  }
  /// Mans a new unit, if it needs a crew.
  void enlist(units::Row row, scenario::Skill grade);
  /// Acts on Forces::casualties: lets go of the crews that are lost, and starts wrecks falling.
  void count_casualties();
  /// Null if the unit has neither a gunner nor a pilot.
  [[nodiscard]] units::Armament* arms_of(units::Row row) const;
  /// Has a unit's crew drop its orders and targets, before the unit changes sides.
  void desert(units::Row row);
  /// The crew's part of a command to a unit, which must have no objection to it.
  void obey(const Command& command, units::Row row, const units::Unit& target);

  void decide(kernels::Tasks& tasks);
  /// Moves each pilot's aircraft, and each falling wreck, through one tick.
  void fly(kernels::Tasks& tasks);

  /// After the state has been filled in from outside. Throws state::Fault if the crews do not match the
  /// units.
  void rebuild();

  units::Gunners gunners;
  pilots::Pilots pilots;

 private:
  void hand_controls_over(units::Row row);
  void sound_alarms();
  Id launch(units::Row row, const units::Round& round);
  void carry_out(pilots::Orders& orders);

  Core& core_;
  Assaults assaults_;
  Charges charges_;
  pilots::Orders orders_;
  pilots::Orders follow_ups_;  ///< What a pilot asks for on hearing what came of a round.
  units::OrderLists<units::Round> rounds_;
};

}  // namespace volley::battle
