// --expect: the range in which a measure must lie.
#pragma once

#include <string>
#include <vector>

#include "analysis/statistics/study_statistics.hpp"

namespace volley::analysis {

/// `NAME=LOW..HIGH`. An end that is left out is infinite.
struct NamedRange {
  std::string name;
  double low = -unbounded;
  double high = unbounded;
};

/// Throws InputError, which names the option and gives the example.
NamedRange parse_range(const std::string& text, std::string_view option, std::string_view example);

struct Expectation {
  std::string text;  ///< As it was given.
  NamedRange range;
  std::size_t measure = 0;
  bool of_change = false;  ///< The range is for the change from the first setting.
};

/// Throws InputError if it is malformed, or names nothing that the study measures.
Expectation parse_expectation(const std::string& text, const record::StudyInfo& info);

/// An expectation, held against one setting. A measure with no value does not meet it.
struct Finding {
  const Expectation* expectation = nullptr;
  std::uint32_t setting = 0;
  Estimate value;
  bool met = false;
};

std::vector<Finding> check_expectations(const StudyStatistics& study,
                                        const std::vector<Expectation>& expectations);

/// A line for each of the first findings that were not met. Empty if all were.
std::string unmet_text(const StudyStatistics& study, const std::vector<Finding>& findings);

}  // namespace volley::analysis
