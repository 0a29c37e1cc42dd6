// The trees of the space index, as the kernels and the host search them. space_index.hpp builds them.
#pragma once

#include <cstdint>

#include "volley/vec3.hpp"

namespace volley::kernels {

struct Box {
  Vec3 low;
  Vec3 high;

  [[nodiscard]] VOLLEY_HD static Box around(const Vec3& a, const Vec3& b) {
    return {{lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)},
            {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)}};
  }
  [[nodiscard]] VOLLEY_HD Box joined(const Box& other) const {
    return {around(low, other.low).low, around(high, other.high).high};
  }
  [[nodiscard]] VOLLEY_HD Box grown(float margin) const {
    return {low - Vec3{margin, margin, margin}, high + Vec3{margin, margin, margin}};
  }
  [[nodiscard]] VOLLEY_HD bool meets(const Box& other) const {
    return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y && high.y >= other.low.y &&
           low.z <= other.high.z && high.z >= other.low.z;
  }
};

inline constexpr std::uint32_t branches = 8;

/// Eight branches side by side, so that one pass of vector instructions tests them all. In a leaf each
/// branch is one body. A branch that is not in use has no kinds, and a box that is inside out.
struct alignas(64) TreeNode {
  float low[3][branches];
  float high[3][branches];
  std::uint32_t kinds[branches];      ///< A bit for each Body::kind under the branch.
  std::uint32_t first_row[branches];  ///< The least row under it.
};

/// One team's bodies of one sort. Node n's children are 8n + 1 to 8n + 8. The boxes hold the bodies' centres
/// as they were at some earlier tick, so searches widen them.
struct Tree {
  const TreeNode* nodes = nullptr;
  std::uint32_t node_count = 0;
  std::uint32_t first_leaf = 0;
  Box bounds;
  std::uint32_t kinds = 0;
  float drift = 0;      ///< No centre is now further than this from its box.
  float reach = 0;      ///< No part of a body has been further than this from its box during the tick.
  float allowance = 0;  ///< Sleeping projectiles count on every body's speed staying under this.
  std::uint8_t team = 0;
  std::uint8_t sort = 0;
};

/// A bit for each branch whose box meets another.
VOLLEY_HD std::uint32_t branches_meeting(const TreeNode& node, const Box& box) {
  constexpr std::uint32_t bit[branches] = {1, 2, 4, 8, 16, 32, 64, 128};
  const auto all_if = [](bool truth) { return truth ? ~0U : 0U; };
  std::uint32_t met = 0;
  for (std::uint32_t i = 0; i < branches; ++i) {
    met |= bit[i] & all_if(node.low[0][i] <= box.high.x) & all_if(node.high[0][i] >= box.low.x) &
           all_if(node.low[1][i] <= box.high.y) & all_if(node.high[1][i] >= box.low.y) &
           all_if(node.low[2][i] <= box.high.z) & all_if(node.high[2][i] >= box.low.z);
  }
  return met;
}

VOLLEY_HD std::uint32_t lowest_bit(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return static_cast<std::uint32_t>(__ffs(static_cast<int>(bits)) - 1);
#else
  return static_cast<std::uint32_t>(__builtin_ctz(bits));
#endif
}

/// Calls `visit` with the row of each body that the tree has inside a box, in no particular order, until it
/// returns false. `visit` may shrink the box.
template <class Visitor>
VOLLEY_HD void each_in_box(const Tree& tree, const Box& box, Visitor&& visit) {
  if (!tree.bounds.meets(box)) return;
  std::uint32_t node = 0;
  // A byte for each level from the root down, with a bit for each branch still to be taken there.
  std::uint64_t pending = branches_meeting(tree.nodes[0], box);
  while (pending != 0) {
    if ((pending & 0xFFU) == 0) {
      pending >>= branches;
      node = (node - 1) / branches;
      continue;
    }
    const std::uint32_t branch = lowest_bit(static_cast<std::uint32_t>(pending));
    pending &= pending - 1;
    if (node < tree.first_leaf) {
      node = branches * node + 1 + branch;
      pending = pending << branches | branches_meeting(tree.nodes[node], box);
    } else if (!visit(tree.nodes[node].first_row[branch])) {
      return;
    }
  }
}

}  // namespace volley::kernels
