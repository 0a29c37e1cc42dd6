// The names from host/units that the pilots' rules use throughout.
#pragma once

#include "host/units/armament.hpp"

namespace volley::pilots {

using units::Armament, units::Field, units::Mount, units::MutableUnit, units::Round, units::Row,
    units::SlotKind, units::Sort, units::Unit;
using units::no_mount, units::no_row;

using units::by_skill, units::Draw, units::each_second, units::eye_range, units::in_plain_sight, units::often,
    units::roll;

using units::approach, units::centre_of, units::limited, units::nose_of, units::radians_per_degree,
    units::raised, units::right_of, units::turn_between, units::wrapped;

}  // namespace volley::pilots
