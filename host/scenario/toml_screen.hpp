// A look over TOML text before toml++ is given it, to refuse what that would handle badly or slowly.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include "host/scenario/value.hpp"

namespace volley::scenario {

/// Each value costs about 200 bytes while it is read.
inline constexpr std::size_t max_values = 2'000'000;
/// toml++ keeps the tables that dots imply, and the lists of tables, in vectors that it searches.
inline constexpr std::size_t max_key_dots = 100'000;
inline constexpr std::size_t max_headers = 400'000;
inline constexpr std::size_t max_header_names = 20'000;

/// What a scenario's files have held so far.
struct TomlTally {
  std::size_t values = 0;
  std::size_t key_dots = 0;
  std::size_t headers = 0;
  std::set<std::string, std::less<>> header_names;
};

/// Throws InputError. The limits above apply only with a tally, because a resolved scenario spells out every
/// default and may pass them.
void screen_toml(std::string_view text, const Where& source, TomlTally* tally);

/// A line of the source. An override has no line numbers.
Where line_of(const Where& source, std::size_t line);

}  // namespace volley::scenario
