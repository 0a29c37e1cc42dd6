#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "host/defence/token.hpp"

namespace volley::defence {

/// An open-addressed hash map. Unlike the standard one it allocates only to grow, and it cannot be iterated,
/// so its layout never reaches a decision.
template <class Value>
class TokenMap {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] const Value* find(Token key) const {
    if (size_ == 0) return nullptr;
    const Entry& entry = entries_[probe(key)];
    return entry.key ? &entry.value : nullptr;
  }

  void set(Token key, Value value) {
    if (2 * (size_ + 1) > entries_.size()) grow();
    Entry& entry = entries_[probe(key)];
    if (!entry.key) ++size_;
    entry = {key, value};
  }

  void erase(Token key) {
    if (size_ == 0) return;
    std::size_t hole = probe(key);
    if (!entries_[hole].key) return;
    --size_;
    // Later entries of the run move back, unless that would put one before its own starting place.
    for (std::size_t at = wrap(hole + 1); entries_[at].key; at = wrap(at + 1)) {
      if (wrap(at - entries_[at].key.hash()) < wrap(at - hole)) continue;
      entries_[hole] = entries_[at];
      hole = at;
    }
    entries_[hole] = {};
  }

 private:
  struct Entry {
    Token key;
    Value value{};
  };

  [[nodiscard]] std::size_t wrap(std::size_t index) const { return index & (entries_.size() - 1); }

  [[nodiscard]] std::size_t probe(Token key) const {
    std::size_t at = wrap(key.hash());
    while (entries_[at].key && entries_[at].key != key) at = wrap(at + 1);
    return at;
  }

  void grow() {
    const auto old =
        std::exchange(entries_, std::vector<Entry>(std::max<std::size_t>(32, 2 * entries_.size())));
    for (const Entry& entry : old) {
      if (entry.key) entries_[probe(entry.key)] = entry;
    }
  }

  std::vector<Entry> entries_;  ///< A power of two of them, at most half in use.
  std::size_t size_ = 0;
};

}  // namespace volley::defence
