#include "host/study/arguments.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::study {
namespace {

constexpr std::uint32_t max_shards = 1'000'000;

std::string_view without_spaces(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

[[noreturn]] void refuse_sweep(std::string_view sweep, std::string_view cause) {
  throw InputError(fmt::format("--sweep {}: {}", scenario::in_quotes(sweep), cause));
}

/// Where the first value of `list` ends. A quote opens a string only where TOML would have one, so that an
/// apostrophe can stand in a bare word.
std::size_t value_end(std::string_view list, std::string_view sweep) {
  const std::size_t start = list.find_first_not_of(" \t");
  std::size_t depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const char letter = list[i];
    if (quote != 0) {
      if (letter == quote) quote = 0;
      if (letter == '\\' && quote == '"') ++i;
    } else if ((letter == '"' || letter == '\'') && (i == start || depth > 0)) {
      quote = letter;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if ((letter == ']' || letter == '}') && depth > 0) {
      --depth;
    } else if (letter == ',' && depth == 0) {
      return i;
    }
  }
  if (quote != 0) refuse_sweep(sweep, "a quote is not closed");
  if (depth > 0) refuse_sweep(sweep, "a bracket is not closed");
  return list.size();
}

bool read_count(std::string_view text, std::uint32_t& value) {
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && stop == text.end();
}

}  // namespace

std::string_view key_of(std::string_view assignment) {
  return without_spaces(assignment.substr(0, assignment.find('=')));
}

record::Sweep parse_sweep(std::string_view text) {
  record::Sweep sweep{std::string(key_of(text)), {}};
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || sweep.key.empty()) {
    refuse_sweep(text, "write a key and its values, as in raid.wave.count=8,16,32");
  }
  std::set<std::string_view> seen;
  for (std::size_t first = equals + 1; first <= text.size();) {
    const std::size_t length = value_end(text.substr(first), text);
    const std::string_view value = without_spaces(text.substr(first, length));
    if (value.empty()) refuse_sweep(text, fmt::format("value {} is empty", sweep.values.size() + 1));
    if (!seen.insert(value).second) refuse_sweep(text, scenario::in_quotes(value) + " is given twice");
    sweep.values.emplace_back(value);
    first += length + 1;
  }
  return sweep;
}

std::string format_sweep(const record::Sweep& sweep) {
  std::string text = sweep.key;
  for (const std::string& value : sweep.values) text += (&value == sweep.values.data() ? "=" : ",") + value;
  return text;
}

Shard parse_shard(std::string_view text) {
  Shard shard;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || !read_count(text.substr(0, slash), shard.number) ||
      !read_count(text.substr(slash + 1), shard.count) || shard.number < 1 || shard.number > shard.count ||
      shard.count > max_shards) {
    throw InputError(fmt::format("--shard must be i/n, with i from 1 to n and n at most {}, not {}",
                                 max_shards, scenario::in_quotes(text)));
  }
  return shard;
}

}  // namespace volley::study
