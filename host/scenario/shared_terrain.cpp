#include "host/scenario/shared_terrain.hpp"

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

std::shared_ptr<const Wayfinder> SharedTerrain::wayfinder(const Ground& ground, const Mobility& mobility) {
  const std::lock_guard lock(mutex_);
  auto& known = finders_[{ground.store().get(), mobility.floats, mobility.steepest}];
  std::shared_ptr<const Wayfinder> finder = known.lock();
  if (!finder) known = finder = std::make_shared<const Wayfinder>(ground, mobility);
  return finder;
}

}  // namespace volley::scenario
