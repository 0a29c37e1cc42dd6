#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "host/record/files/output_file.hpp"
#include "host/record/recording.hpp"

namespace volley::analysis {

void write_acmi(const record::Recording& recording, files::OutputFile& out,
                const std::function<void()>& checkpoint);

/// Text as an ACMI property's value. Commas are escaped. The format has no escape for a bar or a
/// backslash, so those become slashes, and control characters and line breaks become spaces.
std::string acmi_text(std::string_view text);

}  // namespace volley::analysis
