#include "host/record/event_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "host/record/run_layout.hpp"

namespace volley::record {
namespace {

/// The events, in their own order, that `others` has no equal for. event_hash() reads every field but the
/// tick.
std::vector<Event> unmatched_events(std::span<const Event> events, std::span<const Event> others) {
  const auto key_of = [](const Event& event) { return std::pair(event.tick, event_hash({&event, 1})); };
  std::map<std::pair<std::uint32_t, std::uint64_t>, int> spare;
  for (const Event& event : others) ++spare[key_of(event)];
  std::vector<Event> unmatched;
  for (const Event& event : events) {
    if (--spare[key_of(event)] < 0) unmatched.push_back(event);
  }
  return unmatched;
}

/// All but `kind` and `id`, as names and values.
auto event_fields(const Event& event) {
  const Vec3& at = event.position;
  return std::to_array<std::pair<const char*, std::string>>(
      {{"reason", fmt::format("'{}'", event.reason)},
       {"tick", std::to_string(event.tick)},
       {"time", fmt::format("{}", event.time)},
       {"team", std::to_string(event.team)},
       {"weapon", std::to_string(event.weapon)},
       {"other", std::to_string(event.other)},
       {"unit", std::to_string(event.unit)},
       {"position", fmt::format("[{}, {}, {}]", at.x, at.y, at.z)},
       {"value", fmt::format("{}", event.value)}});
}

std::string event_title(const Event& event) {
  const std::string reason = *event.reason == '\0' ? "" : fmt::format(" ({})", event.reason);
  return fmt::format("the {} event{} of id {}", name_of(event.kind), reason, event.id);
}

}  // namespace

std::vector<Event> EventsByTick::through(std::uint32_t tick) {
  constexpr std::size_t block_rows = 8192;
  std::vector<Event> events;
  while (true) {
    if (at_ == block_.size()) {
      block_ = recording_.events(read_, block_rows);
      read_ += block_.size();
      at_ = 0;
    }
    if (block_.empty() || block_[at_].tick > tick) return events;
    events.push_back(block_[at_++]);
  }
}

std::string event_difference(std::span<const Event> recorded, std::span<const Event> replayed) {
  const std::vector<Event> lost = unmatched_events(recorded, replayed);
  const std::vector<Event> gained = unmatched_events(replayed, recorded);
  if (lost.empty()) return gained.empty() ? "" : event_title(gained.front()) + " is not in the recording";
  const Event& was = lost.front();
  const auto now = std::ranges::find_if(
      gained, [&](const Event& event) { return event.kind == was.kind && event.id == was.id; });
  if (now == gained.end()) return event_title(was) + " is not in the replay";
  const auto old_fields = event_fields(was);
  const auto new_fields = event_fields(*now);
  std::string changes;
  for (std::size_t i = 0; i < old_fields.size(); ++i) {
    if (old_fields[i] == new_fields[i]) continue;
    changes += fmt::format("{} {} {}, not {}", changes.empty() ? "" : ", and", new_fields[i].first,
                           new_fields[i].second, old_fields[i].second);
  }
  return event_title(was) + " now has" + changes;
}

}  // namespace volley::record
