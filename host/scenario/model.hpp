// A scenario after reading: every default filled in, every name resolved, every limit checked.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/scenario/heightmap_fields.hpp"
#include "host/scenario/script_fields.hpp"
#include "host/scenario/weapon_fields.hpp"
#include "volley/command.hpp"
#include "volley/terrain.hpp"
#include "volley/views.hpp"

namespace volley {
constexpr std::string_view choice_names(Domain /*unused*/) { return "ground, sea, air"; }
}  // namespace volley

namespace volley::scenario {

inline constexpr int max_teams = 16;
inline constexpr int max_units = 100'000;
inline constexpr int max_catalogue_entries = 4096;
/// The most projectiles in one scenario's raids, and in flight in one battle.
inline constexpr int max_projectiles = 10'000'000;

VOLLEY_CHOICE(Atmosphere, standard, none)

// clang-format off
#define VOLLEY_WORLD_FIELDS(F) \
  F(Extent, size, (Extent{1500, 1500}), within(10, 1e6), "The map's size east and north, wm.") \
  F(float, gravity, 8.75F, within(0, 1000), "wm/s^2. It fades with the inverse square above 37,200 wm.") \
  F(Atmosphere, atmosphere, Atmosphere::standard, any, "The 1976 standard atmosphere, or no air.") \
  F(std::optional<HeightmapSpec>, heightmap, {}, any, "The ground: a file's path, or a table. Flat at height 0 without one.") \
  F(float, sea_level, 0, within(-1e5, 1e5), "Ground below this height is under water, and the air is measured from it, wm.") \
  F(std::vector<Place>, waypoints, {}, any, "The points by which cruise missiles are routed. By default the map's corners and mid-edges.") \
  F(std::vector<std::vector<int>>, legs, {}, within(1, 1024), "Pairs of waypoints that are joined, counted from 1. By default they form a ring.") \
  F(float, scan_period, 0.5F, within(0.01, 10), "Seconds between radar scans.") \
  VOLLEY_AIR_WORLD_FIELDS(F)
struct WorldSpec { VOLLEY_TABLE(VOLLEY_WORLD_FIELDS) };

#define VOLLEY_TYPE_FIELDS(F) \
  F(Domain, domain, Domain::ground, any, "Where it moves.") \
  F(float, radius, 3, within(0.1, 500), "Its size as a target, wm.") \
  F(float, mitigation, 0, within(0, max_hit_points), "Hit points taken off each hit.") \
  F(float, speed, 0, within(0, 1000), "Speed along a route, wm/s. With 0 it cannot move.") \
  F(float, max_slope, 45, within(0, 90), "The steepest ground that it drives on, in degrees. It goes round what is steeper.") \
  F(float, signature, 1, within(0, 100), "Multiplies the range at which radars see it in the air.") \
  F(float, jamming, 0, within(0, 100), "Divides that range by 1 + jamming.") \
  VOLLEY_ROSTER_TYPE_FIELDS(F) \
  VOLLEY_DEFENCE_TYPE_FIELDS(F) \
  VOLLEY_AIR_TYPE_FIELDS(F)
struct UnitType {
  std::string name;
  VOLLEY_TABLE(VOLLEY_TYPE_FIELDS)
  std::size_t armour_class = 0;  ///< From 1, in order of name. 0 for none.
};

#define VOLLEY_UNIT_FIELDS(F) \
  F(std::string, name, {}, any, "Unique among units. By default its type and a number.") \
  F(TypeRef, type, {}, any.needed(), "Its catalogue entry.") \
  F(TeamRef, team, (TeamRef{"blue"}), any, "Its side. Every other team is its enemy, but for `allies`.") \
  F(Place, position, {}, any.needed(), "Where it starts.") \
  F(float, heading, 0, within(-360, 360), "Where it and its radar face.") \
  F(float, health, 100, within(1, 100), "Its health at the start, as a percentage of its hit points.") \
  F(bool, hold_fire, false, any, "It starts holding fire.") \
  F(std::vector<Place>, route, {}, any, "Waypoints that it follows. An aircraft keeps its height above the ground to one that has none.") \
  F(bool, loop, false, any, "It starts its route again at the end.") \
  F(std::optional<float>, speed, {}, within(0, 1000), "Speed along its route, in place of its type's.") \
  F(std::optional<int>, count, {}, within(0, max_units), "Makes it a group of this many units, named NAME_1, NAME_2 and so on. Each keeps its place in the formation along the route.") \
  VOLLEY_FORMATION_FIELDS(F) \
  VOLLEY_DEFENCE_UNIT_FIELDS(F) \
  VOLLEY_AIR_UNIT_FIELDS(F)
struct UnitSpec { VOLLEY_TABLE(VOLLEY_UNIT_FIELDS) };

#define VOLLEY_RAID_FIELDS(F) \
  F(std::string, name, {}, any, "Unique among raids. `--set`, `--sweep` and commands address it by this.") \
  F(TeamRef, team, (TeamRef{"red"}), any, "Whose shots they are. With a `shooter`, that unit's team.") \
  F(WeaponRef, weapon, {}, any.needed(), "What is fired.") \
  F(int, count, 1, within(0, max_projectiles), "How many.") \
  F(std::optional<Place>, from, {}, any, "Where they are launched. It may be off the map.") \
  F(UnitRef, shooter, {}, any, "A unit that fires them from wherever it is, in place of `from`. Shots that fall due while it is disabled or holding fire are not fired.") \
  F(UnitRef, target, {}, any, "The unit that they are aimed at.") \
  F(std::optional<Place>, at, {}, any, "A point to aim at, in place of `target`.") \
  F(UnitRef, spotter, {}, any, "The unit whose mark a designated shot follows. By default its team's newest mark, or else its target.") \
  F(double, start, 0, within(0, 1e6), "Time of the first launch.") \
  F(double, interval, 0, within(0, 1e6), "Seconds between launches.") \
  F(float, spread, 0, within(0, 1e5), "Launch points are scattered over a disc of this radius, wm.") \
  F(float, scatter, 0, within(0, 1e5), "Aim points are scattered over a disc of this radius, on top of the weapon's own, wm.") \
  F(bool, on_call, false, any, "It waits for a `raid` command.") \
  F(std::optional<double>, every, {}, within(0.001, 1e6), "It starts again this many seconds after each start. Without this it comes once.") \
  F(std::optional<int>, times, {}, within(0, 1e9), "With `every`: how many times it comes. By default it goes on until the battle ends.")
struct RaidSpec {
  VOLLEY_TABLE(VOLLEY_RAID_FIELDS)
  // Where `shooter` or `target` names a group, this many units from the one that it indexes take turns.
  int shooters = 1;
  int targets = 1;
};

struct TimedCommand { double time = 0; Command command; Origin origin; };

#define VOLLEY_SCENARIO_FIELDS(F) \
  F(std::string, name, {}, any, "Shown in results. By default the file's name.") \
  F(std::optional<std::string>, briefing, {}, any, "What the live console tells the player at the start.") \
  F(std::uint64_t, seed, 1, within(0, 9.3e18), "Seeds every random draw.") \
  F(double, duration, 0, within(0.001, 86400).needed(), "Seconds that the battle lasts.") \
  F(int, tick_rate, 30, within(1, 1000), "Ticks a second. Each has four flight sub-steps.") \
  F(TeamRef, player, (TeamRef{"blue"}), any, "The team that obeys commands which name no unit or team.") \
  F(std::vector<std::string>, teams, {}, any, "Teams besides those that units and raids name. They are numbered blue, red, then the others in order of name.") \
  F(WorldSpec, world, {}, any, "The map and its physics.") \
  F(std::vector<UnitSpec>, unit, {}, any, "The units at the start. They take ids from 1, in order.") \
  F(std::vector<RaidSpec>, raid, {}, any, "Salvos of projectiles.") \
  VOLLEY_SCRIPT_SCENARIO_FIELDS(F) \
  VOLLEY_ROSTER_SCENARIO_FIELDS(F) \
  VOLLEY_DEFENCE_SCENARIO_FIELDS(F) \
  VOLLEY_AIR_SCENARIO_FIELDS(F)
// clang-format on

class Value;
struct Resolution;

/// After reading, `teams` lists every team, and `unit` has an entry for each member of a group.
struct Model {
  VOLLEY_TABLE(VOLLEY_SCENARIO_FIELDS)

