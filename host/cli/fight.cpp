#include "host/cli/fight.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>

#include "analysis/report/report.hpp"
#include "host/cli/event_log.hpp"
#include "host/cli/interrupt.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/results.hpp"
#include "host/cli/save_output.hpp"

namespace volley::cli {
namespace {

/// The files of one run. Each is opened before the battle, so that a bad path costs no waiting.
class RunOutputs {
 public:
  RunOutputs(const FightArguments& arguments, const Battle& battle)
      : out_(arguments.out), recording_(arguments.out) {
    if (!arguments.save.empty()) save_.emplace(arguments.save, arguments.save_at, battle);
    if (arguments.json && save_ && save_->is_standard_output()) {
      throw InputError("--save and --json cannot both use standard output");
    }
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
    if (save_) save_->write_if_due();
  }

  void after_step() {
    if (events_) events_->after_step();
    if (recorder_) recorder_->after_step();
    if (spare_recorder_) spare_recorder_->after_step();
    if (save_) save_->write_if_due();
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
  /// Returns a clause that says what was kept.
  std::string keep_unfinished() {
    if (save_) save_->write_if_stopped();
    if (recording_is_new_) recorder_->finish();
    std::string kept = recording_is_new_ ? out_ + " holds that much" : "";
    if (const std::optional<double> time = saved_at()) {
      kept +=
          fmt::format("{}{} holds the battle at {:g} s", kept.empty() ? "" : ", and ", save_->path(), *time);
    } else if (save_ && !kept.empty()) {
      kept += fmt::format(", but {} was not written", save_->path());
    }
    return kept.empty() ? "no file was changed" : kept;
  }

  [[nodiscard]] std::optional<double> saved_at() const { return save_ ? save_->written_at() : std::nullopt; }

  bool uses_standard_output() {
    return (events_ && events_->file().is_standard_output()) || (report_ && report_->is_standard_output()) ||
           (save_ && save_->is_standard_output());
  }

 private:
  std::string out_;
  std::string recording_;  ///< The one that a report is made from.
  bool recording_is_new_ = false;
  std::optional<SaveOutput> save_;
  std::optional<EventLog> events_;
  std::optional<files::OutputFile> report_;
  std::optional<files::OutputFile> spare_;  ///< Never committed.
  std::optional<record::Recorder> recorder_;
  std::optional<record::Recorder> spare_recorder_;
};

void print_result(const FightArguments& arguments, const Battle& battle, RunOutputs& outputs) {
  std::FILE* prose = arguments.json || outputs.uses_standard_output() ? stderr : stdout;
  if (arguments.json) {
    fmt::print("{}", summary_json(battle.summary()));
  } else {
    fmt::print(prose, "{}", summary_text(battle.summary(), battle.scenario()));
  }
  if (!arguments.events.empty() && prose == stdout) fmt::print("Events        {}\n", arguments.events);
  if (!arguments.out.empty() && prose == stdout) fmt::print("Recording     {}\n", arguments.out);
  if (const std::optional<double> time = outputs.saved_at(); time && prose == stdout) {
    fmt::print("Save          {}, at {:g} s\n", arguments.save, *time);
  }
  if (!arguments.report.empty()) fmt::print(prose, "Report        {}\n", arguments.report);
}

}  // namespace

EngineOptions FightArguments::engine() const {
  EngineOptions options = battle.engine;
  options.events = !out.empty() || !events.empty() || !report.empty();
  return options;
}

void FightArguments::check_outputs(const std::vector<std::string>& inputs) const {
  if (save_at && save.empty()) throw InputError("--save-at needs --save, to name the file to write");
  files::require_distinct(inputs, {out, events, report, save});
}

void add_output_options(CommandLine command, FightArguments& arguments) {
  command.option("--out", arguments.out, "Record the battle to this HDF5 file");
  command.option(
      "--frame-rate", arguments.record.frame_rate, 0, 1000,
      "Frames recorded for each second of battle; 0, the default, suits the rate to the battle's size");
  command.option("--events", arguments.events,
                 "Write the events to this file, one JSON object a line; - is stdout");
  command.option("--report", arguments.report, "Write a replay to this HTML file");
  command.option("--save", arguments.save,
                 "Save the battle to this file, for `volley resume`; at its end, unless --save-at is given");
  command.option("--save-at", arguments.save_at, 0, 1e6,
                 "Save as the battle passes this many seconds, and run on");
  command.flag("--json", arguments.json, "Print the result as JSON");
}

void fight(const FightArguments& arguments, Battle& battle) {
  const Interrupt interrupt;
  RunOutputs outputs(arguments, battle);
  Progress progress("Fighting", battle.scenario().ticks(), battle.tick());
  while (!battle.done()) {
    if (interrupt.requested()) {
      throw std::runtime_error(fmt::format("interrupted at {:.1f} s of {:g}; {}", battle.time(),
                                           battle.scenario().duration(), outputs.keep_unfinished()));
    }
    battle.step();
    outputs.after_step();
    progress.update(battle.tick());
  }
  outputs.finish();
  progress.finish();
  print_result(arguments, battle, outputs);
}

}  // namespace volley::cli
