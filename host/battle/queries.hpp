// What a game may ask of a world between ticks. None of it changes anything.
#pragma once

#include "host/battle/world.hpp"

namespace volley::battle {

/// The live enemies that a team's units see, or that its network's radars hold. In order of id.
std::vector<Id> seen_by(const World& world, std::uint8_t team);

std::optional<RayHit> cast_ray(const units::Field& field, const Vec3& from, const Vec3& to);

}  // namespace volley::battle
