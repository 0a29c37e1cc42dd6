// A [weapon.NAME] table.
#pragma once

#include <optional>
#include <string>

#include "host/scenario/air_fields.hpp"
#include "host/scenario/defence_fields.hpp"
#include "host/scenario/fields.hpp"
#include "host/scenario/roster_fields.hpp"

namespace volley::scenario {

VOLLEY_CHOICE(Flight, arc, ballistic, homing, cruise, beam)
VOLLEY_CHOICE(ThreatClass, tbm, ram, cm, air, none)
VOLLEY_CHOICE(Arc, low, high, clear)
VOLLEY_CHOICE(OutOfReach, refuse, fall_short)
VOLLEY_CHOICE(Law, pursuit, proportional, augmented, predictive, line_of_sight)
VOLLEY_CHOICE(Route, graph, direct)
VOLLEY_CHOICE(SeekerKind, none, heat, radar, emitter, designated)
VOLLEY_CHOICE(OnLost, search, fly_on, self_destruct)
VOLLEY_CHOICE(PathBase, line, bezier, ballistic)
VOLLEY_CHOICE(PathWobble, none, wave, helix)
VOLLEY_CHOICE(PhaseMode, fixed, random, muzzles)

// clang-format off
#define VOLLEY_PATH_FIELDS(F) \
  F(PathBase, base, PathBase::line, any, "The curve under the wobble. A ballistic one takes the weapon's `speed`, `arc` and `out_of_reach`.") \
  F(float, muzzle_angle, 30, within(-80, 80), "Degrees by which a Bezier leaves above the straight line.") \
  F(float, flight_time, 0, within(0, 3600), "Fixed seconds of flight for a line or Bezier. With 0 it flies at the weapon's `speed`.") \
  F(PathWobble, wobble, PathWobble::none, any, "The displacement from the base.") \
  F(float, amplitude, 5, within(0, 1e4), "The wobble's greatest displacement, wm.") \
  F(float, wavelength, 60, within(0.01, 1e6), "Straight distance covered by one wobble, wm.") \
  F(float, phase, 0, within(-3600, 3600), "The wobble's angle at launch, degrees.") \
  F(PhaseMode, phase_mode, PhaseMode::fixed, any, "What is added to `phase`: nothing, a random angle for each shot, or an even share of a turn for each muzzle.") \
  F(int, muzzles, 1, within(1, 1024), "Muzzles that take turns, for `phase_mode = \"muzzles\"`.") \
  F(float, plane, 0, within(-180, 180), "Degrees by which a wave's plane is rolled: 0 is level with the ground, 90 upright.") \
  F(float, short_range, 4, within(0, 1000), "A shot shorter than this many amplitudes wobbles less, in proportion.") \
  F(float, start_falloff, 0, within(0, 1), "Share of the flight over which the wobble grows from nothing.") \
  F(float, end_falloff, 0, within(0, 1), "Share of the flight over which it dies away.") \
  F(float, cutoff, 0.3F, within(0.001, 1), "The wobble is also scaled by min(1, sin(pi t) / cutoff).")
struct PathSpec { VOLLEY_TABLE(VOLLEY_PATH_FIELDS) };

#define VOLLEY_SEEKER_FIELDS(F) \
  F(SeekerKind, kind, SeekerKind::none, any, "What it follows. With `none` it always knows where its target is. Flares and chaff affect `heat` and `radar`.") \
  F(float, cone, 60, within(1, 180), "Degrees that it sees to either side of its nose.") \
  F(float, range, 600, within(1, 1e5), "How far it sees, wm. Signature and jamming scale this for a `radar`.") \
  F(float, decoy_chance, 0, within(0, 1), "Chance that one drop of decoys breaks its lock.") \
  F(OnLost, on_lost, OnLost::fly_on, any, "What it does when its target is lost or gone.") \
  F(float, search_time, 4, within(0, 3600), "Seconds that it searches before it destroys itself.")
struct SeekerSpec { VOLLEY_TABLE(VOLLEY_SEEKER_FIELDS) };

#define VOLLEY_WEAPON_FIELDS(F) \
  F(Flight, flight, Flight::arc, any, "How it flies: an unguided `arc`; `ballistic`, an arc that steers on the way down if it has a `steer_limit`; `homing`; `cruise`; or a `beam`, which hits at once within `range`.") \
  F(std::optional<PathSpec>, path, {}, any, "Makes it a fuzzy shot, which follows a scripted path in place of `flight`.") \
  F(ThreatClass, threat_class, ThreatClass::ram, any, "How radars class it. They ignore `none`.") \
  F(float, speed, 100, within(0, 5000), "Launch speed, wm/s. A cruise missile holds it.") \
  F(Arc, arc, Arc::clear, any, "Which of the two arcs to a target it takes. `clear` is the low one unless the ground is in its way.") \
  F(OutOfReach, out_of_reach, OutOfReach::fall_short, any, "What an arc does about a target that it cannot reach: not launch, or leave at 45 degrees.") \
  F(float, scatter, 0, within(0, 1e4), "Radius of the disc round the aim point in which shots land, wm. A fuzzy shot ignores it.") \
  F(float, range, 0, within(0, 1e6), "A launcher refuses targets further away than this, wm. 0 sets no limit.") \
  F(float, life, 300, within(0.01, 3600), "Seconds after which it expires. A fuzzy shot never does.") \
  F(float, drag, 0, within(0, 0.1), "Slowing at sea level divided by speed squared, 1/wm.") \
  F(float, boost_thrust, 0, within(0, 5000), "Acceleration from the first burn, wm/s^2.") \
  F(float, boost_time, 0, within(0, 3600), "Seconds of the first burn.") \
  F(float, sustain_thrust, 0, within(0, 5000), "Acceleration from the burn that follows it, wm/s^2.") \
  F(float, sustain_time, 0, within(0, 3600), "Seconds of that burn.") \
  F(float, pulse_thrust, 0, within(0, 5000), "Acceleration from a homing shot's second pulse, wm/s^2.") \
  F(float, pulse_time, 0, within(0, 3600), "Seconds of the second pulse.") \
  F(float, pulse_before, 3, within(0, 3600), "The second pulse lights at this time to go, once the other burns are over.") \
  F(bool, vertical_launch, false, any, "A homing or cruise shot leaves straight up, not toward its aim point.") \
  F(float, least_elevation, 10, within(0, 89), "A homing or cruise shot fired from the ground leaves at least this steeply, degrees.") \
  F(Law, law, Law::proportional, any, "The homing law. `predictive` and `proportional` are one formula.") \
  F(float, gain, 3, within(3, 5), "The law's N.") \
  F(float, steer_limit, 0, within(0, 1e4), "Greatest sideways acceleration in thick air, wm/s^2.") \
  F(float, steer_density, 0.3F, within(1e-4, 1), "In air thinner than this share of sea level's, the limit fades in proportion.") \
  F(float, steer_floor, 0, within(0, 1), "Share of the limit that thrusters keep in thin air.") \
  F(float, turn_drag, 0, within(0, 2), "Slowing for each unit of sideways acceleration.") \
  F(float, lift, 0, within(0, 1), "Share of its weight that a homing shot carries, on top of what its law asks.") \
  F(float, give_up, 2, within(0.1, 3600), "After its boost, a homing shot destroys itself once it has spent this many seconds not closing.") \
  F(SeekerSpec, seeker, {}, any, "How it keeps sight of its target.") \
  F(float, weave, 0, within(0, 1e4), "Sideways acceleration of a ballistic missile's weave on the way down, wm/s^2.") \
  F(float, weave_period, 4, within(1, 600), "Seconds for one weave.") \
  F(Route, route, Route::graph, any, "A cruise missile goes by the world's waypoints, or straight.") \
  F(float, cruise_height, 12, within(2, 1e4), "Height that it keeps above the ground, wm.") \
  F(float, climb_height, 100, within(0, 1e4), "Height above its target to which it climbs before it dives, wm.") \
  F(float, potency, 40, within(0, max_hit_points), "Hit points that a direct hit takes, before `versus` and mitigation.") \
  F(float, blast_radius, 0, within(0, 1000), "Distance from a unit's edge at which the blast has faded to nothing, wm.") \
  F(float, fuse_radius, 0, within(0, 200), "It goes off when it passes this near its target's edge, wm.") \
  F(float, kill_chance, 1, within(0, 1), "Chance that it destroys a projectile that it reaches.") \
  F(float, kill_speed, 0, within(0, 1e4), "Against a target faster than this the chance falls in proportion, wm/s. 0 means never.") \
  F(float, radius, 1, within(0, 100), "Its size as a target, wm.") \
  F(float, signature, 1, within(0, 100), "Multiplies the range at which radars and radar seekers see it.") \
  F(float, jamming, 0, within(0, 100), "Divides that range by 1 + jamming.") \
  VOLLEY_ROSTER_WEAPON_FIELDS(F) \
  VOLLEY_DEFENCE_WEAPON_FIELDS(F) \
  VOLLEY_AIR_WEAPON_FIELDS(F)
struct Weapon {
  std::string name;
  VOLLEY_TABLE(VOLLEY_WEAPON_FIELDS)
  // Both are by UnitType::armour_class, and are empty where they would only repeat `potency`.
  std::vector<float> potency_against;
  std::vector<float> strongest;  ///< The hardest hit that it or its pieces can give.
  bool hinders = false;          ///< It or a piece stuns or spawns, which is of use against anything.
};
// clang-format on

}  // namespace volley::scenario
