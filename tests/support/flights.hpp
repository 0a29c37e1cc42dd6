// Follows single projectiles through a battle, and makes ground for them to fly over.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/support/battles.hpp"

namespace volley::test {

struct Sample {
  double time = 0;
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
};

struct Flown : Fought {
  std::map<Id, std::vector<Sample>> trails;

  /// The first projectile's.
  [[nodiscard]] const std::vector<Sample>& trail() const { return trails.at(of(EventKind::launch).at(0).id); }
  [[nodiscard]] float peak() const {
    float highest = -1e9F;
    for (const Sample& sample : trail()) highest = std::max(highest, sample.position.z);
    return highest;
  }
};

inline Flown fly(const Scenario& scenario) {
  Battle battle(scenario, on("simd"));
  Flown flown;
  while (!battle.done()) {
    battle.step();
    flown.events.insert(flown.events.end(), battle.events().begin(), battle.events().end());
    const ProjectileColumns c = battle.projectiles();
    for (std::size_t i = 0, left = battle.threats().in_flight + battle.interceptors().in_flight; left > 0;
         ++i) {
      if (c.id[i] == 0) continue;
      --left;
      flown.trails[c.id[i]].push_back({battle.time(),
                                       {c.x[i], c.y[i], c.z[i]},
                                       {c.vx[i], c.vy[i], c.vz[i]},
                                       {c.ax[i], c.ay[i], c.az[i]}});
    }
  }
  flown.summary = battle.summary();
  return flown;
}

inline Flown fly(const std::string& toml, const std::vector<std::string>& overrides = {}) {
  return fly(Scenario::parse(toml, overrides));
}

/// A scenario on the 1,500 wm map, with `side` by `side` heights taken from a function of x and y.
inline Scenario over_ground(const std::string& toml, int side,
                            const std::function<float(float, float)>& height,
                            const std::vector<std::string>& overrides = {}) {
  Terrain terrain{side, side, {}};
  const float step = 1500.0F / static_cast<float>(side - 1);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      terrain.heights.push_back(height(static_cast<float>(column) * step, static_cast<float>(row) * step));
    }
  }
  return Scenario::restore(Scenario::parse(toml, overrides).resolved(), terrain);
}

/// A point as TOML.
inline std::string toml_point(const Vec3& point) {
  return "[" + std::to_string(point.x) + "," + std::to_string(point.y) + "," + std::to_string(point.z) + "]";
}

}  // namespace volley::test
