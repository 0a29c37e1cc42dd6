#pragma once

#include "host/scenario/harm.hpp"
#include "volley/vec3.hpp"

namespace volley::state {

/// What a radar measures of a target in one scan.
struct Plot {
  Vec3 position;
  Vec3 velocity;
  int weapon = -1;  ///< The type that the radar recognises, or -1 for an aircraft.
  scenario::ThreatClass threat_class = scenario::ThreatClass::air;
  bool among_decoys = false;
  int unit_type = -1;  ///< An aircraft's.
  bool in_the_fight = true;
  scenario::Toughness toughness;
  const scenario::Weapon* tuned = nullptr;  ///< A projectile's own numbers, which `tune` may have changed.
};

}  // namespace volley::state
