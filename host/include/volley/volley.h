// Volley's C API, for engine plug-ins and other languages. It is C99, and lets no exception out.
//
// - A pointer argument must not be null unless its comment allows it. A null one is refused.
// - A `_def` struct starts with its own size, and zero is the default of every other member, so later
//   versions can add to it. Structs that Volley fills keep `reserved` space for the same purpose.
// - A handle that has been destroyed is refused too, and destroying it again does nothing.
// - Strings are UTF-8, and are copied before the call returns.
// - Use a battle from one thread at a time. Scenarios, snapshots and saves never change, and may be shared.
#ifndef VOLLEY_VOLLEY_H
#define VOLLEY_VOLLEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "volley/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum volley_status {
  VOLLEY_OK = 0,
  VOLLEY_BAD_ARGUMENT = 1,  ///< A null pointer, a destroyed handle, or a definition with a wrong `size`.
  VOLLEY_BAD_INPUT = 2,     ///< A fault in a scenario, option, command, snapshot or save. Nothing changed.
  VOLLEY_REFUSED = 3,       ///< An attempt to move a projectile. Nothing changed.
  VOLLEY_OUT_OF_MEMORY = 4,
  VOLLEY_FAILED = 5,
} volley_status;

/// Why this thread's latest failed call failed, or "". Its next failure replaces the text.
VOLLEY_API const char* volley_last_error(void);

/// The library's version, as "major.minor.patch".
VOLLEY_API const char* volley_version(void);

/// Names a unit or a projectile within one battle. Ids are never reused, and 0 names nothing.
typedef uint32_t volley_id;

/// x is east, y north and z up, in world metres.
typedef struct volley_vec3 {
  float x, y, z;
} volley_vec3;

// ---- Scenarios ----

typedef struct volley_scenario volley_scenario;

typedef struct volley_scenario_def {
  size_t size;
  /// A TOML file. With `text` it is optional and unread: it names the text in errors, and the files that
  /// the text mentions are looked for beside it.
  const char* path;
  const char* text;
  const char* const* overrides;  ///< Each is "key=value", as for --set.
  size_t override_count;
  /// Ground from memory, in place of the scenario's: row by row from the south-west corner. It is copied.
  const float* heights;
  uint32_t height_columns, height_rows;
} volley_scenario_def;

/// Its pointers last as long as the scenario.
typedef struct volley_scenario_info {
  const char* name;
  uint64_t seed;
  uint32_t ticks;
  uint32_t tick_rate;
  float width, depth, sea_level;
  uint32_t team_count, weapon_count, type_count;
  /// Names for the team, weapon and type numbers in labels, units and events.
  const char* const* teams;
  const char* const* weapons;
  const char* const* types;
  /// Ground heights, row by row from the south-west corner. With none the ground is flat, at height 0.
  const float* heights;
  uint32_t height_columns, height_rows;
  uint64_t reserved[8];
} volley_scenario_info;

/// Like every function that makes a handle, it sets the handle to null if it fails.
VOLLEY_API volley_status volley_scenario_load(const volley_scenario_def* def, volley_scenario** scenario);
VOLLEY_API volley_status volley_scenario_describe(const volley_scenario* scenario,
                                                  volley_scenario_info* info);
/// A hash of the whole scenario, with its defaults and terrain. The first call is slow for a large one.
VOLLEY_API volley_status volley_scenario_rules_hash(const volley_scenario* scenario, uint64_t* hash);
/// Its battles and snapshots carry on without it. Like every `_destroy`, it accepts null.
VOLLEY_API void volley_scenario_destroy(volley_scenario* scenario);

// ---- Battles ----

typedef struct volley_battle volley_battle;

#define VOLLEY_DEFAULT_MAX_EVENTS 262144

typedef void volley_task(const void* data, uint32_t index);
/// Must call task(data, i) once for each i under `count`, on any threads and in any order, and return when
/// all have returned. No task waits for another.
typedef void volley_scheduler(void* context, uint32_t count, volley_task* task, const void* data);

