#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "host/battle/crews.hpp"
#include "host/battle/networks.hpp"

namespace volley::battle {

/// The commands that come from outside a world. They are its input, and no part of its state.
struct Inbox {
  std::vector<Command> queued;        ///< For the next tick.
  std::map<std::string, int> spawns;  ///< The type of each unit, by name, that those will add.
  std::vector<Command> obeyed;        ///< In the last tick.
};

/// The commands stage.
class Commands {
 public:
  Commands(Core& core, Crews& crews, Networks& networks) : core_(core), crews_(crews), networks_(networks) {}

  /// Throws InputError, and queues nothing, if a command cannot be obeyed after those already queued.
  void queue(const Command& command);
  /// Obeys the scenario's commands that are due, then the queued ones.
  void obey_due();
  /// The next tick on which there is one to obey, or one to forget.
  [[nodiscard]] std::uint32_t next_tick() const;

  Inbox inbox;

 private:
  void obey(const Command& command);
  void obey_as_team(const Command& command, std::uint8_t team);
  void obey_as_each_unit(const Command& command, std::uint8_t team);
  void obey_as_unit(const Command& command, units::Row row, const units::Unit& target);
  void refuse(const Command& command, std::uint8_t team, const char* reason);
  void send(const units::Unit& unit, Place to);

  Core& core_;
  Crews& crews_;
  Networks& networks_;
};

}  // namespace volley::battle
