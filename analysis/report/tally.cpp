#include "analysis/report/tally.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/report/movers.hpp"

namespace volley::analysis {
namespace {

constexpr std::uint32_t most_bins = 60'000;

/// The column that counts an event, if any does. `interceptors` holds those in flight.
std::vector<std::int32_t>* tally_column(Tally& tally, const Event& event,
                                        std::unordered_set<Id>& interceptors) {
  if (event.kind == EventKind::launch) {
    if (!launches_interceptor(event)) return &tally.launched;
    interceptors.insert(event.id);
    return &tally.fired;
  }
  const Fate fate = fate_of(event.kind);
  if (fate == Fate::none || interceptors.erase(event.id) > 0) return nullptr;
  if (fate == Fate::impact) return &tally.leaked;
  return fate == Fate::intercept ? &tally.intercepted : &tally.expired;
}

}  // namespace

Tally gather_tally(const record::Recording& recording) {
  const std::uint32_t last_tick = std::max(recording.info().ticks, 1U) - 1;
  const std::uint32_t ticks_per_bin = last_tick / most_bins + 1;
  const std::vector<std::int32_t> zeros(last_tick / ticks_per_bin + 1);
  Tally tally{ticks_per_bin, zeros, zeros, zeros, zeros, zeros};
  std::unordered_set<Id> interceptors;
  // What happened before the recording began is counted in the first bin.
  const record::Start& start = recording.info().start;
  tally.launched[0] = static_cast<std::int32_t>(start.threats.launched);
  tally.intercepted[0] = static_cast<std::int32_t>(start.threats.intercepted);
  tally.leaked[0] = static_cast<std::int32_t>(start.threats.leaked);
  tally.expired[0] = static_cast<std::int32_t>(start.threats.expired);
  tally.fired[0] = static_cast<std::int32_t>(start.interceptors.fired);
  for (const Event& launch : recording.earlier_launches()) {
    if (launches_interceptor(launch)) interceptors.insert(launch.id);
  }
  recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) {
      std::vector<std::int32_t>* column = tally_column(tally, event, interceptors);
      if (column != nullptr) ++(*column)[std::min(event.tick, last_tick) / ticks_per_bin];
    }
  });
  return tally;
}

}  // namespace volley::analysis
