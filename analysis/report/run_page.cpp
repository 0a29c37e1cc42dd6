// The data for web/run/main.js, whose types are in web/run/unpack.js.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/report/movers.hpp"
#include "analysis/report/page.hpp"
#include "analysis/report/stories.hpp"
#include "analysis/report/tally.hpp"
#include "analysis/story/story.hpp"

namespace volley::analysis {
namespace {

using Json = nlohmann::json;
using Columns = std::map<std::string, std::vector<std::int32_t>>;

/// Lengths are stored as whole numbers of this part of a world metre.
constexpr float steps_per_metre = 32;

std::int32_t length_steps(float length) {
  return std::isfinite(length) ? std::lround(std::clamp(length * steps_per_metre, -1e9F, 1e9F)) : 0;
}

std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Fills one column with a number from each row.
template <class Rows, class Read>
void add_column(Columns& columns, const std::string& name, const Rows& rows, Read read) {
  std::vector<std::int32_t>& column = columns[name];
  for (const auto& row : rows) column.push_back(static_cast<std::int32_t>(std::invoke(read, row)));
}

void add_mover_columns(Columns& columns, const Movers& movers) {
  add_column(columns, "id", movers.list, &Mover::id);
  add_column(columns, "role", movers.list, &Mover::role);
  add_column(columns, "team", movers.list, &Mover::team);
  add_column(columns, "kind", movers.list, &Mover::kind);
  add_column(columns, "fate", movers.list, &Mover::fate);
  add_column(columns, "points", movers.paths.paths(), [](const Path& path) { return path.points().size(); });

  std::vector<PathPoint> points;
  for (const Path& path : movers.paths.paths()) {
    points.insert(points.end(), path.points().begin(), path.points().end());
  }
  add_column(columns, "time", points, &PathPoint::millisecond);
  std::size_t channel = 0;
  for (const char* name : {"x", "y", "z", "heading"}) {
    add_column(columns, name, points,
               [&](const PathPoint& point) { return length_steps(point.values[channel]); });
    ++channel;
  }

  add_column(columns, "changeMover", movers.changes, &UnitChange::mover);
  add_column(columns, "changeTime", movers.changes, &UnitChange::millisecond);
  add_column(columns, "health", movers.changes, [](const UnitChange& c) { return c.look.health; });
  add_column(columns, "radarRange", movers.changes, [](const UnitChange& c) { return c.look.radar_range; });
  add_column(columns, "radarArc", movers.changes, [](const UnitChange& c) { return c.look.radar_arc; });
}

/// Takes the nearest height for each point of a grid of at most `side` points a side.
Json add_terrain(Columns& columns, const Terrain& terrain, int side, std::vector<std::string>& thinning) {
  const int across = std::min(terrain.columns, side);
  const int up = std::min(terrain.rows, side);
  const auto nearest = [](int place, int kept, int all) {
    return static_cast<std::size_t>(
        std::lround(static_cast<double>(place) * (all - 1) / std::max(kept - 1, 1)));
  };
  std::vector<std::int32_t>& heights = columns["heights"];
  for (int row = 0; row < up; ++row) {
    const std::size_t first = nearest(row, up, terrain.rows) * terrain.columns;
    for (int column = 0; column < across; ++column) {
      heights.push_back(length_steps(terrain.heights.at(first + nearest(column, across, terrain.columns))));
    }
  }
  if (heights.size() < terrain.heights.size()) {
    thinning.push_back(fmt::format("The terrain's {} x {} heights are drawn as {} x {}.", terrain.columns,
                                   terrain.rows, across, up));
  }
  return {{"columns", across}, {"rows", up}};
}

/// Keeps each team's last status in each of some equal spans of time.
Json statuses_json(const record::Recording& recording, std::size_t most, std::vector<std::string>& thinning) {
  const std::vector<record::RecordedStatus> all = recording.statuses();
  const std::size_t spans =
      std::max<std::size_t>(most / std::max<std::size_t>(recording.info().teams.size(), 1), 1);
  const std::size_t ticks_per_span = all.size() <= most ? 1 : recording.info().ticks / spans + 1;
  std::map<std::pair<int, std::size_t>, const record::RecordedStatus*> kept;
  for (const record::RecordedStatus& status : all)
    kept[{status.team, status.tick / ticks_per_span}] = &status;
  if (ticks_per_span > 1) {
    thinning.push_back(fmt::format("The network's status is kept once in {} ticks.", ticks_per_span));
  }
  Json json = Json::array();
  for (const auto& [key, status] : kept) {
    json.push_back(
        {{"team", status->team}, {"time", millisecond_of(status->time)}, {"lines", status->lines}});
  }
  return json;
}

/// Bulky text, which is deflated like the columns.
Json texts_json(const Movers& movers, const Stories& stories) {
  Json texts{{"reasons", Json::array()}, {"stories", Json::array()}, {"log", Json::array()}};
  for (const Mover& mover : movers.list) texts["reasons"].push_back(mover.reason);
  for (const StoryLine& line : stories.lines) texts["stories"].push_back(line.text);
  for (const StoryLine& line : stories.log) {
    texts["log"].push_back({{"subject", line.subject},
                            {"time", line.millisecond},
                            {"text", line.text},
                            {"background", line.background}});
  }
  return texts;
}

Json units_json(const record::RecordingInfo& info, const Movers& movers) {
  constexpr std::array<const char*, 3> domains{"ground", "sea", "air"};
  Json units = Json::array();
  for (const Mover& mover : movers.list) {
    if (mover.role != Role::unit) break;
    const record::RecordedUnit& unit = *info.unit(mover.id);
    units.push_back({{"name", unit.name}, {"domain", domains.at(static_cast<std::size_t>(unit.domain))}});
  }
  return units;
}

Json outcome_json(const Summary& summary) {
  Json leaked_by = Json::array();
  for (int reason = 0; reason < leak_reason_count; ++reason) {
    const char* name = name_of(static_cast<LeakReason>(reason));
    leaked_by.push_back({{"reason", name},
                         {"meaning", story::leak_sentence(name)},
                         {"count", summary.threats.leaked_by[reason]}});
  }
  return {{"launched", summary.threats.launched},
          {"intercepted", summary.threats.intercepted},
          {"leaked", summary.threats.leaked},
          {"expired", summary.threats.expired},
          {"inFlight", summary.threats.in_flight},
          {"fired", summary.interceptors.fired},
          {"leakedBy", leaked_by},
          {"stateHash", fmt::format("{:016x}", summary.state_hash)}};
}

Json battle_json(const record::RecordingInfo& info) {
  constexpr std::array<const char*, 3> endings{"complete", "stopped", "repaired"};
  return {{"name", info.name},
          {"seed", std::to_string(info.seed)},
          {"start", millisecond_of(static_cast<double>(info.start.tick) / info.tick_rate)},
          {"duration", millisecond_of(info.duration())},
          {"ending", endings.at(static_cast<std::size_t>(info.ending))},
          {"width", info.width},
          {"depth", info.depth},
          {"seaLevel", info.sea_level},
          {"player", info.player},
          {"teams", info.teams},
          {"weapons", info.weapons},
          {"types", info.types},
          {"summary", outcome_json(info.summary)},
          {"stepsPerMetre", steps_per_metre},
          {"degreesPerStep", degrees_per_heading_step / steps_per_metre}};
}

}  // namespace

std::string run_page_data(const record::Recording& recording, const ReplayLimits& limits) {
  const record::RecordingInfo& info = recording.info();
  const Movers movers = gather_movers(recording, limits);
  const Stories stories = gather_stories(recording, movers, limits);
  const Tally tally = gather_tally(recording);
  std::vector<std::string> thinning = movers.thinning;
  thinning.insert(thinning.end(), stories.thinning.begin(), stories.thinning.end());

  Columns columns{{"launched", tally.launched},
                  {"intercepted", tally.intercepted},
                  {"leaked", tally.leaked},
                  {"expired", tally.expired},
                  {"fired", tally.fired}};
  add_mover_columns(columns, movers);
  add_column(columns, "storySubject", stories.lines, &StoryLine::subject);
  add_column(columns, "storyTime", stories.lines, &StoryLine::millisecond);
  Json texts = texts_json(movers, stories);
  texts["statuses"] = statuses_json(recording, limits.statuses, thinning);

  Json data = battle_json(info);
  data["units"] = units_json(info, movers);
  data["terrain"] = add_terrain(columns, info.terrain, limits.terrain_side, thinning);
  data["binTime"] = 1000.0 * tally.ticks_per_bin / info.tick_rate;
  data["thinning"] = thinning;
  data["texts"] = packed_text(json_text(texts));
  for (const auto& [name, values] : columns) data["columns"][name] = packed_column(values);
  return json_text(data);
}

}  // namespace volley::analysis
