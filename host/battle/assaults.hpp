// Ordered attacks by units that have a gunner: they drive toward the target until they have a shot.
#pragma once

#include "host/battle/core.hpp"

namespace volley::battle {

class Assaults {
 public:
  Assaults(Core& core, units::Gunners& gunners) : core_(core), gunners_(gunners) {}

  /// The unit must have a gunner.
  void begin(units::Row row, units::Row target);
  /// Does nothing for a unit that has no such order.
  void cancel(units::Row row);
  /// The decide stage. Each unit is looked at once a second.
  void drive();
  /// Throws state::Fault if the assaults of a save do not match its units.
  void check() const;

 private:
  bool advance(Assault& assault, units::Gunner& gunner);

  Core& core_;
  units::Gunners& gunners_;
};

/// The engine moves it, and it has a speed.
inline bool can_drive(const units::Unit& unit) {
  return unit.driver() != units::Driver::external && unit.speed() > 0;
}

}  // namespace volley::battle
