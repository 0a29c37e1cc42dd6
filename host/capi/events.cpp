#include <algorithm>

#include "host/capi/handles.hpp"

namespace volley::capi {

// The C header spells its enum out, for tools that read it. Each kind must be there, with the same value.
#define VOLLEY_SAME_KIND(name, NAME) static_assert(VOLLEY_EVENT_##NAME == static_cast<int>(EventKind::name));
VOLLEY_EVENT_KINDS(VOLLEY_SAME_KIND)
#undef VOLLEY_SAME_KIND
static_assert(VOLLEY_NO_WEAPON == no_weapon);

void EventQueue::add(std::span<const Event> events) {
  for (const Event& event : events) {
    if (waiting.size() == limit) {
      waiting.pop_front();
      ++dropped;
    }
    waiting.push_back(event);
  }
}

void EventQueue::discard_from(std::uint32_t tick) {
  while (!waiting.empty() && waiting.back().tick >= tick) waiting.pop_back();
}

namespace {

volley_event c_event(const Event& event) {
  // Each name is a string literal, so it ends in a null.
  return {.kind_name = name_of(event.kind).data(),  // NOLINT(bugprone-suspicious-stringview-data-usage)
          .reason = event.reason,
          .time = event.time,
          .tick = event.tick,
          .kind = static_cast<std::uint8_t>(event.kind),
          .team = event.team,
          .weapon = event.weapon,
          .id = event.id,
          .other = event.other,
          .unit = event.unit,
          .position = to_c(event.position),
          .value = event.value,
          .tag = event.tag,
          .other_tag = event.other_tag};
}

}  // namespace

extern "C" VOLLEY_API volley_status volley_battle_drain(volley_battle* battle, volley_event* events,
                                                        size_t capacity, size_t* count) {
  return guarded([&] {
    need(count, "count") = 0;
    std::deque<Event>& waiting = whole_battle(battle).events.waiting;
    const auto end = waiting.begin() + static_cast<std::ptrdiff_t>(std::min(capacity, waiting.size()));
    *count = std::transform(waiting.begin(), end, &need(events, "events"), c_event) - events;
    waiting.erase(waiting.begin(), end);
  });
}

}  // namespace volley::capi
