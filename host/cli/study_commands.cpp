// volley study and volley merge.
#include <fmt/core.h>

#include <memory>
#include <optional>

#include "analysis/report/report.hpp"
#include "analysis/statistics/study_json.hpp"
#include "analysis/statistics/study_text.hpp"
#include "host/cli/battle_arguments.hpp"
#include "host/cli/interrupt.hpp"
#include "host/cli/progress.hpp"
#include "host/record/files/output_file.hpp"
#include "host/study/cluster.hpp"
#include "host/study/study.hpp"

namespace volley::cli {
namespace {

struct StudyOutputs {
  std::string out;
  std::string csv;
  std::string report;
  std::vector<std::string> expectations;
  bool json = false;
};

/// Where a study goes when only its findings are wanted.
constexpr const char* no_file = "/dev/null";

struct StudyArguments {
  BattleArguments battle;
  StudyOutputs outputs;
  std::vector<std::string> sweeps;
  std::string shard = "1/1";
  int runs = 10;
  int batch = 0;
  bool resume = false;
};

struct MergeArguments {
  std::vector<std::string> shards;
  StudyOutputs outputs;
};

/// Shows a study or a merge to the user: notes and progress as it goes, and its results at the end.
class StudyDisplay {
 public:
  StudyDisplay(const StudyOutputs& outputs, std::string label, std::string stop_message)
      : outputs_(outputs), label_(std::move(label)), stop_message_(std::move(stop_message)) {}

  study::StudyHooks hooks() {
    return {.preparing = [this](const char* step, std::uint64_t done,
                                std::uint64_t total) { show_preparation(step, done, total); },
            .starting = [this](const record::StudyInfo& info) { check_arguments(info); },
            .note = [](const std::string& text) { fmt::print(stderr, "volley: {}\n", text); },
            .progress = [this](std::uint64_t done, std::uint64_t total) { show_progress(done, total); },
            .finished = [this](const record::StudyFile& file) { show_results(file); }};
  }

 private:
  /// A misspelt folder or measure should not come to light only after hours of work.
  void check_arguments(const record::StudyInfo& info) {
    files::require_writable(outputs_.csv);
    files::require_writable(outputs_.report);
    for (const std::string& text : outputs_.expectations)
      expectations_.push_back(analysis::parse_expectation(text, info));
    for (const std::string& path : {outputs_.out, outputs_.csv, outputs_.report}) {
      if (outputs_.json && (path == "-" || path == "/dev/stdout"))
        throw InputError(
            fmt::format("--json prints to standard output, so {} cannot be an output too", path));
    }
  }

  void show_preparation(const char* step, std::uint64_t done, std::uint64_t total) {
    if (interrupt_.requested()) throw study::Stopped("interrupted before the first run");
    if (done == 0) preparation_.emplace(step, total);
    preparation_->update(done);
  }

  void show_progress(std::uint64_t done, std::uint64_t total) {
    preparation_.reset();
    if (interrupt_.requested()) {
      throw study::Stopped(outputs_.out == no_file ? "interrupted"
                                                   : fmt::format(fmt::runtime(stop_message_), done, total));
    }
    if (!progress_) progress_.emplace(label_, total, done);
    progress_->update(done);
  }

  void show_results(const record::StudyFile& file) {
    progress_.reset();
    std::FILE* prose = stdout;
    const auto write = [&](const std::string& path, const auto& fill) {
      if (path.empty()) return;
      files::OutputFile output(path);
      fill(output);
      output.commit();
      if (output.is_standard_output()) prose = stderr;
    };
    write(outputs_.csv, [&](files::OutputFile& csv) {
      record::write_csv(file, [&](const std::string& line) { csv.write(line); });
    });
    write(outputs_.report, [&](files::OutputFile& page) { page.write(analysis::report_html(file.path())); });

    const analysis::StudyStatistics statistics = analysis::study_statistics(file);
    const std::vector<analysis::Finding> findings = analysis::check_expectations(statistics, expectations_);
    const std::string unmet = analysis::unmet_text(statistics, findings);
    if (outputs_.json) {
      fmt::print(prose, "{}", analysis::study_json(statistics, findings));
    } else {
      if (file.row_count() > 0) fmt::print(prose, "{}\n", analysis::study_text(statistics));
      if (outputs_.out != no_file) fmt::print(prose, "{} runs are in {}.\n", file.row_count(), outputs_.out);
      if (!outputs_.report.empty()) fmt::print(prose, "The report is {}.\n", outputs_.report);
      if (!findings.empty() && unmet.empty()) fmt::print(prose, "Every --expect is met.\n");
    }
    // A log that holds both streams should end with the failure.
    std::fflush(prose);
    if (!unmet.empty()) throw std::runtime_error(unmet);
  }