typedef struct volley_battle_def {
  size_t size;
  const char* backend;  ///< "auto" (the default), "scalar", "simd", "cuda" or "thrust-host".
  int32_t threads;      ///< 0 takes one for each core.
  bool no_events;       ///< Saves the cost of listing events that nobody will drain.
  bool use_seed;        ///< Takes `seed` in place of the scenario's.
  uint64_t seed;
  size_t max_events;  ///< The most that wait to be drained. 0 means VOLLEY_DEFAULT_MAX_EVENTS.
  /// With this, Volley starts no thread of its own, and `threads` is the most tasks that it hands over at
  /// once.
  volley_scheduler* scheduler;
  void* scheduler_context;
} volley_battle_def;

/// threats_launched = intercepted + leaked + expired + in_flight.
typedef struct volley_summary {
  uint64_t seed;
  double time;
  uint32_t ticks;  ///< Completed.
  bool done;
  const char* backend;  ///< The one in use. It lasts as long as the battle.
  uint64_t threats_launched, threats_intercepted, threats_leaked, threats_expired, threats_in_flight;
  uint64_t threats_refused;  ///< Never launched; each has a `refuse` event that says why.
  uint64_t interceptors_fired, interceptors_in_flight;
  uint64_t events_waiting;
  uint64_t events_dropped;  ///< The oldest go when more than `max_events` are waiting.
  uint64_t reserved[8];
} volley_summary;

VOLLEY_API volley_status volley_battle_create(const volley_scenario* scenario, const volley_battle_def* def,
                                              volley_battle** battle);
VOLLEY_API void volley_battle_destroy(volley_battle* battle);

/// Advances `ticks` ticks, or to the end if that comes sooner. If it fails part-way, the battle accepts
/// nothing more but volley_battle_restore and volley_battle_destroy.
VOLLEY_API volley_status volley_battle_step(volley_battle* battle, uint32_t ticks);
/// Cheap enough for every frame.
VOLLEY_API volley_status volley_battle_summary(const volley_battle* battle, volley_summary* summary);
/// Equal hashes mean equal states, on any machine and back end. It reads the whole state, but not the
/// commands that are queued for the next step.
VOLLEY_API volley_status volley_battle_hash(const volley_battle* battle, uint64_t* hash);

/// Damage is in hit points that were really lost. Incoming shots are the enemy's threats that radars track.
typedef struct volley_team_score {
  const char* name;
  double spent;  ///< The cost of its launches.
  double lost;   ///< The cost of its units that were destroyed.
  uint64_t incoming_launched, incoming_intercepted, incoming_leaked;
  double damage_done;   ///< To its enemies.
  double damage_taken;  ///< From any cause.
  uint64_t reserved[8];
} volley_team_score;

/// What a team did to its enemies with one weapon, or with its units of one type.
typedef struct volley_credit {
  const char* team;
  const char* name;
  double damage;
  uint64_t kills;      ///< Enemy units destroyed.
  uint64_t launched;   ///< 0 for a type.
  uint64_t destroyed;  ///< The team's own units of the type. 0 for a weapon.
  uint64_t reserved[4];
} volley_credit;

typedef struct volley_score {
  const char* winner;              ///< A team's name, or null.
  const volley_team_score* teams;  ///< By team number.
  const volley_credit* weapons;    ///< By team and then name. One with nothing to show is left out.
  const volley_credit* types;      ///< Likewise.
  size_t team_count, weapon_count, type_count;
  uint64_t reserved[8];
} volley_score;

/// The results by team so far. Its pointers last until the battle is next stepped, restored or destroyed.
VOLLEY_API volley_status volley_battle_score(volley_battle* battle, volley_score* score);

// ---- Commands: each is checked at once, and obeyed in the next tick ----

/// Takes the keys of a scenario's [[command]], but no `time`:
///     { action = "face", unit = "battery", heading = 90 }
VOLLEY_API volley_status volley_battle_command(volley_battle* battle, const char* command);

