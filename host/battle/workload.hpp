#pragma once

#include "host/scenario/model.hpp"
#include "kernels/backend.hpp"

namespace volley::battle {

/// A guess at the kernels' work for one battle, from its raids. What units will fire cannot be known.
kernels::Workload workload_of(const scenario::Model& model);

}  // namespace volley::battle
