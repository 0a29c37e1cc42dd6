// Brings a list back from the device in one wait, although the host does not know how long it is.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kernels/device/link.hpp"
#include "kernels/device/shared_words.hpp"

namespace volley::kernels {

/// Copies a list's head, and as many of its items as there is room for, into pinned memory.
struct DeliverStep {
  const ListHead* head;
  const std::uint32_t* words;
  ListHead* pinned_head;
  std::uint32_t* pinned_words;
  std::size_t room;
  std::uint32_t words_each;
  std::uint32_t threads;

  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (index == 0) *pinned_head = *head;
    const std::size_t end = (head->count < room ? head->count : room) * words_each;
    for (std::size_t word = index; word < end; word += threads) pinned_words[word] = words[word];
  }
};

/// Use it in this order: open() any number of times, launch delivery(), wait, and collect().
template <class T>
class ReturnList {
  static_assert(sizeof(T) % sizeof(std::uint32_t) == 0);
  static constexpr std::uint32_t words_each = sizeof(T) / sizeof(std::uint32_t);

 public:
  explicit ReturnList(Link& link) : link_(link), there_(DeviceMemory{&link}), pinned_(PinnedMemory{&link}) {}

  [[nodiscard]] bool is_open() const { return open_; }

  /// A list that is open already keeps its items.
  Appender<T> open(std::size_t capacity) {
    const std::size_t bytes = sizeof(ListHead) + capacity * sizeof(T);
    if (open_ && bytes > there_.bytes()) {
      DeviceBuffer larger(DeviceMemory{&link_});
      link_.copy(larger.hold<std::byte>(bytes + bytes / 4), list_.head, there_.bytes());
      link_.finish();
      there_ = std::move(larger);
    }
    auto* head = reinterpret_cast<ListHead*>(there_.hold<std::byte>(bytes));
    if (!std::exchange(open_, true)) link_.fill(head, 0, sizeof *head);
    list_ = {reinterpret_cast<T*>(head + 1), head, (there_.bytes() - sizeof *head) / sizeof(T)};
    return list_;
  }

  DeliverStep delivery() {
    const std::size_t likely = std::clamp<std::size_t>(list_.capacity / 16, 4096, 1U << 18U);
    room_ = std::min(list_.capacity, std::max(likely, 2 * longest_));
    arrived_ = reinterpret_cast<ListHead*>(pinned_.hold<std::byte>(sizeof(ListHead) + room_ * sizeof(T)));
    // Any number of threads would do. This is about one for every four words of the last list.
    const auto threads =
        static_cast<std::uint32_t>(std::clamp<std::size_t>(last_ * words_each / 4, 128, 65536));
    return {list_.head, reinterpret_cast<const std::uint32_t*>(list_.items),
            arrived_,   reinterpret_cast<std::uint32_t*>(arrived_ + 1),
            room_,      words_each,
            threads};
  }

  /// Appends the items and closes the list. If the kernels had no room for some, it appends none and returns
  /// false.
  bool collect(std::vector<T>& items) {
    open_ = false;
    last_ = arrived_->count;
    longest_ = std::max(longest_, last_);
    const std::size_t delivered = std::min(last_, room_);
    link_.traffic.bytes_to_host += sizeof(ListHead) + delivered * sizeof(T);
    if (arrived_->spoilt != 0 || last_ > list_.capacity) {
      ++link_.traffic.outgrown;
      return false;
    }
    const T* first = reinterpret_cast<const T*>(arrived_ + 1);
    items.insert(items.end(), first, first + delivered);
    if (const std::size_t rest = last_ - delivered; rest > 0) {
      ++link_.traffic.outgrown;
      items.resize(items.size() + rest);
      link_.fetch(items.data() + items.size() - rest, list_.items + delivered, rest * sizeof(T));
      link_.finish();
    }
    return true;
  }

  /// Closes the list, and forgets its items.
  void discard() { open_ = false; }

  /// The most items that it has been given at once.
  [[nodiscard]] std::size_t longest() const { return longest_; }

 private:
  Link& link_;
  DeviceBuffer there_;
  PinnedBuffer pinned_;
  Appender<T> list_{};
  ListHead* arrived_ = nullptr;
  bool open_ = false;
  std::size_t room_ = 0;  ///< In pinned memory.
  std::size_t last_ = 0;
  std::size_t longest_ = 0;
};

}  // namespace volley::kernels
