#include "host/shots/firing_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/atmosphere.hpp"

namespace volley::shots {
namespace {

constexpr float lattice_step = 16;
/// Nearer than this, elevations change too quickly to interpolate.
constexpr float least_lattice_range = 8 * lattice_step;

constexpr std::size_t most_lattice_nodes = 1U << 18U;

/// 21 bits for each axis cover all that a scenario can write.
std::uint64_t lattice_key(const std::array<int, 3>& node) {
  std::uint64_t key = 0;
  for (const int part : node) key = key << 21U | (static_cast<std::uint32_t>(part) & 0x1FFFFFU);
  return key;
}

}  // namespace

std::optional<Vec3> FiringTable::aim(const Vec3& from, const Vec3& to) {
  const kernels::Profile& p = profile_;
  if (p.motion == kernels::Motion::arc && p.drag * p.air == 0) {
    const VacuumArc arc = vacuum_arc(from, to, speed_, p.gravity, high_);
    if (!arc.reaches) return std::nullopt;
    if (from.z - p.sea_level + arc.velocity.z * arc.time / 2 < kernels::gravity_knee) return arc.velocity;
  }
  if (p.gravity == 0) return unit(to - from) * speed_;
  const Problem problem{level_distance(from, to), from.z - p.sea_level, to.z - p.sea_level};
  std::optional<float> elevation = interpolate(problem);
  if (!elevation) return std::nullopt;
  return (level_forward(to - from) * cos_degrees(*elevation) + Vec3{0, 0, sin_degrees(*elevation)}) * speed_;
}

/// A low arc is stored as its angle above the straight line, which changes far more slowly.
float FiringTable::base_elevation(const Problem& problem) const {
  return high_ ? 0 : atan2_degrees(problem.end_height - problem.start_height, problem.range);
}

std::optional<float> FiringTable::angle_at(const Node& node) {
  const auto [entry, is_new] = nodes_.try_emplace(lattice_key(node));
  if (is_new) {
    const Problem at{node[0] * lattice_step, node[1] * lattice_step, node[2] * lattice_step};
    if (const auto elevation = solve(at)) entry->second = *elevation - base_elevation(at);
  }
  return entry->second;
}

std::optional<float> FiringTable::interpolate(const Problem& problem) {
  // A fast shot's high arc is nearly upright there, and leans evenly with the range unless drag cuts it
  // short.
  const bool leans_evenly =
      high_ && profile_.drag <= 0.01F && speed_ * speed_ > 4 * least_lattice_range * profile_.gravity;
  if (problem.range < least_lattice_range && !leans_evenly) return solve(problem);
  if (nodes_.size() > most_lattice_nodes) {
    nodes_.clear();
    cells_.clear();
  }
  const Vec3 exact = Vec3{problem.range, problem.start_height, problem.end_height} * (1 / lattice_step);
  const Vec3 below{std::floor(exact.x), std::floor(exact.y), std::floor(exact.z)};
  const Vec3 part = exact - below;
  const Node first{static_cast<int>(below.x), static_cast<int>(below.y), static_cast<int>(below.z)};
  Cell& cell = cells_[lattice_key(first)];
  float sum = 0;
  unsigned used = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Node step{corner % 2, corner / 2 % 2, corner / 4};
    const float weight = (step[0] != 0 ? part.x : 1 - part.x) * (step[1] != 0 ? part.y : 1 - part.y) *
                         (step[2] != 0 ? part.z : 1 - part.z);
    if (weight == 0) continue;
    const auto bit = static_cast<std::uint8_t>(1U << corner);
    if ((cell.known & bit) == 0) {
      const std::optional<float> angle =
          angle_at({first[0] + step[0], first[1] + step[1], first[2] + step[2]});
      cell.angles[corner] = angle.value_or(0);
      cell.known |= bit;
      if (angle) cell.reached |= bit;
    }
    used |= bit;
    sum += weight * cell.angles[corner];
  }
  if ((cell.reached & used) == used) return sum + base_elevation(problem);
  return (cell.reached & used) != 0 ? solve(problem) : std::nullopt;
}

