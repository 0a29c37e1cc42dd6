#pragma once

#include <cstdint>
#include <vector>

#include "kernels/messages.hpp"

namespace volley::kernels {

/// Hands out slots, on the host, so that each block holds one profile. Empty blocks are reused by any.
class SlotTable {
 public:
  static constexpr std::uint32_t most_shifts = 4;

  /// Worlds that a device flies at different times are in different shifts, and share no block.
  Slot take(std::uint32_t profile, std::uint32_t shift = 0);
  void give_back(Slot slot);
  /// Appends the blocks that have changed since the last call.
  void drain_edits(std::vector<BlockEdit>& edits);

  [[nodiscard]] std::uint32_t block_count() const { return static_cast<std::uint32_t>(blocks_.size()); }
  [[nodiscard]] std::size_t live() const { return live_; }

 private:
  struct Entry {
    std::uint64_t taken = 0;
    std::uint32_t kind = 0;           ///< Its profile and its shift.
    std::uint32_t open_at = nothing;  ///< Its place in its kind's list of blocks with room.
    bool changed = false;
  };

  void open(std::uint32_t block);
  void close(std::uint32_t block);
  void touch(std::uint32_t block);

  std::vector<Entry> blocks_;
  std::vector<std::vector<std::uint32_t>> open_;
  std::vector<std::uint32_t> empty_;
  std::vector<std::uint32_t> changed_;
  std::size_t live_ = 0;
};

}  // namespace volley::kernels
