#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "host/battle/groups.hpp"
#include "host/battle/tunings.hpp"
#include "volley/error.hpp"

namespace volley::battle {

/// The commands that come from outside a world. They are its input, and no part of its state.
struct Inbox {
  /// What the queued commands will have done.
  struct Outlook {
    std::map<std::string, int> spawns;  ///< The type of each unit, by name, that they add outside a group.
    std::set<std::string> groups;       ///< The groups that they add to.
    std::set<std::string> freed;        ///< The names of the units that they remove.
    std::size_t units = 0;              ///< How many they add, if each spawns at one place.
    std::uint64_t ids = 0;              ///< The most that they, and the effects before them, can take.
    std::uint64_t members = 0;          ///< The most that they can add to groups.
    std::set<Id> promised_shots;
    bool promises = false;
  };

  std::vector<Command> queued;  ///< For the next tick.
  Outlook outlook;
  std::vector<Command> obeyed;  ///< In the last tick.
};

/// A command has given a projectile's id.
class NotAUnit : public InputError {
 public:
  using InputError::InputError;
};

/// Checks commands as they arrive, and queues them.
class Reception {
 public:
  Reception(const Core& core, const Groups& groups, const Tunings& tunings, Inbox& inbox)
      : core_(core), groups_(groups), tunings_(tunings), inbox_(inbox) {}

  /// Throws InputError, and queues nothing, if a command cannot be obeyed after those already queued.
  void queue(const Command& command);
  /// The same for a spawn or a shot. Returns the id that it will have.
  Id promise(Command command);
  /// Queues all of them or none.
  void place(std::span<const Placement> placements);

 private:
  [[nodiscard]] std::uint64_t next_promise() const;
  [[nodiscard]] const scenario::UnitType* type_named(const std::string& name) const;
  [[nodiscard]] bool is_group(const std::string& name) const;
  /// The most units that a name can stand for.
  [[nodiscard]] std::uint64_t most_named(const std::string& name) const;
  [[nodiscard]] std::string id_fault(Id id, Action action) const;
  [[nodiscard]] std::string spawn_fault(const Command& spawn) const;
  [[nodiscard]] std::string tune_fault(const Command& tune) const;
  [[nodiscard]] std::string fault_of(const Command& command) const;
  void foresee(const Command& command);

  const Core& core_;
  const Groups& groups_;
  const Tunings& tunings_;
  Inbox& inbox_;
};

/// The place of a weapon, type or raid in its list. A command's names have been checked, so it is there.
template <class Entries>
int index_of_name(const Entries& entries, const std::string& name) {
  return static_cast<int>(std::ranges::find(entries, name, &Entries::value_type::name) - entries.begin());
}

inline std::uint8_t team_named(const scenario::Model& model, const std::string& name) {
  return static_cast<std::uint8_t>(std::ranges::find(model.teams, name) - model.teams.begin());
}

/// The team that a command is for, unless it names a unit.
inline std::uint8_t team_addressed(const scenario::Model& model, const Command& command) {
  const std::string& name = command.team.empty() ? command.issuer : command.team;
  return name.empty() ? static_cast<std::uint8_t>(model.player.index) : team_named(model, name);
}

}  // namespace volley::battle
