// Runs that are fought for their rows alone, with no file.
#pragma once

#include <functional>
#include <vector>

#include "host/study/plan.hpp"

namespace volley::study {

/// The rows of all a plan's runs, in order. `waiting` is called often with the number done, and may throw to
/// stop them.
std::vector<record::StudyRow> fight_trials(const Plan& plan, const EngineOptions& engine,
                                           const std::function<void(std::uint64_t done)>& waiting);

}  // namespace volley::study
