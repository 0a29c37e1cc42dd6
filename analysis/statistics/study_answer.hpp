// What a study found, in sentences.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics/study_statistics.hpp"

namespace volley::analysis {

/// Who wins and at what cost; or how big a raid swamps a defence and why; or who does more damage.
std::string study_answer(const StudyStatistics& study);

/// What a reader should know before trusting the figures.
std::vector<std::string> study_cautions(const StudyStatistics& study);

/// Such as "raid.wave.count = 8, world.gravity = 5", leaving out one sweep if it is named.
std::string setting_label(const record::StudyInfo& info, std::uint32_t setting,
                          std::optional<std::size_t> without = {});

/// The place of the commonest reason.
std::size_t chief_reason(const Threats& threats);

/// A difference between two values of a measure, such as "+12 (3 to 21)". A fraction's is in points.
std::string change_text(const Estimate& change, Scale scale);

}  // namespace volley::analysis
