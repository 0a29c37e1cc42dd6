// What the web console is sent.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hil/clock/clock.hpp"
#include "hil/picture/briefing.hpp"
#include "hil/session/order_book.hpp"

namespace volley::hil {

/// What never changes: the names, the objectives and the map. `battle` tells one battle from the next.
std::string world_json(const Scenario& scenario, const Briefing& briefing, const std::string& battle);

/// What a state holds besides the picture.
struct ConsoleNews {
  std::string battle;
  bool ended = false;
  Seconds silence{0};                ///< Of the thread that steps the battle.
  std::vector<std::string> notices;  ///< The lines since the console last asked,
  std::uint64_t next = 0;            ///< and what to ask from next time.
  std::uint32_t last_message = 0;    ///< The console has the messages up to this one.
  std::vector<OrderReport> orders;
  DeviceId console = 0;
};

std::string state_json(const Picture& picture, const ConsoleNews& news);

}  // namespace volley::hil
