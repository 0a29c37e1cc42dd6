// Reading a recording's frames in blocks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "host/record/run_layout.hpp"

namespace volley::record {

/// Reads a table some thousands of rows at a time. A call to HDF5 costs as much as hundreds of rows, and a
/// frame may have two.
template <class Row>
class ReadAhead {
 public:
  /// Valid until the next call. Nothing at or past `end` is read.
  std::span<const Row> rows(const RunTableReaders& tables, std::uint64_t first, std::uint64_t count,
                            std::uint64_t end) {
    constexpr std::uint64_t least_rows = 8192;
    if (count == 0) return {};
    if (first < first_ || first + count > first_ + rows_.size()) {
      rows_ = tables.read<Row>(first, std::max(count, std::min(least_rows, end - first)));
      first_ = first;
    }
    return std::span(rows_).subspan(first - first_, count);
  }

 private:
  std::vector<Row> rows_;
  std::uint64_t first_ = 0;
};

}  // namespace volley::record
