// The weapons and types that a team has after `tune` commands.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/scenario/model.hpp"

namespace volley::scenario {

/// In one command.
inline constexpr std::size_t max_changes = 100;

/// A model with the same weapons and types under the same numbers, but changed, and with no units, raids or
/// commands. Throws InputError for a change that is not valid, or that units in a battle could not follow.
std::shared_ptr<const Model> tuned_model(const Model& base, const std::vector<std::string>& changes);

/// Tries each of a scenario's own `tune` commands.
void check_tunings(const Model& model);

}  // namespace volley::scenario
