#include "kernels/scene.hpp"

#include <algorithm>

namespace volley::kernels {

namespace {

/// A dome, its cues, and one other.
constexpr std::uint32_t notes_with_passage = 3;

}  // namespace

std::uint32_t Scene::add_profile(const Profile& profile) {
  const auto index =
      static_cast<std::uint32_t>(std::find(profiles.begin(), profiles.end(), profile) - profiles.begin());
  if (index == profiles.size()) profiles.push_back(profile);
  if (profile.cue_count > 0) most_notes_each = notes_with_passage;
  return index;
}

std::uint32_t Scene::add_world(std::uint64_t seed, float tick_rate,
                               const std::shared_ptr<const GroundStore>& ground) {
  const auto index = static_cast<std::uint32_t>(
      std::find(ground_owners_.begin(), ground_owners_.end(), ground) - ground_owners_.begin());
  if (index == grounds.size()) {
    ground_owners_.push_back(ground);
    grounds.push_back(ground->view());
  }
  worlds.push_back({.seed = seed, .tick_rate = tick_rate, .ground = index});
  versions.push_back(1);
  return static_cast<std::uint32_t>(worlds.size() - 1);
}

void Scene::show_bodies(std::uint32_t world, std::span<const Body> bodies, std::span<const Tree> trees,
                        bool surprise, const Crowd& domes) {
  WorldFrame& frame = worlds[world];
  body_count += bodies.size() - frame.body_count;
  frame.bodies = bodies.data();
  frame.body_count = static_cast<std::uint32_t>(bodies.size());
  frame.trees = trees.data();
  frame.tree_count = static_cast<std::uint32_t>(trees.size());
  frame.domes = domes.bodies.data();
  frame.dome_count = static_cast<std::uint32_t>(domes.bodies.size());
  frame.dome_trees = domes.trees.data();
  frame.dome_tree_count = static_cast<std::uint32_t>(domes.trees.size());
  if (!domes.trees.empty()) most_notes_each = notes_with_passage;
  frame.ceiling = -1e9F;
  frame.climb = 0;
  for (const std::span<const Tree> some : {trees, domes.trees}) {
    for (const Tree& tree : some) {
      frame.ceiling = std::max(frame.ceiling, tree.bounds.high.z + tree.reach);
      frame.climb = std::max(frame.climb, tree.allowance);
    }
  }
  if (surprise) frame.rouse_tick = rouse_tick = tick;
  ++versions[world];
}

void Scene::show_waypoints(std::uint32_t world, std::span<const Waypoint> waypoints) {
  worlds[world].waypoints = waypoints.data();
  worlds[world].waypoint_count = static_cast<std::uint32_t>(waypoints.size());
  ++versions[world];
}

Frame Scene::frame() const {
  return {{}, &standard_air(), profiles.data(), grounds.data(), worlds.data(), tick};
}

void Sweep::index() {
  for (std::size_t first = 0, end = 0; first < probes.size(); first = end) {
    while (end < probes.size() && probes[end].world == probes[first].world) ++end;
    const Grid grid = build_grid(std::span(reach).subspan(first, end - first), 32, table_);
    ProbeFrame& world = worlds[probes[first].world];
    world = {grid, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(cells.size()), world.scan};
    cells.insert(cells.end(), table_.begin(), table_.end());
  }
}

void Sweep::clear(std::size_t world_count) {
  worlds.assign(world_count, {});
  cells.clear();
  probes.clear();
  revisits.clear();
  reach.clear();
}

}  // namespace volley::kernels
