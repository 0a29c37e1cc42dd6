#pragma once

#include <string>
#include <string_view>

namespace volley::record {

/// A user's text as one CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in
/// front, and a number such as -5 stays a number.
std::string csv_cell(std::string_view text);

}  // namespace volley::record
