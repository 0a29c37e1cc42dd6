// How the rules launch projectiles and hear what became of them.
#pragma once

#include <cstdint>
#include <optional>

#include "volley/vec3.hpp"

namespace volley::world {

struct LaunchOrder {
  int weapon = 0;
  std::uint8_t team = 0;
  Id shooter = 0;
  Vec3 from;
  Vec3 carrier_velocity;  ///< Added to the launch velocity. Arcs and cruise missiles are aimed without it.
  /// The point to fly to. An arc's elevation is solved to pass through it.
  Vec3 aim;
  /// Leaves in this direction, in place of one worked out from `aim`: fixed guns, rockets and bombs.
  std::optional<Vec3> direction;
  /// A unit or projectile. The fuse is set for it, and a guided shot homes on it from launch.
  /// With 0, a guided shot flies to `aim` until it is given a target.
  Id target = 0;
  Id spotter = 0;            ///< For a designated shot.
  float scatter = 0;         ///< Added to the weapon's own.
  float timeout = 0;         ///< Seconds until it destroys itself unless steered or locked. 0 for never.
  std::uint32_t serial = 0;  ///< Its place in a salvo, which picks its muzzle and its route among equals.
  int raid = -1;
  bool interceptor = false;  ///< Fired by a defence at a track, so not counted as a threat.
  bool followed = false;     ///< Field::fix knows where it is.
};

/// Where a followed projectile was at the end of the last tick.
struct Fix {
  Id id = 0;
  Vec3 position;
  Vec3 velocity;
};

enum class Fate : std::uint8_t {
  // It is still flying.
  locked,
  lost_target,
  // It has ended.
  came_down,  ///< On the ground, or on the unit `other`.
  shot_down,  ///< By `other`.
  killed,     ///< It destroyed the projectile `other`.
  failed,     ///< It went off at the projectile `other`, which flew on or was already gone.
  self_destructed,
  faulted,  ///< Its numbers stopped being finite.
  expired,
};

struct Outcome {
  Id shot = 0;
  Id shooter = 0;
  Id other = 0;
  std::uint16_t weapon = 0;
  std::uint8_t team = 0;
  bool interceptor = false;
  Fate fate = Fate::expired;

  [[nodiscard]] bool ended() const { return fate >= Fate::came_down; }
};

}  // namespace volley::world
