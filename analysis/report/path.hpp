// Trajectories, kept as the few points needed to draw them to a stated accuracy.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace volley::analysis {

struct PathPoint {
  std::int32_t millisecond = 0;
  std::array<float, 4> values{};  ///< x, y, z, and a heading scaled to share their tolerance.
};

/// Interpolating its points gives every value that was added, to within the tolerance. The first and last
/// points are kept exactly. Each addition takes constant time (the swinging-door method).
class Path {
 public:
  /// Ignores a point that is no later than the last.
  void add(const PathPoint& point, float tolerance);
  [[nodiscard]] const std::vector<PathPoint>& points() const { return points_; }

 private:
  bool can_replace_last(const PathPoint& point, float tolerance);

  std::vector<PathPoint> points_;
  /// The slopes from the last point but one that pass near every point dropped since.
  std::array<double, 4> least_{};
  std::array<double, 4> most_{};
};

/// Paths that share a budget of points. When it runs out, all of them are made coarser.
class PathSet {
 public:
  static constexpr float finest = 0.125F;

  explicit PathSet(std::size_t budget) : budget_(budget) {}

  /// Adds an empty path, and returns its number.
  std::size_t start();
  void add(std::size_t path, const PathPoint& point);

  [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }
  /// No value is further than this from its path.
  [[nodiscard]] float error() const { return error_; }

 private:
  void coarsen();

  std::vector<Path> paths_;
  std::size_t budget_;
  std::size_t points_ = 0;
  float tolerance_ = finest;
  float error_ = finest;
};

}  // namespace volley::analysis
