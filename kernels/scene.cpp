#include "kernels/scene.hpp"

#include <algorithm>

namespace volley::kernels {
namespace {

/// Overwrites a world's part of a shared table, first moving it to the end if it has outgrown its room.
template <class T>
void place_in_table(std::vector<T>& table, std::uint32_t& first, std::size_t& room,
                    const std::vector<T>& items) {
  if (items.size() > room) {
    room = room == 0 ? items.size() : 2 * items.size();
    first = static_cast<std::uint32_t>(table.size());
    table.resize(table.size() + room);
  }
  std::copy(items.begin(), items.end(), table.begin() + first);
}

}  // namespace

void BodySet::index() {
  discs_.clear();
  ceiling = -1e9F;
  climb = 0;
  longest_move = 0;
  for (const Body& body : bodies) {
    const float move = distance(body.previous, body.position);
    const float reach = body.radius + body.allowance * short_sleep + move;
    discs_.push_back({body.position.x, body.position.y, body.alive ? reach : -1});
    if (!body.alive) continue;
    longest_move = std::max(longest_move, move);
    climb = std::max(climb, body.allowance);
    ceiling = std::max(ceiling, std::max(body.position.z, body.previous.z) + body.radius);
  }
  grid = build_grid(discs_, 256, cells);
}

std::uint32_t Scene::add_profile(const Profile& profile) {
  const auto index =
      static_cast<std::uint32_t>(std::find(profiles.begin(), profiles.end(), profile) - profiles.begin());
  if (index == profiles.size()) profiles.push_back(profile);
  return index;
}

std::uint32_t Scene::add_world(std::uint64_t seed, const std::shared_ptr<const GroundStore>& ground) {
  const auto index = static_cast<std::uint32_t>(
      std::find(ground_owners_.begin(), ground_owners_.end(), ground) - ground_owners_.begin());
  if (index == grounds.size()) {
    ground_owners_.push_back(ground);
    grounds.push_back(ground->view());
  }
  worlds.push_back({.seed = seed, .ground = index});
  rooms_.emplace_back();
  ++bodies_version;
  return static_cast<std::uint32_t>(worlds.size() - 1);
}

std::uint32_t Scene::add_route(std::span<const Vec3> points) {
  const auto first = static_cast<std::uint32_t>(waypoints.size());
  for (const Vec3& point : points) waypoints.push_back({point.x, point.y, true});
  waypoints.emplace_back();
  return first;
}

void Scene::set_bodies(std::uint32_t world, const BodySet& set) {
  WorldFrame& frame = worlds[world];
  place_in_table(bodies, frame.first_body, rooms_[world].bodies, set.bodies);
  place_in_table(cells, frame.first_cell, rooms_[world].cells, set.cells);
  frame.grid = set.grid;
  frame.ceiling = set.ceiling;
  frame.climb = set.climb;
  frame.rouse_tick = set.rouse_tick;
  if (set.rouse_tick == tick) rouse_tick = tick;
  ++bodies_version;
}

Frame Scene::frame() const {
  return {{},
          &standard_air(),
          profiles.data(),
          grounds.data(),
          waypoints.data(),
          worlds.data(),
          bodies.data(),
          cells.data(),
          tick};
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
  looks.clear();
  reach.clear();
}

}  // namespace volley::kernels
