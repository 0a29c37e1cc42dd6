#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "volley/export.h"

namespace volley {

/// Why a threat got through, from the earliest link in the chain to the last.
enum class LeakReason : std::uint8_t { never_seen, no_firm_track, too_late, no_stock, no_channel, missed };
inline constexpr int leak_reason_count = 6;

VOLLEY_API const char* name_of(LeakReason reason);

/// What lay behind a leak, where its reason alone would mislead. It is the `value` of a threat's impact
/// event.
enum class LeakCause : std::uint8_t {
  none,
  class_ignored,    ///< Radars ignore its class, or none that was on looks for it.
  no_echo,          ///< Its signature is 0.
  no_radar,         ///< Its enemies had no working radar.
  radars_off,       ///< They had, but every one was switched off, holding fire or out of the network.
  no_command_post,  ///< A radar or launcher stood idle for want of one.
};

/// Such as "no_command_post". It is empty for `none`.
VOLLEY_API const char* name_of(LeakCause cause);

/// A threat is any projectile that a defence did not fire at a track.
/// launched = intercepted + leaked + expired + in_flight.
struct ThreatCounts {
  std::uint64_t launched = 0;
  std::uint64_t intercepted = 0;
  std::uint64_t leaked = 0;  ///< Came down, hit or miss.
  std::uint64_t expired = 0;
  std::uint64_t in_flight = 0;
  std::uint64_t refused = 0;  ///< Never launched; each has a `refuse` event that says why.
  std::array<std::uint64_t, leak_reason_count> leaked_by{};
};

struct InterceptorCounts {
  std::uint64_t fired = 0;
  std::uint64_t in_flight = 0;
};

struct UnitSummary {
  std::string name;
  std::string team;
  std::string type;
  float health = 100;
  float starting_health = 100;
  bool disabled = false;  ///< It is alive, but too badly hurt to act.
  bool present = true;    ///< False once it has left the battle.
};

/// The enemy's threats, of a class that radars track. One that has a target counts only for that target's
/// team.
struct IncomingCounts {
  std::uint64_t launched = 0;
  std::uint64_t intercepted = 0;
  std::uint64_t leaked = 0;
  std::uint64_t split = 0;  ///< Those that came apart in flight. Each piece counts as a launch of its own.
};

/// Damage is in hit points that were really lost, so it leaves out overkill and a unit's starting damage.
struct TeamSummary {
  std::string name;
  double spent = 0;  ///< The cost of its launches.
  double lost = 0;   ///< The cost of its units that were destroyed.
  IncomingCounts incoming;
  double damage_done = 0;   ///< To its enemies.
  double damage_taken = 0;  ///< From any cause.
};

/// What a team did to its enemies with one weapon.
struct WeaponSummary {
  std::string team;
  std::string name;
  std::uint64_t launched = 0;
  double damage = 0;
  std::uint64_t kills = 0;  ///< Units destroyed.
};

/// What a team's units of one type did to its enemies, and how many of them were destroyed.
struct TypeSummary {
  std::string team;
  std::string name;
  std::uint64_t destroyed = 0;
  double damage = 0;
  std::uint64_t kills = 0;
};

/// The results by team. Summary has the same members.
struct Score {
  std::string winner;              ///< A team's name, or empty.
  std::vector<TeamSummary> teams;  ///< In the order of Scenario::teams().
  /// By team and then name. One whose figures would all be 0 is left out.
  std::vector<WeaponSummary> weapons;
  std::vector<TypeSummary> types;
};

struct Summary {
  std::uint64_t state_hash = 0;
  std::uint64_t seed = 0;
  std::uint32_t ticks = 0;
  std::string backend;
  ThreatCounts threats;
  InterceptorCounts interceptors;
  std::vector<UnitSummary> units;
  std::uint64_t rules_hash = 0;  ///< Scenario::rules_hash().
  // As in Score.
  std::string winner;
  std::vector<TeamSummary> teams;
  std::vector<WeaponSummary> weapons;
  std::vector<TypeSummary> types;
};

}  // namespace volley
