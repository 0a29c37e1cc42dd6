// All that a network is ever told: the rules, its own units, its radars' contacts and its missiles' reports.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/defence/token.hpp"
#include "host/scenario/ground.hpp"
#include "host/scenario/weapon_fields.hpp"
#include "host/state/plot.hpp"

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
  std::uint32_t scan_ticks = 1;
  float dt = 0;
  const scenario::Ground* map = nullptr;
  std::span<const scenario::UnitType> types;

  [[nodiscard]] bool can_hurt(int weapon, int type) const {
    return scenario::can_hurt(weapons[weapon], types[type]);
  }
};

/// What a type of unit brings.
struct Equipment {
  const scenario::RadarSpec* radar = nullptr;
  const scenario::ArtillerySpec* artillery = nullptr;
  std::span<const scenario::LauncherSpec> launchers;
  scenario::Autonomy autonomy = scenario::Autonomy::none;
  bool command_post = false;

  /// A unit with any of it is a site.
  [[nodiscard]] bool any() const {
    return radar != nullptr || artillery != nullptr || !launchers.empty() || command_post;
  }
  [[nodiscard]] bool alone() const { return autonomy == scenario::Autonomy::alone; }
  [[nodiscard]] int channels() const { return radar != nullptr ? radar->channels : 0; }
  [[nodiscard]] float hold_arc() const { return greater(radar->arc, radar->hold_arc); }
};

/// One of the team's own units, as it becomes a site.
struct NewSite {
  Id unit = 0;
  std::uint16_t type = 0;
  std::optional<int> rounds;  ///< These two replace its launchers' own.
  std::optional<int> reloads;
};

/// How that unit stands now.
struct SiteReport {
  // clang-format off
  VOLLEY_STATE(SiteReport,
    (Vec3, position),
    (float, heading),
    (bool, working),
    (bool, hold_fire),
    (bool, joined, true),
    (bool, radar_on, true),  ///< The operator's switch.
    (bool, relocating),
    (bool, under_way))
  // clang-format on
};

/// A live unit that the network defends.
struct Asset {
  // clang-format off
  VOLLEY_STATE(Asset,
    (Id, unit),
    (Vec3, position),
    (float, keep_out),
    (float, keep_out_height))
  // clang-format on
};

/// One radar's search in one scan.
struct Pass {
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
    Index pass = 0;
    Token target;
  };
  std::vector<Pass> passes;  ///< One radar's passes are next to each other.
  std::vector<Revisit> revisits;
  /// The network's tracks, where some are held by radars that scan on other ticks and a full radar must not
  /// list them ahead of new targets. It may have empty tokens.
  std::span<const Token> known;
};

struct Contact {
  Index pass = 0;
  Token target;
  const state::Plot* plot = nullptr;
};

/// What a missile says besides its position. Any but the first two is its last word.
enum class MissileNews : std::uint8_t { locked, lost_target, kill, hit, end };

}  // namespace volley::defence
