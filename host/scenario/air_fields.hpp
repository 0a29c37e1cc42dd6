// The aircraft's, pilots' and director's part of a scenario.
#pragma once

#include <optional>
#include <vector>

#include "host/scenario/fields.hpp"
#include "volley/command.hpp"

namespace volley::scenario {

inline constexpr int max_slots = 8;
inline constexpr int max_clouds = 256;
inline constexpr int max_landing_zones = 10'000;

VOLLEY_CHOICE(Airframe, jet, helicopter)
VOLLEY_CHOICE(AircraftRole, fighter, striker, bomber, transport)
VOLLEY_CHOICE(Skill, rookie, regular, veteran, ace)
VOLLEY_CHOICE(SlotKind, gun, rocket, bomb, missile)
VOLLEY_CHOICE(SlotTargets, air, ground, both)

// clang-format off
#define VOLLEY_AIRCRAFT_FIELDS(F) \
  F(Airframe, airframe, Airframe::jet, any, "A helicopter can hover, land and be flown by hand.") \
  F(AircraftRole, role, AircraftRole::fighter, any, "A fighter prefers aircraft and a striker ground units. Bombers and transports fight aircraft only in self-defence, and transports ignore the ground.") \
  F(float, top_speed, 70, within(1, 1000), "wm/s. The type's `speed` is its cruising speed.") \
  F(float, least_speed, 25, within(1, 1000), "The slowest that a jet flies, wm/s.") \
  F(float, acceleration, 10, within(0.5, 1000), "wm/s^2.") \
  F(float, turn_rate, 30, within(2, 360), "Degrees a second. A jet above its cruising speed turns more slowly.") \
  F(float, climb_rate, 30, within(1, 1000), "The fastest that it climbs or sinks, wm/s.") \
  F(float, cruise_height, 120, within(2, 1e4), "Height above the ground where none is given, wm.") \
  F(float, attack_height, 80, within(2, 1e4), "Height above the target of a jet's level attack, and the top of its glide. A helicopter attacks from this height above the ground, wm.") \
  F(float, clearance, 10, within(2, 1e4), "Height that its pilot keeps above the ground ahead, wm.") \
  F(float, radar_range, 0, within(0, 1e5), "How far its radar sees aircraft of signature 1, wm.") \
  F(float, radar_cone, 60, within(1, 180), "Degrees that its radar sees to either side of the nose.") \
  F(float, sensor_range, 0, within(0, 1e5), "How far its sensors see ground units and ships, all round, wm.") \
  F(float, blind_cone, 35, within(0, 90), "Degrees to either side of the tail that the pilot sees only on checking.") \
  F(int, most_on_one, 2, within(1, 1e5), "Its pilot does not choose an aircraft that this many friends are after already.") \
  F(int, decoys, 0, within(0, 10000), "Drops of flares and chaff that the pilot has.") \
  F(float, repair_rate, 5, within(0, 1000), "Health that a landed helicopter regains each second.")
struct AircraftSpec { VOLLEY_TABLE(VOLLEY_AIRCRAFT_FIELDS) };

#define VOLLEY_SLOT_FIELDS(F) \
  F(WeaponRef, weapon, {}, any, "What it holds. Without one the slot is empty.") \
  F(int, ammo, 1, within(0, 1e6), "Rounds.") \
  F(std::optional<SlotKind>, kind, {}, any, "How it is aimed. By default guided and fuzzy shots are missiles, and other shots are rockets with a boost, bombs with no speed, or else guns.") \
  F(std::optional<SlotTargets>, against, {}, any, "What it is fired at. By default heat and radar seekers take aircraft, guns and missiles with no seeker take both, and the rest take ground units and ships.") \
  F(float, range, 200, within(1, 1e5), "The envelope's far edge, wm. The weapon's own `range` also applies.") \
  F(float, least_range, 0, within(0, 1e5), "The envelope's near edge, wm.") \
  F(float, cone, 15, within(1, 180), "The envelope's degrees to either side of an aircraft's nose.") \
  F(int, burst, 1, within(1, 1000), "Rounds in a burst.") \
  F(float, interval, 0.1F, within(0, 60), "Seconds between the rounds of a burst. At most one leaves each tick.") \
  F(float, pause, 2, within(0, 3600), "Seconds after a burst before this slot fires again.")
struct SlotSpec { VOLLEY_TABLE(VOLLEY_SLOT_FIELDS) };

#define VOLLEY_CLOUD_FIELDS(F) \
  F(Place, position, {}, any.needed(), "Its centre. With no height it is fog on the ground.") \
  F(float, radius, 100, within(1, 1e6), "Half its width, wm.") \
  F(float, thickness, 60, within(1, 1e5), "From its base to its top, wm.")
struct CloudSpec { VOLLEY_TABLE(VOLLEY_CLOUD_FIELDS) };

#define VOLLEY_ZONE_FIELDS(F) \
  F(std::vector<Place>, at, {}, any, "Placed landing zones. With none, they are found on the map.") \
  F(float, radius, 12, within(1, 1000), "A found zone is flat and dry over a disc of this radius, wm.") \
  F(float, flatness, 3, within(0, 1000), "The most that the ground may rise across that disc, wm.") \
  F(float, spacing, 70, within(1, 1e5), "The least distance between found zones, wm.") \
  F(int, best, 40, within(1, 1000), "Draws are from this many of the cheapest zones.") \
  F(float, width, 12, within(0.01, 1e4), "The half-bell's standard deviation, in ranks.")
struct ZoneSpec { VOLLEY_TABLE(VOLLEY_ZONE_FIELDS) };

#define VOLLEY_WAVE_FIELDS(F) \
  F(int, count, 1000, within(0, 1e6), "The most waves that it sends.") \
  F(double, start, 20, within(0, 1e6), "Time of the first wave.") \
  F(double, period, 180, within(1, 1e6), "Mean seconds between waves.") \
  F(float, variation, 0.25F, within(0, 0.9), "Share by which each wait and each wave's size may differ from the mean.") \
  F(std::optional<Place>, from, {}, any, "Where aircraft enter and leave. By default the map's edge nearest to each one's zone.") \
  F(int, transports, 4, within(0, 1000), "Mean transports in a wave.") \
  F(TypeRef, transport, (TypeRef{"transport"}), any, "Their type. A jet drops paratroops.") \
  F(int, troops, 4, within(0, 100), "Units in each transport.") \
  F(TypeRef, troop, (TypeRef{"infantry"}), any, "Their type.") \
  F(int, troop_limit, 200, within(1, 1e5), "A wave is skipped while this many troops are fit to fight or on their way.") \
  F(float, paratroops, 0, within(0, 1), "Chance that a transport drops its troops by parachute, and does not land.") \
  F(int, patrols, 0, within(0, 1000), "Patrols added to each wave.") \
  F(TypeRef, patrol, (TypeRef{"helicopter"}), any, "Their type: an aircraft, or a ground unit that can move.")
struct WaveSpec { VOLLEY_TABLE(VOLLEY_WAVE_FIELDS) };

#define VOLLEY_EMPLACEMENT_FIELDS(F) \
  F(TypeRef, type, {}, any.needed(), "The defence.") \
  F(Place, position, {}, any.needed(), "The marked spot.") \
  F(std::optional<float>, heading, {}, within(-360, 360), "Where it faces. By default toward the group, or else the middle of the map.") \
  F(double, time, 0, within(0, 1e6), "When it is emplaced.") \
  F(float, chance, 1, within(0, 1), "Chance that the spot is used.")
struct EmplacementSpec { VOLLEY_TABLE(VOLLEY_EMPLACEMENT_FIELDS) };

#define VOLLEY_STRIKE_FIELDS(F) \
  F(Place, from, {}, any.needed(), "Where strikes are launched. It may be off the map.") \
  F(WeaponRef, weapon, (WeaponRef{"cruise"}), any, "What is fired.") \
  F(int, salvo, 2, within(1, 1000), "Shots in a strike, a second apart.") \
  F(int, count, 10, within(0, 1e6), "The most strikes that it makes.") \
  F(float, sight, 400, within(0, 1e5), "How far the director's units see ground targets for it, wm.") \
  F(float, delay, 5, within(0, 1e5), "Seconds that a target waits in the queue, at least.") \
  F(float, interval, 20, within(0, 1e5), "Seconds between strikes, at least.") \
  F(float, revisit, 60, within(0, 1e5), "Seconds after a strike before its target can be queued again.") \
  F(float, valuable, 5, within(0, 1e6), "An aircraft adds its cruise missiles to a strike on a target of this `worth` or more.")
struct StrikeSpec { VOLLEY_TABLE(VOLLEY_STRIKE_FIELDS) };

#define VOLLEY_DIRECTOR_FIELDS(F) \
  F(TeamRef, team, (TeamRef{"red"}), any, "The side that it commands.") \
  F(Skill, skill, Skill::regular, any, "Of the pilots and troops that it sends.") \
  F(std::vector<UnitRef>, group, {}, any, "The units that it hunts. By default its enemies' ground units that can move.") \
  F(std::optional<Place>, exit, {}, any, "Where the group is heading. Without one there are no waves.") \
  F(float, exit_radius, 25, within(1, 1e5), "A member this near the exit has escaped, wm.") \
  F(bool, march, true, any, "Ground members with no route set off for the exit.") \
  F(WaveSpec, waves, {}, any, "Its waves of transports.") \
  F(ZoneSpec, zones, {}, any, "Where they land.") \
  F(std::vector<EmplacementSpec>, emplacement, {}, any, "Spots marked for defences.") \
  F(std::optional<StrikeSpec>, strikes, {}, any, "Its strikes on ground units and ships that are seen or emitting.")
struct DirectorSpec { VOLLEY_TABLE(VOLLEY_DIRECTOR_FIELDS) };

// These lists are spliced into [weapon.NAME], [type.NAME], [[unit]], [world] and the top level.
#define VOLLEY_AIR_WEAPON_FIELDS(F)
#define VOLLEY_AIR_TYPE_FIELDS(F) \
  F(std::optional<AircraftSpec>, aircraft, {}, any, "Gives a type of the air domain a pilot.") \
  F(std::vector<SlotSpec>, slots, {}, any, "Up to eight weapons, in order of preference: first the main air weapon, second the main ground weapon.") \
  F(float, worth, 1, within(0, 1e6), "How much a director wants to strike it.")
#define VOLLEY_AIR_UNIT_FIELDS(F) \
  F(bool, piloted, true, any, "With false an aircraft has no pilot. It follows its route, and shoots as a tank does.") \
  F(Skill, skill, Skill::regular, any, "Of its pilot or gunner.") \
  F(UnitRef, leader, {}, any, "The aircraft whose wingman it is.") \
  F(UnitRef, attack, {}, any, "A target that its pilot or gunner is given at the start.") \
  F(std::optional<Place>, home, {}, any, "Where its pilot goes when disabled or out of ammunition. By default where it starts.")
#define VOLLEY_AIR_WORLD_FIELDS(F) \
  F(float, visibility, 1500, within(0, 1e6), "The furthest that eyes see, wm.") \
  F(std::vector<CloudSpec>, cloud, {}, any, "Clouds, which block eyes.")
#define VOLLEY_AIR_SCENARIO_FIELDS(F) \
  F(std::optional<DirectorSpec>, director, {}, any, "An opponent that sends waves, emplaces defences and calls strikes.")
// clang-format on

struct Model;

/// Checks what single fields cannot, once every name is resolved.
void finish_air(Model& model);

}  // namespace volley::scenario
