#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace volley::scenario {

/// Keeps lists that are costly to make, for any number of threads. When it is full it forgets them all.
template <class T>
class Memo {
 public:
  using List = std::shared_ptr<const std::vector<T>>;

  /// `make` must give the same list for the same key, since two threads may both call it.
  template <class Make>
  List get(std::uint32_t key, const Make& make) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = lists_.find(key); found != lists_.end()) return found->second;
    }
    List made = std::make_shared<const std::vector<T>>(make());
    const std::size_t cost = made->size() * sizeof(T) + bytes_per_entry;
    const std::scoped_lock lock(mutex_);
    if (bytes_ + cost > most_bytes) {
      lists_.clear();
      bytes_ = 0;
    }
    if (lists_.emplace(key, made).second) bytes_ += cost;
    return made;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20U;
  static constexpr std::size_t bytes_per_entry = 128;

  std::mutex mutex_;
  std::unordered_map<std::uint32_t, List> lists_;
  std::size_t bytes_ = 0;
};

}  // namespace volley::scenario
