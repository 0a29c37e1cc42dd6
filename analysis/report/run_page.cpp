// The data for web/run/main.js, whose types are in web/run/unpack.js.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/report/movers.hpp"
#include "analysis/report/page.hpp"
#include "analysis/report/tally.hpp"
#include "analysis/story/story.hpp"
#include "analysis/story/wording.hpp"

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
  add_column(columns, "threatens", movers.list, &Mover::threatens);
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
  add_column(columns, "disabled", movers.changes, [](const UnitChange& c) { return c.look.disabled; });
  add_column(columns, "stunned", movers.changes, [](const UnitChange& c) { return c.look.stunned; });
  add_column(columns, "shield", movers.changes, [](const UnitChange& c) { return c.look.shield; });
  add_column(columns, "owner", movers.changes, [](const UnitChange& c) { return c.look.team; });

  add_column(columns, "pulseTime", movers.pulses, [](const Pulse& pulse) { return pulse.at.millisecond; });
  add_column(columns, "pulseRadius", movers.pulses,
             [](const Pulse& pulse) { return length_steps(pulse.radius); });
  add_column(columns, "pulseStuns", movers.pulses, &Pulse::stuns);
  channel = 0;
  for (const char* name : {"pulseX", "pulseY", "pulseZ"}) {
    add_column(columns, name, movers.pulses,
               [&](const Pulse& pulse) { return length_steps(pulse.at.values[channel]); });
    ++channel;
  }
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

/// Each mover's story, as `volley explain` tells it.
void add_stories(Columns& columns, Json& texts, const story::Cast& cast, const Movers& movers,
                 std::size_t most_lines, std::vector<std::string>& thinning) {
  std::vector<Id> subjects;
  subjects.reserve(movers.list.size());
  for (const Mover& mover : movers.list) subjects.push_back(mover.id);
  std::vector<story::Story> stories = story::tell(cast, subjects, most_lines);
  add_column(columns, "storyLines", stories, [](const story::Story& told) { return told.lines.size(); });
  std::vector<std::int32_t>& times = columns["storyTime"];
  Json::array_t titles;
  Json::array_t lines;
  Json::array_t conclusions;
  for (story::Story& told : stories) {
    titles.emplace_back(std::move(told.title));
    conclusions.emplace_back(std::move(told.conclusion));
    for (story::Line& line : told.lines) {
      times.push_back(millisecond_of(line.time));
      lines.emplace_back(std::move(line.text));
    }
  }
  texts["titles"] = std::move(titles);
  texts["stories"] = std::move(lines);
  texts["conclusions"] = std::move(conclusions);
  if (const auto shortened = std::ranges::count(stories, true, &story::Story::shortened); shortened > 0) {
    thinning.push_back(
        fmt::format("{} long stories are shortened; `volley explain` has them whole.", shortened));
  }
}

Json log_json(const story::Cast& cast, std::size_t most, std::vector<std::string>& thinning) {
  Json log = Json::array();
  std::size_t all = 0;
  cast.recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) {
      if (!story::is_turning_point(event) || ++all > most) continue;
      // A scenario's trigger belongs to no team.
      log.push_back({{"time", millisecond_of(event.time)},
                     {"team", event.kind == EventKind::trigger ? -1 : event.team},
                     {"id", event.id != 0 ? event.id : event.unit},
                     {"text", story::sentence(event, cast)}});
    }
  });
  if (all > most) thinning.push_back(fmt::format("The log has its first {} of {} lines.", most, all));
  return log;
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

