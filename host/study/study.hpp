// Fights every run of a study and writes its file. docs/studies.md is the manual.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "host/record/study_file.hpp"
#include "host/study/arguments.hpp"
#include "volley/engine_options.hpp"

namespace volley::study {

class Cluster;

struct StudyRequest {
  // These decide the rows.
  std::string scenario;  ///< The TOML file's path.
  std::vector<std::string> overrides;
  std::vector<record::Sweep> sweeps;
  std::uint32_t runs = 1;  ///< For each setting.
  std::optional<std::uint64_t> seed;
  Shard shard;

  // These do not.
  std::string out;
  std::vector<std::string> other_outputs;  ///< The caller's own. No output may be a file of the scenario.
  bool resume = false;
  EngineOptions engine;
  std::uint32_t batch = 0;               ///< Battles fought together by each thread. 0 chooses by their size.
  std::string sweep_option = "--sweep";  ///< What errors call a sweep.
};

/// What a hook throws to stop a study that the user may want to resume.
struct Stopped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Each is called on the thread that called run_study or merge, and may be left empty.
struct StudyHooks {
  /// Called often while the settings are loaded, and again while they are stored. Throwing from it stops the
  /// study.
  std::function<void(const char* step, std::uint64_t done, std::uint64_t total)> preparing;
  /// The inputs are sound, and nothing is written yet.
  std::function<void(const record::StudyInfo&)> starting;
  std::function<void(const std::string&)> note;  ///< Something that the user should know.
  /// Called before the first run, with the runs that are saved already, and then often. Throwing from it
  /// stops the study, whose saved rows stay for `resume`.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
  /// The finished file, once it is in place.
  std::function<void(const record::StudyFile&)> finished;
};

/// With a cluster, every process calls this with the same request, and only the leader writes or reports.
void run_study(const StudyRequest& request, const StudyHooks& hooks = {}, Cluster* cluster = nullptr);

/// Joins the shards of one study. Throws InputError, naming the files, if they are of different studies or
/// share a run. Runs that none of them holds are noted, and left for `resume`.
void merge(const std::vector<std::string>& paths, const std::string& out, const StudyHooks& hooks = {});

}  // namespace volley::study
