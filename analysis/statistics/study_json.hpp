// A study's statistics for programs.
#pragma once

#include <string>
#include <vector>

#include "analysis/statistics/expectation.hpp"

namespace volley::analysis {

/// What `volley study --json` prints, on one line. docs/balance.md lists the keys.
std::string study_json(const StudyStatistics& study, const std::vector<Finding>& findings);

}  // namespace volley::analysis
