#pragma once

#include "host/battle/core.hpp"

namespace volley::battle {

/// Carries out a team's network's orders, and empties the list.
void carry_out(Core& core, std::uint8_t team, defence::Orders& orders);

}  // namespace volley::battle
