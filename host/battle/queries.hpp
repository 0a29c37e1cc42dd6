// What a game may ask of a world between ticks. None of it changes anything.
#pragma once

#include "host/battle/world.hpp"
#include "volley/crew_view.hpp"

namespace volley::battle {

/// The live enemies that a team's units see, or that its network's radars hold. In order of id.
std::vector<Id> seen_by(const World& world, std::uint8_t team);

/// Those of `units` that are a team's enemies, or their wrecks, and that its crews see.
std::vector<Id> spotted_by(const World& world, std::uint8_t team, std::span<const units::Unit> units);

std::vector<UnitStatus> statuses_of(const World& world, std::span<const units::Unit> units);
std::optional<TriggerView> trigger_of(const World& world, const units::Unit& unit);

std::optional<RayHit> cast_ray(const units::Field& field, const Vec3& from, const Vec3& to);

}  // namespace volley::battle
