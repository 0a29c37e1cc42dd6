#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "host/scenario/trajectory.hpp"
#include "kernels/profile.hpp"

namespace volley::shots {

/// Finds the elevation at which an unguided weapon, with its drag and thrust, passes through a point.
/// It remembers answers on a lattice so that a mass raid is cheap to aim. What it has been asked before
/// never changes an answer.
class FiringTable {
 public:
  FiringTable(const kernels::Profile& profile, const scenario::Trajectory& trajectory, float speed, bool high)
      : profile_(profile), trajectory_(trajectory), speed_(speed), high_(high) {}

  /// The launch velocity, or nothing if the point is out of reach.
  std::optional<Vec3> aim(const Vec3& from, const Vec3& to);

 private:
  /// Heights are above sea level, and elevations are in degrees.
  struct Problem {
    float range;
    float start_height;
    float end_height;
  };

  using Node = std::array<int, 3>;
  /// The corners of a lattice cell that have been needed so far, gathered so that a shot takes one look-up.
  struct Cell {
    std::array<float, 8> angles{};
    std::uint8_t known = 0;
    std::uint8_t reached = 0;
  };

  std::optional<float> interpolate(const Problem& problem);
  std::optional<float> angle_at(const Node& node);
  [[nodiscard]] float base_elevation(const Problem& problem) const;
  [[nodiscard]] std::optional<float> solve(const Problem& problem) const;
  [[nodiscard]] std::optional<float> elevation_that_clears(const Problem& problem) const;
  [[nodiscard]] float overshoot(const Problem& problem, float elevation) const;

  kernels::Profile profile_;
  scenario::Trajectory trajectory_;
  float speed_;
  bool high_;
  std::unordered_map<std::uint64_t, std::optional<float>> nodes_;
  std::unordered_map<std::uint64_t, Cell> cells_;
};

}  // namespace volley::shots
