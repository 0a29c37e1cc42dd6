#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace volley::state {

/// A list that only grows, and whose rows never change. Copies share all but its last few rows, so a snapshot
/// of it costs next to nothing.
template <class T>
class Archive {
 public:
  using value_type = T;

  [[nodiscard]] std::size_t size() const { return full_.size() * page_size + last_.size(); }
  const T& operator[](std::size_t row) const {
    return row / page_size < full_.size() ? (*full_[row / page_size])[row % page_size]
                                          : last_[row % page_size];
  }

  void push_back(T row) {
    last_.push_back(std::move(row));
    if (last_.size() == page_size) full_.push_back(std::make_shared<const Page>(std::exchange(last_, {})));
  }

  /// This many rows at the start are known to be the same in both.
  [[nodiscard]] std::size_t shared_with(const Archive& other) const {
    const auto first_unshared =
        std::mismatch(full_.begin(), full_.end(), other.full_.begin(), other.full_.end());
    return static_cast<std::size_t>(first_unshared.first - full_.begin()) * page_size;
  }

  template <class Visitor>
  void each(Visitor&& visit) const {
    for (std::size_t row = 0; row < size(); ++row) visit((*this)[row]);
  }

  void assign(std::span<const T> rows) {
    *this = {};
    for (const T& row : rows) push_back(row);
  }

 private:
  static constexpr std::size_t page_size = 64;
  using Page = std::vector<T>;

  std::vector<std::shared_ptr<const Page>> full_;
  Page last_;
};

}  // namespace volley::state
