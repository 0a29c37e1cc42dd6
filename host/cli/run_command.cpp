// volley run.
#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "analysis/report/report.hpp"
#include "host/cli/battle_arguments.hpp"
#include "host/cli/event_log.hpp"
#include "host/cli/interrupt.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/results.hpp"
#include "host/record/recorder.hpp"
#include "host/scenario/model.hpp"

namespace volley::cli {
namespace {

struct RunArguments {
  BattleArguments battle;
  std::string out;
  std::string events;
  std::string report;
  record::RecordOptions record;
  bool json = false;
};

/// The files of one run. Each is opened before the battle, so that a bad path costs no waiting.
class RunOutputs {
 public:
  RunOutputs(const RunArguments& arguments, const Battle& battle) : recording_(arguments.out) {
    if (!arguments.events.empty()) events_.emplace(arguments.events, battle);
    if (!arguments.report.empty()) report_.emplace(arguments.report);
    std::error_code error;
    recording_is_new_ = !recording_.empty() && !std::filesystem::exists(recording_, error);
    if (!recording_.empty()) recorder_.emplace(recording_, battle, arguments.record);
    // A report is made from a recording, and one that goes to a device cannot be read back.
    if (report_ && (recording_.empty() || std::filesystem::is_other(recording_, error))) {
      recording_ = spare_.emplace(report_->temporary_path() + ".h5").temporary_path();
      spare_recorder_.emplace(recording_, battle, arguments.record);
    }
  }

  void after_step() {
    if (events_) events_->after_step();
    if (recorder_) recorder_->after_step();
    if (spare_recorder_) spare_recorder_->after_step();
  }

  void finish() {
    if (events_) events_->file().flush();
    if (recorder_) recorder_->finish();
    if (spare_recorder_) spare_recorder_->finish();
    if (report_) report_->write(analysis::report_html(recording_));
    if (report_) report_->flush();
    if (events_) events_->file().commit();
    if (report_) report_->commit();
  }

  /// Half a battle is worth keeping, but not at the price of a whole one that is already there.
  bool keep_unfinished_recording() {
    if (recording_is_new_) recorder_->finish();
    return recording_is_new_;
  }

  bool uses_standard_output() {
    return (events_ && events_->file().is_standard_output()) || (report_ && report_->is_standard_output());
  }

 private:
  std::string recording_;
  bool recording_is_new_ = false;
  std::optional<EventLog> events_;
  std::optional<files::OutputFile> report_;
  std::optional<files::OutputFile> spare_;  ///< Never committed.
  std::optional<record::Recorder> recorder_;
  std::optional<record::Recorder> spare_recorder_;
};

void print_result(const RunArguments& arguments, const Battle& battle, std::FILE* prose) {
  if (arguments.json) {
    fmt::print("{}", summary_json(battle.summary()));
  } else {
    fmt::print(prose, "{}", summary_text(battle.summary(), battle.scenario()));
  }
  if (!arguments.events.empty() && prose == stdout) fmt::print("Events        {}\n", arguments.events);
  if (!arguments.out.empty() && prose == stdout) fmt::print("Recording     {}\n", arguments.out);
  if (!arguments.report.empty()) fmt::print(prose, "Report        {}\n", arguments.report);
}

void run_battle(const RunArguments& arguments) {
  const Scenario scenario = Scenario::load(arguments.battle.scenario, arguments.battle.overrides);
  files::require_distinct(scenario.model().files, {arguments.out, arguments.events, arguments.report});
  EngineOptions engine = arguments.battle.engine;
  engine.events = !arguments.out.empty() || !arguments.events.empty() || !arguments.report.empty();
  Battle battle(scenario, engine, arguments.battle.seed);

  const Interrupt interrupt;
  RunOutputs outputs(arguments, battle);
  Progress progress("Fighting", scenario.ticks());
  while (!battle.done()) {
    if (interrupt.requested()) {
      const bool kept = outputs.keep_unfinished_recording();
      throw std::runtime_error(
          fmt::format("interrupted at {:.1f} s of {:g}; {}", battle.time(), scenario.duration(),
                      kept ? arguments.out + " holds that much" : "no file was changed"));
    }
    battle.step();
    outputs.after_step();
    progress.update(battle.tick());
  }
  outputs.finish();
  progress.finish();
  print_result(arguments, battle, arguments.json || outputs.uses_standard_output() ? stderr : stdout);
}

}  // namespace

void add_run_command(CommandLine program) {
  const auto arguments = std::make_shared<RunArguments>();
  CommandLine run = program.subcommand("run", "Fight a battle and print its result");
  add_battle_options(run, arguments->battle);
  run.option("--out", arguments->out, "Record the battle to this HDF5 file");
  run.option(
      "--frame-rate", arguments->record.frame_rate, 0, 1000,
      "Frames recorded for each second of battle; 0, the default, suits the rate to the battle's size");
  run.option("--events", arguments->events,
             "Write the events to this file, one JSON object a line; - is stdout");
  run.option("--report", arguments->report, "Write a replay to this HTML file");
  run.flag("--json", arguments->json, "Print the result as JSON");
  run.action([arguments] { run_battle(*arguments); });
}

}  // namespace volley::cli