  std::vector<Weapon> weapons;         ///< Stock entries and the scenario's own, in order of name.
  std::vector<UnitType> types;         ///< Likewise.
  std::vector<TimedCommand> commands;  ///< In order of time, then as written.
  std::vector<GroupSpec> groups;
  std::shared_ptr<const Terrain> terrain;  ///< Never null.
  std::shared_ptr<const Value> document;   ///< What it was read from, for Scenario::resolved().
  std::vector<std::string> files;          ///< Every file that was read, so that no output overwrites one.
  std::shared_ptr<Resolution> resolution;  ///< The resolved text and its hash, made when first asked for.

  std::array<std::uint32_t, max_teams> friends{};  ///< For each team, a bit for itself and for each ally.

  [[nodiscard]] std::uint32_t friends_of(int team) const { return friends[team]; }
  [[nodiscard]] std::uint32_t enemies_of(int team) const { return ~friends[team]; }
  [[nodiscard]] bool are_enemies(int one, int other) const { return (enemies_of(one) >> other & 1U) != 0; }

  /// Along a route: its own, or else its type's.
  [[nodiscard]] float speed_of(const UnitSpec& spec) const {
    return spec.speed.value_or(types[spec.type.index].speed);
  }

  /// The first tick that starts at or after a time.
  [[nodiscard]] std::uint32_t tick_at(double seconds) const {
    const double exact = seconds * tick_rate - 1e-6;
    return exact <= 0 ? 0 : static_cast<std::uint32_t>(exact < 4e9 ? exact : 4e9) + 1;
  }
};

/// Why a command is malformed or names something that the scenario lacks; empty if it is sound.
/// The names in `unit`, `target` and `from` are not looked up, because units may be spawned.
std::string command_fault(const Model& model, const Command& command);
/// Names a value in a command that its action has no use for; empty if there is none.
std::string stray_key_fault(const Command& command);

}  // namespace volley::scenario
