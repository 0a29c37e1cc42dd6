#include "kernels/space_index.hpp"

#include <algorithm>
#include <tuple>

namespace volley::kernels {
namespace {

constexpr float furthest = 1e12F;
constexpr float beyond_all = 1e18F;
constexpr Box inside_out{{beyond_all, beyond_all, beyond_all}, {-beyond_all, -beyond_all, -beyond_all}};
constexpr std::array<float Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};

/// The least speed that bodies are allowed before sleeping projectiles must be woken, wm/s.
constexpr float least_allowance = 15;
/// Covers the rounding of coordinates on the largest map, wm.
constexpr float rounding_margin = 0.25F;
/// A tree is fitted again when its bodies may have drifted by this share of a leaf's width...
constexpr float drift_share = 0.1F;
/// ...and sorted again when its leaves have grown to this multiple of their width when last sorted.
constexpr float greatest_spread = 1.5F;
/// A tree of one leaf may drift this far, wm. A search of it is quick however wide it is.
constexpr float lone_leaf_drift = 16;
/// Fewer bodies than this are fitted sooner than another thread could be given them.
constexpr std::size_t worth_a_thread = 2000;

/// What a node hands up to its parent.
struct Branch {
  Box box = inside_out;
  std::uint32_t kinds = 0;
  std::uint32_t first_row = nothing;

  void absorb(const Branch& other) {
    box = box.joined(other.box);
    kinds |= other.kinds;
    first_row = std::min(first_row, other.first_row);
  }
};

void set_branch(TreeNode& node, std::uint32_t i, const Branch& branch) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    node.low[axis][i] = branch.box.low.*axes[axis];
    node.high[axis][i] = branch.box.high.*axes[axis];
  }
  node.kinds[i] = branch.kinds;
  node.first_row[i] = branch.first_row;
}

/// Fills a node from `next(i)` for each branch, and returns what the node holds.
template <class Next>
Branch fill_node(TreeNode& node, const Next& next) {
  Branch whole;
  for (std::uint32_t i = 0; i < branches; ++i) {
    const Branch branch = next(i);
    set_branch(node, i, branch);
    whole.absorb(branch);
  }
  return whole;
}

template <class Leaf>
Branch fill_tree(std::vector<TreeNode>& nodes, std::uint32_t first_leaf, std::size_t node, const Leaf& leaf) {
  if (node >= nodes.size()) return {};
  if (node >= first_leaf) return leaf(nodes[node], node - first_leaf);
  return fill_node(nodes[node], [&](std::uint32_t i) {
    return fill_tree(nodes, first_leaf, branches * node + 1 + i, leaf);
  });
}

}  // namespace

void SpaceIndex::clear() {
  for (Grove& grove : groves_) {
    grove.entries.clear();
    grove.changed = true;
    grove.sorted_width = 0;
  }
}

std::size_t SpaceIndex::tree_of(const Body& body) {
  const auto sort = static_cast<std::uint8_t>(body.sort);
  std::uint8_t& place = places_.at(body.team * sort_count + sort);
  if (place == 0) {
    trees_.push_back({.bounds = inside_out, .allowance = least_allowance, .team = body.team, .sort = sort});
    groves_.emplace_back();
    place = static_cast<std::uint8_t>(trees_.size());
  }
  return place - 1U;
}

void SpaceIndex::add(std::uint32_t row, const Body& body) {
  Grove& grove = groves_[tree_of(body)];
  grove.entries.push_back({.row = row});
  grove.widest_radius = std::max(grove.widest_radius, body.radius);
  grove.changed = true;
}

void SpaceIndex::note_loss(const Body& body) { ++groves_[tree_of(body)].losses; }

void SpaceIndex::note_change(const Body& body) { groves_[tree_of(body)].changed = true; }

bool SpaceIndex::advance(const Movement& movement, float tick_rate) {
  bool outrun = false;
  for (std::size_t i = 0; i < trees_.size(); ++i) {
    Tree& tree = trees_[i];
    const float move = root(movement.longest_squared[tree.team * sort_count + tree.sort]);
    groves_[i].last_move = move;
    tree.drift += move;
    const float speed = move * tick_rate;
    const float ample = 1.5F * speed + least_allowance;
    outrun = outrun || speed > tree.allowance;
    // It sinks slowly, so that a body which stops and starts does not wake everything each time.
    tree.allowance =
        speed > tree.allowance ? ample : std::min(tree.allowance, std::max(ample, 0.99F * tree.allowance));
  }
  return outrun;
}

