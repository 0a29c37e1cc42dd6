#pragma once

#include <cstdint>
#include <optional>

#include "host/scenario/ground.hpp"
#include "host/scenario/model.hpp"
#include "volley/fuzzy_path.hpp"

namespace volley::shots {

struct FuzzyShot {
  FuzzyPath path;
  float time = 0;  ///< Of flight.
  bool falls_short = false;
};

/// Lays out a shot of a weapon that has a `path`, or nothing if it refuses a target out of reach.
/// `serial` is its place in the salvo, and `chance`, from 0 to 1, its random phase.
std::optional<FuzzyShot> plan_fuzzy_shot(const scenario::Model& model, const scenario::Ground& ground,
                                         const scenario::Weapon& weapon, const Vec3& from, const Vec3& to,
                                         std::uint32_t serial, float chance);

}  // namespace volley::shots
