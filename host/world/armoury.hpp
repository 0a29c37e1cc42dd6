#pragma once

#include <algorithm>
#include <vector>

#include "host/world/firing_table.hpp"
#include "host/world/ground.hpp"
#include "host/world/profiles.hpp"
#include "kernels/scene.hpp"

namespace volley::world {

/// What is worked out from a scenario alone, and so is shared by all its worlds in a batch.
struct Armoury {
  struct Entry {
    kernels::Profile profile;
    std::uint32_t number;  ///< Of the profile, in the scene.
    FiringTable low;
    FiringTable high;
  };

  Armoury(const scenario::Model& source, kernels::Scene& scene)
      : model(source), ground(source), scan_ticks(std::max(1U, source.tick_at(source.world.scan_period))) {
    weapons.reserve(model.weapons.size());
    for (const scenario::Weapon& weapon : model.weapons) {
      const kernels::Profile profile = make_profile(model, weapon);
      // Thrust acts along the velocity, so a powered shot needs some to start with.
      const float speed =
          profile.motion == kernels::Motion::arc ? weapon.speed : std::max(weapon.speed, 1.0F);
      weapons.push_back(
          {profile, scene.add_profile(profile), {profile, speed, false}, {profile, speed, true}});
    }
  }

  const scenario::Model& model;
  Ground ground;
  std::uint32_t scan_ticks;
  std::vector<Entry> weapons;
};

}  // namespace volley::world
