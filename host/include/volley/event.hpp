#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "volley/export.h"
#include "volley/vec3.hpp"

namespace volley {

// clang-format off
/// Every kind of event, as X(name, NAME). The C API calls it VOLLEY_EVENT_NAME. Recordings hold the values,
/// so new kinds go at the end.
#define VOLLEY_EVENT_KINDS(X) \
  /* `id` is a projectile, `team` its owner, `unit` its launcher. Each launch is followed by exactly */ \
  /* one of impact, intercept, burst, self_destruct and expire, unless the battle ends first. */ \
  X(launch, LAUNCH) \
      /* other: its target. reason: "threat" or "interceptor". value: a raid's number, from 1. */ \
      /* A piece of a split follows its parent's effect event. A beam ends in the tick of its launch. */ \
  X(impact, IMPACT) \
      /* It came down. other: the unit struck. For a threat, reason: why it leaked; value: a LeakCause. */ \
  X(intercept, INTERCEPT) \
      /* It was shot down by the projectile `other`. reason: "", "flak", or "shield" where `other` is a unit. */ \
  X(burst, BURST) \
      /* An interceptor went off at its target, `other`. reason: "kill", "hit" or "survived". */ \
  X(self_destruct, SELF_DESTRUCT) \
      /* reason: "commanded", "link_lost", "target_lost", "missed" or "fault". */ \
  X(expire, EXPIRE) /* Its life ran out, or with the reason "split" or "spent" an effect ended it. */ \
  X(seeker, SEEKER) \
      /* reason: "locked", "lost", "target_gone", "decoyed" or "searching". other: the target. */ \
  X(refuse, REFUSE) \
      /* `unit` refused a launch of `weapon`, or with no_weapon an order. `id` is 0. reason: why. */ \
  /* `id` is a unit, and `team` its owner. */ \
  X(spawn, SPAWN) \
  X(despawn, DESPAWN) /* It left the battle. */ \
  X(damage, DAMAGE) \
      /* value: health lost, as a percentage. Here and in the next two, `other` is the projectile, */ \
      /* `weapon` is its weapon, and `unit` its shooter. */ \
  X(disable, DISABLE) \
  X(destroy, DESTROY) \
  X(command, COMMAND) /* reason: the action; or "owner": it has passed to `team` from the team `value`. */ \
  X(decoy, DECOY) \
  /* The air-defence network of `team`. */ \
  X(network, NETWORK) /* The scheduler and its members. id: the unit. */ \
  X(track, TRACK) /* id: the threat. unit: the radar. */ \
  X(engagement, ENGAGEMENT) /* A decision to fire, wait or give up. id: the threat. other: the missile. */ \
  X(link, LINK) /* The data link. id: the missile. other: the threat. value: time to go. */ \
  X(launcher, LAUNCHER) /* id: the unit. */ \
  X(counterfire, COUNTERFIRE) /* Impact warnings and traced launch points. */ \
  X(fire_support, FIRE_SUPPORT) \
  /* Aircraft and the director. `id` is a unit. */ \
  X(pilot, PILOT) /* reason: the new state or attack phase. other: the target. */ \
  X(warning, WARNING) /* reason: "altitude", "check_gear", "pull_up" or "terrain". */ \
  X(landing, LANDING) \
  X(director, DIRECTOR) \
  /* The rules that a designer composes. */ \
  X(effect, EFFECT) \
      /* id: a projectile. reason: "split" or "spawn" (value: how many), "flak" or "stun" (value: the radius), */ \
      /* "limit" or "no_footing" (value: how many were not made), or "hurt" (by `other`; value: its hit points left). */ \
  X(shield, SHIELD) /* id: a unit. reason: "hit" (by the projectile `other`), "down" or "up". value: strength left. */ \
  X(stun, STUN) /* id: a unit. reason: "stunned" (by the projectile `other`, for `value` seconds) or "recovered". */ \
  X(trigger, TRIGGER) /* value: its number, from 1. reason: "fired" or "limit". */ \
  X(victory, VICTORY) /* `team` has won. value: the condition's number, from 1. */
// clang-format on

#define VOLLEY_ENUMERATOR(name, NAME) name,
/// What happened. The event's `reason` says why, or which sort.
enum class EventKind : std::uint8_t { VOLLEY_EVENT_KINDS(VOLLEY_ENUMERATOR) };
#undef VOLLEY_ENUMERATOR

#define VOLLEY_ENUMERATOR(name, NAME) EventKind::name,
/// In order of value.
inline constexpr std::array all_event_kinds{VOLLEY_EVENT_KINDS(VOLLEY_ENUMERATOR)};
#undef VOLLEY_ENUMERATOR
inline constexpr int event_kind_count = static_cast<int>(all_event_kinds.size());

VOLLEY_API std::string_view name_of(EventKind kind);

inline constexpr std::uint16_t no_weapon = 0xFFFF;
/// The `value` of the launch of a death or contact weapon, which goes off where it is and is no team's leak.
inline constexpr float detonation_value = -1;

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
  std::uint64_t tag = 0;    ///< The game's own numbers for `id` and `other`. Recordings leave them out.
  std::uint64_t other_tag = 0;
};

}  // namespace volley
