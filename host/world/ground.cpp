#include "host/world/ground.hpp"

#include "host/scenario/model.hpp"
#include "kernels/ground.hpp"

namespace volley::world {

Ground::Ground(const scenario::Model& model)
    : store_(std::make_shared<kernels::GroundStore>(
          std::shared_ptr<const std::vector<float>>(model.terrain, &model.terrain->heights),
          model.terrain->columns, model.world.size.x, model.world.size.y, model.world.sea_level)) {}

float Ground::surface(float x, float y) const { return store_->view().surface(x, y); }

bool Ground::wet(const Vec3& at) const { return store_->view().land(at.x, at.y) < store_->view().sea_level; }

bool Ground::crosses_shore(const Vec3& from, const Vec3& to) const {
  constexpr int samples = 64;
  const bool starts_wet = wet(from);
  for (int sample = 0; sample < samples; ++sample) {
    if (wet(to + (from - to) * (static_cast<float>(sample) / samples)) != starts_wet) return true;
  }
  return false;
}

bool Ground::in_sight(const Vec3& from, const Vec3& to) const {
  return kernels::in_sight(store_->view(), from, to);
}

float Ground::intrusion(const Vec3& from, const Vec3& to) const {
  return kernels::intrusion(store_->view(), from, to);
}

Vec3 Ground::locate(const Place& place) const {
  return {place.x, place.y, place.z.value_or(surface(place.x, place.y))};
}

}  // namespace volley::world