typedef struct volley_spawn_def {
  size_t size;
  const char* name;  ///< One that is not in use. It is optional for volley_battle_spawn_unit.
  const char* type;
  const char* team;  ///< By default, the scenario's player.
  volley_vec3 position;
  float heading;       ///< Degrees clockwise from north.
  bool on_ground;      ///< Ignores position.z. An aircraft then starts at its cruise height.
  uint64_t tag;        ///< A number of the game's own, under 2^63.
  const char* issuer;  ///< The team that gives the command, if one does.
} volley_spawn_def;

VOLLEY_API volley_status volley_battle_spawn(volley_battle* battle, const volley_spawn_def* def);

/// The same, and gives the id that the unit will have.
VOLLEY_API volley_status volley_battle_spawn_unit(volley_battle* battle, const volley_spawn_def* def,
                                                  volley_id* id);

typedef struct volley_fire_def {
  size_t size;
  volley_id shooter;
  volley_id target;  ///< A unit, or 0 to fire at `position`.
  const char* weapon;
  volley_vec3 position;
  bool on_ground;
  uint64_t tag;
  const char* issuer;
} volley_fire_def;

/// Fires one shot, which the engine flies and guides. Gives the id that it will have unless it is refused.
VOLLEY_API volley_status volley_battle_fire(volley_battle* battle, const volley_fire_def* def, volley_id* id);

typedef struct volley_place_def {
  size_t size;
  const char* name;  ///< Give the unit's name or its id, not both.
  volley_id id;
  volley_vec3 position;
  volley_vec3 velocity;
  float heading;
  bool on_ground;
} volley_place_def;

/// Puts a unit where the game has moved it. It coasts at `velocity`, whatever the ground does, until it is
/// placed again. A projectile's id gets VOLLEY_REFUSED.
VOLLEY_API volley_status volley_battle_place(volley_battle* battle, const volley_place_def* def);

typedef struct volley_place_many_def {
  size_t size;
  size_t count;
  const volley_id* ids;
  const volley_vec3* positions;
  const volley_vec3* velocities;  ///< These two may be null, for zeros.
  const float* headings;
  bool on_ground;
} volley_place_many_def;

/// Places them all, or none if one is not valid.
VOLLEY_API volley_status volley_battle_place_many(volley_battle* battle, const volley_place_many_def* def);

// ---- Reading: pointers last until the battle is next stepped, restored or destroyed ----

/// The engine's own columns, not a copy. Row i is a live projectile where id[i] is not 0.
typedef struct volley_columns {
  size_t rows;
  const volley_id* id;
  const float *x, *y, *z;
  const float *vx, *vy, *vz;
  const float *ax, *ay, *az;
  const uint32_t* label;  ///< Read it with the three functions below.
  uint64_t reserved[8];
} volley_columns;

static inline uint16_t volley_weapon_of(uint32_t label) { return (uint16_t)label; }
static inline uint8_t volley_team_of(uint32_t label) { return (uint8_t)(label >> 16U); }
static inline bool volley_is_interceptor(uint32_t label) { return (label >> 24U & 1U) != 0; }

VOLLEY_API volley_status volley_battle_columns(const volley_battle* battle, volley_columns* columns);

/// Turns a model whose nose is +y and whose top is +z.
typedef struct volley_quaternion {
  float w, x, y, z;
} volley_quaternion;

/// How to draw a projectile: along its velocity, nose up a little when it needs lift. `heading` settles
/// the roll of one that flies straight up or down.
VOLLEY_API volley_quaternion volley_orientation(volley_vec3 velocity, volley_vec3 acceleration, float gravity,
                                                float heading);

enum { VOLLEY_DOMAIN_GROUND, VOLLEY_DOMAIN_SEA, VOLLEY_DOMAIN_AIR };

typedef struct volley_unit {
  const char* name;
  volley_id id;
  uint16_t type;
  uint8_t team;
  uint8_t domain;
  volley_vec3 position;
  volley_vec3 velocity;
  float heading;
  float health;  ///< From 100 down to 0.
  bool present;  ///< False once it has left the battle.
  bool hold_fire;
  bool radar_on;
  uint64_t tag;
  float hit_points;     ///< At full health.
  float shield;         ///< The share of its shield's strength that is left, or 0 while that is down.
  float shield_radius;  ///< 0 with no shield.
  bool disabled;
  bool stunned;
  uint64_t reserved[1];
} volley_unit;

