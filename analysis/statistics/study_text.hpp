// A study's statistics in words.
#pragma once

#include <string>
#include <vector>

#include "analysis/statistics/study_statistics.hpp"

namespace volley::analysis {

/// A table of the settings, then the answer and any cautions. Ends in a newline.
std::string study_text(const record::StudyFile& study, double saturation = default_saturation);
std::string study_text(const StudyStatistics& study);

/// How big a raid swamps the defence, and why. With no sweep over a raid's count, what leaked and why.
std::string study_answer(const StudyStatistics& study);

/// What a reader should know before trusting the figures.
std::vector<std::string> study_cautions(const StudyStatistics& study);

/// Such as "about 42 (38 to 47)", "over 64" or "8 or fewer".
std::string saturation_text(const Saturation& saturation);

}  // namespace volley::analysis
