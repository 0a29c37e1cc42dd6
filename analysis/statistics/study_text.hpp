// A study's statistics as a terminal shows them.
#pragma once

#include <string>

#include "analysis/statistics/study_answer.hpp"

namespace volley::analysis {

/// Tables of the settings, weapons, types and units, then the answer and any cautions. Ends in a newline.
std::string study_text(const StudyStatistics& study);

}  // namespace volley::analysis
