// How a pilot's aircraft starts and moves.
#pragma once

#include "host/pilots/sortie.hpp"
#include "host/units/forces.hpp"

namespace volley::pilots {

/// Gives a piloted aircraft a route. A waypoint with no height is left on the ground, where it stands for the
/// pilot's own height above whatever ground it crosses.
void set_flight_plan(units::Forces& forces, Row row, std::span<const Place> places, bool loop);

/// Takes the controls of a unit, and puts it in the air if it was placed on the ground.
Pilot take_controls(units::Forces& forces, Row row, scenario::Skill grade);

/// Moves the aircraft through one tick, by hand or by autopilot.
void fly(const Sortie& sortie, const MutableUnit& craft);

}  // namespace volley::pilots
