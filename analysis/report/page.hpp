// The parts of a report's HTML file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "analysis/report/report_options.hpp"
#include "analysis/web/bundle.hpp"
#include "host/record/recording.hpp"
#include "host/record/study_file.hpp"

namespace volley::analysis {

WebBundle run_bundle();
WebBundle study_bundle();

/// The JSON that each page's script reads.
std::string run_page_data(const record::Recording& recording, const ReplayLimits& limits);
std::string study_page_data(const record::StudyFile& study, double saturation);

/// A whole page. Users' text reaches it only through the JSON, in which no `<` is left.
std::string page_html(const WebBundle& bundle, std::string_view json);

/// Deflated, then in base64.
std::string packed_text(std::string_view text);

/// The same, of the zigzagged differences between neighbours, all first bytes first. web/run/unpack.js
/// undoes it.
std::string packed_column(std::span<const std::int32_t> values);

}  // namespace volley::analysis
