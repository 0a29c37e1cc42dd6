#include "host/record/csv.hpp"

#include <charconv>

namespace volley::record {
namespace {

bool looks_like_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  const std::size_t start = text.find_first_not_of(" \n");
  if (start == std::string_view::npos) return false;
  if (text[start] == '=' || text[start] == '@') return true;
  if (text[start] != '+' && text[start] != '-') return false;
  const std::string_view digits = text.substr(start + 1);
  double number = 0;
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), number);
  return error != std::errc() || stop != digits.end() || digits.find_first_of("0123456789.") != 0;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  // Some spreadsheets split cells at semicolons and tabs.
  return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

}  // namespace volley::record
