// Writes a recording or a study as one HTML file that works offline.
#pragma once

#include <string>

#include "analysis/report/report_options.hpp"

namespace volley::analysis {

/// The page for a run or a study. Throws InputError if the recording is not sound.
std::string report_html(const std::string& recording, const ReportOptions& options = {});

/// `recording` is a finished run or study file. `out` appears whole or not at all.
/// Throws InputError if the recording is not sound, or if `out` is that same file or cannot be opened.
void write_report(const std::string& recording, const std::string& out, const ReportOptions& options = {});

}  // namespace volley::analysis
