#pragma once

#include "host/scenario/model.hpp"
#include "kernels/profile.hpp"

namespace volley::shots {

/// A weapon's definition, as the kernels take it.
kernels::Profile make_profile(const scenario::Model& model, const scenario::Weapon& weapon);

}  // namespace volley::shots