/// Each team's results. Its counts of threats are the totals of the tally's columns.
Json sides_json(const story::Cast& cast, const std::vector<story::Incoming>& incoming) {
  Json sides = Json::array();
  for (std::size_t team = 0; team < incoming.size(); ++team) {
    Json leaked_by = Json::array();
    for (int number = 0; number < leak_reason_count; ++number) {
      const auto reason = static_cast<LeakReason>(number);
      leaked_by.push_back({{"reason", name_of(reason)},
                           {"meaning", story::leak_sentence(reason)},
                           {"count", incoming[team].leakers.by_reason[number].count}});
    }
    const std::vector<TeamSummary>& results = cast.info.summary.teams;
    const TeamSummary result = results.empty() ? TeamSummary{} : results[team];
    sides.push_back({{"enemies", cast.facts.enemies[team]},
                     {"leakedBy", leaked_by},
                     {"spent", result.spent},
                     {"lost", result.lost},
                     {"damageDone", result.damage_done},
                     {"damageTaken", result.damage_taken}});
  }
  return sides;
}

void add_tally(Columns& columns, Tally tally) {
  for (auto& [team, counts] : tally.teams) {
    const std::string number = std::to_string(team);
    columns["launched" + number] = std::move(counts.launched);
    columns["intercepted" + number] = std::move(counts.intercepted);
    columns["leaked" + number] = std::move(counts.leaked);
    columns["expired" + number] = std::move(counts.expired);
    columns["fired" + number] = std::move(counts.fired);
  }
}

void add_facts(Json& data, const story::ScenarioFacts& facts) {
  for (const char* list : {"beams", "typeFacts", "clouds"}) data[list] = Json::array();
  for (std::size_t weapon = 0; weapon < facts.weapons.size(); ++weapon) {
    if (facts.weapons[weapon].shape == story::ShotShape::beam) data["beams"].push_back(weapon);
  }
  for (const story::TypeFacts& type : facts.types) {
    Json auras = Json::array();
    for (const story::AuraFacts& aura : type.auras)
      auras.push_back({{"kind", aura.kind}, {"radius", aura.radius}});
    data["typeFacts"].push_back(
        {{"hitPoints", type.hit_points}, {"shieldRadius", type.shield_radius}, {"auras", auras}});
  }
  for (const auto& [centre, radius, thickness] : facts.clouds) {
    data["clouds"].push_back({{"x", centre.x},
                              {"y", centre.y},
                              {"z", centre.z ? Json(*centre.z) : Json()},
                              {"radius", radius},
                              {"thickness", thickness}});
  }
  data["factsKnown"] = facts.known;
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
          {"stateHash", fmt::format("{:016x}", info.summary.state_hash)},
          {"winner", info.summary.winner},
          {"stepsPerMetre", steps_per_metre},
          {"degreesPerStep", degrees_per_heading_step / steps_per_metre}};
}

}  // namespace

std::string run_page_data(const record::Recording& recording, const ReplayLimits& limits) {
  const record::RecordingInfo& info = recording.info();
  const story::Cast cast(recording);
  const std::vector<story::Incoming> incoming = story::incoming_by_team(cast);
  const Movers movers = gather_movers(cast, limits);
  std::vector<std::string> thinning = movers.thinning;

  Columns columns;
  add_mover_columns(columns, movers);
  // Bulky text, which is deflated like the columns.
  Json texts{{"reasons", Json::array()}};
  for (const Mover& mover : movers.list) texts["reasons"].push_back(mover.reason);
  add_stories(columns, texts, cast, movers, limits.story_lines, thinning);
  texts["log"] = log_json(cast, limits.log_lines, thinning);
  texts["statuses"] = statuses_json(recording, limits.statuses, thinning);

  Json data = battle_json(info);
  add_facts(data, cast.facts);
  data["sides"] = sides_json(cast, incoming);
  data["units"] = units_json(info, movers);
  data["terrain"] = add_terrain(columns, info.terrain, limits.terrain_side, thinning);
  Tally tally = gather_tally(cast, incoming);
  data["binTime"] = 1000.0 * tally.ticks_per_bin / info.tick_rate;
  add_tally(columns, std::move(tally));
  data["thinning"] = thinning;
  data["texts"] = packed_text(json_text(texts));
  for (const auto& [name, values] : columns) data["columns"][name] = packed_column(values);
  return json_text(data);
}

}  // namespace volley::analysis
