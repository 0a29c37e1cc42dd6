#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>

#include "host/scenario/heightmap.hpp"
#include "host/scenario/input_file.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

/// The words of a text, between any white space.
class GridWords {
 public:
  GridWords(std::string_view text, const Where& file) : rest_(text), where_{file.source, 1} { advance(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] const Where& where() const { return where_; }

  void advance() {
    const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    const auto start = std::find_if_not(rest_.begin(), rest_.end(), blank);
    const auto end = std::find_if(start, rest_.end(), blank);
    if (start != end) where_.line += static_cast<std::uint32_t>(std::count(rest_.begin(), start, '\n'));
    word_ = {start, end};
    rest_ = {end, rest_.end()};
  }

  [[nodiscard]] std::optional<double> as_number() const {
    const char* end = word_.data() + word_.size();
    double number = 0;
    const auto [stop, error] = std::from_chars(word_.data() + (word_.starts_with('+') ? 1 : 0), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
  }

  [[nodiscard]] double number() const {
    if (const std::optional<double> number = as_number()) return *number;
    if (word_.empty()) where_.fail("the file ends where a number should be");
    const bool comma = word_.find_first_of(",;") != std::string_view::npos;
    where_.fail(in_quotes(word_) + " is not a number" +
                (comma ? "; write decimals with a point, and put spaces between values" : ""));
  }

 private:
  std::string_view rest_;
  std::string_view word_;
  Where where_;
};

using GridHeader = std::map<std::string, double>;

/// The grid is stretched over the map, so its origin and cell size are read but not used.
GridHeader read_grid_header(GridWords& words) {
  const std::vector<std::string> keywords = {"ncols",     "nrows",     "xllcorner", "yllcorner",
                                             "xllcenter", "yllcenter", "xllcentre", "yllcentre",
                                             "cellsize",  "dx",        "dy",        "nodata_value"};
  GridHeader header;
  while (!words.word().empty() && !words.as_number()) {
    const std::string keyword = lower_case(words.word());
    if (keyword[0] < 'a' || keyword[0] > 'z') break;
    if (std::find(keywords.begin(), keywords.end(), keyword) == keywords.end()) {
      words.where().fail("unknown ESRI keyword " + in_quotes(words.word()) + suggestion(keyword, keywords));
    }
    words.advance();
    if (!header.emplace(keyword, words.number()).second) words.where().fail(keyword + " is given twice");
    words.advance();
  }
  return header;
}

std::int64_t grid_side(const GridHeader& header, const std::string& keyword, const Where& where) {
  const auto found = header.find(keyword);
  if (found == header.end()) where.fail("an ESRI ASCII grid's header must give " + keyword);
  const double side = found->second;
  if (side != std::floor(side) || std::abs(side) > 1e15) {
    where.fail(
        fmt::format("{} must be a whole number from 2 to {}, not {}", keyword, max_heightmap_side, side));
  }
  return static_cast<std::int64_t>(side);
}

/// Exporters round a marker differently in the header and in the cells. For a grid of floats, GDAL writes
/// -9999.9 as a double in one and as a float in the other.
bool is_marker(double value, double marker) {
  constexpr double huge = 1e30;
  if (std::abs(marker) > huge) return value == marker || std::abs(value / marker - 1) < 1e-4;
  return std::abs(value) <= huge && static_cast<float>(value) == static_cast<float>(marker);
}

}  // namespace

Terrain read_esri_grid(std::string_view text, const Where& file) {
  GridWords words(text, file);
  const GridHeader header = read_grid_header(words);
  const std::int64_t columns = grid_side(header, "ncols", words.where());
  const std::int64_t rows = grid_side(header, "nrows", words.where());
  check_grid_size(columns, rows, file);
  const double marker = header.contains("nodata_value") ? header.at("nodata_value") : -9999;

  const auto count = static_cast<std::size_t>(columns * rows);
  Terrain grid{static_cast<int>(columns), static_cast<int>(rows), {}};
  grid.heights.reserve(std::min(count, text.size() / 2));
  for (; grid.heights.size() < count; words.advance()) {
    if (words.word().empty()) {
      words.where().fail(
          fmt::format("the file ends after {} of its {} x {} values", grid.heights.size(), columns, rows));
    }
    const double value = words.number();
    const bool missing = std::isnan(value) || is_marker(value, marker);
    if (!missing && std::abs(value) > 1e12) {
      words.where().fail(in_quotes(words.word()) +
                         " is not a height; is NODATA_value missing from the header?");
    }
    grid.heights.push_back(missing ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(value));
  }
  if (!words.word().empty()) {
    words.where().fail(
        fmt::format("{} follows the last of the {} x {} values", in_quotes(words.word()), columns, rows));
  }
  return grid;
}

}  // namespace volley::scenario
