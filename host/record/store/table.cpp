#include "host/record/store/table.hpp"

#include <cstring>

#include "host/record/store/deflater.hpp"
#include "host/record/store/hdf5.hpp"
#include "volley/error.hpp"

namespace volley::record::store {
namespace {

constexpr std::size_t copy_block_bytes = 1 << 18;

std::string column_path(const TableLayout& layout, const Column& column) {
  return "/" + layout.group + "/" + column.name;
}

/// Copies `count` values of `size` bytes between two arrays of different strides.
void copy_strided(const std::byte* from, std::size_t from_stride, std::byte* to, std::size_t to_stride,
                  std::size_t size, std::size_t count) {
  if (size == 4) {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(to + i * to_stride, from + i * from_stride, 4);
  } else {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(to + i * to_stride, from + i * from_stride, size);
  }
}

/// HDF5's shuffle: the first byte of every value, then the second of every value, and so on.
template <std::size_t Size>
void shuffle_values(const std::byte* from, std::size_t stride, std::size_t count, std::byte* planes,
                    std::size_t plane_size) {
  for (std::size_t i = 0; i < count; ++i) {
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < Size; ++byte) planes[byte * plane_size + i] = from[i * stride + byte];
  }
}

}  // namespace

struct TableReader::State {
  const File& file;
  TableLayout layout;
  std::vector<Handle> datasets;
  std::uint64_t rows = UINT64_MAX;
};

TableReader::TableReader(const File& file, TableLayout layout)
    : state_(std::make_unique<State>(State{file, std::move(layout)})) {
  const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
  // Room for two of the largest chunks, since reading goes forward.
  H5Pset_chunk_cache(access, 17, 1 << 18, 1.0);
  const auto exists = [&](const std::string& path) {
    return file.check(H5Lexists(file.id(), path.c_str(), H5P_DEFAULT), path) > 0;
  };
  std::erase_if(state_->layout.columns, [&](const Column& column) {
    return column.optional &&
           !(exists("/" + state_->layout.group) && exists(column_path(state_->layout, column)));
  });
  if (state_->layout.columns.empty()) state_->rows = 0;
  for (const Column& column : state_->layout.columns) {
    const std::string path = column_path(state_->layout, column);
    state_->datasets.emplace_back(file.check(H5Dopen2(file.id(), path.c_str(), access), path));
    state_->rows = std::min(state_->rows, file.shape(path, column.type.size).length);
  }
}

TableReader::TableReader(TableReader&&) noexcept = default;
TableReader::~TableReader() = default;

std::uint64_t TableReader::rows() const { return state_->rows; }
const TableLayout& TableReader::layout() const { return state_->layout; }

bool TableReader::has(std::string_view column) const {
  return std::ranges::find(layout().columns, column, &Column::name) != layout().columns.end();
}

void TableReader::require_rows(std::uint64_t first, std::uint64_t count) const {
  if (first > rows() || count > rows() - first) state_->file.damaged("/" + layout().group + " is too short");
}

void TableReader::read_bytes(std::uint64_t first, std::span<std::byte> result) const {
  const hsize_t start = first;
  const hsize_t count = result.size() / layout().row_size;
  if (count == 0) return;
  require_rows(first, count);
  enter_hdf5();
  const File& file = state_->file;
  const Handle memory = line_space(count, count);
  std::vector<std::byte> values;
  for (std::size_t i = 0; i < layout().columns.size(); ++i) {
    const Column& column = layout().columns[i];
    const std::string path = column_path(layout(), column);
    const Handle type = hdf5_type(column.type);
    const Handle space(file.check(H5Dget_space(state_->datasets[i]), path));
    file.check(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, nullptr, &count, nullptr), path);
    values.resize(count * column.type.size);
    file.check(H5Dread(state_->datasets[i], type, memory, space, H5P_DEFAULT, values.data()), path);
    copy_strided(values.data(), column.type.size, &result[column.offset], layout().row_size, column.type.size,
                 count);
  }
}

std::uint64_t TableReader::readable_rows(std::uint64_t wanted) const {
  const std::uint64_t end = std::min(wanted, rows());
  std::vector<std::byte> block;
  std::uint64_t good = 0;
  for (std::uint64_t step = std::max<std::size_t>(1, copy_block_bytes / layout().row_size);
       good < end && step > 0;) {
    const std::uint64_t count = std::min(step, end - good);
    block.resize(count * layout().row_size);
    try {
      read_bytes(good, block);
      good += count;
    } catch (const InputError&) {
      step /= 2;
    }
  }
  return good;
}

