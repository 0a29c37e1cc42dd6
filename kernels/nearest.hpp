// The host's searches of a space index. Each orders bodies by distance and then by row, so its answer does
// not depend on the shape of the trees.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "kernels/space_index.hpp"

namespace volley::kernels {

/// The radius of a search of the whole map.
inline constexpr float any_distance = 1e9F;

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
    return a.squared_distance < b.squared_distance ||
           (a.squared_distance == b.squared_distance && a.row < b.row);
  }
};

/// One search outward from a point.
class NearestSearch {
 public:
  /// With `level`, differences of height are left out of distances.
  NearestSearch(const SpaceIndex& index, std::span<const Body> bodies, const Wanted& wanted,
                const Vec3& point, float radius, bool level = false)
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
      if (test(found.row)) narrow_to(found);
    });
    return bound_.row;
  }

  /// Whether any live body passes `test(row)`.
  template <class Test>
  bool any(const Test& test) {
    run([&](const Neighbour& found) {
      if (test(found.row)) narrow_to({0, 0});
    });
    return bound_.row != nothing;
  }

  /// Fills `room`, as far as it can, with the nearest live bodies in order. Returns the part that it filled.
  std::span<Neighbour> several(std::span<Neighbour> room) {
    std::size_t count = 0;
    run([&](const Neighbour& found) {
      std::size_t place = count < room.size() ? count++ : count - 1;
      for (; place > 0 && found < room[place - 1]; --place) room[place] = room[place - 1];
      room[place] = found;
      if (count == room.size()) narrow_to(room.back());
    });
    return room.first(count);
  }

  /// How many nodes it has opened.
  [[nodiscard]] std::uint32_t opened() const { return opened_; }

 private:
  template <class Visitor>
  void run(const Visitor& visit) {
    for (const Tree& tree : trees_) {
      if (!wanted_.covers(tree)) continue;
      drift_ = tree.drift;
      narrow_to(bound_);
      descend(tree, 0, visit);
    }
  }

  void narrow_to(const Neighbour& bound) {
    bound_ = bound;
    const float furthest = root(bound.squared_distance) + drift_;
    // Nothing sorts before row 0 at no distance, so that bound ends a search.
    furthest_box_ = bound == Neighbour{0, 0} ? -1
                    : drift_ == 0            ? bound.squared_distance
                                             : furthest * furthest * 1.0001F;
  }

  template <class Visitor>
  void descend(const Tree& tree, std::uint32_t number, const Visitor& visit) {
    constexpr std::array<std::uint32_t, branches> bit{1, 2, 4, 8, 16, 32, 64, 128};
    ++opened_;
    const TreeNode& node = tree.nodes[number];
    std::array<float, branches> gaps;
    std::uint32_t open = 0;
    for (std::uint32_t i = 0; i < branches; ++i) {
      // Plain comparisons, unlike lesser() and greater(), become vector instructions.
      const auto gap = [&](int axis, float at) {
        const float above_low = at > node.low[axis][i] ? at : node.low[axis][i];
        return (above_low < node.high[axis][i] ? above_low : node.high[axis][i]) - at;
      };
      const Vec3 offset{gap(0, point_.x), gap(1, point_.y), gap(2, point_.z) * height_weight_};
      gaps[i] = dot(offset, offset);
      open |=
          bit[i] & (gaps[i] <= furthest_box_ ? ~0U : 0U) & ((node.kinds[i] & wanted_.kinds) != 0 ? ~0U : 0U);
    }
    while (open != 0) {
      // A gap's bits sort as the gap does. The branch's number goes beneath them.
      std::uint64_t nearest = ~std::uint64_t{0};
      for (std::uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const std::uint32_t i = lowest_bit(rest);
        nearest = std::min(nearest, std::uint64_t{std::bit_cast<std::uint32_t>(gaps[i])} * branches + i);
      }
      const std::uint32_t i = nearest % branches;
      if (gaps[i] > furthest_box_) return;
      open &= ~bit[i];
      // Comparing rows as well keeps a pile of bodies on one spot from being searched whole.
      if (gaps[i] == furthest_box_ && drift_ == 0 && node.first_row[i] >= bound_.row) continue;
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
  Neighbour bound_;         ///< Only a body that sorts before this can matter.
  float drift_ = 0;         ///< Of the tree being searched.
  float furthest_box_ = 0;  ///< A box of that tree further than this, squared, holds no such body.
  std::uint32_t opened_ = 0;
};

/// The same as any_along(), under one node. `path` is the segment's box, grown by `margin`.
template <class Test>
bool any_along(const Tree& tree, std::uint32_t number, std::uint32_t kinds, const Vec3& from,
               const Vec3& across, const Box& path, float margin, const Test& test) {
  const TreeNode& node = tree.nodes[number];
  for (std::uint32_t open = branches_meeting(node, path); open != 0; open &= open - 1) {
    const std::uint32_t i = lowest_bit(open);
    const Vec3 half{(node.high[0][i] - node.low[0][i]) / 2, (node.high[1][i] - node.low[1][i]) / 2, 0};
    const float aside = magnitude(dot(Vec3{node.low[0][i], node.low[1][i], 0} + half - from, across));
    const float width = half.x * magnitude(across.x) + half.y * magnitude(across.y);
    if ((node.kinds[i] & kinds) == 0 || aside > width + margin) continue;
    if (number < tree.first_leaf
            ? any_along(tree, branches * number + 1 + i, kinds, from, across, path, margin, test)
            : test(node.first_row[i]))
      return true;
  }
  return false;
}

/// Whether `test` holds for the row of a wanted body whose edge is within `radius` of a segment. It is asked
/// about some others too, dead ones among them, in no particular order.
template <class Test>
bool any_along(const SpaceIndex& index, const Wanted& wanted, const Vec3& from, const Vec3& to, float radius,
               const Test& test) {
  const Vec3 across = unit(Vec3{to.y - from.y, from.x - to.x, 0});
  return std::ranges::any_of(index.trees(), [&](const Tree& tree) {
    // The extra wm covers rounding.
    const float margin = radius + tree.reach + 1;
    const Box path = Box::around(from, to).grown(margin);
    return wanted.covers(tree) && tree.bounds.meets(path) &&
           any_along(tree, 0, wanted.kinds, from, across, path, margin, test);
  });
}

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
