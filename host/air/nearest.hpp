#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "volley/vec3.hpp"

namespace volley::air {

/// Finds the few units nearest a point, with a k-d tree for each group of units.
/// Eyes and radars reach across the whole map, so a search by radius would return every unit to every pilot.
/// Results are ordered by distance and then by unit, so they do not depend on the trees' shape.
class Nearest {
 public:
  struct Found {
    float squared_distance = 0;
    std::uint32_t unit = 0;

    friend auto operator<=>(const Found&, const Found&) = default;
  };

  void clear() { nodes_.clear(); }
  void add(std::uint32_t group, std::uint32_t unit, const Vec3& position);
  /// Call it after the last add() and before searching.
  void build();

  /// Starts a search for at most `most` units within `radius`.
  void begin(const Vec3& point, float radius, std::size_t most);
  /// Adds a group's units to the present search.
  void search(std::uint32_t group);
  /// Nearest first. Valid until the next begin().
  [[nodiscard]] std::span<const Found> found() const { return found_; }

  /// How many distances to units all searches so far have measured.
  [[nodiscard]] std::uint64_t examined() const { return examined_; }

 private:
  /// A range of nodes is a tree, with its root in the middle.
  struct Node {
    std::uint32_t group = 0;
    std::uint32_t unit = 0;
    Vec3 position;
    // Bounds on the whole tree under this node.
    Vec3 low;
    Vec3 high;
    std::uint32_t least_unit = 0;
  };

  static void split(std::span<Node> tree);
  [[nodiscard]] Found bound(std::span<const Node> tree) const;
  [[nodiscard]] bool wanted(const Found& candidate) const;
  void descend(std::span<const Node> tree, const Found& best_possible);

  std::vector<Node> nodes_;
  Vec3 point_;
  float squared_radius_ = 0;
  std::size_t most_ = 0;
  std::vector<Found> found_;
  std::uint64_t examined_ = 0;
};

}  // namespace volley::air
