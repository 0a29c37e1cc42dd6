// How a pilot's aircraft starts and moves.
#pragma once

#include "host/pilots/sortie.hpp"
#include "host/units/forces.hpp"

namespace volley::pilots {

/// Takes the controls of a unit, and puts it in the air if it was placed on the ground.
Pilot take_controls(units::Forces& forces, Row row, scenario::Skill grade);

/// Moves the aircraft through one tick, by hand or by autopilot.
void fly(const Sortie& sortie, const MutableUnit& craft);

}  // namespace volley::pilots
