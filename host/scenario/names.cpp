// The words for the public enums.
#include <array>

#include "volley/command.hpp"
#include "volley/engine_options.hpp"
#include "volley/event.hpp"
#include "volley/summary.hpp"

namespace volley {

std::string_view name_of(Action action) {
#define VOLLEY_ACTION_NAME(name) #name,
  constexpr std::array names{VOLLEY_ACTIONS(VOLLEY_ACTION_NAME)};
#undef VOLLEY_ACTION_NAME
  const auto index = static_cast<std::size_t>(action);
  return index < names.size() ? names[index] : "unknown";
}

std::string_view name_of(EventKind kind) {
#define VOLLEY_KIND_NAME(name, NAME) #name,
  constexpr std::array names{VOLLEY_EVENT_KINDS(VOLLEY_KIND_NAME)};
#undef VOLLEY_KIND_NAME
  return names.at(static_cast<std::size_t>(kind));
}

const char* name_of(LeakReason reason) {
  constexpr std::array names{"never_seen", "no_firm_track", "too_late", "no_stock", "no_channel", "missed"};
  static_assert(names.size() == leak_reason_count);
  return names.at(static_cast<std::size_t>(reason));
}

const char* name_of(LeakCause cause) {
  constexpr std::array names{"", "class_ignored", "no_echo", "no_radar", "radars_off", "no_command_post"};
  static_assert(names.size() == static_cast<std::size_t>(LeakCause::no_command_post) + 1);
  return names.at(static_cast<std::size_t>(cause));
}

std::string_view name_of(Stage stage) {
  constexpr std::array names{"commands", "sense", "decide", "move", "launch", "fly", "collide", "damage"};
  static_assert(names.size() == stage_count);
  return names.at(static_cast<std::size_t>(stage));
}

}  // namespace volley
