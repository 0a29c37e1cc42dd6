#pragma once

#include <functional>
#include <string>
#include <vector>

#include "volley/command.hpp"

namespace volley::scenario {

struct Model;

/// What the ground says of the sea. It is asked only of a scenario with a heightmap.
struct Shores {
  std::function<bool(const Place&)> wet;
  std::function<bool(const Place& from, const Place& to)> crossed;
};

/// What is allowed but is probably a slip. Only the first few are listed.
std::vector<std::string> warnings_for(const Model& model, const Shores& shores);

}  // namespace volley::scenario