  const StudyOutputs& outputs_;
  std::vector<analysis::Expectation> expectations_;
  std::string label_;
  std::string stop_message_;  ///< A format for the runs done and their total.
  Interrupt interrupt_;
  std::optional<Progress> preparation_;
  std::optional<Progress> progress_;
};

void add_study_outputs(CommandLine command, StudyOutputs& outputs, bool needs_file) {
  command.option("--out", outputs.out, "The study's HDF5 file", needs_file);
  command.option("--csv", outputs.csv, "Also write one line for each run to this CSV file");
  command.option("--report", outputs.report, "Also write the report to this HTML file");
  command.flag("--json", outputs.json, "Print every measure of every setting as JSON");
  command.option("--expect", outputs.expectations,
                 "Exit 1 unless a measure is in a range in every setting, as in win_rate.red=0.4..0.6");
}

study::StudyRequest study_request(const StudyArguments& arguments) {
  study::StudyRequest request{.scenario = arguments.battle.scenario,
                              .overrides = arguments.battle.overrides,
                              .runs = static_cast<std::uint32_t>(arguments.runs),
                              .seed = arguments.battle.seed,
                              .shard = study::parse_shard(arguments.shard),
                              .out = arguments.outputs.out,
                              .other_outputs = {arguments.outputs.csv, arguments.outputs.report},
                              .resume = arguments.resume,
                              .engine = arguments.battle.engine,
                              .batch = static_cast<std::uint32_t>(arguments.batch)};
  for (const std::string& sweep : arguments.sweeps) request.sweeps.push_back(study::parse_sweep(sweep));
  return request;
}

void add_study_command(CommandLine program) {
  const auto arguments = std::make_shared<StudyArguments>();
  CommandLine command = program.subcommand("study", "Fight a battle many times, over seeds and swept values");
  add_battle_options(command, arguments->battle);
  command.option("--sweep", arguments->sweeps,
                 "A key and its values, as in raid.wave.count=8,16,32; several make a grid");
  command.option("--runs", arguments->runs, 1, 100'000'000, "Seeds for each setting; 10 by default");
  add_study_outputs(command, arguments->outputs, false);
  command.option("--shard", arguments->shard,
                 "Fight only part i of n, counted from 1, for `volley merge` to join");
  command.flag("--resume", arguments->resume, "Keep the runs that a stopped study had saved in --out");
  command.option("--batch", arguments->batch, 0, 65'536,
                 "Battles that each thread fights together; 0, the default, suits their size");
  command.action([arguments] {
    StudyOutputs& outputs = arguments->outputs;
    const bool sharded = study::parse_shard(arguments->shard).count > 1;
    if (sharded && !outputs.expectations.empty())
      throw InputError("--expect needs every run, so give it to `volley merge` and not to a shard");
    if (outputs.out.empty()) {
      if (sharded || arguments->resume) throw InputError("--out is required with --shard or --resume");
      if (!outputs.json && outputs.expectations.empty())
        throw InputError("--out is required, unless --json or --expect is given");
      outputs.out = no_file;
    }
    const study::StudyRequest request = study_request(*arguments);
    const std::unique_ptr<study::Cluster> cluster = study::join_cluster(request.shard);
    StudyDisplay display(arguments->outputs, "Study",
                         "interrupted with {} of {} runs saved; add --resume to the same command to finish");
    study::run_study(request, display.hooks(), cluster.get());
  });
}

void add_merge_command(CommandLine program) {
  const auto arguments = std::make_shared<MergeArguments>();
  CommandLine command = program.subcommand("merge", "Join the shards of a study into one file");
  command.option("shards", arguments->shards, "The shards' HDF5 files, in any order");
  add_study_outputs(command, arguments->outputs, true);
  command.action([arguments] {
    const StudyOutputs& outputs = arguments->outputs;
    files::require_distinct(arguments->shards, {outputs.out, outputs.csv, outputs.report});
    StudyDisplay display(outputs, "Merging", "interrupted after {} of {} runs; nothing was written");
    study::merge(arguments->shards, outputs.out, display.hooks());
  });
}

}  // namespace

void add_study_commands(CommandLine program) {
  add_study_command(program);
  add_merge_command(program);
}

}  // namespace volley::cli
