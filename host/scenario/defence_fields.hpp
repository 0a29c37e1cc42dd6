// The air-defence network's part of a scenario.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/scenario/fields.hpp"

namespace volley {
struct Command;
}
namespace volley::doctrine {
struct Rule;
}

namespace volley::scenario {

VOLLEY_CHOICE(Guidance, illuminated, active, beam, gun)
VOLLEY_CHOICE(Prey, tbm, ram, cm, air, radar_hunter)
VOLLEY_CHOICE(Autonomy, none, fallback, alone)
VOLLEY_CHOICE(FireMethod, shoot_look_shoot, ripple, salvo)

// clang-format off
#define VOLLEY_INTERCEPTOR_FIELDS(F) \
  F(Guidance, guidance, Guidance::active, any, "How it finds its target: by the data link and then `illuminated` or `active`; along its own radar's `beam`; or unguided, from a `gun`.") \
  F(std::vector<Prey>, against, (std::vector<Prey>{Prey::tbm, Prey::cm, Prey::air}), any, "What it is fired at. `cm` includes radar hunters.") \
  F(float, reach, 800, within(1, 1e5), "Greatest level distance from the launcher to the meeting point, wm.") \
  F(float, weaver_reach, 1, within(0, 1), "Share of `reach` that is left against a weaving missile.") \
  F(float, least_range, 0, within(0, 1e5), "Least distance from the launcher to the meeting point, wm.") \
  F(float, floor, 0, within(0, 1e5), "Least height of the meeting point above the launcher, wm. 0 sets no limit.") \
  F(float, ceiling, 1200, within(1, 1e5), "Greatest height of the meeting point above the launcher, wm.") \
  F(float, least_peak, 0, within(0, 1e6), "It is kept for ballistic tracks whose arc peaks at least this high, wm.") \
  F(float, final_time, 2.5F, within(0.1, 60), "Time to go at which it takes a channel or goes active.") \
  F(int, burst, 1, within(1, 64), "Rounds that a gun fires at a time.")
struct InterceptorSpec { VOLLEY_TABLE(VOLLEY_INTERCEPTOR_FIELDS) };

#define VOLLEY_RADAR_FIELDS(F) \
  F(float, range, 1000, within(1, 1e5), "Detection range against a signature of 1, wm.") \
  F(float, arc, 110, within(1, 360), "Degrees searched, centred on the unit's heading.") \
  F(float, hold_arc, 180, within(1, 360), "Degrees within which it keeps a track that it has. Never less than `arc`.") \
  F(float, mast, 4, within(0, 1000), "Height of the antenna above the unit, wm.") \
  F(int, tracks, 100, within(1, 10000), "Tracks that it can hold.") \
  F(int, channels, 0, within(0, 1000), "Missiles that it can illuminate for at once.") \
  F(float, low_height, 25, within(0, 1e4), "Piloted aircraft under this height above the ground are low, wm.") \
  F(float, low_share, 1, within(0, 1), "Share of its range at which it sees low aircraft.") \
  F(float, least_warning, 10, within(0, 600), "When it is full, it passes over threats that arrive sooner than this many seconds.") \
  F(bool, counterfire, false, any, "It sees only RAM, warns of impacts and traces launch points.")
struct RadarSpec { VOLLEY_TABLE(VOLLEY_RADAR_FIELDS) };

#define VOLLEY_CELL_FIELDS(F) \
  F(WeaponRef, weapon, {}, any.needed(), "A weapon that has an `interceptor` table.") \
  F(int, rounds, 1, within(0, 100000), "Rounds of it in one full launcher.")
struct CellSpec { VOLLEY_TABLE(VOLLEY_CELL_FIELDS) };

#define VOLLEY_LAUNCHER_FIELDS(F) \
  F(std::string, name, {}, any, "`--set` and `--sweep` address it by this.") \
  F(int, count, 1, within(0, 64), "How many such launchers the unit has.") \
  VOLLEY_CELL_FIELDS(F) \
  F(std::vector<CellSpec>, mix, {}, any, "Other weapons in the same launcher.") \
  F(float, interval, 3, within(0.01, 3600), "Seconds that one launcher waits between shots.") \
  F(int, reloads, 1, within(0, 1000), "Full loads in reserve for each launcher.") \
  F(float, reload_time, 40, within(0, 86400), "Seconds that an empty launcher stands by to reload.")
struct LauncherSpec { VOLLEY_TABLE(VOLLEY_LAUNCHER_FIELDS) };

#define VOLLEY_ARTILLERY_FIELDS(F) \
  F(WeaponRef, weapon, {}, any.needed(), "What it fires.") \
  F(float, range, 1500, within(1, 1e6), "It takes missions out to this level distance, wm.") \
  F(int, rounds, 72, within(0, 1000000), "Rounds that it carries.") \
  F(int, salvo, 12, within(1, 10000), "Rounds for a mission that asks for no number.") \
  F(float, lay_time, 4, within(0, 3600), "Seconds from taking a mission to its first round.") \
  F(float, interval, 0.4F, within(0.01, 3600), "Seconds between rounds.") \
  F(float, reload_time, 15, within(0, 86400), "Seconds from the end of one mission until it can take another.")
struct ArtillerySpec { VOLLEY_TABLE(VOLLEY_ARTILLERY_FIELDS) };

#define VOLLEY_SPOTTER_FIELDS(F) \
  F(float, range, 350, within(1, 1e5), "It sees enemy ground units and ships this far away, wm.") \
  F(float, period, 5, within(0.1, 3600), "Seconds between its calls for fire.") \
  F(float, safe_distance, 40, within(0, 1e5), "It calls no fire this near a friendly unit, wm.")
struct SpotterSpec { VOLLEY_TABLE(VOLLEY_SPOTTER_FIELDS) };

#define VOLLEY_DEFENCE_FIELDS(F) \
  F(FireMethod, method, FireMethod::shoot_look_shoot, any, "How a track is engaged when no rule or switch says otherwise.") \
  F(std::vector<std::string>, switches, {}, any, "Names of operator switches that rules may read, beside `ripple` and `salvo`.") \
  F(std::vector<std::string>, switched_on, {}, any, "The switches that start on.") \
  F(float, boot_time, 1, within(0, 3600), "Seconds that the scheduler takes to start.") \
  F(float, hold_destroy_time, 2, within(0, 3600), "Seconds of hold fire at every command post after which linked missiles are destroyed.") \
  F(float, hold_restart_time, 10, within(0, 3600), "Seconds of it after which tracks are dropped and the network restarts.") \
  F(float, gate, 6, within(0.01, 1e5), "Radius of a track's gate, wm. It grows by a tenth of the distance flown since the last scan.") \
  F(int, firm_hits, 3, within(1, 100), "Gate hits in a row that make a track firm, or settle it.") \
  F(int, gate_misses, 3, within(1, 100), "Gate misses in a row that make it non-cooperating.") \
  F(int, lost_scans, 3, within(1, 100), "Scans in a row without a contact after which a radar lets a track go.") \
  F(float, identify_time, 1, within(0, 3600), "Seconds for which a projectile's track stays UNK.") \
  F(float, identify_air_time, 2, within(0, 3600), "Seconds for which an aircraft's does.") \
  F(float, decoy_time, 1.5F, within(0, 3600), "Seconds for which a drop of decoys causes gate misses.") \
  F(float, keep_out, 25, within(0, 1e4), "Distance of the keep-out line from a defended asset, wm.") \
  F(float, keep_out_height, 150, within(0, 1e5), "Keep-out height above a defended asset, wm.") \
  F(float, ram_height, 10, within(0, 1e5), "Keep-out height for RAM, wm.") \
  F(float, threat_radius, 60, within(0, 1e4), "A ballistic track threatens the assets this near its predicted impact, wm.") \
  F(float, ripple_least, 2, within(0, 3600), "Least seconds between the two shots of a ripple.") \
  F(float, ripple_most, 3.5F, within(0, 3600), "Most seconds between them.") \
  F(int, salvo_size, 2, within(2, 16), "Shots in a salvo.") \
  F(float, patience, 4, within(0, 3600), "A track waits for its preferred interceptor until that has this many seconds left to launch.") \
  F(float, link_delay, 1.5F, within(0, 60), "Seconds from launch until a missile links up.") \
  F(float, link_timeout, 3, within(0.1, 3600), "Seconds without an update after which it destroys itself. Never less than two scans.") \
  F(int, queue_length, 32, within(1, 1024), "Missions that the fire-support queue holds.") \
  F(float, mission_life, 45, within(0.1, 86400), "Seconds that a mission waits for artillery.") \
  F(float, mission_spacing, 40, within(0, 1e5), "Radars and spotters call no mission this near a recent one, wm.") \
  F(float, mission_memory, 25, within(0, 86400), "Seconds for which a mission counts as recent.")
struct DefenceSpec { VOLLEY_TABLE(VOLLEY_DEFENCE_FIELDS) };

#define VOLLEY_DOCTRINE_FIELDS(F) \
  F(std::string, name, {}, any, "`--set` and `--sweep` address it by this.") \
  F(TeamRef, team, {}, any, "The team that follows it. By default every team.") \
  F(std::string, rule, {}, any.needed(), "`if CONDITION then ACTION`. Later rules override earlier ones.")
struct DoctrineSpec { std::shared_ptr<const doctrine::Rule> compiled; VOLLEY_TABLE(VOLLEY_DOCTRINE_FIELDS) };

// These lists are spliced into [weapon.NAME], [type.NAME], [[unit]] and the top level.
#define VOLLEY_DEFENCE_WEAPON_FIELDS(F) \
  F(std::optional<InterceptorSpec>, interceptor, {}, any, "Lets a defence's launcher fire it at tracks.")
#define VOLLEY_DEFENCE_TYPE_FIELDS(F) \
  F(std::optional<RadarSpec>, radar, {}, any, "Its radar.") \
  F(std::vector<LauncherSpec>, launchers, {}, any, "Its air-defence launchers.") \
  F(bool, command_post, false, any, "The network's scheduler can run in it.") \
  F(Autonomy, autonomy, Autonomy::none, any, "When it fights by its own radar: never, as a `fallback` when it has no command post, or always, `alone`.") \
  F(std::optional<ArtillerySpec>, artillery, {}, any, "Lets it take missions from the fire-support queue.") \
  F(std::optional<SpotterSpec>, spotter, {}, any, "Lets it call fire on enemies that it sees.")
#define VOLLEY_DEFENCE_UNIT_FIELDS(F) \
  F(bool, joined, true, any, "It starts in its team's air-defence network.") \
  F(bool, radar_on, true, any, "Its radar starts switched on.") \
  F(std::optional<int>, rounds, {}, within(0, 100000), "Rounds of each weapon in each of its full launchers, in place of its type's.") \
  F(std::optional<int>, reloads, {}, within(0, 1000), "Loads in reserve for each of its launchers, in place of its type's.") \
  F(bool, defended, true, any, "On the ground or at sea, it is a defended asset.") \
  F(std::optional<float>, keep_out, {}, within(0, 1e4), "Its keep-out line, in place of `defence.keep_out`.") \
  F(std::optional<float>, keep_out_height, {}, within(0, 1e5), "Its keep-out height, in place of `defence.keep_out_height`.") \
  F(float, move_after_firing, 0, within(0, 1e5), "Distance that it drives after a fire mission, or a raid that it shoots, wm.")
#define VOLLEY_DEFENCE_SCENARIO_FIELDS(F) \
  F(DefenceSpec, defence, {}, any, "The numbers by which every team's air-defence network works.") \
  F(std::vector<DoctrineSpec>, doctrine, {}, any, "If-then rules for the networks.")
// clang-format on

struct Model;

/// Checks what single fields cannot, once every name is resolved, and compiles the doctrine.
void finish_defence(Model& model);

/// The operator switches in order of number: `ripple`, `salvo`, then the scenario's own.
std::vector<std::string> switch_names(const DefenceSpec& defence);
/// Letter case is ignored.
std::optional<std::size_t> switch_number(const DefenceSpec& defence, const std::string& name);

/// Why a command cannot be obeyed by any network; empty if it can.
std::string defence_command_fault(const Model& model, const Command& command);

}  // namespace volley::scenario
