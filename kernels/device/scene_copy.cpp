#include "kernels/device/scene_copy.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace volley::kernels {
namespace {

constexpr std::size_t patch_bytes = sizeof(Patch::words);
/// One thread compares about this much at a time.
constexpr std::size_t comparison_piece = 512 * patch_bytes;

std::size_t in_whole_patches(std::size_t bytes) {
  return (bytes + patch_bytes - 1) / patch_bytes * patch_bytes;
}

}  // namespace

SceneCopy::SceneCopy(Link& link, Tasks& tasks)
    : link_(link),
      tasks_(tasks),
      air_(DeviceMemory{&link}),
      profiles_(DeviceMemory{&link}),
      grounds_(DeviceMemory{&link}),
      patches_(DeviceMemory{&link}),
      found_(tasks.workers()) {}

Frame SceneCopy::frame_of(const Scene& scene) {
  if (frame_.air == nullptr) frame_.air = link_.send(air_, std::span(&standard_air(), 1));
  if (profile_count_ != scene.profiles.size()) {
    frame_.profiles = link_.send(profiles_, scene.profiles);
    profile_count_ = scene.profiles.size();
    has_searchers_ =
        std::ranges::any_of(scene.profiles, [](const Profile& p) { return p.when_lost == WhenLost::search; });
  }
  if (ground_count_ != scene.grounds.size()) send_grounds(scene.grounds);
  frame_.tick = scene.tick;
  return frame_;
}

void SceneCopy::send_grounds(std::vector<GroundView> grounds) {
  while (ground_tables_.size() < 2 * grounds.size()) ground_tables_.emplace_back(DeviceMemory{&link_});
  for (std::size_t i = 0; i < grounds.size(); ++i) {
    GroundView& ground = grounds[i];
    if (ground.heights == nullptr) continue;
    const auto points = static_cast<std::size_t>(ground.columns) * static_cast<std::size_t>(ground.rows);
    ground.heights = link_.send(ground_tables_[2 * i], std::span(ground.heights, points));
    ground.gentle = link_.send(ground_tables_[2 * i + 1], std::span(ground.gentle, points));
  }
  frame_.grounds = link_.send(grounds_, grounds);
  ground_count_ = grounds.size();
}

void SceneCopy::distrust() {
  profile_count_ = 0;
  for (WorldCopy& copy : copies_) copy.version = 0;
  if (std::ranges::all_of(found_, [](const PatchList& list) { return list.patches.empty(); })) return;
  // There was no room to send these, so the shadow is ahead of the device. Both start again from zeros.
  for (PatchList& list : found_) list.patches.clear();
  for (Slab& slab : slabs_) {
    std::ranges::fill(slab.shadow, std::byte{0});
    link_.fill(slab.there.hold<std::byte>(0), 0, slab.shadow.size());
  }
}

/// A table that outgrows its region leaves it unused. Regions double, so no more is lost than is in use.
void SceneCopy::make_room(Region& region, std::size_t bytes) {
  if (bytes <= region.bytes) return;
  bytes = in_whole_patches(std::max(bytes, 2 * region.bytes));
  if (bytes > unused_.bytes) {
    const std::size_t size =
        std::max(bytes, slabs_.empty() ? DeviceMemory::least_bytes : 2 * slabs_.back().shadow.size());
    DeviceBuffer buffer(DeviceMemory{&link_});
    auto* there = buffer.hold<std::byte>(size);
    Slab& slab = slabs_.emplace_back(Slab{std::move(buffer), std::vector<std::byte>(size)});
    unused_ = {there, slab.shadow.data(), size};
    link_.fill(unused_.there, 0, size);
  }
  region = {unused_.there, unused_.shadow, bytes};
  unused_ = {unused_.there + bytes, unused_.shadow + bytes, unused_.bytes - bytes};
}

