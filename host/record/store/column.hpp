// How the members of a row struct map to the columns of a table in a file.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace volley::record::store {

/// UTF-8 of a fixed width, padded with zeros. Text of varying length would lie in a heap that HDF5 neither
/// compresses, nor checks, nor keeps whole when a writer is killed.
template <std::size_t Width>
struct Text {
  std::array<char, Width> bytes{};

  Text() = default;
  /// Longer text is cut between two characters.
  explicit Text(std::string_view text) {
    std::size_t size = std::min(text.size(), Width);
    while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U)
      --size;
    std::copy_n(text.begin(), size, bytes.begin());
  }
  [[nodiscard]] std::string str() const { return {bytes.begin(), std::find(bytes.begin(), bytes.end(), 0)}; }
  bool operator==(const Text&) const = default;
};

struct ValueType {
  enum class Sort : std::uint8_t { whole, real, text };
  Sort sort = Sort::whole;
  std::size_t size = 0;

  template <class T>
  static constexpr ValueType of() {
    static_assert(std::is_unsigned_v<T> || std::is_same_v<T, std::byte> || std::is_floating_point_v<T> ||
                  std::is_class_v<T>);
    return {std::is_class_v<T> ? Sort::text : (std::is_floating_point_v<T> ? Sort::real : Sort::whole),
            sizeof(T)};
  }
};

struct Column {
  std::string name;
  ValueType type;
  std::size_t offset = 0;  ///< Within a row.
  bool optional = false;   ///< An older file may lack it, and its rows then read as zero.
};

/// A table is a group of one-dimensional datasets, all of one length.
struct TableLayout {
  std::string group;
  std::size_t row_size = 0;
  std::vector<Column> columns;
};

template <class Row>
struct Layout : TableLayout {
  explicit Layout(std::string name) : TableLayout{std::move(name), sizeof(Row), {}} {}

  /// `member` belongs to `row`, which serves only to measure its place.
  template <class T>
  void add(std::string name, const Row& row, const T& member) {
    const auto offset = reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&row);
    columns.push_back({std::move(name), ValueType::of<T>(), static_cast<std::size_t>(offset)});
  }

  template <class T>
  Layout& add(std::string name, T Row::* member) {
    const Row row{};
    add(std::move(name), row, row.*member);
    return *this;
  }

  /// For a column that is newer than the format's version.
  template <class T>
  Layout& add_optional(std::string name, T Row::* member) {
    add(std::move(name), member).columns.back().optional = true;
    return *this;
  }
};

}  // namespace volley::record::store
