// What a unit can be told to do and is doing, for a player's displays.
#pragma once

#include <cstdint>
#include <optional>

#include "volley/event.hpp"

namespace volley {

struct UnitStatus {
  bool mobile = false;            ///< It can be sent to a place.
  bool armed = false;             ///< It can be given a target.
  bool networked = false;         ///< It can join and leave its team's network.
  bool joined = false;            ///< It has not been told to leave that.
  bool landed = false;            ///< A helicopter that is touching the ground.
  bool flown_by_hand = false;     ///< A `fly` command has taken it from its pilot.
  std::optional<Vec3> next_stop;  ///< Where it is going.
};

/// What a helicopter's trigger would do if it were pulled now.
struct TriggerView {
  std::uint16_t weapon = no_weapon;  ///< no_weapon if nothing that is left can be fired.
  Id target = 0;                     ///< 0 for straight ahead.
  float ready_in = 0;                ///< Seconds until that weapon can start a burst.
  bool firing = false;               ///< A burst is under way.
  /// Why it cannot fire: disabled, stunned, hold_fire, no_ammo, or no_target if all that is left needs one.
  const char* obstacle = nullptr;
};

}  // namespace volley
