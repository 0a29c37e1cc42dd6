// The units and projectiles that a replay shows, and their paths.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/report/path.hpp"
#include "analysis/report/report_options.hpp"
#include "analysis/story/cast.hpp"

namespace volley::analysis {

/// web/run/replay.js has the same numbers. A threat here is any shot but an interceptor.
enum class Role : std::uint8_t { unit, threat, interceptor };

std::int32_t millisecond_of(double seconds);

/// A path holds headings in units of this many degrees.
inline constexpr float degrees_per_heading_step = 16;

struct Mover {
  Id id = 0;
  Role role = Role::unit;
  std::uint8_t team = 0;   ///< For a unit, its first.
  std::uint16_t kind = 0;  ///< Its type or weapon.
  story::Fate fate = story::Fate::none;
  std::uint16_t threatens = 0;  ///< As in story::Shot.
  const char* reason = "";      ///< Of the event that ended it. Lives as long as the Recording.
};

/// What is drawn of a unit beside its place. It holds until the unit's next change.
struct UnitLook {
  std::int32_t health = 0;
  std::int32_t radar_range = 0;  ///< 0 unless the radar is on.
  std::int32_t radar_arc = 0;
  bool disabled = false;
  bool stunned = false;
  std::int32_t shield = 0;  ///< Tenths of its strength, rounded up.
  std::uint8_t team = 0;

  bool operator==(const UnitLook&) const = default;
};

struct UnitChange {
  std::int32_t mover = 0;
  std::int32_t millisecond = 0;
  UnitLook look;
};

/// Flak or a stun, which goes off over a sphere.
struct Pulse {
  PathPoint at;
  float radius = 0;
  bool stuns = false;
};

struct Movers {
  std::vector<Mover> list;  ///< Units, then projectiles in order of launch.
  std::unordered_map<Id, std::size_t> index;
  PathSet paths;  ///< One for each of the list.
  std::vector<UnitChange> changes;
  std::vector<Pulse> pulses;          ///< Of the shots that are shown, in order of tick.
  std::vector<std::string> thinning;  ///< A sentence for each way in which data was left out.

  /// Null if it is not shown.
  [[nodiscard]] const Mover* find(Id id) const;
};

Movers gather_movers(const story::Cast& cast, const ReplayLimits& limits);

}  // namespace volley::analysis