/// The elevations that pass over the point form one interval, whose ends are the low and high arcs.
std::optional<float> FiringTable::solve(const Problem& problem) const {
  const std::optional<float> clears = elevation_that_clears(problem);
  if (!clears) return std::nullopt;
  // The way up passes so near a point straight overhead that it would be taken for the way down.
  if (high_ && problem.range < 0.25F) return 90;
  float over = *clears;
  float under = high_ ? 90 : atan2_degrees(problem.end_height - problem.start_height, problem.range);
  float over_by = overshoot(problem, over);
  float under_by = overshoot(problem, under);
  if (under_by >= 0) return under;
  // False position, with the Illinois halving that keeps both ends moving.
  for (int i = 0, last_side = 0; i < 60; ++i) {
    const float guess = over + (under - over) * (over_by / (over_by - under_by));
    const float miss = overshoot(problem, guess);
    if (std::abs(miss) < 0.02F || std::abs(over - under) < 2e-5F) return guess;
    const int side = miss > 0 ? 1 : -1;
    (side > 0 ? over : under) = guess;
    (side > 0 ? over_by : under_by) = miss;
    if (side == last_side) (side > 0 ? under_by : over_by) /= 2;
    last_side = side;
  }
  return over;
}

/// A golden-section search for the furthest shot, which stops at the first that is far enough.
std::optional<float> FiringTable::elevation_that_clears(const Problem& problem) const {
  constexpr float golden = 0.381966F;
  float low = atan2_degrees(problem.end_height - problem.start_height, problem.range);
  float high = 90;
  float best = (low + high) / 2;
  float best_by = overshoot(problem, best);
  while (best_by < 0 && high - low > 0.2F) {
    const bool upward = high - best >= best - low;
    const float next = best + ((upward ? high : low) - best) * golden;
    const float next_by = overshoot(problem, next);
    if (next_by > best_by) {
      (upward ? low : high) = best;
      best = next;
      best_by = next_by;
    } else {
      (upward ? high : low) = next;
    }
  }
  return best_by >= 0 ? std::optional(best) : std::nullopt;
}

/// How far a shot passes over the point; or, as a negative, how far under or short of it.
float FiringTable::overshoot(const Problem& problem, float elevation) const {
  const kernels::Profile& p = profile_;
  // It flies in its own upright plane, in which x is range.
  const Vec3 goal{problem.range, 0, problem.end_height + p.sea_level};
  scenario::Trial now{{0, 0, problem.start_height + p.sea_level},
                      Vec3{cos_degrees(elevation), 0, sin_degrees(elevation)} * speed_};
  // In weak gravity a trial may never come down.
  const float patience = std::max(p.life_ticks * p.dt, 300.0F);
  for (int step = 0; step < scenario::most_trial_steps && now.time < patience; ++step) {
    // Steps are short near the point, where chords stand in for the arc.
    const float to_goal = distance(now.position, goal) / std::max(length(now.velocity), 1.0F);
    const scenario::Trial next = trajectory_.step(now, std::min(1.0F, 0.8F * to_goal));
    const Vec3 move = next.position - now.position;
    const bool fallen = next.velocity.z < 0 && next.position.z < goal.z;
    if (next.position.x >= goal.x && move.x > 0) {
      const float above = now.position.z + move.z * (goal.x - now.position.x) / move.x - goal.z;
      // Measured at right angles to the path, so that steep and flat arcs are solved as finely.
      if (above >= 0 || !fallen) return above * move.x / length(move);
    }
    if (fallen) {
      const float part = move.z < 0 ? bounded((goal.z - now.position.z) / move.z, 0.0F, 1.0F) : 0;
      return -distance(now.position + move * part, goal);
    }
    now = next;
  }
  return -distance(now.position, goal);
}

}  // namespace volley::shots
