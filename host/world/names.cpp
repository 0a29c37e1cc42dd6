// The words for the public enums.
#include <array>

#include "volley/engine_options.hpp"
#include "volley/event.hpp"
#include "volley/summary.hpp"

namespace volley {

std::string_view name_of(EventKind kind) {
  constexpr std::array names{
      "launch",       "impact",  "intercept", "burst",      "self_destruct", "expire",   "seeker",
      "refuse",       "spawn",   "despawn",   "damage",     "disable",       "destroy",  "command",
      "decoy",        "network", "track",     "engagement", "link",          "launcher", "counterfire",
      "fire_support", "pilot",   "warning",   "landing",    "director"};
  static_assert(names.size() == event_kind_count);
  return names.at(static_cast<std::size_t>(kind));
}

const char* name_of(LeakReason reason) {
  constexpr std::array names{"never_seen", "no_firm_track", "too_late", "no_stock", "no_channel", "missed"};
  static_assert(names.size() == leak_reason_count);
  return names.at(static_cast<std::size_t>(reason));
}

std::string_view name_of(Stage stage) {
  constexpr std::array names{"commands", "sense", "decide", "move", "launch", "fly", "collide", "damage"};
  static_assert(names.size() == stage_count);
  return names.at(static_cast<std::size_t>(stage));
}

}  // namespace volley
