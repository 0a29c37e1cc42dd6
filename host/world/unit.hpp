#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "volley/views.hpp"

namespace volley::world {

/// Who sets a unit's velocity.
enum class Driver : std::uint8_t {
  route,     ///< The world, toward the next waypoint.
  pilot,     ///< The air module, which also sets its position. Long-range radars lose it near the ground.
  external,  ///< An embedding game, by `place` commands. It coasts between them.
};

/// What a spotter is marking: a unit, or else a point.
struct Mark {
  Id target = 0;
  Vec3 point;
  std::uint32_t tick = 0;
};

inline constexpr std::uint32_t never = 0xFFFFFFFF;
inline constexpr float disabled_health = 50;

struct Unit {
  Id id = 0;
  std::string name;
  int spec = -1;  ///< Its [[unit]] entry, or -1 if it was spawned later.
  std::uint16_t type = 0;
  std::uint8_t team = 0;
  Domain domain = Domain::ground;
  Driver driver = Driver::route;
  float radius = 1;

  Vec3 position;
  Vec3 velocity;
  Vec3 previous_position;  ///< At the start of this tick's flight. The world keeps these two.
  Vec3 previous_velocity;
  float heading = 0;

  std::vector<Vec3> route;
  std::uint32_t leg = 0;  ///< The waypoint that it is making for.
  bool loop = false;
  float speed = 0;

  float health = 100;
  bool present = true;  ///< False once it has left the battle.
  bool hold_fire = false;
  bool emitting = false;  ///< Its radar is on. Radar hunters home on this.
  bool helicopter = false;
  std::uint32_t decoy_tick = never;  ///< When it last dropped decoys.
  std::optional<Mark> mark;

  /// It can be hit.
  [[nodiscard]] bool alive() const { return present && health > 0; }
  /// It can act.
  [[nodiscard]] bool working() const { return present && health > disabled_health; }
};

}  // namespace volley::world
