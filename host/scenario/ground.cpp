#include "host/scenario/ground.hpp"

#include "host/scenario/model.hpp"
#include "host/scenario/shared_terrain.hpp"

namespace volley::scenario {

Ground::Ground(const Model& model)
    : store_(shared_terrain_of(model).store(model.world.size.x, model.world.size.y, model.world.sea_level)),
      view_(store_->view()) {}

}  // namespace volley::scenario