void SpaceIndex::update(std::span<const Body> bodies, Tasks& tasks) {
  due_.clear();
  std::size_t work = 0;
  for (std::uint32_t i = 0; i < trees_.size(); ++i) {
    const Grove& grove = groves_[i];
    const float allowed =
        std::max(drift_share * grove.leaf_width, grove.entries.size() <= branches ? lone_leaf_drift : 0);
    if (grove.changed || trees_[i].drift > allowed || grove.losses * 16 > grove.entries.size()) {
      due_.push_back(i);
      work += grove.entries.size();
    }
  }
  tasks.share(due_.size(), work < worth_a_thread ? most_trees : 1,
              [&](std::uint32_t /*worker*/, std::uint32_t begin, std::uint32_t end) {
                for (std::uint32_t i = begin; i < end; ++i) refit(trees_[due_[i]], groves_[due_[i]], bodies);
              });
  for (std::size_t i = 0; i < trees_.size(); ++i)
    trees_[i].reach = trees_[i].drift + groves_[i].last_move + groves_[i].widest_radius + rounding_margin;
}

void SpaceIndex::refit(Tree& tree, Grove& grove, std::span<const Body> bodies) {
  const auto belongs = [&](const Body& body) {
    return body.alive && static_cast<std::uint8_t>(body.sort) == tree.sort;
  };
  std::size_t holes = 0;
  for (Entry& entry : grove.entries) {
    if (entry.row != nothing && !belongs(bodies[entry.row])) entry.row = nothing;
    if (entry.row == nothing) {
      ++holes;
      continue;
    }
    // Sorting needs numbers that can be compared, whatever a damaged save has made of a unit.
    for (const auto axis : axes)
      entry.position.*axis = bounded(bodies[entry.row].position.*axis, -furthest, furthest);
    entry.kinds = 1U << bodies[entry.row].kind;
  }
  grove.losses = 0;
  grove.changed = false;
  tree.drift = 0;
  // Closing a hole would push every later entry into the wrong leaf, so holes stay until the next sorting.
  const bool holed = holes * 4 > grove.entries.size();
  if (!holed) fit_nodes(tree, grove);
  if (holed || (grove.entries.size() > branches && grove.leaf_width > greatest_spread * grove.sorted_width)) {
    std::erase_if(grove.entries, [](const Entry& entry) { return entry.row == nothing; });
    sort_entries(grove.entries);
    fit_nodes(tree, grove);
    grove.sorted_width = grove.leaf_width;
  }
}

void SpaceIndex::fit_nodes(Tree& tree, Grove& grove) {
  const std::vector<Entry>& entries = grove.entries;
  const std::size_t leaves = std::max<std::size_t>((entries.size() + branches - 1) / branches, 1);
  tree.first_leaf = 0;
  for (std::uint32_t level = 1; level < leaves; level *= branches) tree.first_leaf += level;
  grove.nodes.resize(tree.first_leaf + leaves);
  float widths = 0;
  const Branch whole = fill_tree(grove.nodes, tree.first_leaf, 0, [&](TreeNode& node, std::size_t leaf) {
    const Branch held = fill_node(node, [&](std::uint32_t i) -> Branch {
      if (leaf * branches + i >= entries.size()) return {};
      const Entry& entry = entries[leaf * branches + i];
      return entry.row == nothing ? Branch{}
                                  : Branch{{entry.position, entry.position}, entry.kinds, entry.row};
    });
    const Vec3 size = held.box.high - held.box.low;
    widths += greater(greater(size.x, size.y), greater(size.z, 0.0F));
    return held;
  });
  grove.leaf_width = widths / static_cast<float>(leaves);
  tree.nodes = grove.nodes.data();
  tree.node_count = static_cast<std::uint32_t>(grove.nodes.size());
  tree.bounds = whole.box;
  tree.kinds = whole.kinds;
}

/// Halves them across their longest side, again and again, cutting only where one node ends and another
/// begins.
void SpaceIndex::sort_entries(std::span<Entry> entries) {
  if (entries.size() <= branches) return;
  Branch all;
  for (const Entry& entry : entries) all.absorb({{entry.position, entry.position}});
  const Vec3 size = all.box.high - all.box.low;
  const auto axis =
      *std::max_element(axes.begin(), axes.end(), [&](auto a, auto b) { return size.*a < size.*b; });
  std::size_t per_node = branches;
  while (per_node * branches < entries.size()) per_node *= branches;
  const std::size_t half = ((entries.size() - 1) / per_node + 1) / 2 * per_node;
  std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half), entries.end(),
                   [axis](const Entry& a, const Entry& b) {
                     return std::tie(a.position.*axis, a.row) < std::tie(b.position.*axis, b.row);
                   });
  sort_entries(entries.first(half));
  sort_entries(entries.subspan(half));
}

}  // namespace volley::kernels
