#include "host/record/study_header.hpp"

#include <fmt/core.h>

#include <set>

#include "host/record/terrain_layout.hpp"

namespace volley::record {
namespace {

void write_scenarios(store::File& file, const StudyHeader& header) {
  std::set<std::uint32_t> written;
  for (std::uint32_t setting = 0; setting < header.fingerprints.size(); ++setting) {
    file.write_texts(fmt::format("/scenarios/{}", setting), {header.resolved(setting)});
    if (!written.insert(header.terrains[setting]).second) continue;
    write_terrain(file, fmt::format("/terrains/{}", header.terrains[setting]), *header.terrain(setting));
  }
  file.write("/settings/terrain", header.terrains);
  file.write("/settings/fingerprint", header.fingerprints);
}

void write_team_info(store::File& file, const StudyInfo& info) {
  file.set_whole("has_victory", info.has_victory ? 1 : 0);
  file.set_whole("has_raids", info.has_raids ? 1 : 0);
  file.write("/settings/enemies", info.enemies);
  file.write_texts("/names/weapons", info.weapons);
  file.write_texts("/names/types", info.types);
  file.write_texts("/names/units", info.units);
}

void read_team_info(const store::File& file, StudyInfo& info) {
  info.has_victory = file.whole("has_victory", 0, 1) == 1;
  info.has_raids = file.whole("has_raids", 0, 1) == 1;
  info.enemies = file.read<std::uint32_t>("/settings/enemies");
  if (info.enemies.size() != info.setting_count() * info.teams.size())
    file.damaged("/settings/enemies does not fit /names/teams");
  info.weapons = file.read_texts("/names/weapons");
  info.types = file.read_texts("/names/types");
  info.units = file.read_texts("/names/units");
  if (info.units.size() > max_study_units) file.damaged("/names/units is too long");
}

StudyInfo read_study_info(const store::File& file) {
  StudyInfo info;
  std::uint64_t settings = 1;
  for (std::string& key : file.read_texts("/sweeps/keys")) {
    const std::string path = fmt::format("/sweeps/values_{}", info.sweeps.size());
    info.sweeps.push_back({std::move(key), file.read_texts(path)});
    settings *= info.sweeps.back().values.size();
    if (settings == 0 || settings > max_settings) file.damaged(path + " has too few or too many values");
  }
  info.runs_per_setting =
      static_cast<std::uint32_t>(file.whole("runs_per_setting", 1, max_study_runs / settings));
  info.first_seed = file.whole("first_seed");
  info.shards = static_cast<std::uint32_t>(file.whole("shards", 1, max_study_runs));
  info.shard = static_cast<std::uint32_t>(file.whole("shard", 1, info.shards));
  info.hash_kind = read_hash_kind(file);
  info.written_by = file.text("written_by");
  info.player = file.text("player");
  info.name = file.text("name");
  info.overrides = file.read_texts("/overrides");
  info.teams = file.read_texts("/names/teams");
  if (info.teams.empty() || info.teams.size() > max_study_teams)
    file.damaged("/names/teams is empty or too long");
  info.by_team = file.has("has_victory");
  if (info.by_team) read_team_info(file, info);
  return info;
}

}  // namespace

void write_study_header(store::File& file, const StudyHeader& header) {
  const StudyInfo& info = header.info;
  file.set_whole("saved_rows", 0);
  file.set_whole("runs_per_setting", info.runs_per_setting);
  file.set_whole("first_seed", info.first_seed);
  file.set_whole("shard", info.shard);
  file.set_whole("shards", info.shards);
  write_hash_kind(file, info.hash_kind);
  file.set_text("written_by", info.written_by);
  file.set_text("player", info.player);
  file.set_text("name", info.name);
  file.write_texts("/names/teams", info.teams);
  file.write_texts("/overrides", info.overrides);
  std::vector<std::string> keys;
  for (const Sweep& sweep : info.sweeps) {
    file.write_texts(fmt::format("/sweeps/values_{}", keys.size()), sweep.values);
    keys.push_back(sweep.key);
  }
  file.write_texts("/sweeps/keys", keys);
  if (info.by_team) write_team_info(file, info);
  write_scenarios(file, header);
}

StudyHeader read_study_header(const store::File& file) {
  file.require(FileKind::study);
  StudyHeader header{read_study_info(file), file.read<std::uint64_t>("/settings/fingerprint"),
                     file.read<std::uint32_t>("/settings/terrain")};
  if (header.fingerprints.size() != header.info.setting_count() ||
      header.terrains.size() != header.fingerprints.size()) {
    file.damaged("/settings does not fit /sweeps");
  }
  header.resolved = [&file](std::uint32_t setting) {
    return file.read_text(fmt::format("/scenarios/{}", setting));
  };
  header.terrain = [&file, numbers = header.terrains](std::uint32_t setting) {
    return std::make_shared<const Terrain>(
        read_terrain(file, fmt::format("/terrains/{}", numbers.at(setting))));
  };
  return header;
}

}  // namespace volley::record
