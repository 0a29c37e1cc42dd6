#pragma once

#include <array>
#include <span>
#include <vector>

#include "host/state/declare.hpp"
#include "kernels/columns.hpp"
#include "volley/summary.hpp"

namespace volley::state {

// clang-format off
/// What the host keeps about a projectile in flight. The rest is in the kernels' columns.
struct ShotRow {
  VOLLEY_STATE(ShotRow,
    (Id, id),
    (Id, shooter),
    (Id, target),
    (std::uint16_t, weapon),
    (std::uint8_t, team),
    (bool, interceptor),
    (LeakReason, verdict),       ///< Why it would have got through, as of when a network last dropped its track.
    (std::uint16_t, threatens),  ///< A bit for each team that counts it as incoming.
    (std::uint16_t, edition))    ///< Which tuning gave it its weapon's numbers, from 1. 0 for the scenario's own.
};

VOLLEY_STATE_ENUM(Fate,
  // It is still flying.
  locked,
  lost_target,
  // It has ended.
  came_down,        ///< On the ground, or on the unit `other`.
  shot_down,        ///< By `other`.
  killed,           ///< It destroyed the projectile `other`.
  failed,           ///< It went off at the projectile `other`, which flew on or was already gone.
  self_destructed,
  faulted,          ///< Its numbers stopped being finite.
  expired)

/// What became of a projectile. Those who decide read it in the next tick.
struct Outcome {
  VOLLEY_STATE(Outcome,
    (Id, shot),
    (Id, other),
    (std::uint8_t, team),
    (bool, interceptor),
    (Fate, fate, Fate::expired))

  [[nodiscard]] bool ended() const { return fate >= Fate::came_down; }
};
// clang-format on

/// Finds a projectile in flight by its id. Ids come in pages, and a page with nothing in flight is reused.
class ShotTable {
 public:
  using value_type = ShotRow;

  struct Entry : ShotRow {
    kernels::Slot slot = kernels::nothing;  ///< A cache, which the launch stage fills in.
  };

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Its id must be greater than that of every row before it.
  void add(const ShotRow& row) {
    if (size_++ == 0) {
      directory_.clear();
      first_page_ = row.id / page_size;
    }
    const std::size_t number = row.id / page_size - first_page_;
    if (number >= directory_.size()) directory_.resize(number + 1, no_row);
    if (directory_[number] == no_row) directory_[number] = take_page();
    Page& page = pages_[directory_[number]];
    page.entries[row.id % page_size] = {row};
    ++page.live;
  }

  [[nodiscard]] const Entry* find(Id id) const {
    const std::size_t number = id / page_size - first_page_;
    if (id == 0 || number >= directory_.size() || directory_[number] == no_row) return nullptr;
    const Entry& entry = pages_[directory_[number]].entries[id % page_size];
    return entry.id != 0 ? &entry : nullptr;
  }
  [[nodiscard]] Entry* find(Id id) { return const_cast<Entry*>(std::as_const(*this).find(id)); }

  void remove(Id id) {
    std::uint32_t& place = directory_[id / page_size - first_page_];
    pages_[place].entries[id % page_size].id = 0;
    --size_;
    if (--pages_[place].live > 0) return;
    free_pages_.push_back(std::exchange(place, no_row));
    drop_old_pages();
  }

  /// In order of id.
  template <class Visitor>
  void each_entry(Visitor&& visit) const {
    for (const std::uint32_t place : directory_) {
      if (place == no_row) continue;
      for (const Entry& entry : pages_[place].entries) {
        if (entry.id != 0) visit(entry);
      }
    }
  }
  template <class Visitor>
  void each(Visitor&& visit) const {
    each_entry([&](const ShotRow& row) { visit(row); });
  }

  void assign(std::span<const ShotRow> rows) {
    *this = {};
    Id last = 0;
    for (const ShotRow& row : rows) {
      require(std::exchange(last, row.id) < row.id, "its shots are out of order");
      add(row);
    }
  }

 private:
  static constexpr Id page_size = 128;

  struct Page {
    std::array<Entry, page_size> entries;
    std::uint32_t live = 0;
  };

  std::uint32_t take_page() {
    if (free_pages_.empty()) {
      // Growing by a quarter keeps the memory for each projectile low.
      if (pages_.size() == pages_.capacity()) pages_.reserve(pages_.size() + pages_.size() / 4 + 1);
      pages_.emplace_back();
      return static_cast<std::uint32_t>(pages_.size() - 1);
    }
    const std::uint32_t place = free_pages_.back();
    free_pages_.pop_back();
    return place;
  }

  /// Forgets the first half of the directory once nothing in it is flying.
  void drop_old_pages() {
    const auto middle = directory_.begin() + std::ssize(directory_) / 2;
    if (std::any_of(std::reverse_iterator(middle), directory_.rend(),
                    [](auto place) { return place != no_row; }))
      return;
    first_page_ += static_cast<Id>(directory_.size() / 2);
    directory_.erase(directory_.begin(), middle);
  }

  std::vector<std::uint32_t> directory_;  ///< For each page of ids from `first_page_`, its place in `pages_`.
  std::vector<Page> pages_;
  std::vector<std::uint32_t> free_pages_;
  Id first_page_ = 0;
  std::size_t size_ = 0;
};

}  // namespace volley::state
