// The host's searches of a space index. Each orders bodies by distance and then by row, so its answer does
// not depend on the shape of the trees.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "kernels/space_index.hpp"

namespace volley::kernels {

/// Which bodies a search is for: a bit for each team, each Sort and each Body::kind.
struct Wanted {
  std::uint32_t teams = ~0U;
  std::uint32_t sorts = ~0U;
  std::uint32_t kinds = ~0U;

  [[nodiscard]] bool covers(const Tree& tree) const {
    return (teams >> tree.team & sorts >> tree.sort & 1U) != 0 && (kinds & tree.kinds) != 0;
  }
};

struct Neighbour {
  float squared_distance = 0;
  std::uint32_t row = nothing;

  friend bool operator==(const Neighbour&, const Neighbour&) = default;
  friend bool operator<(const Neighbour& a, const Neighbour& b) {
    return a.squared_distance < b.squared_distance || (a.squared_distance == b.squared_distance && a.row < b.row);
  }
};

/// One search outward from a point.
class NearestSearch {
 public:
  /// With `level`, differences of height are left out of distances.
  NearestSearch(const SpaceIndex& index, std::span<const Body> bodies, const Wanted& wanted, const Vec3& point,
                float radius, bool level = false)
      : trees_(index.trees()),
        bodies_(bodies),
        wanted_(wanted),
        point_(point),
        height_weight_(level ? 0.0F : 1.0F),
        bound_{radius * radius} {}

  /// The row of the nearest live body that passes `test(row)`, or `nothing`.
  template <class Test>
  std::uint32_t first(const Test& test) {
    run([&](const Neighbour& found) {
      if (test(found.row)) bound_ = found;
    });
    return bound_.row;
  }

  /// Fills `room`, as far as it can, with the nearest live bodies in order. Returns the part that it filled.
  std::span<Neighbour> several(std::span<Neighbour> room) {
    std::size_t count = 0;
    run([&](const Neighbour& found) {
      std::size_t place = count < room.size() ? count++ : count - 1;
      for (; place > 0 && found < room[place - 1]; --place) room[place] = room[place - 1];
      room[place] = found;
      if (count == room.size()) bound_ = room.back();
    });
    return room.first(count);
  }

  /// How many nodes it has opened.
  [[nodiscard]] std::uint32_t opened() const { return opened_; }

 private:
  template <class Visitor>
  void run(const Visitor& visit) {
    for (const Tree& tree : trees_) {
      if (wanted_.covers(tree)) descend(tree, 0, visit);
    }
  }

  /// A box that is further than this, squared, holds nothing nearer than the bound.
  [[nodiscard]] float furthest_box(const Tree& tree) const {
    if (tree.drift == 0) return bound_.squared_distance;
    const float furthest = root(bound_.squared_distance) + tree.drift;
    return furthest * furthest * 1.0001F;
  }

  template <class Visitor>
  void descend(const Tree& tree, std::uint32_t number, const Visitor& visit) {
    ++opened_;
    const TreeNode& node = tree.nodes[number];
    std::array<float, branches> gaps;
    // A gap's bits, which sort as the gap does, with the lowest three replaced by its branch.
    std::array<std::uint32_t, branches> keys;
    for (std::uint32_t i = 0; i < branches; ++i) {
      const auto gap = [&](int axis, float at) {
        const float above_low = at > node.low[axis][i] ? at : node.low[axis][i];
        return (above_low < node.high[axis][i] ? above_low : node.high[axis][i]) - at;
      };
      const Vec3 offset{gap(0, point_.x), gap(1, point_.y), gap(2, point_.z) * height_weight_};
      gaps[i] = dot(offset, offset);
      keys[i] = (std::bit_cast<std::uint32_t>(gaps[i]) & ~(branches - 1)) | i |
                ((node.kinds[i] & wanted_.kinds) == 0 ? nothing : 0);
    }
    for (;;) {
      const std::uint32_t key = std::min(std::min(std::min(keys[0], keys[1]), std::min(keys[2], keys[3])),
                                         std::min(std::min(keys[4], keys[5]), std::min(keys[6], keys[7])));
      const float furthest = furthest_box(tree);
      if (key == nothing || (key & ~(branches - 1)) > std::bit_cast<std::uint32_t>(furthest)) return;
      const std::uint32_t i = key % branches;
      keys[i] = nothing;
      // Comparing rows as well keeps a pile of bodies on one spot from being searched whole.
      if (tree.drift == 0 && !(Neighbour{gaps[i], node.first_row[i]} < bound_)) continue;
      if (number < tree.first_leaf) {
        descend(tree, branches * number + 1 + i, visit);
      } else {
        offer(node.first_row[i], visit);
      }
    }
  }

  template <class Visitor>
  void offer(std::uint32_t row, const Visitor& visit) {
    const Body& body = bodies_[row];
    Vec3 offset = body.position - point_;
    offset.z *= height_weight_;
    const Neighbour found{dot(offset, offset), row};
    if (body.alive && (wanted_.kinds >> body.kind & 1U) != 0 && found < bound_) visit(found);
  }

  std::span<const Tree> trees_;
  std::span<const Body> bodies_;
  Wanted wanted_;
  Vec3 point_;
  float height_weight_;
  Neighbour bound_;  ///< Only a body that sorts before this can matter.
  std::uint32_t opened_ = 0;
};

/// Calls `visit` with the row of every live body of the wanted teams and sorts that has been within `radius`
/// of a point during the tick, and of some that have not, in no particular order.
template <class Visitor>
void each_near(const SpaceIndex& index, std::span<const Body> bodies, const Wanted& wanted, const Vec3& point,
               float radius, const Visitor& visit) {
  for (const Tree& tree : index.trees()) {
    if (!wanted.covers(tree)) continue;
    each_in_box(tree, Box{point, point}.grown(radius + tree.reach), [&](std::uint32_t row) {
      if (bodies[row].alive) visit(row);
      return true;
    });
  }
}

}  // namespace volley::kernels
