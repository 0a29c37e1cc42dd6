// Gathers a scenario's files and overrides into one tree of values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/scenario/value.hpp"

namespace volley::scenario {

/// For one scenario's TOML files together.
inline constexpr std::size_t max_scenario_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t max_include_depth = 16;
inline constexpr std::size_t max_included_files = 256;

/// The stock catalogue, then each included file, then the text itself, each laid on those before it.
/// Appends the path of every included file to `files`.
Value gather_document(std::string text, const std::string& path, std::vector<std::string>& files);

/// Names the scenario, units and raids that have no name, and turns a heightmap's bare path into a table,
/// so that overrides can address them all.
void spell_out(Value& document);

/// Applies one `key=value`.
void apply_override(Value& document, std::string_view assignment);
/// The parts of an assignment's key, with numbers for the names of a list's elements. Two spellings of one
/// key give the same parts.
std::vector<std::string> numbered_key(const Value& document, std::string_view assignment);

}  // namespace volley::scenario
