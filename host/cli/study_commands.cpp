// volley study and volley merge.
#include <fmt/core.h>

#include <memory>
#include <optional>

#include "analysis/report/report.hpp"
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
};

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
    return {.starting = [this] { try_outputs(); },
            .note = [](const std::string& text) { fmt::print(stderr, "volley: {}\n", text); },
            .progress = [this](std::uint64_t done, std::uint64_t total) { show_progress(done, total); },
            .finished = [this](const record::StudyFile& file) { show_results(file); }};
  }

 private:
  /// A misspelt folder should not come to light only after hours of work.
  void try_outputs() const {
    files::require_writable(outputs_.csv);
    files::require_writable(outputs_.report);
  }

  void show_progress(std::uint64_t done, std::uint64_t total) {
    if (interrupt_.requested())
      throw std::runtime_error(fmt::format(fmt::runtime(stop_message_), done, total));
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
    if (file.row_count() > 0) fmt::print(prose, "{}\n", analysis::study_text(file));
    fmt::print(prose, "{} runs are in {}.\n", file.row_count(), outputs_.out);
    if (!outputs_.report.empty()) fmt::print(prose, "The report is {}.\n", outputs_.report);
  }

  const StudyOutputs& outputs_;
  std::string label_;
  std::string stop_message_;  ///< A format for the runs done and their total.
  Interrupt interrupt_;
  std::optional<Progress> progress_;
};

void add_study_outputs(CommandLine command, StudyOutputs& outputs) {
  command.option("--out", outputs.out, "The study's HDF5 file", true);
  command.option("--csv", outputs.csv, "Also write one line for each run to this CSV file");
  command.option("--report", outputs.report, "Also write the report to this HTML file");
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
  add_study_outputs(command, arguments->outputs);
  command.option("--shard", arguments->shard,
                 "Fight only part i of n, counted from 1, for `volley merge` to join");
  command.flag("--resume", arguments->resume, "Keep the runs that a stopped study had saved in --out");
  command.option("--batch", arguments->batch, 0, 65'536,
                 "Battles that each thread fights together; 0, the default, suits their size");
  command.action([arguments] {
    const study::StudyRequest request = study_request(*arguments);
    const std::unique_ptr<study::Cluster> cluster = study::join_cluster();
    StudyDisplay display(arguments->outputs, "Study",
                         "interrupted with {} of {} runs saved; add --resume to the same command to finish");
    study::run_study(request, display.hooks(), cluster.get());
  });
}

void add_merge_command(CommandLine program) {
  const auto arguments = std::make_shared<MergeArguments>();
  CommandLine command = program.subcommand("merge", "Join the shards of a study into one file");
  command.option("shards", arguments->shards, "The shards' HDF5 files, in any order");
  add_study_outputs(command, arguments->outputs);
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
