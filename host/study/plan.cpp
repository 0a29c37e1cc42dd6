#include "host/study/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/battle/workload.hpp"
#include "host/scenario/document.hpp"
#include "host/scenario/model.hpp"
#include "host/study/study_names.hpp"
#include "kernels/hasher.hpp"

namespace volley::study {
namespace {

constexpr std::size_t kept_scenario_bytes = 128 << 20;

void check_request(const StudyRequest& request) {
  std::uint64_t settings = 1;
  for (const record::Sweep& sweep : request.sweeps) {
    settings *= sweep.values.size();
    if (settings == 0 || settings > record::max_settings) {
      throw InputError(fmt::format("--sweep: a study has from 1 to {} settings", record::max_settings));
    }
  }
  if (request.runs == 0 || request.runs * settings > record::max_study_runs) {
    throw InputError(fmt::format("--runs {} for each of {} settings: a study has from 1 to {} runs in all",
                                 request.runs, settings, record::max_study_runs));
  }
}

/// A sweep that something else overrides would label its runs with values that they did not have.
void check_swept_keys(const StudyRequest& request, const Scenario& loaded) {
  const auto parts_of = [&](const std::string& assignment) {
    return scenario::numbered_key(*loaded.model().document, assignment);
  };
  std::set<std::vector<std::string>> swept;
  for (const record::Sweep& sweep : request.sweeps) {
    const std::vector<std::string> parts = parts_of(sweep.key + "=");
    if (parts.front() == "seed")
      throw InputError(request.sweep_option +
                       " seed: the runs vary the seed themselves; use --seed and --runs");
    const auto overlaps = [&](const std::vector<std::string>& other) {
      return std::equal(parts.begin(), parts.begin() + std::min(std::ssize(parts), std::ssize(other)),
                        other.begin());
    };
    if (std::any_of(swept.begin(), swept.end(), overlaps))
      throw InputError(fmt::format("--sweep {} is given twice, whole or in part", sweep.key));
    swept.insert(parts);
  }
  for (const std::string& assignment : request.overrides) {
    if (swept.contains(parts_of(assignment))) {
      throw InputError(
          fmt::format("{} is given to both --set and {}", key_of(assignment), request.sweep_option));
    }
  }
}

std::uint64_t battle_size(const Scenario& scenario) {
  std::uint64_t size = 1 + scenario.model().unit.size();
  for (const auto& raid : scenario.model().raid) size += static_cast<std::uint64_t>(raid.count);
  return size;
}

}  // namespace

Plan::Plan(const StudyRequest& request, const scenario::ScenarioFile& file, const StudyHooks& hooks)
    : request_(request), file_(file) {
  check_request(request);
  record::StudyInfo& study = header_.info;
  study = {.sweeps = request.sweeps,
           .overrides = request.overrides,
           .runs_per_setting = request.runs,
           .written_by = record::store::this_release(),
           .shard = request.shard.number,
           .shards = request.shard.count};
  load_settings(hooks);
  study.name = kept_.front().name();
  study.player = kept_.front().player();
  study.first_seed = request.seed.value_or(kept_.front().seed());
  rows_.emplace(study);
  header_.resolved = [this, preparing = hooks.preparing](std::uint32_t setting) {
    if (preparing) preparing("Storing settings", setting, info().setting_count());
    return scenario(setting).resolved();
  };
  header_.terrain = [this](std::uint32_t setting) { return scenario(setting).model().terrain; };
}

void Plan::load_settings(const StudyHooks& hooks) {
  std::vector<std::string> outputs = request_.other_outputs;
  outputs.push_back(request_.out);
  StudyNames names;
  std::map<std::string, std::uint32_t> terrains;
  std::size_t bytes = 0;
  for (std::uint32_t setting = 0; setting < info().setting_count(); ++setting) {
    if (hooks.preparing) hooks.preparing("Loading settings", setting, info().setting_count());
    const Scenario loaded = load(setting);
    if (setting == 0) check_swept_keys(request_, loaded);
    header_.fingerprints.push_back(loaded.rules_hash());
    sizes_.push_back(battle_size(loaded));
    const kernels::Workload work = battle::workload_of(loaded.model());
    for (const auto part :
         {&kernels::Workload::ticks, &kernels::Workload::projectile_ticks, &kernels::Workload::unit_ticks})
      mean_workload_.*part += (work.*part - mean_workload_.*part) / static_cast<double>(sizes_.size());
    names.add(loaded);
    const auto [terrain, fresh] = terrains.try_emplace(scenario::heightmap_text(loaded), terrains.size());
    header_.terrains.push_back(terrain->second);
    // Settings differ in no file but the heightmap. The first one's is held whatever its size.
    if (fresh) files::require_distinct(loaded.model().files, outputs);
    if (fresh && setting > 0) bytes += loaded.terrain().heights.size() * sizeof(float);
    bytes += 3 * loaded.resolved().size();
    if (setting == 0 || bytes < kept_scenario_bytes) kept_.push_back(loaded);
  }
  names.fill(header_.info);
}

record::StudyRow Plan::row(std::uint64_t run, const Scenario& scenario, const Summary& summary) const {
  const scenario::Model& model = scenario.model();
  std::uint32_t watched = 0;
  for (const UnitSummary& unit : summary.units) {
    const auto type = std::ranges::lower_bound(model.types, unit.type, {}, &scenario::UnitType::name);
    if (type->radar)
      watched |=
          model.friends_of(static_cast<int>(std::ranges::find(model.teams, unit.team) - model.teams.begin()));
  }
  std::uint32_t radars = 0;
  for (std::size_t team = 0; team < model.teams.size(); ++team)
    radars |= (watched >> team & 1U) << rows_->team(model.teams[team]);
  return rows_->row(run, summary, radars);
}

Scenario Plan::load(std::uint32_t setting) const {
  std::vector<std::string> overrides = request_.overrides;
  const std::vector<std::string> values = info().values(setting);
  std::string swept;
  for (std::size_t i = 0; i < values.size(); ++i) {
    overrides.push_back(info().sweeps[i].key + "=" + values[i]);
    swept += " " + overrides.back();
  }
  try {
    return file_.with(overrides);
  } catch (const InputError& error) {
    if (swept.empty()) throw;
    throw InputError(fmt::format("{}\nThe {} setting was{}", error.what(), request_.sweep_option, swept));
  }
}

Scenario Plan::scenario(std::uint32_t setting) const {
  if (setting < kept_.size()) return kept_[setting];
  Scenario loaded = load(setting);
  if (loaded.rules_hash() != header_.fingerprints[setting]) {
    throw InputError(request_.scenario + ": its heightmap changed while the study was running");
  }
  return loaded;
}

std::uint64_t Plan::fingerprint() const {
  kernels::Hasher hasher;
  hasher.add(info().runs_per_setting, info().first_seed, info().shard, info().shards, info().hash_kind);
  for (const char letter : info().written_by) hasher.add(letter);
  for (const std::uint64_t setting : header_.fingerprints) hasher.add(setting);
  return hasher.value();
}

}  // namespace volley::study
