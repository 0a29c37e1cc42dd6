#include "host/air/nearest.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace volley::air {
namespace {

Vec3 lowest_of(const Vec3& a, const Vec3& b) {
  return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}
Vec3 highest_of(const Vec3& a, const Vec3& b) {
  return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

float Vec3::* widest_axis(const Vec3& size) {
  if (size.z > greater(size.x, size.y)) return &Vec3::z;
  return size.y > size.x ? &Vec3::y : &Vec3::x;
}

}  // namespace

void Nearest::add(std::uint32_t group, std::uint32_t unit, const Vec3& position) {
  nodes_.push_back({.group = group, .unit = unit, .position = position});
}

void Nearest::build() {
  std::sort(nodes_.begin(), nodes_.end(), [](const Node& a, const Node& b) { return a.group < b.group; });
  for (auto first = nodes_.begin(); first != nodes_.end();) {
    const auto last =
        std::find_if(first, nodes_.end(), [&](const Node& n) { return n.group != first->group; });
    split({first, last});
    first = last;
  }
}

void Nearest::split(std::span<Node> tree) {
  if (tree.empty()) return;
  Vec3 low = tree[0].position;
  Vec3 high = low;
  std::uint32_t least_unit = tree[0].unit;
  for (const Node& node : tree) {
    low = lowest_of(low, node.position);
    high = highest_of(high, node.position);
    least_unit = std::min(least_unit, node.unit);
  }
  const auto axis = widest_axis(high - low);
  const std::size_t middle = tree.size() / 2;
  std::nth_element(tree.begin(), tree.begin() + middle, tree.end(), [axis](const Node& a, const Node& b) {
    return std::tie(a.position.*axis, a.unit) < std::tie(b.position.*axis, b.unit);
  });
  tree[middle].low = low;
  tree[middle].high = high;
  tree[middle].least_unit = least_unit;
  split(tree.first(middle));
  split(tree.subspan(middle + 1));
}

void Nearest::begin(const Vec3& point, float radius, std::size_t most) {
  point_ = point;
  squared_radius_ = radius * radius;
  most_ = most;
  found_.clear();
  found_.reserve(most);
}

void Nearest::search(std::uint32_t group) {
  const auto first =
      std::partition_point(nodes_.begin(), nodes_.end(), [&](const Node& n) { return n.group < group; });
  const auto last =
      std::partition_point(first, nodes_.end(), [&](const Node& n) { return n.group == group; });
  const std::span<const Node> tree(first, last);
  descend(tree, bound(tree));
}

/// Nothing in the tree sorts before this.
Nearest::Found Nearest::bound(std::span<const Node> tree) const {
  if (tree.empty()) return {std::numeric_limits<float>::infinity(), 0};
  const Node& top = tree[tree.size() / 2];
  const Vec3 gap = lowest_of(highest_of(point_, top.low), top.high) - point_;
  return {dot(gap, gap), top.least_unit};
}

bool Nearest::wanted(const Found& candidate) const {
  return candidate.squared_distance <= squared_radius_ &&
         (found_.size() < most_ || candidate < found_.back());
}

void Nearest::descend(std::span<const Node> tree, const Found& best_possible) {
  if (tree.empty() || !wanted(best_possible)) return;
  const std::size_t middle = tree.size() / 2;
  const Vec3 gap = tree[middle].position - point_;
  const Found here{dot(gap, gap), tree[middle].unit};
  ++examined_;
  if (wanted(here)) {
    if (found_.size() == most_) found_.pop_back();
    found_.insert(std::upper_bound(found_.begin(), found_.end(), here), here);
  }
  std::span<const Node> near = tree.first(middle);
  std::span<const Node> far = tree.subspan(middle + 1);
  Found near_bound = bound(near);
  Found far_bound = bound(far);
  if (far_bound < near_bound) {
    std::swap(near, far);
    std::swap(near_bound, far_bound);
  }
  descend(near, near_bound);
  descend(far, far_bound);
}

}  // namespace volley::air