struct TableWriter::State {
  File& file;
  TableLayout layout;
  std::size_t chunk_rows;
  Deflater deflater;
  std::vector<Handle> datasets;
  std::vector<std::byte> pending;  ///< The rows after the last full chunk.
  std::uint64_t full_rows = 0;
  bool unsaved = false;
  std::vector<std::byte> plain;

  /// A chunk is always stored whole, so a short one is padded with zeros.
  void gather(const Column& column, const std::byte* rows, std::size_t count) {
    const std::size_t size = column.type.size;
    const std::size_t stride = layout.row_size;
    const std::byte* from = rows + column.offset;
    plain.resize(std::max(plain.size(), chunk_rows * size));
    if (count < chunk_rows) std::memset(plain.data(), 0, chunk_rows * size);
    if (column.type.sort == ValueType::Sort::text) {
      copy_strided(from, stride, plain.data(), size, size, count);
      return;
    }
    const auto shuffle = size == 1   ? shuffle_values<1>
                         : size == 2 ? shuffle_values<2>
                         : size == 4 ? shuffle_values<4>
                                     : shuffle_values<8>;
    shuffle(from, stride, count, plain.data(), chunk_rows);
  }

  void write_chunk(std::span<const std::byte> rows) {
    enter_hdf5();
    const std::size_t count = rows.size() / layout.row_size;
    const hsize_t start = full_rows;
    const hsize_t length = full_rows + count;
    for (std::size_t i = 0; i < layout.columns.size(); ++i) {
      gather(layout.columns[i], rows.data(), count);
      const auto packed = deflater.pack({plain.data(), chunk_rows * layout.columns[i].type.size});
      file.check(H5Dset_extent(datasets[i], &length), layout.group);
      file.check(H5Dwrite_chunk(datasets[i], H5P_DEFAULT, 0, &start, packed.size(), packed.data()),
                 layout.group);
    }
    if (count == chunk_rows) full_rows += count;
    unsaved = false;
  }
};

TableWriter::TableWriter(File& file, TableLayout layout, std::size_t chunk_rows)
    : state_(std::make_unique<State>(State{file, std::move(layout), chunk_rows})) {
  const Handle links = with_parent_groups();
  const Handle space = line_space(0, H5S_UNLIMITED);
  for (const Column& column : state_->layout.columns) {
    const std::string path = column_path(state_->layout, column);
    const Handle type = hdf5_type(column.type);
    const Handle settings = compressed_chunks(column.type, chunk_rows);
    state_->datasets.emplace_back(
        file.check(H5Dcreate2(file.id(), path.c_str(), type, space, links, settings, H5P_DEFAULT), path));
  }
}

TableWriter::TableWriter(TableWriter&&) noexcept = default;
TableWriter::~TableWriter() = default;

void TableWriter::append_bytes(std::span<const std::byte> added) {
  State& state = *state_;
  const std::size_t chunk_bytes = state.chunk_rows * state.layout.row_size;
  while (!added.empty()) {
    const auto part = added.first(std::min(added.size(), chunk_bytes - state.pending.size()));
    added = added.subspan(part.size());
    if (part.size() == chunk_bytes) {
      state.write_chunk(part);
      continue;
    }
    state.pending.insert(state.pending.end(), part.begin(), part.end());
    state.unsaved = true;
    if (state.pending.size() == chunk_bytes) {
      state.write_chunk(state.pending);
      state.pending.clear();
    }
  }
}

void TableWriter::copy(const TableReader& source, std::uint64_t count) {
  const std::size_t row_size = state_->layout.row_size;
  std::vector<std::byte> block;
  for (std::uint64_t first = 0; first < count; first += state_->chunk_rows) {
    block.resize(std::min<std::uint64_t>(state_->chunk_rows, count - first) * row_size);
    source.read_bytes(first, block);
    append_bytes(block);
  }
}

void TableWriter::flush() {
  if (state_->unsaved) state_->write_chunk(state_->pending);
}

std::uint64_t TableWriter::rows() const {
  return state_->full_rows + state_->pending.size() / state_->layout.row_size;
}

}  // namespace volley::record::store
