#include "host/capi/handles.hpp"

namespace volley::capi {

NameList::NameList(std::vector<std::string> names) : names_(std::move(names)) {
  pointers_.reserve(names_.size());
  for (const std::string& name : names_) pointers_.push_back(name.c_str());
}

namespace {

Scenario read_scenario(const volley_scenario_def& def) {
  std::vector<std::string> overrides;
  if (def.override_count > 0) {
    for (const char* text : std::span(&need(def.overrides, "def->overrides"), def.override_count)) {
      overrides.emplace_back(&need(text, "def->overrides[i]"));
    }
  }
  if (def.text == nullptr) return Scenario::load(&need(def.path, "def->path"), overrides);
  return def.path == nullptr ? Scenario::parse(def.text, overrides)
                             : Scenario::parse(def.text, overrides, def.path);
}

Scenario on_its_ground(const volley_scenario_def& def) {
  const Scenario read = read_scenario(def);
  const std::uint64_t points = std::uint64_t{def.height_columns} * def.height_rows;
  if (def.heights == nullptr && points == 0) return read;
  if (points == 0 || points > std::uint64_t{1} << 30U)
    throw InputError("`height_columns` by `height_rows` is not the size of a heightmap");
  const float* heights = &need(def.heights, "def->heights");
  return read.with_terrain(
      {static_cast<int>(def.height_columns), static_cast<int>(def.height_rows), {heights, heights + points}});
}

}  // namespace

extern "C" VOLLEY_API volley_status volley_scenario_load(const volley_scenario_def* def,
                                                         volley_scenario** scenario) {
  return guarded([&] {
    need(scenario, "scenario") = nullptr;
    *scenario = issue(new volley_scenario{on_its_ground(definition(def))});
  });
}

extern "C" VOLLEY_API volley_status volley_scenario_describe(const volley_scenario* scenario,
                                                             volley_scenario_info* info) {
  return guarded([&] {
    const volley_scenario& handle = held(scenario, "scenario");
    const Scenario& source = handle.scenario;
    need(info, "info") = {.name = source.name().c_str(),
                          .seed = source.seed(),
                          .ticks = source.ticks(),
                          .tick_rate = static_cast<std::uint32_t>(source.tick_rate()),
                          .width = source.width(),
                          .depth = source.depth(),
                          .sea_level = source.sea_level(),
                          .team_count = handle.teams.size(),
                          .weapon_count = handle.weapons.size(),
                          .type_count = handle.types.size(),
                          .teams = handle.teams.data(),
                          .weapons = handle.weapons.data(),
                          .types = handle.types.data(),
                          .heights = source.terrain().heights.data(),
                          .height_columns = static_cast<std::uint32_t>(source.terrain().columns),
                          .height_rows = static_cast<std::uint32_t>(source.terrain().rows)};
  });
}

extern "C" VOLLEY_API volley_status volley_scenario_rules_hash(const volley_scenario* scenario,
                                                               uint64_t* hash) {
  return guarded([&] { need(hash, "hash") = held(scenario, "scenario").scenario.rules_hash(); });
}

extern "C" VOLLEY_API volley_status volley_battle_scenario(const volley_battle* battle,
                                                           volley_scenario** scenario) {
  return guarded([&] {
    need(scenario, "scenario") = nullptr;
    *scenario = issue(new volley_scenario{whole_battle(battle).battle.scenario()});
  });
}

extern "C" VOLLEY_API void volley_scenario_destroy(volley_scenario* scenario) { revoke(scenario); }

}  // namespace volley::capi
