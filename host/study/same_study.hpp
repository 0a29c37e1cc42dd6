#pragma once

#include <string>

#include "host/record/study_layout.hpp"

namespace volley::study {

/// Why rows of the two could not stand in one file, or empty if they could. Shards are not compared.
/// The text calls the two by their names.
std::string study_difference(const record::StudyHeader& a, const std::string& a_name,
                             const record::StudyHeader& b, const std::string& b_name);

}  // namespace volley::study
