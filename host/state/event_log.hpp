#pragma once

#include <vector>

#include "host/state/clock.hpp"
#include "volley/event.hpp"

namespace volley::state {

/// The events of the present tick. They are a battle's output, and no rule reads them.
class EventLog {
 public:
  EventLog(const Clock& clock, int tick_rate) : clock_(clock), tick_rate_(tick_rate) {}

  /// Stamps an event with the tick and time, and lists it.
  void add(Event event) {
    if (!listing) return;
    event.tick = clock_.tick;
    event.time = (static_cast<double>(clock_.tick) + moment) / tick_rate_;
    events.push_back(event);
  }

  std::vector<Event> events;
  bool listing = false;
  float moment = 0;  ///< The fraction of the tick at which events are stamped.

 private:
  const Clock& clock_;
  int tick_rate_;
};

}  // namespace volley::state
