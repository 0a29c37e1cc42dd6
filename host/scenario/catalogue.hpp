// The [weapon.NAME] and [type.NAME] entries of a document, and how they build on one another.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "host/scenario/value.hpp"

namespace volley::scenario {

inline constexpr std::array<std::string_view, 2> catalogue_sections = {"weapon", "type"};
inline constexpr int max_extends_depth = 64;

constexpr bool is_catalogue_section(std::string_view key) {
  return key == catalogue_sections[0] || key == catalogue_sections[1];
}

struct StockFile {
  std::string_view name;
  std::string_view text;
};

/// The files of scenarios/catalogue, which the build embeds.
std::span<const StockFile> stock_files();

/// A document that holds those files' entries and nothing else.
const Value& stock_catalogue();

/// Lays one file's table on a document. An entry whose name is taken changes the old entry, unless it
/// extends some other entry, and then it replaces the old one.
void add_layer(Value& document, const Value& layer);

/// An entry of a section, with everything that it inherits and without `extends`.
Value flattened(const Value& section, const Value& entry);

}  // namespace volley::scenario
