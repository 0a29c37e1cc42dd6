#include "host/scenario/ground.hpp"

#include "host/scenario/model.hpp"

namespace volley::scenario {

Ground::Ground(const Model& model)
    : store_(std::make_shared<kernels::GroundStore>(
          std::shared_ptr<const std::vector<float>>(model.terrain, &model.terrain->heights),
          model.terrain->columns, model.world.size.x, model.world.size.y, model.world.sea_level)),
      view_(store_->view()) {}

}  // namespace volley::scenario
