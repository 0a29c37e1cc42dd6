#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "host/scenario/ways.hpp"
#include "volley/terrain.hpp"

namespace volley::scenario {

/// One heightmap's heights and what is worked out from them, for all the scenarios and battles that stand on
/// it. Any number of threads may use it at once.
class SharedTerrain {
 public:
  explicit SharedTerrain(Terrain terrain) : terrain_(std::make_shared<const Terrain>(std::move(terrain))) {}

  [[nodiscard]] const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }
  /// The heights stretched over a map of this size.
  [[nodiscard]] std::shared_ptr<const kernels::GroundStore> store(float width, float depth, float sea_level);
  /// For ground that has one of those stores.
  [[nodiscard]] std::shared_ptr<const Wayfinder> wayfinder(const Ground& ground, const Mobility& mobility);

 private:
  std::shared_ptr<const Terrain> terrain_;
  std::mutex mutex_;
  std::map<std::array<float, 3>, std::weak_ptr<const kernels::GroundStore>> stores_;
  std::shared_ptr<const kernels::GroundStore> latest_;  ///< Outlives its battle, for the next one.
  /// A finder keeps its store alive, so the store's address is not used again while the finder lives.
  std::map<std::tuple<const kernels::GroundStore*, bool, float>, std::weak_ptr<const Wayfinder>> finders_;
};

SharedTerrain& shared_terrain_of(const Model& model);

}  // namespace volley::scenario
