#pragma once

#include "host/scenario/model.hpp"

namespace volley::scenario {

/// Replaces each [[unit]] entry that has a `count` with its members, and lists it in `model.groups`. Each key
/// that names such a group is made to name members. Teams and types must be linked, and units not yet.
void expand_groups(Model& model);

}  // namespace volley::scenario
