#pragma once

#include "host/pilots/autopilot.hpp"
#include "host/pilots/warnings.hpp"

namespace volley::pilots {

/// A helicopter flown by hand.
struct Cockpit {
  // clang-format off
  VOLLEY_STATE(Cockpit,
    (bool, manned),  ///< A player has the controls.
    (bool, trigger),
    (float, forward),
    (float, sideways),
    (float, climb),
    (float, turn),
    (Warnings, warnings))
  // clang-format on

  /// Takes the controls if need be. The sticks stay where a `fly` command puts them until the next.
  void set_sticks(const Field& field, const Unit& self, const Command& command);
  /// Moves the unit through one tick. True if it touches the ground.
  bool step(const Field& field, const MutableUnit& self, Autopilot& autopilot) const;

 private:
  [[nodiscard]] Vec3 wanted_drift(const scenario::AircraftSpec& spec, float heading) const;
};

}  // namespace volley::pilots
