#pragma once

#include <optional>

#include "host/pilots/terms.hpp"

namespace volley::pilots {

/// What a pilot asks of an aircraft.
// clang-format off
struct Demand {
  VOLLEY_STATE(Demand,
    (float, heading),
    (float, speed),
    (float, rise),      ///< wm/s upward.
    (bool, set_down))   ///< A helicopter ignores its clearance, and lands.
};

/// Flies an aircraft as near to a demand as its airframe and the ground allow. `self` is always that aircraft.
struct Autopilot {
  VOLLEY_STATE(Autopilot,
    (float, heading),     ///< The unit's own only shows this one, so that `face` cannot spin an aircraft round.
    (float, agility, 1),  ///< The share of the airframe's turn rate that the pilot uses.
    (Demand, demand),
    (float, floor),       ///< How high it must be to clear the ground ahead.
    (float, pace, 1),     ///< The share of a helicopter's speed at which it can climb that high in time.
    /// While high ground stops a jet from following the demand: -1 to turn left, 1 right, 0 to fly straight.
    (std::optional<float>, escape))
  // clang-format on

  void set_heading(float degrees) { heading = wrapped(degrees); }
  [[nodiscard]] float turn_radius(const Unit& self) const;
  /// A point's level distance from the centre of the turn toward it, in turning radii. Under 1, no turn
  /// brings the nose onto it.
  [[nodiscard]] float turn_margin(const Unit& self, const Vec3& point) const;

  /// Works out its floor, and what to do if it cannot get that high.
  void watch_ground(const Field& field, const Unit& self);
  /// Moves the unit through one tick. True if it ends on the ground.
  bool step(const Field& field, const MutableUnit& self);

 private:
  struct Outlook {
    float floor = 0;  ///< The least height from which an easy climb clears everything.
    float pace = 1;   ///< The share of its speed at which its best climb is enough.
  };

  [[nodiscard]] float turn_rate(const Unit& self, float speed) const;
  [[nodiscard]] Outlook look_along(const Field& field, const Unit& self, float degrees,
                                   std::size_t stretches) const;
  [[nodiscard]] float safe_rise(const Unit& self, float pull) const;
  bool step_jet(const Field& field, const MutableUnit& self);
  bool step_helicopter(const Field& field, const MutableUnit& self);
};

/// The speed at which an aircraft travels.
inline float cruise_speed(const Unit& self) {
  return bounded(self.speed(), self.helicopter() ? 0.0F : self.aircraft().least_speed,
                 self.aircraft().top_speed);
}

}  // namespace volley::pilots
