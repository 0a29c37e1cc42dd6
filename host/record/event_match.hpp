// Compares a battle's events with a recording's, field by field.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/record/recording.hpp"

namespace volley::record {

/// Hands out a recording's events a tick at a time. The recording must outlive it.
class EventsByTick {
 public:
  /// Starts at event number `first`.
  explicit EventsByTick(const Recording& recording, std::uint64_t first = 0)
      : recording_(recording), read_(first) {}

  /// The events up to and including `tick` that have not been handed out yet.
  std::vector<Event> through(std::uint32_t tick);

 private:
  const Recording& recording_;
  std::uint64_t read_;
  std::vector<Event> block_;
  std::size_t at_ = 0;
};

/// Describes the first of one tick's events that is not in both lists. Empty if they hold the same events,
/// in whatever order.
std::string event_difference(std::span<const Event> recorded, std::span<const Event> replayed);

}  // namespace volley::record
