#include "host/study/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "host/scenario/document.hpp"
#include "host/scenario/model.hpp"
#include "kernels/hasher.hpp"

namespace volley::study {
namespace {

constexpr std::size_t kept_scenario_bytes = 128 << 20;

static_assert(record::max_study_teams >= scenario::max_teams);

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
      throw InputError("--sweep seed: a study varies the seed itself; use --seed and --runs");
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
      throw InputError(fmt::format("{} is given to both --set and --sweep", key_of(assignment)));
    }
  }
}

std::uint64_t battle_size(const Scenario& scenario) {
  std::uint64_t size = 1 + scenario.model().unit.size();
  for (const auto& raid : scenario.model().raid) size += static_cast<std::uint64_t>(raid.count);
  return size;
}

}  // namespace

Plan::Plan(const StudyRequest& request) : request_(request) {
  check_request(request);
  record::StudyInfo& study = header_.info;
  study = {.sweeps = request.sweeps,
           .overrides = request.overrides,
           .runs_per_setting = request.runs,
           .written_by = record::store::this_release(),
           .shard = request.shard.number,
           .shards = request.shard.count};
  std::vector<std::string> outputs = request.other_outputs;
  outputs.push_back(request.out);
  std::size_t bytes = 0;
  for (std::uint32_t setting = 0; setting < study.setting_count(); ++setting) {
    const Scenario loaded = load(setting);
    if (setting == 0) check_swept_keys(request, loaded);
    header_.fingerprints.push_back(loaded.rules_hash());
    sizes_.push_back(battle_size(loaded));
    add_teams(loaded);
    files::require_distinct(loaded.model().files, outputs);
    bytes += 3 * loaded.resolved().size() + loaded.terrain().heights.size() * sizeof(float);
    if (setting == 0 || bytes < kept_scenario_bytes) kept_.push_back(loaded);
  }
  study.name = kept_.front().name();
  study.player = kept_.front().player();
  study.first_seed = request.seed.value_or(kept_.front().seed());
  header_.scenario = [this](std::uint32_t setting) {
    const Scenario loaded = scenario(setting);
    return record::StoredScenario{loaded.resolved(), loaded.terrain()};
  };
}

void Plan::add_teams(const Scenario& scenario) {
  std::vector<std::string>& teams = header_.info.teams;
  for (const std::string& team : scenario.teams()) {
    if (std::find(teams.begin(), teams.end(), team) == teams.end()) teams.push_back(team);
  }
  if (teams.size() > record::max_study_teams) {
    throw InputError(
        fmt::format("--sweep: a study's settings may name {} teams in all", record::max_study_teams));
  }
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
    return Scenario::load(request_.scenario, overrides);
  } catch (const InputError& error) {
    if (swept.empty()) throw;
    throw InputError(fmt::format("{}\nThe --sweep setting was{}", error.what(), swept));
  }
}

Scenario Plan::scenario(std::uint32_t setting) const {
  if (setting < kept_.size()) return kept_[setting];
  Scenario loaded = load(setting);
  if (loaded.rules_hash() != header_.fingerprints[setting]) {
    throw InputError(request_.scenario + ": the scenario changed while the study was running");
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
