#pragma once

#include "host/battle/core.hpp"

namespace volley::battle {

/// The weapons that go off where their units are: when one reaches an enemy, and when one is destroyed.
class Charges {
 public:
  explicit Charges(Core& core) : core_(core) {}

  [[nodiscard]] bool empty() const { return core_.state.chargers.empty(); }
  /// For a new unit whose type has a contact weapon.
  void enlist(units::Row row) { core_.state.chargers.push_back({row}); }
  /// Sends such a unit at a target. With no_row, it chooses its own once it has come to the end of its route.
  void order(units::Row row, units::Row target);
  /// The decide stage.
  void decide();
  /// Throws state::Fault if those of a save are not this world's.
  void check() const;

 private:
  void set_off_death_weapons();
  void choose_target(Charger& charger) const;
  void turn_aside(Charger& charger) const;
  [[nodiscard]] units::Row treader_on(const units::Unit& mine) const;
  void run(Charger& charger);
  void set_off(const units::Unit& unit, int weapon, Id struck);

  Core& core_;
};

/// Why a unit with a contact weapon cannot be sent at a target, or null if it can.
const char* objection_to_charge(const units::Unit& self, const units::Unit& target);

}  // namespace volley::battle
