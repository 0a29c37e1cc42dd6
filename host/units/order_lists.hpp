#pragma once

#include <algorithm>
#include <vector>

#include "host/units/unit.hpp"

namespace volley::units {

/// Gathers what many threads ask for on behalf of units, and gives it back in an order that does not depend
/// on the threads: by unit, and then as each unit asked.
template <class Order>
class OrderLists {
 public:
  /// One thread's list.
  class alignas(64) List {
   public:
    void add(Row row, const Order& order) {
      keys_.push_back(std::uint64_t{row} << row_shift | stamp_ | orders_.size());
      orders_.push_back(order);
    }

   private:
    friend class OrderLists;
    std::vector<std::uint64_t> keys_;
    std::vector<Order> orders_;
    std::uint64_t stamp_ = 0;
  };

  /// Call it before each loop that adds orders. Within a loop, one thread must add all of a unit's orders.
  void begin_loop(std::uint32_t workers) {
    if (lists_.size() < workers) lists_.resize(workers);
    ++loops_;
    for (std::uint64_t worker = 0; worker < lists_.size(); ++worker)
      lists_[worker].stamp_ = loops_ << loop_shift | worker << worker_shift;
  }
  List& of(std::uint32_t worker) { return lists_[worker]; }

  /// Calls visit(row, order) for each, and empties the lists.
  template <class Visitor>
  void drain(const Visitor& visit) {
    keys_.clear();
    for (const List& list : lists_) keys_.insert(keys_.end(), list.keys_.begin(), list.keys_.end());
    if (!std::is_sorted(keys_.begin(), keys_.end())) std::sort(keys_.begin(), keys_.end());
    for (const std::uint64_t key : keys_) {
      const List& list = lists_[key % (1ULL << loop_shift) >> worker_shift];
      visit(static_cast<Row>(key >> row_shift), list.orders_[key % (1ULL << worker_shift)]);
    }
    for (List& list : lists_) {
      list.keys_.clear();
      list.orders_.clear();
    }
    loops_ = 0;
  }

 private:
  // A key holds, from the top down, the row, the loop, the worker and the order's place in that worker's
  // list.
  static constexpr unsigned worker_shift = 24;
  static constexpr unsigned loop_shift = 36;
  static constexpr unsigned row_shift = 40;

  std::vector<List> lists_;
  std::vector<std::uint64_t> keys_;
  std::uint64_t loops_ = 0;
};

}  // namespace volley::units
