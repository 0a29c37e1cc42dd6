#pragma once

#include <array>
#include <span>
#include <vector>

#include "host/air/gunner.hpp"
#include "host/air/pilot.hpp"

namespace volley::air {

/// Every pilot and gunner in a world, and which enemies each team's pilots have taken.
class Crews {
 public:
  /// Mans the units that have appeared since the last call. Those with no [[unit]] entry get `grade`.
  /// It invalidates references to pilots.
  void enlist(Field field, scenario::Skill grade = scenario::Skill::regular);
  /// Lets go of units that are destroyed or gone, and of aircraft that an embedding game has placed.
  /// It invalidates references to pilots.
  void dismiss_lost(Field field);

  [[nodiscard]] bool empty() const { return pilots_.empty() && gunners_.empty(); }
  /// In order of id.
  [[nodiscard]] std::span<Pilot> pilots() { return pilots_; }
  [[nodiscard]] std::span<Gunner> gunners() { return gunners_; }
  /// Null if the unit has none.
  [[nodiscard]] Pilot* pilot_of(Id unit);

  /// How many of a team's pilots are after a unit.
  [[nodiscard]] int claims(UnitIndex target, std::uint8_t team) const { return claims_[target][team]; }
  /// Gives a pilot a target that it has just seen or been told of.
  void assign(Field field, Pilot& pilot, const Unit& target, const char* reason);
  /// Takes away a pilot's target, if it has one. With a null reason there is no event.
  void release(Field field, Pilot& pilot, const char* reason);

  void hash(kernels::Hasher& hasher) const;

 private:
  void enlist_pilot(Field field, Unit& unit, scenario::Skill grade);

  std::vector<Pilot> pilots_;
  std::vector<Gunner> gunners_;
  std::size_t units_seen_ = 0;
  /// By unit, then team. Empty while there has been no pilot.
  std::vector<std::array<std::int32_t, scenario::max_teams>> claims_;
};

}  // namespace volley::air
