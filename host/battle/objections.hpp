#pragma once

#include "host/battle/crews.hpp"

namespace volley::battle {

/// Why a unit will not obey a command, or null if it will. `target` is the unit that the command names.
const char* objection_to(const Command& command, const Core& core, const Crews& crews,
                         const units::Unit& unit, const units::Unit& target);

}  // namespace volley::battle
