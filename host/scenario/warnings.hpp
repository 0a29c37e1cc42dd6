#pragma once

#include <string>
#include <vector>

namespace volley::scenario {

struct Model;
class Ways;

/// What is allowed but is probably a slip. Only the first few are listed. With no `ways`, nothing is said of
/// shores and slopes.
std::vector<std::string> warnings_for(const Model& model, const Ways* ways);

/// The part of those that tells of units and weapons which can never work.
void warn_of_idlers(const Model& model, std::vector<std::string>& warnings);

}  // namespace volley::scenario
