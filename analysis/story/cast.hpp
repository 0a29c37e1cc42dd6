// Who is who in a recording: every shot, who fired it, whom it threatened and how it ended.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/story/scenario_facts.hpp"

namespace volley::story {

/// How a flight ended. web/run/replay.js has the same numbers.
enum class Fate : std::uint8_t { none, impact, intercept, burst, expiry };

/// How an event ends its projectile's flight, if it does.
Fate fate_of(EventKind kind);
bool launches_interceptor(const Event& launch);
/// What lay behind the leak that an impact event tells of.
LeakCause cause_of(const Event& impact);

struct Shot {
  Id id = 0;
  Id shooter = 0;
  Id target = 0;
  Id parent = 0;  ///< The shot that it split from.
  std::uint16_t weapon = no_weapon;
  /// A bit for each team for which it is an incoming threat, as in IncomingCounts. Only such a shot can leak.
  std::uint16_t threatens = 0;
  std::uint8_t team = 0;
  bool interceptor = false;
  bool earlier = false;  ///< It was in flight when the recording began.
  Fate fate = Fate::none;
  LeakReason reason = LeakReason::never_seen;  ///< With `cause`, for one that came down.
  LeakCause cause = LeakCause::none;

  [[nodiscard]] bool came_down() const { return fate == Fate::impact && !interceptor; }
  [[nodiscard]] bool leaked() const { return came_down() && threatens != 0; }
};

/// Reads the events once. The recording must outlive it.
class Cast {
 public:
  explicit Cast(const record::Recording& recorded);

  /// In order of id.
  [[nodiscard]] const std::vector<Shot>& shots() const { return shots_; }
  /// Null if the id is not a shot's.
  [[nodiscard]] const Shot* shot(Id id) const;

  /// "interceptor"; "threat" for a shot that threatens a team; or else "shot".
  static const char* noun_for(const Shot& shot);
  [[nodiscard]] std::string weapon_name(std::uint16_t weapon) const;
  /// The teams whose bits are set, as in "blue and green".
  [[nodiscard]] std::string team_names(std::uint32_t teams) const;
  /// Impact events say what lay behind a leak. Those of release 0.1 do not.
  [[nodiscard]] bool has_causes() const { return info.hash_kind >= 2; }

  const record::Recording& recording;
  const record::RecordingInfo& info;
  const ScenarioFacts facts;

 private:
  void add_launch(const Event& launch, Id parent, bool earlier);
  void add_end(const Event& end);

  std::vector<Shot> shots_;
  std::map<Id, std::uint8_t>
      new_owners_;  ///< Of the units that have changed sides in the events read so far.
};

}  // namespace volley::story
