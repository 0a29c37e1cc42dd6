// Reading a user's files. Every text file goes through read_input and decode_text.
#pragma once

#include <cstddef>
#include <string>

#include "host/scenario/value.hpp"

namespace volley::scenario {

/// The bytes of a file or pipe. A fault is blamed on `named_at`, or on the file itself if that has no source.
std::string read_input(const std::string& path, std::size_t most_bytes, const Where& named_at);

/// Text as UTF-8 with no byte-order mark and with \n for every line break. UTF-16 is converted.
/// Anything else that is not UTF-8 is refused, with its line.
std::string decode_text(std::string bytes, const Where& file);

/// A path that was written at `where`, as seen from the working directory. Backslashes separate folders too.
std::string path_from(const Where& where, std::string written);

/// A to Z made small, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace volley::scenario
