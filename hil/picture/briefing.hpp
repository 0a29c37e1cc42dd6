#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "volley/command.hpp"
#include "volley/scenario.hpp"

namespace volley::hil {

/// A victory condition.
struct Objective {
  bool wins = false;  ///< For the player's team or an ally.
  std::string text;
};

struct Cloud {
  Place position;
  float radius = 0;
  float thickness = 0;
};

/// What the bridge needs to know of a scenario that the public interface does not tell.
struct Briefing {
  std::vector<std::string> raids;          ///< The raids that a player may call.
  std::set<std::uint16_t> seeker_weapons;  ///< The weapons that start to search as they are launched.
  std::string text;
  std::vector<Objective> objectives;  ///< In the scenario's order.
  std::vector<Cloud> clouds;
};

Briefing briefing_for(const Scenario& scenario);

}  // namespace volley::hil
