#pragma once

#include <cstdint>
#include <string_view>

#include "volley/vec3.hpp"

namespace volley {

/// What happened. The event's `reason` says why, or which sort. New kinds go at the end.
enum class EventKind : std::uint8_t {
  // `id` is a projectile, `team` its owner, `unit` its launcher. Each launch is followed by exactly one of
  // impact, intercept, burst, self_destruct and expire, unless the battle ends first.
  launch,         ///< other: its target. reason: "threat" or "interceptor". value: a raid's number, from 1.
  impact,         ///< It came down. other: the unit struck. reason: for a threat, why it leaked.
  intercept,      ///< It was shot down. other: the interceptor.
  burst,          ///< An interceptor went off at its target, `other`. reason: "kill", "hit" or "survived".
  self_destruct,  ///< reason: "commanded", "link_lost", "target_lost", "missed" or "fault".
  expire,         ///< Its life ran out.
  seeker,         ///< reason: "locked", "lost", "target_gone", "decoyed" or "searching". other: the target.
  refuse,         ///< A launch was refused, so `id` is 0. reason: "out_of_range", "out_of_reach" or "limit".
  // `id` is a unit, and `team` its owner.
  spawn,
  despawn,  ///< It left the battle unharmed.
  damage,   ///< value: health lost. other: the projectile.
  disable,
  destroy,
  command,  ///< reason: the action.
  decoy,
  // The air-defence network of `team`.
  network,      ///< The scheduler and its members. id: the unit.
  track,        ///< id: the threat. unit: the radar.
  engagement,   ///< A decision to fire, wait or give up. id: the threat. other: the missile.
  link,         ///< The data link. id: the missile. other: the threat. value: time to go.
  launcher,     ///< id: the unit.
  counterfire,  ///< Impact warnings and traced launch points.
  fire_support,
  // Aircraft and the director. `id` is a unit.
  pilot,    ///< reason: the new state or attack phase. other: the target.
  warning,  ///< reason: "altitude", "check_gear", "pull_up" or "terrain".
  landing,
  director,
};
inline constexpr int event_kind_count = static_cast<int>(EventKind::director) + 1;

std::string_view name_of(EventKind kind);

inline constexpr std::uint16_t no_weapon = 0xFFFF;

struct Event {
  double time = 0;  ///< Seconds. A hit carries the moment within its tick.
  std::uint32_t tick = 0;
  EventKind kind = EventKind::launch;
  std::uint8_t team = 0;
  std::uint16_t weapon = no_weapon;
  Id id = 0;
  Id other = 0;
  Id unit = 0;
  Vec3 position;
  float value = 0;
  const char* reason = "";  ///< A snake_case word in static storage. Never null.
};

}  // namespace volley
