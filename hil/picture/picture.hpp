// What the player may know. Devices see the battle only through the types here, which hold the player's
// own units, shots and network, and of the enemy only what that team's crews and radars have seen.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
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
  UnitStatus status;
  std::vector<Ammunition> ammunition;
  std::optional<TriggerView> trigger;
};

/// An enemy as it was when it was last seen.
struct Sighting {
  Name name;
  UnitView view;  ///< Its `name` is empty too.
  double time = 0;
  bool in_sight = true;  ///< At the last look for it.
};

/// One of the player's projectiles.
struct OwnShot {
  Id id = 0;
  std::uint16_t weapon = 0;
  Vec3 position;
  Vec3 velocity;
};

/// Where one of the player's shots came down or went off, or where a unit dropped decoys.
struct Flash {
  Id id = 0;  ///< The shot or the unit.
  double time = 0;
  Vec3 position;
};

struct FireMission {
  Vec3 point;
  /// queued, out_of_reach (it is queued, but no gun can serve it), aiming, firing, fired or abandoned.
  const char* state = "queued";
  int place = 0;   ///< In the queue, from 1. 0 once a gun has taken it.
  int rounds = 0;  ///< 0 for a salvo that no gun has taken yet.
  int fired = 0;
  int landed = 0;  ///< Rounds, and pieces of those that split.
  Id gun = 0;
  std::vector<Vec3> impacts;  ///< The first `most_impacts` of those that have landed.

  static constexpr std::size_t most_impacts = 100;
};

struct Message {
  std::uint32_t number = 0;  ///< From 1.
  double time = 0;
  const char* kind = "";  ///< One word. docs/protocol.md lists them.
  const char* tone = "";  ///< good, bad, warn or dim.
  Id id = 0;              ///< Whom it is about, or 0.
  std::string text;
};
using Messages = std::deque<Message>;

/// For a lamp or a tone. It says nothing of where the seeker or its target is.
struct SeekerCue {
  const char* state = "lost";  ///< searching, locked or lost.
  Id shot = 0;                 ///< 0 when no seeker is in flight.
};

struct Result {
  const char* state = "playing";  ///< Or won, lost, or drawn if the time ran out with no winner.
  int condition = 0;              ///< The victory condition that was met, from 1.
};

/// A copy that other threads may read while the battle moves on.
struct Picture {
  /// Of the player's units, of sightings and of shots.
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
  std::vector<Name> weapons;      ///< The scenario's, by number.
  std::vector<Sighting> enemies;  ///< In order of id.
  std::vector<OwnShot> shots;     ///< Newest first, as are the next two.
  std::vector<Flash> impacts;
  std::vector<Flash> decoys;
  std::vector<FireMission> missions;  ///< Those that guns have taken, then the queue.
  /// Oldest first. Pictures share them until there is a new one.
  std::shared_ptr<const Messages> messages = std::make_shared<Messages>();
  Result result;
  std::size_t unit_count = 0;  ///< Of all the player's units, listed or not.
};

/// wreck, disabled, stunned, landed, moving or ready.
const char* state_of(const UnitView& view, const UnitStatus& status = {});

using DeviceId = std::uint64_t;

/// A line that reports something which happened once.
struct Notice {
  std::string text;
  Topic topic = Topic::link;
  DeviceId only_for = 0;  ///< If set, it is a reply to that device, whatever it subscribes to.
};

}  // namespace volley::hil
