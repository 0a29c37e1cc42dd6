#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/battle/crews.hpp"
#include "host/battle/inbox.hpp"
#include "host/battle/raid_schedule.hpp"
#include "host/battle/script.hpp"

namespace volley::battle {

/// The commands stage.
class Commands {
 public:
  Commands(Core& core, Crews& crews, Networks& networks, Groups& groups, RaidSchedule& raids, Script& script,
           Tunings& tunings)
      : core_(core),
        crews_(crews),
        networks_(networks),
        groups_(groups),
        raids_(raids),
        script_(script),
        tunings_(tunings) {}

  /// Obeys the scenario's timed commands that are due, then its triggers', then the queued ones. If any of
  /// those has been promised an id, they go first.
  void obey_due();
  /// The next tick on which there is a timed or queued one to obey, or one to forget.
  [[nodiscard]] std::uint32_t next_tick() const;

  Inbox inbox;
  /// Units have changed their teams or their types' numbers. The caller makes their caches again, and clears
  /// this.
  bool reshaped = false;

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
  void obey_queued();
  /// Refuses a command whose issuer is not the team that it is for.
  bool usurps(const Command& command, std::uint8_t team, const units::Unit& unit = {});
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

  // In game_orders.cpp.
  void shoot(const Command& command, const units::Unit& shooter, const units::Unit& target);
  void remove(const units::Unit& unit);
  void set(const Command& command, units::Row row);
  void change_owner(units::Row row, std::uint8_t team);
  void tune(const Command& command, std::uint8_t team);
  void refit(units::Row row, const scenario::UnitType& before);

  // In spawns.cpp. Each returns false if the battle had no room for all the units.
  bool spawn(const Command& command, std::uint8_t team, Targets& targets);
  bool spawn_at(const Command& command, Site site, Targets& targets);

  Core& core_;
  Crews& crews_;
  Networks& networks_;
  Groups& groups_;
  RaidSchedule& raids_;
  Script& script_;
  Tunings& tunings_;
};

}  // namespace volley::battle
