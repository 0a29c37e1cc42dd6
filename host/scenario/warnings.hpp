#pragma once

#include <functional>
#include <string>
#include <vector>

#include "volley/command.hpp"

namespace volley::scenario {

struct Model;

/// Whether a place is under water. It is asked only of a scenario with a heightmap.
using WetTest = std::function<bool(const Place&)>;

/// What is allowed but is probably a slip. Only the first few are listed.
std::vector<std::string> warnings_for(const Model& model, const WetTest& wet);

}  // namespace volley::scenario
