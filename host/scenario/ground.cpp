#include "host/scenario/ground.hpp"

#include "host/scenario/model.hpp"

namespace volley::scenario {

Ground::Ground(const Model& model)
    : store_(std::make_shared<kernels::GroundStore>(
          std::shared_ptr<const std::vector<float>>(model.terrain, &model.terrain->heights),
          model.terrain->columns, model.world.size.x, model.world.size.y, model.world.sea_level)),
      view_(store_->view()) {}

bool Ground::crosses_shore(const Vec3& from, const Vec3& to) const {
  constexpr int samples = 64;
  const bool starts_wet = wet(from);
  for (int sample = 0; sample < samples; ++sample) {
    if (wet(to + (from - to) * (static_cast<float>(sample) / samples)) != starts_wet) return true;
  }
  return false;
}

}  // namespace volley::scenario