/// `begin` and `end` count bytes, and `begin` is the start of a line.
void SceneCopy::compare_later(const void* table, const Region& region, std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < end; at += comparison_piece) {
    comparisons_.push_back({static_cast<const std::byte*>(table) + at,
                            {region.there + at, region.shadow + at, std::min(comparison_piece, end - at)}});
  }
  bytes_to_compare_ += end - begin;
}

/// Returns where the device will have the table.
template <class T>
const T* SceneCopy::keep(Region& region, const T* table, std::size_t count) {
  make_room(region, count * sizeof(T));
  compare_later(table, region, 0, count * sizeof(T));
  return reinterpret_cast<const T*>(region.there);
}

const Tree* SceneCopy::keep(Forest& forest, const Tree* trees, std::size_t count) {
  forest.trees.assign(trees, trees + count);
  if (forest.nodes.size() < count) forest.nodes.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    forest.trees[i].nodes = keep(forest.nodes[i], trees[i].nodes, trees[i].node_count);
  return keep(forest.region, forest.trees.data(), count);
}

void SceneCopy::keep(WorldCopy& copy, WorldFrame& world) {
  world.bodies = keep(copy.bodies, world.bodies, world.body_count);
  world.domes = keep(copy.domes, world.domes, world.dome_count);
  world.waypoints = keep(copy.waypoints, world.waypoints, world.waypoint_count);
  world.trees = keep(copy.body_trees, world.trees, world.tree_count);
  world.dome_trees = keep(copy.dome_trees, world.dome_trees, world.dome_tree_count);
}

std::span<const Patch> SceneCopy::patches_for(const Scene& scene, WorldRange worlds) {
  comparisons_.clear();
  bytes_to_compare_ = 0;
  const std::size_t count = scene.worlds.size();
  if (copies_.size() != count) {
    distrust();
    make_room(worlds_region_, count * sizeof(WorldFrame));
    frame_.worlds = reinterpret_cast<const WorldFrame*>(worlds_region_.there);
    worlds_.resize(count);
    copies_.resize(count);
  }
  std::size_t first = count;
  std::size_t end = 0;
  for (std::size_t world = worlds.first; world < std::min<std::size_t>(worlds.end, count); ++world) {
    if (std::exchange(copies_[world].version, scene.versions[world]) == scene.versions[world]) continue;
    keep(copies_[world], worlds_[world] = scene.worlds[world]);
    first = std::min(first, world);
    end = world + 1;
  }
  if (end == 0) return {};
  compare_later(worlds_.data(), worlds_region_, first * sizeof(WorldFrame) / patch_bytes * patch_bytes,
                end * sizeof(WorldFrame));
  return send_differences();
}

std::span<const Patch> SceneCopy::send_differences() {
  const auto compare = [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
    for (const auto& [here, region] : std::span(comparisons_).subspan(begin, end - begin)) {
      if (std::memcmp(here, region.shadow, region.bytes) == 0) continue;
      for (std::size_t at = 0; at < region.bytes; at += patch_bytes) {
        const std::size_t bytes = std::min(patch_bytes, region.bytes - at);
        if (std::memcmp(here + at, region.shadow + at, bytes) == 0) continue;
        std::memcpy(region.shadow + at, here + at, bytes);
        Patch& patch = found_[worker].patches.emplace_back();
        patch.to = reinterpret_cast<std::uint32_t*>(region.there + at);
        std::memcpy(patch.words, region.shadow + at, patch_bytes);
      }
    }
  };
  const std::size_t pieces = bytes_to_compare_ / comparison_piece + 1;
  tasks_.share(comparisons_.size(), static_cast<std::uint32_t>(comparisons_.size() / pieces + 1), compare);

  std::size_t count = 0;
  for (const PatchList& list : found_) count += list.patches.size();
  auto* there = patches_.hold<Patch>(count);
  Patch* next = there;
  for (PatchList& list : found_) {
    link_.send(next, list.patches.data(), list.patches.size() * sizeof(Patch), next != there);
    next += list.patches.size();
    list.patches.clear();
  }
  return {there, count};
}

}  // namespace volley::kernels
