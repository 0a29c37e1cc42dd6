#pragma once

#include <cstdint>
#include <vector>

#include "kernels/columns.hpp"

namespace volley::world {

/// What the host keeps about a projectile in flight.
struct ShotRecord {
  kernels::Slot slot = kernels::nothing;  ///< Given at the launch stage.
  Id shooter = 0;
  Id target = 0;
  std::uint16_t weapon = 0;
  std::uint8_t team = 0;
  bool live : 1 = false;
  bool interceptor : 1 = false;
  bool followed : 1 = false;
};

/// Issues a world's ids, and finds a projectile by one. The records are a ring that runs from the oldest
/// projectile still flying to the newest id.
class ShotLedger {
 public:
  [[nodiscard]] Id next_id() const { return end_; }

  /// Units take ids too, with a record that is not live.
  Id add(const ShotRecord& record) {
    if (end_ - first_ == ring_.size()) grow();
    at(end_) = record;
    ++end_;
    trim();
    return end_ - 1;
  }

  [[nodiscard]] ShotRecord* find(Id id) {
    return id >= first_ && id < end_ && at(id).live ? &at(id) : nullptr;
  }

  void remove(Id id) {
    at(id).live = false;
    trim();
  }

  template <class Visitor>
  void each(const Visitor& visit) {
    for (Id id = first_; id < end_; ++id) {
      if (at(id).live) visit(at(id));
    }
  }

 private:
  ShotRecord& at(Id id) { return ring_[id & (ring_.size() - 1)]; }

  void trim() {
    while (first_ < end_ && !at(first_).live) ++first_;
  }

  void grow() {
    const std::size_t half = ring_.size();
    ring_.resize(half == 0 ? 64 : 2 * half);
    for (Id id = first_; id < end_; ++id) at(id) = ring_[id & (half - 1)];
  }

  std::vector<ShotRecord> ring_;
  Id first_ = 1;
  Id end_ = 1;
};

}  // namespace volley::world
