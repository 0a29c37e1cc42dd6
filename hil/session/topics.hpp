#pragma once

#include <string>
#include <vector>

#include "hil/session/picture.hpp"

namespace volley::hil {

/// The lines that give a topic's whole present state, without newlines. A topic that only carries events
/// has none.
std::vector<std::string> describe(Topic topic, const Picture& picture);

}  // namespace volley::hil