/// Every unit there has been, in order of id.
VOLLEY_API volley_status volley_battle_units(volley_battle* battle, const volley_unit** units, size_t* count);

/// volley/event.hpp says what each kind's members mean. Later versions add kinds at the end.
typedef enum volley_event_kind {
  VOLLEY_EVENT_LAUNCH,
  VOLLEY_EVENT_IMPACT,
  VOLLEY_EVENT_INTERCEPT,
  VOLLEY_EVENT_BURST,
  VOLLEY_EVENT_SELF_DESTRUCT,
  VOLLEY_EVENT_EXPIRE,
  VOLLEY_EVENT_SEEKER,
  VOLLEY_EVENT_REFUSE,
  VOLLEY_EVENT_SPAWN,
  VOLLEY_EVENT_DESPAWN,
  VOLLEY_EVENT_DAMAGE,
  VOLLEY_EVENT_DISABLE,
  VOLLEY_EVENT_DESTROY,
  VOLLEY_EVENT_COMMAND,
  VOLLEY_EVENT_DECOY,
  VOLLEY_EVENT_NETWORK,
  VOLLEY_EVENT_TRACK,
  VOLLEY_EVENT_ENGAGEMENT,
  VOLLEY_EVENT_LINK,
  VOLLEY_EVENT_LAUNCHER,
  VOLLEY_EVENT_COUNTERFIRE,
  VOLLEY_EVENT_FIRE_SUPPORT,
  VOLLEY_EVENT_PILOT,
  VOLLEY_EVENT_WARNING,
  VOLLEY_EVENT_LANDING,
  VOLLEY_EVENT_DIRECTOR,
  VOLLEY_EVENT_EFFECT,
  VOLLEY_EVENT_SHIELD,
  VOLLEY_EVENT_STUN,
  VOLLEY_EVENT_TRIGGER,
  VOLLEY_EVENT_VICTORY,
} volley_event_kind;

#define VOLLEY_NO_WEAPON 0xFFFF

/// A copy that the caller owns. Its strings last as long as the library is loaded.
typedef struct volley_event {
  const char* kind_name;
  const char* reason;  ///< A snake_case word, or "".
  double time;
  uint32_t tick;
  uint8_t kind;  ///< A volley_event_kind.
  uint8_t team;
  uint16_t weapon;
  volley_id id, other, unit;
  volley_vec3 position;
  float value;
  uint64_t tag, other_tag;  ///< The game's own numbers for `id` and `other`.
} volley_event;

/// Moves up to `capacity` waiting events, oldest first, into `events`. Call it until `*count` is 0.
VOLLEY_API volley_status volley_battle_drain(volley_battle* battle, volley_event* events, size_t capacity,
                                             size_t* count);

// ---- Questions: an answer's pointers last until the same function is next called for that battle ----

enum { VOLLEY_HOLDER_SLOT, VOLLEY_HOLDER_LAUNCHER, VOLLEY_HOLDER_ARTILLERY };

/// The rounds in one slot, in all of a unit's launchers of one weapon, or in its artillery.
typedef struct volley_ammunition {
  uint8_t holder;
  uint16_t weapon;
  int64_t rounds, full, reserve;
  uint64_t reserved[2];
} volley_ammunition;

VOLLEY_API volley_status volley_battle_ammunition(volley_battle* battle, volley_id unit,
                                                  const volley_ammunition** entries, size_t* count);
/// The game's own number for a unit or a shot in flight, or 0.
VOLLEY_API volley_status volley_battle_tag(const volley_battle* battle, volley_id id, uint64_t* tag);
/// The live enemy units and projectiles that a team's eyes and radars see now, in order of id.
VOLLEY_API volley_status volley_battle_seen_by(volley_battle* battle, const char* team, const volley_id** ids,
                                               size_t* count);

