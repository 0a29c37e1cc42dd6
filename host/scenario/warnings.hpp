#pragma once

#include <string>
#include <vector>

namespace volley::scenario {

struct Model;

/// What is allowed but is probably a slip. Only the first few are listed.
std::vector<std::string> warnings_for(const Model& model);

}  // namespace volley::scenario
