#pragma once

#include <optional>
#include <vector>

#include "host/air/crews.hpp"
#include "host/air/director.hpp"
#include "host/air/senses.hpp"
#include "host/air/wrecks.hpp"
#include "host/world/field.hpp"
#include "kernels/hasher.hpp"

namespace volley::air {

/// The pilots, helicopters and director of one world. A value: a copy is a snapshot.
class AirForces {
 public:
  /// Takes charge of the scenario's aircraft.
  explicit AirForces(world::Field field);

  /// Sees every command after the world has applied its own part. `unit` is null if none is named.
  void obey(world::Field field, const Command& command, world::Unit* unit, std::uint8_t team);
  /// The decide stage: look, choose and launch.
  void decide(world::Field field);
  /// Moves each unit whose driver is a pilot, and each falling wreck, through one tick.
  void move(world::Field field);
  /// It has nothing to do until the roster changes.
  [[nodiscard]] bool idle() const { return crews_.empty() && wrecks_.empty() && !director_; }
  void hash(kernels::Hasher& hasher) const;

  /// How many units pilots have considered in all their looks. It is no part of the state.
  [[nodiscard]] std::uint64_t examined() const { return lookout_.examined(); }

 private:
  void update_roster(Field field);
  Pilot* team_helicopter(Field field, std::uint8_t team);
  void give_order(Field field, const Command& command, Pilot& pilot);
  void stand_down(Field field, Pilot& pilot, Duty duty, const char* reason);
  void fly_by_hand(Field field, Pilot& pilot);
  void fly_by_pilot(Field field, Pilot& pilot);
  void shoot(Field field, Pilot& pilot);
  void warn_target(const Round& round);

  std::uint32_t roster_version_;
  Crews crews_;
  Lookout lookout_;
  Wrecks wrecks_;
  std::optional<Director> director_;
  std::vector<UnitIndex> scratch_;
};

}  // namespace volley::air
