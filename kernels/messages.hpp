// All that passes between the host and the columns. Its size follows units, tracks and events, never
// the number of projectiles.
#pragma once

#include <cstdint>

#include "kernels/columns.hpp"
#include "kernels/grid.hpp"
#include "kernels/tree.hpp"

namespace volley::kernels {

/// Pilots rank targets by these, and the space index keeps each apart.
enum class Sort : std::uint8_t { air, air_defence, ground };
inline constexpr std::uint32_t sort_count = 3;
inline constexpr std::uint32_t most_teams = 16;

/// A unit, as something to find, to home on or to hit. It fills one cache line.
struct alignas(64) Body {
  Vec3 previous;  ///< Where its sweep through this tick starts.
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
  float radius = 0;
  Id id = 0;
  std::uint32_t decoy_tick = nothing;
  std::uint8_t team : 4 = 0;
  Sort sort : 2 = Sort::ground;
  /// A search can pass over whole branches that lack the kinds it wants.
  std::uint8_t kind : 5 = 0;
  bool alive : 1 = false;
  bool emitting : 1 = false;
  std::uint16_t echo_steps = steps_per_echo;

  static constexpr std::uint16_t steps_per_echo = 512;

  [[nodiscard]] VOLLEY_HD bool airborne() const { return sort == Sort::air; }
  /// The share of its range at which a radar seeker sees it.
  [[nodiscard]] VOLLEY_HD float echo() const { return static_cast<float>(echo_steps) / steps_per_echo; }
};
static_assert(sizeof(Body) == 64);

/// A point of a cruise route. The last of each route is followed by one that is not `valid`.
struct Waypoint {
  float x = 0;
  float y = 0;
  bool valid = false;
};

/// How far ahead, in seconds, a projectile may sleep when it is low and when it is above everything.
inline constexpr float short_sleep = 0.55F;
inline constexpr float long_sleep = 3;

/// What the kernels need of one world. The tables are the world's own, or their copies on a device.
struct WorldFrame {
  std::uint64_t seed = 0;
  float tick_rate = 30;
  std::uint32_t first_tick = 0;  ///< The batch's tick on which this world began.
  std::uint32_t ground = 0;
  const Body* bodies = nullptr;
  const Tree* trees = nullptr;
  const Waypoint* waypoints = nullptr;
  const Body* domes = nullptr;  ///< The shields. One that is up is `emitting`.
  const Tree* dome_trees = nullptr;
  std::uint32_t dome_count = 0;
  std::uint32_t dome_tree_count = 0;
  std::uint32_t body_count = 0;
  std::uint32_t tree_count = 0;
  std::uint32_t waypoint_count = 0;
  float ceiling = -1e9F;                  ///< No body or dome reaches higher.
  float climb = 0;                        ///< How fast that may rise.
  std::uint32_t rouse_tick = nothing;     ///< When a body last appeared, jumped, or outran its allowance.
  std::uint16_t allies[most_teams] = {};  ///< For each team, a bit for each that it does not fight.

  [[nodiscard]] VOLLEY_HD bool are_enemies(std::uint32_t one, std::uint32_t other) const {
    return one != other && (allies[one] >> other & 1U) == 0;
  }
};

struct Target {
  Id id = 0;
  std::uint32_t index = nothing;  ///< Its slot, or its row among its world's bodies.
  bool is_unit = false;
};

struct Spawn {
  Slot slot = 0;
  Id id = 0;
  std::uint32_t label = 0;
  std::uint32_t world = 0;
  std::uint32_t link = nothing;
  Target target;
  Vec3 position;
  Vec3 velocity;  ///< For a fuzzy path, its control point.
  Vec3 aim;
  float ticks = 0;  ///< A fuzzy path's time of flight; for others the time-out, or 0.
  float phase = 0;  ///< Of a wobble or weave, in turns.
};

struct Order {
  enum class Kind : std::uint8_t { steer, lock, lose };
  Slot slot = 0;
  std::uint32_t sequence = 0;  ///< Orders for one slot are obeyed in this order.
  Kind kind = Kind::steer;
  Target target;
  Vec3 point;
  float timeout_ticks = 0;
};

struct BlockEdit {
  std::uint32_t index = 0;
  Block block;
};

enum class Happening : std::uint8_t {
  // The projectile flies on.
  locked,
  lost,
  target_gone,
  decoyed,
  met_dome,  ///< The host decides whether that ends it, because the shield may have fallen earlier in the
             ///< tick.
  cued,      ///< `other` has a bit for each cue.
  // It ends.
  hit_ground,
  hit_unit,
  near_unit,
  reached_projectile,
  arrived,
  missed,
  gave_up,
  link_lost,
  fault,
  expired,
};

struct Note {
  std::uint32_t world = 0;
  float fraction = 1;  ///< Of the tick.
  Id id = 0;
  Id other = 0;
  Vec3 position;
  Vec3 other_velocity;
  Happening what = Happening::expired;
  bool seen = false;
  // Only a projectile with effects fills these in.
  Vec3 stride;  ///< How far it goes in a tick. For `met_dome`, from any projectile, how far it has still to
                ///< go.
  Vec3 aim;
};

/// A radar or a searching seeker for one scan, or a burst of flak.
struct Probe {
  Vec3 position;
  Vec3 facing;
  float range = 0;
  float search_cosine = -1;
  float hold_cosine = -1;
  float least_warning = 0;
  std::uint32_t limit = 0;
  std::uint32_t world = 0;
  std::uint8_t team = 0;
  std::uint8_t classes = 0;
  bool is_seeker = false;  ///< It has a cone in place of a sector, and prefers the nearest.
  bool by_echo = true;     ///< A target's echo scales its range.
  bool any_team = false;   ///< A burst catches its friends' projectiles too.
  float fraction = 1;      ///< Of the last tick, at which a burst went off.
};

struct ProbeFrame {
  Grid grid;
  std::uint32_t first_probe = 0;
  std::uint32_t first_cell = 0;
  std::uint32_t scan = 0;  ///< How many the world has had.
};

/// A probe looks again at a projectile that it already holds.
struct Revisit {
  std::uint32_t probe = 0;
  Slot slot = 0;
};

/// A projectile as a probe saw it, or as the host asked to read it.
struct Reading {
  std::uint32_t probe = 0;
  Id id = 0;  ///< 0 if a revisit saw nothing.
  Vec3 position;
  Vec3 velocity;
};

}  // namespace volley::kernels
