#pragma once

#include "host/air/autopilot.hpp"
#include "host/air/warnings.hpp"

namespace volley::air {

/// A helicopter flown by hand.
class Cockpit {
 public:
  /// Whether a player has the controls.
  [[nodiscard]] bool manned() const { return manned_; }
  [[nodiscard]] bool trigger() const { return trigger_; }

  /// Takes the controls if need be. The sticks stay where a `fly` command puts them until the next.
  void set_sticks(Field field, const Unit& self, const Command& command);
  void leave() { manned_ = false; }

  /// Moves the unit through one tick, with its ground damage and warnings. True if it touches the ground.
  bool step(Field field, Unit& self, Autopilot& autopilot);

  void hash(kernels::Hasher& hasher) const;

 private:
  [[nodiscard]] Vec3 wanted_drift(const scenario::AircraftSpec& spec, float heading) const;

  bool manned_ = false;
  bool trigger_ = false;
  float forward_ = 0;
  float sideways_ = 0;
  float climb_ = 0;
  float turn_ = 0;
  Warnings warnings_;
};

}  // namespace volley::air