/// Of the ground or the sea, whichever is higher.
VOLLEY_API volley_status volley_battle_height(const volley_battle* battle, float x, float y, float* height);
/// Whether neither ground nor cloud stands between two points.
VOLLEY_API volley_status volley_battle_in_sight(const volley_battle* battle, volley_vec3 from, volley_vec3 to,
                                                bool* clear);

typedef struct volley_ray_hit {
  bool hit;
  volley_vec3 position;
  float fraction;  ///< Of the way along the line.
  volley_id unit;  ///< 0 for the ground or the sea.
  uint64_t reserved[2];
} volley_ray_hit;

/// The first ground or live unit on a line. It passes through a unit that it starts inside.
VOLLEY_API volley_status volley_battle_cast_ray(const volley_battle* battle, volley_vec3 from, volley_vec3 to,
                                                volley_ray_hit* hit);

/// volley/network_view.hpp says what the members of these mean. A time that does not apply is NaN.
typedef struct volley_track {
  const char* track_class;
  volley_id id;
  volley_vec3 position, velocity;
  bool firm, self_defence;
  int32_t missiles;
  float time_to_last_launch, time_of_fall;
  uint64_t reserved[2];
} volley_track;

typedef struct volley_missile {
  const char* phase;
  volley_id id, track;
  volley_vec3 position;
  float time_to_go;
  uint64_t reserved[2];
} volley_missile;

typedef struct volley_stock {
  uint16_t weapon;
  int32_t loaded, reserve;
  uint64_t reserved[1];
} volley_stock;

typedef struct volley_switch {
  const char* name;
  bool on;
} volley_switch;

typedef struct volley_network {
  const char* state;
  const char* status[3];
  const volley_track* tracks;
  const volley_missile* missiles;
  const volley_stock* stocks;
  const volley_switch* switches;
  size_t track_count, missile_count, stock_count, switch_count;
  bool hold_fire;
  int32_t channels_in_use, channels;
  uint64_t reserved[8];
} volley_network;

/// What a team's air-defence network shows its operator.
VOLLEY_API volley_status volley_battle_network(volley_battle* battle, const char* team,
                                               volley_network* network);

// ---- Rollback: a snapshot is quick, and stays in this process ----

typedef struct volley_snapshot volley_snapshot;

VOLLEY_API volley_status volley_battle_snapshot(const volley_battle* battle, volley_snapshot** snapshot);
/// Takes a snapshot of any battle whose scenario has an equal rules hash. Waiting events from the snapshot's
/// tick onwards are discarded, since stepping makes them again.
VOLLEY_API volley_status volley_battle_restore(volley_battle* battle, const volley_snapshot* snapshot);
VOLLEY_API void volley_snapshot_destroy(volley_snapshot* snapshot);

// ---- Saves: bytes for a file or a network, the same as those of `volley run --save` ----

typedef struct volley_save volley_save;

/// Holds the scenario, its terrain, the state and the queued commands, but not the waiting events.
VOLLEY_API volley_status volley_battle_save(const volley_battle* battle, volley_save** save);
/// The bytes last as long as the save.
VOLLEY_API volley_status volley_save_bytes(const volley_save* save, const void** bytes, size_t* count);
VOLLEY_API void volley_save_destroy(volley_save* save);

typedef struct volley_load_def {
  size_t size;
  const void* bytes;  ///< Not needed once the call returns. It may be null if `byte_count` is 0.
  size_t byte_count;
  const char* name;  ///< What errors call the bytes, such as their file's path.
  double duration;   ///< Seconds from the battle's start, in place of the saved scenario's. 0 keeps that.
} volley_load_def;

/// Makes a battle that carries on from a save, on any back end. Bytes that are cut, damaged, foreign or from
/// a newer Volley get VOLLEY_BAD_INPUT, and so does a `def->seed` that is used and is not the save's.
VOLLEY_API volley_status volley_battle_load(const volley_load_def* source, const volley_battle_def* def,
                                            volley_battle** battle);
/// A new handle to a battle's scenario, which has the names and terrain of a loaded battle. Destroy it like
/// any other.
VOLLEY_API volley_status volley_battle_scenario(const volley_battle* battle, volley_scenario** scenario);

#ifdef __cplusplus
}
#endif

#endif
