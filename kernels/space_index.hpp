#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/messages.hpp"
#include "kernels/tasks.hpp"
#include "kernels/tree.hpp"

namespace volley::kernels {

inline constexpr std::uint32_t most_trees = most_teams * sort_count;

/// How far the bodies of each tree have moved in a tick. Each thread fills in its own.
struct alignas(64) Movement {
  std::array<float, most_trees> longest_squared{};

  void note(const Body& body) { note(body, body.position - body.previous); }
  void note(const Body& body, const Vec3& move) {
    float& longest = longest_squared[body.team * sort_count + static_cast<std::uint32_t>(body.sort)];
    longest = greater(longest, dot(move, move));
  }
  void merge(const Movement& other) {
    for (std::uint32_t i = 0; i < most_trees; ++i)
      longest_squared[i] = std::max(longest_squared[i], other.longest_squared[i]);
  }
};

/// Finds bodies by place, team and sort, with one tree for each team and sort, so that a search for enemies
/// never meets a friend. A tree is fitted to its bodies again only when they have moved far enough to slow
/// its searches, and no search's answer depends on when that was.
class SpaceIndex {
 public:
  /// Empties it, and keeps its memory.
  void clear();
  /// These take effect at the next update().
  void add(std::uint32_t row, const Body& body);
  /// The body has died, or changed to a kind that searches pass over. Until it is swept out it only costs
  /// time.
  void note_loss(const Body& body);
  /// The body has jumped, or changed to a kind that searches want. One that changes its sort needs this
  /// before the change, and add() after it.
  void note_change(const Body& body);

  /// Allows for a tick's movement. Returns whether a body has outrun what sleeping projectiles allowed for.
  bool advance(const Movement& movement, float tick_rate);
  void update(std::span<const Body> bodies, Tasks& tasks);

  [[nodiscard]] std::span<const Tree> trees() const { return trees_; }

 private:
  struct Entry {
    Vec3 position;
    std::uint32_t row = 0;  ///< `nothing` in the hole that a dead body has left.
    std::uint32_t kinds = 0;
  };

  /// What one tree is made from.
  struct Grove {
    std::vector<Entry> entries;  ///< In the order of the leaves.
    std::vector<TreeNode> nodes;
    std::size_t losses = 0;
    bool changed = false;
    float widest_radius = 0;
    float last_move = 0;
    float leaf_width = 0;    ///< The mean.
    float sorted_width = 0;  ///< What that was when the entries were last sorted.
  };

  [[nodiscard]] std::size_t tree_of(const Body& body);
  static void refit(Tree& tree, Grove& grove, std::span<const Body> bodies);
  static void fit_nodes(Tree& tree, Grove& grove);
  static void sort_entries(std::span<Entry> entries);

  std::vector<Tree> trees_;
  std::vector<Grove> groves_;  ///< One for each tree.
  std::array<std::uint8_t, most_trees>
      places_{};  ///< By team and sort: one more than the tree's place, or 0.
  std::vector<std::uint32_t> due_;
};

}  // namespace volley::kernels
