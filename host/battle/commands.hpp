#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "host/battle/crews.hpp"
#include "host/battle/raid_schedule.hpp"
#include "host/battle/script.hpp"

namespace volley::battle {

/// The commands that come from outside a world. They are its input, and no part of its state.
struct Inbox {
  std::vector<Command> queued;  ///< For the next tick.
  std::map<std::string, int>
      spawns;                    ///< The type of each unit, by name, that those will add outside a group.
  std::set<std::string> groups;  ///< The groups that they will add to.
  std::size_t units = 0;         ///< How many they will add, if each spawns at one place.
  std::vector<Command> obeyed;   ///< In the last tick.
};

/// The commands stage.
class Commands {
 public:
  Commands(Core& core, Crews& crews, Networks& networks, Groups& groups, RaidSchedule& raids, Script& script)
      : core_(core), crews_(crews), networks_(networks), groups_(groups), raids_(raids), script_(script) {}

  /// Throws InputError, and queues nothing, if a command cannot be obeyed after those already queued.
  void queue(const Command& command);
  /// Obeys the scenario's timed commands that are due, then its triggers', then the queued ones.
  void obey_due();
  /// The next tick on which there is a timed or queued one to obey, or one to forget.
  [[nodiscard]] std::uint32_t next_tick() const;

  Inbox inbox;

 private:
  /// The units that a command's `target` names. Those who obey take them in turn.
  struct Targets {
    std::vector<units::Row> rows;
    std::size_t turn = 0;
  };

  /// Where a spawn happens, and for whom.
  struct Site {
    Place place;
    float heading = 0;
    std::uint8_t team = 0;
  };

  void fire(std::uint32_t trigger);
  /// Returns false if the battle had no room for all of a spawn.
  bool obey(const Command& command);
  void obey_as_team(const Command& command, std::uint8_t team);
  void obey_as_each_unit(const Command& command, std::uint8_t team);
  void obey_as_group(const Command& command, int group, std::uint8_t team, Targets& targets);
  /// Reports the command, and has the unit obey it or say why not.
  void order(const Command& command, const units::Unit& unit, Targets& targets);
  void obey_as_unit(const Command& command, units::Row row, const units::Unit& target);
  [[nodiscard]] Targets targets_of(const Command& command) const;
  void report(Action action, std::uint8_t team, const units::Unit& unit);
  void refuse(const Command& command, std::uint8_t team, const char* reason);
  void send(const units::Unit& unit, Place to);

  // In spawns.cpp. Each returns false if the battle had no room for all the units.
  bool spawn(const Command& command, std::uint8_t team, Targets& targets);
  bool spawn_at(const Command& command, Site site, Targets& targets);

  Core& core_;
  Crews& crews_;
  Networks& networks_;
  Groups& groups_;
  RaidSchedule& raids_;
  Script& script_;
};

/// The place of a type or raid in its list. A command's names have been checked, so it is there.
template <class Entries>
int index_of_name(const Entries& entries, const std::string& name) {
  return static_cast<int>(std::ranges::find(entries, name, &Entries::value_type::name) - entries.begin());
}

}  // namespace volley::battle
