#pragma once

#include <vector>

#include "host/pilots/senses.hpp"
#include "host/pilots/sortie.hpp"
#include "host/units/forces.hpp"

namespace volley::pilots {

/// Every pilot in a world. Each call that takes `orders` adds to them, and the caller carries them out.
class Pilots {
 public:
  explicit Pilots(std::vector<Pilot>& pilots) : squadron_(pilots) {}

  [[nodiscard]] std::size_t size() const { return squadron_.seats.all.size(); }
  /// Null if the unit has none. Enlisting and dismissing move pilots.
  [[nodiscard]] Pilot* find(Row row) const { return squadron_.seats.find(row); }

  /// Puts a pilot in an aircraft. One with a [[unit]] entry takes its leader, target and home from there.
  void enlist(units::Forces& forces, Row row, scenario::Skill grade);
  /// Call it once the scenario's own aircraft are enlisted, since a leader may be listed after its wingmen.
  void number_wingmen();
  /// Does nothing for a unit with no pilot.
  void dismiss(const Field& field, Row row);

  /// Has a unit's pilot, if it has one, give up its target and its flight, before the unit changes sides.
  void desert(const Field& field, Row row, Orders& orders);

  /// The helicopter that a team's `fly` and `hover` commands address: the one being flown by hand, even if it
  /// is disabled, or else the first that is working. no_row if there is none.
  [[nodiscard]] Row team_helicopter(const Field& field, std::uint8_t team) const;
  /// The pilot's part of a command to its aircraft. `target` is the unit that the command names, if any.
  /// The command must be one that it can obey.
  void obey(units::Forces& forces, const Command& command, Row row, const Unit& target, Orders& orders);
  /// The nearest of a team's aircraft that has cruise missiles and no other orders is to fire one burst of
  /// them at a target. Returns its id, or 0.
  Id call_cruise_strike(const Field& field, std::uint8_t team, const Unit& target);

  /// Tells a unit's pilot, if it has one, of a missile that is coming for it.
  void warn(Row row, Id missile);
  /// Lets a unit's pilot see, if it can, a missile that has been fired at it from the ground. Returns whether
  /// the pilot will need that missile's fix.
  bool show_missile(const Field& field, Row row, Id missile);
  /// The decide stage: look, choose, steer and fire.
  void decide(const Field& field, std::span<const state::Fix> fixes, kernels::Tasks& tasks, Orders& orders);
  /// Tells a pilot what came of a round that it asked for. `shot` is 0 if nothing was launched.
  void hear_round(const Field& field, Row row, const Round& round, Id shot, Orders& orders);
  /// The move stage.
  void fly(const units::Forces& forces, kernels::Tasks& tasks, Orders& orders);

  /// After the list has been filled in from outside. Throws state::Fault if it does not match the units.
  void rebuild(const Field& field);

 private:
  struct alignas(64) Surveys {
    std::vector<Survey> all;
  };

  template <class Work>
  void each_pilot(const Field& field, kernels::Tasks& tasks, Orders& orders, const Work& work);
  Sortie sortie_alone(const Field& field, Row row, Orders& orders);

  Squadron squadron_;
  std::vector<Surveys> surveys_;  ///< By worker.
  std::vector<Survey*> lookers_;
};

}  // namespace volley::pilots
