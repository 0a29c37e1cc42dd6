#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/frame.hpp"

namespace volley::kernels {

/// One world's bodies, with the grid that finds them.
struct BodySet {
  std::vector<Body> bodies;
  std::vector<std::uint32_t> cells;
  Grid grid;
  float ceiling = -1e9F;
  float climb = 0;
  std::uint32_t rouse_tick = nothing;  ///< Set by the owner.
  float longest_move = 0;              ///< Of any body, in this tick.

  /// Rebuilds the rest from `bodies`.
  void index();

 private:
  std::vector<Disc> discs_;
};

/// The tables that the kernels read, as the host keeps them. A version changes with its tables, so that
/// a device is sent only what is new.
class Scene {
 public:
  /// Equal profiles get one number, so that different worlds share blocks.
  std::uint32_t add_profile(const Profile& profile);
  std::uint32_t add_world(std::uint64_t seed, const std::shared_ptr<const GroundStore>& ground);
  /// Returns the number of its first waypoint.
  std::uint32_t add_route(std::span<const Vec3> points);
  void set_bodies(std::uint32_t world, const BodySet& set);

  /// Points into this scene. The columns are left for the back end to fill in.
  [[nodiscard]] Frame frame() const;

  std::uint32_t tick = 0;
  std::uint32_t rouse_tick = nothing;  ///< The latest of any world.
  std::vector<Profile> profiles;
  std::vector<GroundView> grounds;
  std::vector<Waypoint> waypoints;
  std::vector<WorldFrame> worlds;
  std::vector<Body> bodies;
  std::vector<std::uint32_t> cells;
  std::uint64_t bodies_version = 1;

 private:
  /// The space that a world has in `bodies` and `cells`.
  struct Room {
    std::size_t bodies = 0;
    std::size_t cells = 0;
  };
  std::vector<Room> rooms_;
  std::vector<std::shared_ptr<const GroundStore>> ground_owners_;
};

/// The probes of every world for one scan.
struct Sweep {
  std::vector<Probe> probes;
  std::vector<Look> looks;
  std::vector<ProbeFrame> worlds;
  std::vector<std::uint32_t> cells;
  std::vector<Disc> reach;  ///< For each probe, the furthest that it could see anything.

  /// Empties it for a new scan.
  void clear(std::size_t world_count);
  /// Builds each world's grid. The probes must be in order of world.
  void index();

 private:
  std::vector<std::uint32_t> table_;
};

}  // namespace volley::kernels
