#include "host/scenario/suggest.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <numeric>

namespace volley::scenario {
namespace {

constexpr std::size_t longest_quote = 80;
constexpr std::size_t longest_list = 20;

char folded(char c) {
  if (c == '-' || c == ' ') return '_';
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Letters added, dropped, changed or swapped with a neighbour. Case and the kind of separator are free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// The length of the UTF-8 character that starts `text`, or 0 if it is malformed.
std::size_t character_length(std::string_view text) {
  constexpr std::size_t longest = 4;
  if (valid_utf8_length(text.substr(0, longest)) == 0) return 0;
  const char* end = text.data();
  utf8::unchecked::next(end);
  return static_cast<std::size_t>(end - text.data());
}

}  // namespace

std::string closest(std::string_view word, const std::vector<std::string>& candidates) {
  if (word.empty() || word.size() > longest_quote) return {};
  std::string best;
  std::size_t least = std::clamp<std::size_t>((word.size() + 1) / 3, 1, 3) + 1;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > word.size() + least) continue;
    const std::size_t distance = edit_distance(word, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  if (!best.empty() || word.size() < 3) return best;
  // No slip of the fingers explains it, but it may be part of a name, or a name with more added.
  for (const std::string& candidate : candidates) {
    const bool related = candidate.find(word) != std::string::npos ||
                         (candidate.size() > 3 && word.find(candidate) != std::string::npos);
    if (related && (best.empty() || candidate.size() < best.size())) best = candidate;
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  if (const std::string best = closest(word, candidates); !best.empty()) {
    return "; did you mean " + in_quotes(best) + "?";
  }
  if (candidates.size() > longest_list) return {};
  std::string list;
  for (const std::string& candidate : candidates) {
    list += (list.empty() ? "; the choices are " : ", ") + in_quotes(candidate);
  }
  return list;
}

std::string in_quotes(std::string_view text) {
  std::string result = "'";
  while (!text.empty() && result.size() <= longest_quote) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t length = lead < 0x20 || lead == 0x7F ? 0 : character_length(text);
    result += length == 0 ? fmt::format("\\x{:02X}", lead) : std::string(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result + (text.empty() ? "'" : "...'");
}

std::size_t valid_utf8_length(std::string_view text) {
  return static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
}

}  // namespace volley::scenario
