#include "host/shots/armoury.hpp"

#include <algorithm>

#include "host/shots/profiles.hpp"

namespace volley::shots {

Armoury::Armoury(const scenario::Model& source, const scenario::Ground& terrain, kernels::Scene& scene)
    : model(source), ground(terrain) {
  entries_.reserve(model.weapons.size());
  for (const scenario::Weapon& weapon : model.weapons) {
    const kernels::Profile made = make_profile(model, weapon);
    // Thrust acts along the velocity, so a powered shot needs some to start with.
    const float speed = made.motion == kernels::Motion::arc ? weapon.speed : std::max(weapon.speed, 1.0F);
    const scenario::Trajectory trajectory(model.world, weapon);
    entries_.push_back(
        {made, scene.add_profile(made), {made, trajectory, speed, false}, {made, trajectory, speed, true}});
  }
}

std::optional<Vec3> Armoury::aim(int weapon, bool high, const Vec3& from, const Vec3& to) const {
  const std::lock_guard lock(tables_);
  return (high ? entries_[weapon].high : entries_[weapon].low).aim(from, to);
}

}  // namespace volley::shots
