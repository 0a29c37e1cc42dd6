#pragma once

#include <map>
#include <string>
#include <vector>

#include "hil/clock/clock.hpp"
#include "volley/command.hpp"

namespace volley::hil {

/// Whether a `fly` command has its stick off centre or its trigger pulled.
inline bool is_held(const Command& fly) {
  return fly.forward != 0 || fly.sideways != 0 || fly.climb != 0 || fly.turn != 0 || fly.on;
}

/// Whether a command says who flies a helicopter: the player, or its pilot.
inline bool takes_controls(Action action) {
  return action == Action::fly || action == Action::hover || action == Action::move ||
         action == Action::attack;
}

/// Centres the stick of a helicopter whose device has fallen silent, whichever link it came by.
class Sticks {
 public:
  static constexpr std::chrono::milliseconds centre_after{500};

  /// Sees each command that the battle accepts.
  void note(const Command& command, Time now) {
    if (!takes_controls(command.action)) return;
    if (command.action == Action::fly && is_held(command)) {
      held_[command.unit] = now;
    } else {
      held_.erase(command.unit);
    }
  }

  /// One command for each stick that has just timed out. It releases the trigger too.
  std::vector<Command> centre_silent(Time now) {
    std::vector<Command> commands;
    for (const auto& [unit, heard] : held_) {
      if (now - heard > centre_after) commands.push_back({.action = Action::fly, .unit = unit, .on = false});
    }
    for (const Command& command : commands) held_.erase(command.unit);
    return commands;
  }

 private:
  std::map<std::string, Time> held_;  ///< When each stick that is off centre was last heard.
};

}  // namespace volley::hil
