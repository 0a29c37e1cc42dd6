// What the web console is sent. hil/console/web/api.js has the matching types.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hil/session/picture.hpp"

namespace volley::hil {

/// What never changes: the name, the player and the map.
std::string world_json(const Scenario& scenario);

/// `notices` are the lines since the console last asked, and `next` is what to ask from next time.
std::string state_json(const Picture& picture, const std::vector<std::string>& notices, std::uint64_t next,
                       bool ended);

}  // namespace volley::hil
