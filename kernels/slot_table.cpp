#include "kernels/slot_table.hpp"

#include <bit>

namespace volley::kernels {

static_assert(block_size == 64, "A block's slots are the bits of one word.");

Slot SlotTable::take(std::uint32_t profile, std::uint32_t shift) {
  const std::uint32_t kind = profile * most_shifts + shift;
  if (kind >= open_.size()) open_.resize(kind + 1);
  if (open_[kind].empty()) {
    if (empty_.empty()) {
      empty_.push_back(block_count());
      blocks_.emplace_back();
    }
    blocks_[empty_.back()].kind = kind;
    open(empty_.back());
    empty_.pop_back();
  }
  const std::uint32_t block = open_[kind].back();
  std::uint64_t& taken = blocks_[block].taken;
  const auto lane = static_cast<std::uint32_t>(std::countr_one(taken));
  taken |= std::uint64_t{1} << lane;
  if (~taken == 0) close(block);
  touch(block);
  ++live_;
  return block * block_size + lane;
}

void SlotTable::give_back(Slot slot) {
  const std::uint32_t block = slot / block_size;
  std::uint64_t& taken = blocks_[block].taken;
  if (~taken == 0) open(block);
  taken &= ~(std::uint64_t{1} << slot % block_size);
  if (taken == 0) {
    close(block);
    empty_.push_back(block);
  }
  touch(block);
  --live_;
}

void SlotTable::drain_edits(std::vector<BlockEdit>& edits) {
  for (const std::uint32_t block : changed_) {
    Entry& entry = blocks_[block];
    entry.changed = false;
    edits.push_back(
        {block, {entry.kind / most_shifts, static_cast<std::uint32_t>(std::bit_width(entry.taken))}});
  }
  changed_.clear();
}

void SlotTable::open(std::uint32_t block) {
  std::vector<std::uint32_t>& list = open_[blocks_[block].kind];
  blocks_[block].open_at = static_cast<std::uint32_t>(list.size());
  list.push_back(block);
}

void SlotTable::close(std::uint32_t block) {
  std::vector<std::uint32_t>& list = open_[blocks_[block].kind];
  const std::uint32_t at = blocks_[block].open_at;
  list[at] = list.back();
  blocks_[list[at]].open_at = at;
  list.pop_back();
  blocks_[block].open_at = nothing;
}

void SlotTable::touch(std::uint32_t block) {
  if (blocks_[block].changed) return;
  blocks_[block].changed = true;
  changed_.push_back(block);
}

}  // namespace volley::kernels
