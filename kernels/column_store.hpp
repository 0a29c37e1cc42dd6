// Owns the columns, in the memory of the host or of a device.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "kernels/columns.hpp"

namespace volley::kernels {

struct HostMemory {
  static constexpr std::size_t least_bytes = 2048;
  static void* allocate(std::size_t bytes) { return ::operator new(bytes, std::align_val_t{64}); }
  static void release(void* memory) { ::operator delete(memory, std::align_val_t{64}); }
  static void fill(void* to, int byte, std::size_t bytes) { std::memset(to, byte, bytes); }
  static void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
};

/// Uninitialised storage that only grows.
template <class Memory>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(Memory memory) : memory_(memory) {}
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() {
    if (data_ != nullptr) memory_.release(data_);
  }

  /// Room for `count` values. What was there is lost if it has to grow.
  template <class T>
  T* hold(std::size_t count) {
    if (count * sizeof(T) > bytes_) {
      Buffer larger(memory_);
      larger.bytes_ = std::max({count * sizeof(T), bytes_ + bytes_ / 2, Memory::least_bytes});
      larger.data_ = memory_.allocate(larger.bytes_);
      swap(larger);
    }
    return static_cast<T*>(data_);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
  }

  Memory memory_;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

/// A copy of every column in the host's memory, for snapshots and saves.
struct ColumnImage {
  std::vector<Block> blocks;
  std::vector<std::byte> bytes;

  explicit ColumnImage(std::uint32_t block_count = 0)
      : blocks(block_count), bytes(std::size_t{block_count} * block_size * Columns::count * sizeof(float)) {}

  /// Points into this image.
  [[nodiscard]] Columns columns() {
    Columns view;
    view.blocks = blocks.data();
    view.block_count = static_cast<std::uint32_t>(blocks.size());
    std::byte* next = bytes.data();
    view.each([&]<class T>(T*& column) {
      column = reinterpret_cast<T*>(next);
      next += view.slots() * sizeof(T);
    });
    return view;
  }
};

template <class Memory>
class ColumnStore {
 public:
  explicit ColumnStore(Memory memory = {}) : memory_(memory) {}

  [[nodiscard]] const Columns& columns() const { return columns_; }

  /// Grows by a quarter at a time, a column at a time, to keep the memory for each projectile low.
  void resize(std::uint32_t block_count) {
    // After a jump, the columns still need room in which to take their next turns.
    const std::uint32_t needed = takes_turns(block_count) ? block_count + block_count / 15 : block_count;
    const std::uint32_t next = std::max({needed, capacity_ + capacity_ / 4, least_blocks});
    const std::size_t due = columns_due(block_count);
    std::size_t index = 0;
    const auto grow = [&](auto*& column, std::size_t per_block) {
      if (index < due && capacities_[index] < std::max(capacity_ + 1, block_count))
        regrow(column, index, next, per_block);
      ++index;
    };
    if (due > 0) {
      columns_.each([&](auto*& column) { grow(column, block_size); });
      grow(columns_.blocks, 1);
      capacity_ = std::ranges::min(capacities_);
    }
    columns_.block_count = block_count;
  }

  [[nodiscard]] ColumnImage save() const {
    const std::size_t slots = columns_.slots();
    ColumnImage image(columns_.block_count);
    if (slots == 0) return image;
    memory_.copy(image.blocks.data(), columns_.blocks, image.blocks.size() * sizeof(Block));
    std::byte* next = image.bytes.data();
    Columns(columns_).each([&](auto* column) {
      memory_.copy(next, column, slots * sizeof *column);
      next += slots * sizeof *column;
    });
    return image;
  }

  void load(const ColumnImage& image) {
    if (const std::size_t slots = columns_.slots(); slots > 0) {
      memory_.fill(columns_.id, 0, slots * sizeof(Id));
      memory_.fill(columns_.wake, 0xFF, slots * sizeof(std::uint32_t));
    }
    resize(static_cast<std::uint32_t>(image.blocks.size()));
    const std::size_t slots = columns_.slots();
    if (slots == 0) return;
    memory_.copy(columns_.blocks, image.blocks.data(), image.blocks.size() * sizeof(Block));
    const std::byte* next = image.bytes.data();
    columns_.each([&](auto* column) {
      memory_.copy(column, next, slots * sizeof *column);
      next += slots * sizeof *column;
    });
  }

 private:
  static constexpr std::uint32_t least_blocks = Memory::least_bytes / (block_size * sizeof(float));

  /// Copying every column in one tick would be felt. A device copies quickly, but has to be waited for each
  /// time.
  static bool takes_turns(std::uint32_t capacity) {
    return std::is_same_v<Memory, HostMemory> && capacity >= 256;
  }

  /// How many of the columns should have grown by now. They take their turns as their last sixteenth fills.
  [[nodiscard]] std::size_t columns_due(std::uint32_t block_count) const {
    if (block_count > capacity_) return buffers_.size();
    const std::uint32_t margin = capacity_ / 16;
    if (!takes_turns(capacity_) || block_count + margin <= capacity_) return 0;
    return buffers_.size() * (block_count + margin - capacity_) / margin;
  }

  template <class T>
  void regrow(T*& column, std::size_t index, std::uint32_t capacity, std::size_t per_block) {
    // Large allocations all start at one place in a page. Staggering them keeps the columns from
    // competing for the same cache sets.
    const std::size_t stagger = capacity >= 256 ? index * 128 / sizeof(T) : 0;
    const std::size_t kept = capacities_[index] * per_block;
    Buffer<Memory> buffer(memory_);
    T* fresh = buffer.template hold<T>(capacity * per_block + stagger) + stagger;
    if (kept > 0) memory_.copy(fresh, column, kept * sizeof(T));
    // New slots are free, and a free slot never wakes.
    const int blank = static_cast<void*>(&column) == static_cast<void*>(&columns_.wake) ? 0xFF : 0;
    memory_.fill(fresh + kept, blank, (capacity * per_block - kept) * sizeof(T));
    buffers_.at(index) = std::move(buffer);
    capacities_[index] = capacity;
    column = fresh;
  }

  Memory memory_;
  Columns columns_;
  std::array<Buffer<Memory>, Columns::count + 1> buffers_;
  std::array<std::uint32_t, Columns::count + 1> capacities_{};  ///< Of each buffer, in blocks.
  std::uint32_t capacity_ = 0;                                  ///< The least of those.
};

}  // namespace volley::kernels
