// TOML text to values, and back.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "host/scenario/value.hpp"

namespace volley::scenario {

struct TomlTally;

/// Parses UTF-8 text into a table. Values from an override carry no line numbers.
/// With a tally, the text counts towards a scenario's limits on size.
Value parse_toml(std::string_view text, const Where& source, TomlTally* tally = nullptr);

/// Parses what may follow the `=` of a key.
Value parse_toml_value(std::string_view text, const Where& source);

/// A table as a whole file, with a header for each table within it.
std::string toml_document(const Value& table);

/// A list of tables that are made one at a time as they are written, because all of them together would
/// fill many megabytes.
struct LongList {
  std::string_view key;  ///< At the top level, where a placeholder marks its place.
  std::size_t size = 0;
  std::function<Value(std::size_t)> element;
};
/// The same, with `list` in place of the list of tables that has its key.
std::string toml_document(const Value& table, const LongList& list);

/// Any value on one line.
std::string toml_inline(const Value& value);

}  // namespace volley::scenario
