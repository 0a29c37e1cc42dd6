#include "hil/console/documents.hpp"
#include "hil/console/json.hpp"

namespace volley::hil {
namespace {

constexpr int most_terrain_points = 257;

/// The nearest heights on a grid that is fine enough for a scope.
Json terrain_json(const Terrain& terrain) {
  const int columns = std::min(terrain.columns, most_terrain_points);
  const int rows = std::min(terrain.rows, most_terrain_points);
  const auto nearest = [](int i, int kept, int all) {
    return std::lround(i * (all - 1.0) / std::max(kept - 1, 1));
  };
  std::vector<double> heights;
  for (int row = 0; row < rows; ++row) {
    const long start = nearest(row, rows, terrain.rows) * terrain.columns;
    for (int column = 0; column < columns; ++column) {
      heights.push_back(tenths(terrain.heights[start + nearest(column, columns, terrain.columns)]));
    }
  }
  return {{"columns", columns}, {"rows", rows}, {"heights", heights}};
}

Json objective_json(const Objective& objective) {
  return {{"wins", objective.wins}, {"text", objective.text}};
}

Json cloud_json(const Cloud& cloud) {
  return {{"x", cloud.position.x},
          {"y", cloud.position.y},
          {"z", tenths(cloud.position.z)},
          {"radius", cloud.radius},
          {"thickness", cloud.thickness}};
}

}  // namespace

std::string world_json(const Scenario& scenario, const Briefing& briefing, const std::string& battle) {
  return as_json_text({{"battle", battle},
                       {"name", scenario.name()},
                       {"player", scenario.player()},
                       {"teams", scenario.teams()},
                       {"types", scenario.types()},
                       {"duration", scenario.duration()},
                       {"briefing", briefing.text},
                       {"objectives", json_list(briefing.objectives, objective_json)},
                       {"width", scenario.width()},
                       {"depth", scenario.depth()},
                       {"seaLevel", scenario.sea_level()},
                       {"clouds", json_list(briefing.clouds, cloud_json)},
                       {"terrain", terrain_json(scenario.terrain())}});
}

}  // namespace volley::hil
