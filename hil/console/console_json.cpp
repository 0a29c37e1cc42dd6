#include "hil/console/console_json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace volley::hil {
namespace {

using Json = nlohmann::json;

constexpr int most_terrain_points = 257;
constexpr std::size_t most_scope_marks = 1000;

double tenths(float value) { return std::round(value * 10.0) / 10; }
Json tenths(std::optional<float> value) { return value ? Json(tenths(*value)) : Json(); }
std::string as_json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Items, class Convert>
Json json_list(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (std::size_t i = 0; i < std::min(items.size(), most_scope_marks); ++i)
    list.push_back(convert(items[i]));
  return list;
}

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

Json unit_json(const OwnUnit& unit) {
  const UnitView& view = unit.view;
  constexpr std::array domains = {"ground", "sea", "air"};
  return {{"id", view.id},
          {"name", unit.name.full},
          {"team", view.team},
          {"domain", domains[static_cast<std::size_t>(view.domain)]},
          {"x", tenths(view.position.x)},
          {"y", tenths(view.position.y)},
          {"height", tenths(view.position.z - view.ground_height)},
          {"speed", tenths(length(view.velocity))},
          {"heading", tenths(view.heading)},
          {"health", tenths(view.health)},
          {"holdFire", view.hold_fire},
          {"helicopter", view.helicopter},
          {"radarOn", view.radar_on},
          {"radarRange", view.radar_range},
          {"radarArc", view.radar_arc}};
}

Json track_json(const TrackView& track) {
  return {{"id", track.id},
          {"trackClass", track.track_class},
          {"x", tenths(track.position.x)},
          {"y", tenths(track.position.y)},
          {"z", tenths(track.position.z)},
          {"vx", tenths(track.velocity.x)},
          {"vy", tenths(track.velocity.y)},
          {"firm", track.firm},
          {"selfDefence", track.self_defence},
          {"missiles", track.missiles},
          {"lastLaunch", tenths(track.time_to_last_launch)},
          {"fall", tenths(track.time_of_fall)}};
}

Json missile_json(const MissileView& missile) {
  return {{"id", missile.id},
          {"track", missile.track},
          {"x", tenths(missile.position.x)},
          {"y", tenths(missile.position.y)}};
}

}  // namespace

std::string world_json(const Scenario& scenario) {
  return as_json_text({{"name", scenario.name()},
                       {"player", scenario.player()},
                       {"duration", scenario.duration()},
                       {"width", scenario.width()},
                       {"depth", scenario.depth()},
                       {"seaLevel", scenario.sea_level()},
                       {"terrain", terrain_json(scenario.terrain())}});
}

std::string state_json(const Picture& picture, const std::vector<std::string>& notices, std::uint64_t next,
                       bool ended) {
  const NetworkView& network = picture.network;
  Json stocks = Json::array();
  for (std::size_t i = 0; i < network.stocks.size(); ++i) {
    const StockView& stock = network.stocks[i];
    stocks.push_back(
        {{"name", picture.stock_names[i].full}, {"loaded", stock.loaded}, {"reserve", stock.reserve}});
  }
  const auto switch_json = [](const auto& entry) {
    return Json{{"name", entry.first}, {"on", entry.second}};
  };
  return as_json_text({{"tick", picture.tick},
                       {"time", picture.time},
                       {"speed", picture.speed},
                       {"paused", picture.paused},
                       {"ended", ended},
                       {"holdFire", picture.hold_fire},
                       {"status", network.status},
                       {"seeker", picture.seeker.state},
                       {"units", json_list(picture.units, unit_json)},
                       {"trackCount", network.tracks.size()},
                       {"tracks", json_list(network.tracks, track_json)},
                       {"missiles", json_list(network.missiles, missile_json)},
                       {"stocks", stocks},
                       {"switches", json_list(network.switches, switch_json)},
                       {"raids", json_list(picture.raids, [](const Name& raid) { return raid.full; })},
                       {"notices", notices},
                       {"next", next}});
}

}  // namespace volley::hil
