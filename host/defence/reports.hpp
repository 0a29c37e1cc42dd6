// All that a network is ever told: the rules, its own units, its radars' contacts and its missiles' reports.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/defence/token.hpp"
#include "host/scenario/weapon_fields.hpp"

namespace volley::defence {

using scenario::ThreatClass;
/// The place of something in one of the network's own lists.
using Index = std::uint32_t;
inline constexpr Index nowhere = 0xFFFFFFFF;

struct Physics {
  float gravity = 0;
  float sea_level = 0;
  bool air = true;

  /// As a share of sea level's.
  [[nodiscard]] float density(float z) const;
};

/// The parts of a scenario that any player knows. It leaves out the units and the raids.
struct Rulebook {
  const scenario::DefenceSpec* spec = nullptr;
  std::span<const scenario::Weapon> weapons;
  std::span<const scenario::DoctrineSpec> doctrine;
  Physics physics;
  float scan_period = 0.5F;
  float dt = 0;
  std::uint8_t team = 0;
};

/// What one of the team's own units brings.
struct Equipment {
  const scenario::RadarSpec* radar = nullptr;
  const scenario::ArtillerySpec* artillery = nullptr;
  std::span<const scenario::LauncherSpec> launchers;
  std::optional<int> rounds;
  std::optional<int> reloads;
  scenario::Autonomy autonomy = scenario::Autonomy::none;
  bool command_post = false;
};

/// How that unit stands now.
struct SiteReport {
  Vec3 position;
  float heading = 0;
  bool working = false;
  bool hold_fire = false;
  bool joined = true;
  bool radar_on = true;  ///< The operator's switch.
  bool relocating = false;
};

struct Asset {
  Id unit = 0;
  Vec3 position;
  float keep_out = 0;
  float keep_out_height = 0;
  Index site = nowhere;
  bool alive = true;
};

/// One pass of one radar.
struct Look {
  Index site = 0;
  Vec3 antenna;
  float heading = 0;
  float hold_arc = 0;
  const scenario::RadarSpec* radar = nullptr;
  std::uint8_t classes = 0;  ///< Bit n is ThreatClass n.
  std::uint32_t search_limit = 0;
};

struct ScanRequest {
  struct Revisit {
    Index look = 0;
    Token target;
  };
  std::vector<Look> looks;  ///< One radar's looks are next to each other.
  std::vector<Revisit> revisits;
};

struct Contact {
  Index look = 0;
  Token target;
  Vec3 position;
  Vec3 velocity;
  ThreatClass threat_class = ThreatClass::air;
  int weapon = -1;  ///< The type that the radar recognises, or -1 for an aircraft.
  bool decoys = false;
};

struct MissileFix {
  Vec3 position;
  Vec3 velocity;
};

/// What a missile says besides its position. Any but the first two is its last word.
enum class MissileNews : std::uint8_t { locked, lost_target, kill, hit, end };

}  // namespace volley::defence
