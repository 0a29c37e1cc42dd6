// Flying from place to place.
#pragma once

#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// The rate of climb that brings an aircraft smoothly to a height.
float rise_to(const Unit& self, float height);

/// The height at which a pilot makes its way to a target: that of its route, or else its own above the
/// ground.
float travel_height(const Sortie& sortie);

/// The heading that brings an aircraft to a point. If the point is inside a jet's turning circle, it flies
/// straight on until the point is `room` turning radii from the circle's centre.
/// A point that is no more than `slack` inside its turn is passed near enough.
float heading_to(Pilot& pilot, const Unit& self, const Vec3& point, float room, float slack);

/// Flies a pilot that has no target, by its duty.
void navigate(const Sortie& sortie);

}  // namespace volley::pilots
