// What the player may know. Devices see the battle only through the types here, which hold the player's
// own units and network, and of the enemy only that network's tracks.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "hil/protocol/line.hpp"
#include "volley/battle.hpp"

namespace volley::hil {

/// A name from the scenario, and how lines spell it.
struct Name {
  explicit Name(std::string_view name) : full(name), word(as_word(name)) {}
  std::string full;
  std::string word;
};

struct OwnUnit {
  Name name;
  UnitView view;  ///< Its `name` is empty, because that would point into the battle.
};

/// For a lamp or a tone. It says nothing of where the seeker or its target is.
struct SeekerCue {
  const char* state = "lost";  ///< searching, locked or lost.
  Id shot = 0;                 ///< 0 when no seeker is in flight.
};

/// A copy that other threads may read while the battle moves on.
struct Picture {
  static constexpr std::size_t most_units = 1000;

  std::uint32_t tick = 0;
  double time = 0;
  double speed = 1;
  bool paused = false;
  bool hold_fire = false;
  NetworkView network;
  std::vector<Name> stock_names;   ///< One for each of network.stocks.
  std::vector<Name> switch_names;  ///< One for each of network.switches.
  std::vector<Name> raids;
  std::vector<OwnUnit> units;
  SeekerCue seeker;
};

using DeviceId = std::uint64_t;

/// A line that reports something which happened once.
struct Notice {
  std::string text;
  Topic topic = Topic::link;
  DeviceId only_for = 0;  ///< If set, it is a reply to that device, whatever it subscribes to.
};

/// What the bridge needs to know of a scenario that the public interface does not tell.
struct Briefing {
  std::vector<std::string> raids;          ///< The raids that a player may call.
  std::set<std::uint16_t> seeker_weapons;  ///< The weapons that start to search as they are launched.
};

/// Makes pictures and notices, on the thread that steps the battle.
class Observer {
 public:
  Observer(const Battle& battle, const Briefing& briefing);

  /// Call it after every step.
  std::vector<Notice> read_events();
  [[nodiscard]] Picture picture() const;

 private:
  [[nodiscard]] bool starts_searching(const Event& launch) const;

  const Battle& battle_;
  std::uint8_t team_;
  std::vector<std::string> weapons_;
  std::vector<Name> raids_;
  std::set<std::uint16_t> seeker_weapons_;
  std::map<Id, const char*> seekers_;  ///< The state of each of the player's seekers in flight.
};

}  // namespace volley::hil
