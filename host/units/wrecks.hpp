// Destroyed aircraft, from where they were hit to the ground or the sea. A wreck harms nothing.
#pragma once

#include <vector>

#include "host/units/forces.hpp"

namespace volley::units {

/// Takes over an aircraft that has just been destroyed, whoever was moving it. `falling` is in order.
void add_wreck(Forces& forces, std::vector<Row>& falling, Row row);

/// Lets them fall through one tick.
void drop_wrecks(Forces& forces, std::vector<Row>& falling, state::EventLog& log);

}  // namespace volley::units
