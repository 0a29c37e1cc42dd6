#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "host/scenario/model.hpp"
#include "kernels/columns.hpp"

namespace volley::world {

struct CruiseRoute {
  std::vector<Vec3> points;
  std::uint32_t first_waypoint = kernels::nothing;  ///< In the kernels' table, once it is there.
};

/// The shortest ways over a world's waypoint graph, found as they are needed.
class RouteBook {
 public:
  /// The number of a route from the waypoint nearest `from` to the one nearest `to`. Shots take equal
  /// routes in turn, by `serial`. The route is empty if the two are not joined.
  std::uint32_t choose(const scenario::WorldSpec& world, const Vec3& from, const Vec3& to,
                       std::uint32_t serial);
  CruiseRoute& operator[](std::uint32_t number) { return routes_[number]; }

 private:
  void build_graph(const scenario::WorldSpec& world);
  [[nodiscard]] std::uint32_t nearest(const Vec3& point) const;
  [[nodiscard]] std::vector<double> distances_to(std::uint32_t goal) const;
  void add_shortest(std::uint32_t start, std::uint32_t goal);

  std::vector<Vec3> points_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<CruiseRoute> routes_;
  /// From a start and goal to the first of their routes, and how many there are.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::pair<std::uint32_t, std::uint32_t>> known_;
};

}  // namespace volley::world
