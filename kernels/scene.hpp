#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "kernels/frame.hpp"

namespace volley::kernels {

/// Bodies, with the trees that find them.
struct Crowd {
  std::span<const Body> bodies;
  std::span<const Tree> trees;
};

/// The worlds from `first` up to but not including `end`.
struct WorldRange {
  std::uint32_t first = 0;
  std::uint32_t end = nothing;

  [[nodiscard]] VOLLEY_HD bool is_all() const { return first == 0 && end == nothing; }
  [[nodiscard]] VOLLEY_HD bool holds(std::uint32_t world) const { return world >= first && world < end; }
};

/// The tables that the kernels read, as the host keeps them. A world's version changes with its tables, so
/// that a device looks at them only when they may be new.
class Scene {
 public:
  /// Equal profiles get one number, so that different worlds share blocks.
  std::uint32_t add_profile(const Profile& profile);
  std::uint32_t add_world(std::uint64_t seed, float tick_rate,
                          const std::shared_ptr<const GroundStore>& ground);
  /// These two point a world at tables that it does not copy. Call them again whenever the tables change.
  /// `surprise`: a body has done something that sleeping projectiles did not count on.
  void show_bodies(std::uint32_t world, std::span<const Body> bodies, std::span<const Tree> trees,
                   bool surprise, const Crowd& domes = {});
  void show_waypoints(std::uint32_t world, std::span<const Waypoint> waypoints);

  /// Points into this scene. The columns are left for the back end to fill in.
  [[nodiscard]] Frame frame() const;

  std::uint32_t tick = 0;
  std::uint32_t rouse_tick = nothing;  ///< The latest of any world.
  std::vector<Profile> profiles;
  std::vector<GroundView> grounds;
  std::vector<WorldFrame> worlds;
  std::size_t body_count = 0;  ///< Over all worlds.
  /// The most notes that one projectile can give in a collide stage. It is more once there are cues or domes.
  std::uint32_t most_notes_each = 1;
  std::vector<std::uint64_t> versions;  ///< For each world. None is 0.
  std::mutex additions;                 ///< Held by a world that adds profiles while others are at work.

 private:
  std::vector<std::shared_ptr<const GroundStore>> ground_owners_;
};

/// The probes of every world for one scan.
struct Sweep {
  std::vector<Probe> probes;
  std::vector<Revisit> revisits;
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
