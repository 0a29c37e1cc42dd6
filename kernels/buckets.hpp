#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace volley::kernels {

/// Items dealt out by a small whole number. Within a bucket they keep their order. Dealing reuses the memory.
template <class T>
class Buckets {
 public:
  template <class Key>
  void deal(std::span<const T> items, std::size_t bucket_count, const Key& key) {
    starts_.assign(bucket_count + 1, 0);
    for (const T& item : items) ++starts_[key(item)];
    // Each offset starts at its bucket's end, and moves back to its start as the bucket is filled.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    if (items.size() > items_.capacity()) items_.reserve(2 * items.size());
    items_.resize(items.size());
    for (auto item = items.rbegin(); item != items.rend(); ++item) items_[--starts_[key(*item)]] = *item;
  }

  /// The items of the buckets from `first` to `last`. Different threads may rearrange different buckets.
  [[nodiscard]] std::span<T> of(std::size_t first, std::size_t last) {
    return std::span(items_).subspan(starts_[first], starts_[last + 1] - starts_[first]);
  }
  [[nodiscard]] std::span<const T> of(std::size_t first, std::size_t last) const {
    return std::span(items_).subspan(starts_[first], starts_[last + 1] - starts_[first]);
  }
  [[nodiscard]] std::span<T> of(std::size_t bucket) { return of(bucket, bucket); }
  /// How many items the buckets before this one hold.
  [[nodiscard]] std::size_t start_of(std::size_t bucket) const { return starts_[bucket]; }

 private:
  std::vector<T> items_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace volley::kernels
