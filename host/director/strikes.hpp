#pragma once

#include "host/director/memory.hpp"

namespace volley::director {

/// Queues strikes on enemies that are seen or emitting, and fires them. Call it once a second.
void make_strikes(const Turn& turn);

}  // namespace volley::director
