#include "analysis/report/tally.hpp"

#include <algorithm>
#include <bit>

namespace volley::analysis {
namespace {

constexpr std::uint32_t most_bins = 60'000;

std::vector<std::int32_t>& column_for(TeamTally& team, story::Fate fate) {
  if (fate == story::Fate::none) return team.launched;
  if (fate == story::Fate::impact) return team.leaked;
  return fate == story::Fate::intercept ? team.intercepted : team.expired;
}

/// What happened before the recording began goes in the first bin.
void count_earlier(TeamTally& team, const story::Incoming& incoming) {
  team.launched[0] = static_cast<std::int32_t>(incoming.earlier.launched);
  team.intercepted[0] = static_cast<std::int32_t>(incoming.earlier.intercepted);
  team.leaked[0] = static_cast<std::int32_t>(incoming.earlier.leaked);
  team.expired[0] = static_cast<std::int32_t>(incoming.earlier.launched - incoming.earlier.intercepted -
                                              incoming.earlier.leaked - incoming.earlier_in_flight);
}

}  // namespace

Tally gather_tally(const story::Cast& cast, const std::vector<story::Incoming>& incoming) {
  const std::uint32_t last_tick = std::max(cast.info.ticks, 1U) - 1;
  Tally tally{last_tick / most_bins + 1};
  const std::vector<std::int32_t> zeros(last_tick / tally.ticks_per_bin + 1);
  const TeamTally nothing{zeros, zeros, zeros, zeros, zeros};
  const auto team = [&](int number) -> TeamTally& {
    return tally.teams.try_emplace(number, nothing).first->second;
  };
  for (int number = 0; number < std::ssize(incoming); ++number) {
    if (incoming[number].earlier.launched > 0) count_earlier(team(number), incoming[number]);
  }
  cast.recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) {
      const story::Fate fate = story::fate_of(event.kind);
      const bool launch = event.kind == EventKind::launch;
      const story::Shot* shot = launch || fate != story::Fate::none ? cast.shot(event.id) : nullptr;
      if (shot == nullptr) continue;
      const std::uint32_t bin = std::min(event.tick, last_tick) / tally.ticks_per_bin;
      if (launch && shot->interceptor) ++team(shot->team).fired[bin];
      for (std::uint32_t left = shot->threatens; left != 0; left &= left - 1) {
        ++column_for(team(std::countr_zero(left)), fate)[bin];
      }
    }
  });
  return tally;
}

}  // namespace volley::analysis
