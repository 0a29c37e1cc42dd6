#pragma once

#include <optional>

#include "host/air/common.hpp"
#include "kernels/hasher.hpp"

namespace volley::air {

/// What a pilot asks of an aircraft.
struct Demand {
  float heading = 0;
  float speed = 0;
  float rise = 0;         ///< wm/s upward.
  bool set_down = false;  ///< A helicopter ignores its clearance, and lands.
};

/// Flies an aircraft as near to a demand as its airframe and the ground allow.
class Autopilot {
 public:
  Autopilot(const scenario::AircraftSpec& spec, float best_speed, float heading)
      : spec_(&spec), best_speed_(best_speed), heading_(wrapped(heading)), demand_{heading_} {}

  [[nodiscard]] const scenario::AircraftSpec& spec() const { return *spec_; }
  [[nodiscard]] bool helicopter() const { return spec_->airframe == scenario::Airframe::helicopter; }
  /// The unit's own heading only shows this one, so that a `face` command cannot spin an aircraft round.
  [[nodiscard]] float heading() const { return heading_; }
  void set_heading(float heading) { heading_ = wrapped(heading); }
  /// The share of the airframe's turn rate that the pilot uses.
  void set_agility(float agility) { agility_ = agility; }

  /// The speed at which a unit travels.
  [[nodiscard]] float cruise_speed(const Unit& self) const;
  [[nodiscard]] float turn_radius(const Unit& self) const;
  /// A point's level distance from the centre of the turn toward it, in turning radii. Under 1, no turn
  /// brings the nose onto it.
  [[nodiscard]] float turn_margin(const Unit& self, const Vec3& point) const;

  void ask(const Demand& demand) { demand_ = demand; }
  /// Works out how high it must be to clear the ground ahead, and what to do if it cannot get that high.
  void watch_ground(Field field, const Unit& self);
  [[nodiscard]] float floor() const { return floor_; }
  /// Moves the unit through one tick. True if it ends on the ground.
  bool step(Field field, Unit& self);

  void hash(kernels::Hasher& hasher) const;

 private:
  struct Outlook {
    float floor = 0;  ///< The least height from which an easy climb clears everything.
    float pace = 1;   ///< The share of its speed at which its best climb is enough.
  };

  [[nodiscard]] float turn_rate(float speed) const;
  [[nodiscard]] float best_climb(float speed) const;
  [[nodiscard]] Outlook look_along(Field field, const Unit& self, float heading, std::size_t stretches) const;
  [[nodiscard]] float safe_rise(const Unit& self, float pull) const;
  bool step_jet(Field field, Unit& self);
  bool step_helicopter(Field field, Unit& self);

  const scenario::AircraftSpec* spec_;
  float best_speed_;  ///< The fastest at which a jet has its whole turn rate.
  float agility_ = 1;
  float heading_;
  Demand demand_;
  float floor_ = 0;
  float pace_ = 1;
  /// While high ground stops a jet from following the demand: -1 to turn left, 1 right, 0 to fly straight.
  std::optional<float> escape_;
};

}  // namespace volley::air
