// Tables that grow a row at a time, and are read back a block at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "host/record/store/column.hpp"
#include "host/record/store/file.hpp"

namespace volley::record::store {

class TableReader {
 public:
  TableReader(const File& file, TableLayout layout);
  TableReader(TableReader&&) noexcept;
  ~TableReader();

  /// The length of the shortest column. A killed writer leaves rows at the end that cannot be trusted.
  [[nodiscard]] std::uint64_t rows() const;
  /// Without the optional columns that the file lacks.
  [[nodiscard]] const TableLayout& layout() const;
  [[nodiscard]] bool has(std::string_view column) const;

  /// Throws InputError if the rows are not all there.
  template <class Row>
  [[nodiscard]] std::vector<Row> read(std::uint64_t first, std::uint64_t count) const {
    require_rows(first, count);
    std::vector<Row> result(count);
    read_bytes(first, std::as_writable_bytes(std::span(result)));
    return result;
  }
  void read_bytes(std::uint64_t first, std::span<std::byte> result) const;
  void require_rows(std::uint64_t first, std::uint64_t count) const;
  /// How many of the first `wanted` rows come before any damage.
  [[nodiscard]] std::uint64_t readable_rows(std::uint64_t wanted) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Holds one chunk of rows in memory. It shuffles and deflates each column itself, as HDF5's own filters
/// would but several times faster, so any HDF5 reader can undo it.
class TableWriter {
 public:
  TableWriter(File& file, TableLayout layout, std::size_t chunk_rows);
  TableWriter(TableWriter&&) noexcept;
  ~TableWriter();

  template <class Row>
  void append(const std::vector<Row>& added) {
    append_bytes(std::as_bytes(std::span(added)));
  }
  void append_bytes(std::span<const std::byte> added);
  /// Appends the first `count` rows of a table of the same layout.
  void copy(const TableReader& source, std::uint64_t count);
  /// Writes the unfilled chunk. While streaming, the space of its last copy is not used again.
  void flush();
  [[nodiscard]] std::uint64_t rows() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace volley::record::store
