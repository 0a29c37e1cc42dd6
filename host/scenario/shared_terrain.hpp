#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "volley/terrain.hpp"

namespace volley::kernels {
class GroundStore;
}

namespace volley::scenario {

struct Model;

/// One heightmap's heights and what is worked out from them, for all the scenarios and battles that stand on
/// it. Any number of threads may use it at once.
class SharedTerrain {
 public:
  explicit SharedTerrain(Terrain terrain) : terrain_(std::make_shared<const Terrain>(std::move(terrain))) {}

  [[nodiscard]] const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }
  /// The heights stretched over a map of this size.
  [[nodiscard]] std::shared_ptr<const kernels::GroundStore> store(float width, float depth, float sea_level);

 private:
  std::shared_ptr<const Terrain> terrain_;
  std::mutex mutex_;
  std::map<std::array<float, 3>, std::weak_ptr<const kernels::GroundStore>> stores_;
  std::shared_ptr<const kernels::GroundStore> latest_;  ///< Outlives its battle, for the next one.
};

SharedTerrain& shared_terrain_of(const Model& model);

}  // namespace volley::scenario
