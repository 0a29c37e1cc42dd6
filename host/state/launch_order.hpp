#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "volley/vec3.hpp"

namespace volley::state {

/// How anything that shoots asks for one projectile.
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
  bool followed = false;     ///< The host fetches its place on every tick.
  bool must_reach = false;   ///< An arc is refused rather than fall short, whatever its weapon says.
  Id meant_for = 0;          ///< The unit that a shot with no `target` yet will be guided to.
  /// It is a piece of a split. It is free, and leaves exactly in its `direction`, whatever is in the way.
  bool piece = false;
  bool detonates = false;  ///< It goes off where it is, on its `target` if it has one.
  std::uint64_t tag = 0;
};

/// Where a followed projectile was at the end of the last tick.
struct Fix {
  Id id = 0;
  Vec3 position;
  Vec3 velocity;
};

/// Null if the shot is not among the fixes, which are in order of id.
inline const Fix* find_fix(std::span<const Fix> fixes, Id shot) {
  const auto found = std::ranges::lower_bound(fixes, shot, {}, &Fix::id);
  return found != fixes.end() && found->id == shot ? &*found : nullptr;
}

}  // namespace volley::state
