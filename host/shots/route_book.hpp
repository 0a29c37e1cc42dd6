#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "host/scenario/model.hpp"
#include "host/state/declare.hpp"
#include "kernels/messages.hpp"

namespace volley::shots {

/// Two waypoints between which a cruise missile has been routed.
struct RouteEnds {
  VOLLEY_STATE(RouteEnds, (std::uint32_t, start), (std::uint32_t, goal))
  auto operator<=>(const RouteEnds&) const = default;
};

/// The shortest ways over a world's waypoint graph, found as they are needed. The table of waypoints that the
/// kernels read follows from the list of ends, in the order in which they were first asked for.
class RouteBook {
 public:
  RouteBook(const scenario::WorldSpec& world, std::vector<RouteEnds>& asked) : world_(world), asked_(asked) {}

  /// Where a route starts in waypoints(). It runs from the waypoint nearest `from` to the one nearest `to`,
  /// and is empty if the two are not joined. Shots take equal routes in turn, by `serial`.
  std::uint32_t choose(const Vec3& from, const Vec3& to, std::uint32_t serial);
  [[nodiscard]] std::span<const kernels::Waypoint> waypoints() const { return waypoints_; }

  /// After the list has been filled in from outside. Throws state::Fault if it names no such waypoint.
  void rebuild();

 private:
  void build_graph();
  [[nodiscard]] std::uint32_t nearest(const Vec3& point) const;
  [[nodiscard]] std::vector<double> distances_to(std::uint32_t goal) const;
  void add_routes(const RouteEnds& ends);
  void add_shortest(const RouteEnds& ends, std::vector<std::uint32_t>& starts);

  const scenario::WorldSpec& world_;
  std::vector<RouteEnds>& asked_;
  std::vector<RouteEnds> tabled_;  ///< What `waypoints_` was made from.
  std::vector<Vec3> points_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<kernels::Waypoint> waypoints_;
  /// Where each of the equal routes between two ends starts in `waypoints_`.
  std::map<RouteEnds, std::vector<std::uint32_t>> starts_;
};

}  // namespace volley::shots
