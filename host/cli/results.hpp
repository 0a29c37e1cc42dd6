// A battle's results as text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "volley/scenario.hpp"
#include "volley/summary.hpp"

namespace volley::cli {

/// Keys, each with its value as JSON text.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;

/// One JSON object on one line, with its newline. `extra` members go at the end.
std::string summary_json(const Summary& summary, const JsonMembers& extra = {});

/// A few lines for a person to read.
std::string summary_text(const Summary& summary, const Scenario& scenario);

/// Blanks control characters, so that text from a file cannot send the terminal commands.
std::string shown_text(std::string text);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

/// UTF-8 text as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace volley::cli
