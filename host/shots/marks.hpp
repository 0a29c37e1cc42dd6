#pragma once

#include "host/shots/shots.hpp"

namespace volley::shots {

/// Sends each designated shot to its spotter's mark, whenever that is set or moves.
void follow_marks(Shots& shots);

}  // namespace volley::shots
