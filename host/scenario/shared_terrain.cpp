#include "host/scenario/shared_terrain.hpp"

#include "kernels/ground.hpp"

namespace volley::scenario {

std::shared_ptr<const kernels::GroundStore> SharedTerrain::store(float width, float depth, float sea_level) {
  const std::lock_guard lock(mutex_);
  auto& known = stores_[{width, depth, sea_level}];
  latest_ = known.lock();
  if (!latest_) {
    known = latest_ = std::make_shared<const kernels::GroundStore>(
        std::shared_ptr<const std::vector<float>>(terrain_, &terrain_->heights), terrain_->columns, width,
        depth, sea_level);
  }
  return latest_;
}

}  // namespace volley::scenario
