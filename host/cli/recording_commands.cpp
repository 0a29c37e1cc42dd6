// volley replay and volley repair.
#include <fmt/core.h>

#include <memory>
#include <optional>

#include "host/cli/battle_arguments.hpp"
#include "host/cli/interrupt.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/results.hpp"
#include "host/record/files/output_file.hpp"
#include "host/record/recorder.hpp"
#include "host/record/repair.hpp"
#include "host/record/replay.hpp"
#include "host/record/study_file.hpp"

namespace volley::cli {
namespace {

struct ReplayArguments {
  std::string file;
  std::optional<std::uint64_t> run;
  std::string out;
  record::RecordOptions recording;
  EngineOptions engine;
  bool json = false;
};

/// A battle being fought again, with its progress bar and its new recording.
class Rerun {
 public:
  Rerun(const ReplayArguments& arguments, Battle battle, std::uint32_t ticks)
      : battle_(std::move(battle)), progress_("Replaying", ticks, battle_.tick()) {
    if (!arguments.out.empty()) recorder_.emplace(arguments.out, battle_, arguments.recording);
  }

  Battle& battle() { return battle_; }

  void after_step() {
    interrupt_.check();
    if (recorder_) recorder_->after_step();
    progress_.update(battle_.tick());
  }

  Summary finish() {
    if (recorder_) recorder_->finish();
    progress_.finish();
    return battle_.summary();
  }

 private:
  Interrupt interrupt_;
  Battle battle_;
  Progress progress_;
  std::optional<record::Recorder> recorder_;
};

/// Ends the report of a replay that differs. Hashes of another kind show that the release is another.
std::string writer_text(const std::string& written_by, std::uint64_t hash_kind) {
  return fmt::format(
      "The file was written by {}{}", written_by,
      hash_kind == record::current_hash_kind ? "" : ", and the game's rules have changed since");
}

std::string difference_text(const record::Divergence& found, const record::RecordingInfo& info) {
  std::string text = fmt::format("the replay first differs at tick {} ({:.3f} s), in its {}", found.tick,
                                 static_cast<double>(found.tick) / info.tick_rate, found.what);
  if (!found.event.empty()) text += ": " + shown_text(found.event);
  if (info.hash_kind == record::current_hash_kind && found.earliest < found.tick) {
    text += fmt::format(
        ". The whole state was last compared before tick {}, so the cause may be as early as that",
        found.earliest);
  }
  return text + ". " + writer_text(info.written_by, info.hash_kind);
}

/// Says so if the file's state hashes cannot be compared, and what is compared in their place.
void note_hash_kind(const ReplayArguments& arguments, std::uint64_t kind, const char* compared) {
  if (kind == record::current_hash_kind) return;
  fmt::print(arguments.json ? stderr : stdout, "{}: {}, so only {} are compared.\n", arguments.file,
             record::other_hash_kind_text(kind), compared);
}

void replay_recording(const ReplayArguments& arguments) {
  if (arguments.run)
    throw InputError(arguments.file + ": --run is for a study, and this is the recording of one run");
  const record::Recording recording(arguments.file);
  const record::RecordingInfo& info = recording.info();
  Rerun rerun(arguments, record::starting_battle(recording, arguments.engine), info.ticks);
  note_hash_kind(arguments, info.hash_kind, "its events");
  const std::optional<record::Divergence> found =
      record::replay(recording, rerun.battle(), [&] { rerun.after_step(); });
  const Summary summary = rerun.finish();
  if (arguments.json) {
    fmt::print("{}",
               summary_json(
                   summary,
                   {{"matches", found ? "false" : "true"},
                    {"recorded_hash", json_string(hash_text(info.summary.state_hash))},
                    {"first_differing_tick", found ? std::to_string(found->tick) : "null"},
                    {"earliest_tick", found ? std::to_string(found->earliest) : "null"},
                    {"differs_in", found ? json_string(found->what) : "null"},
                    {"differing_event", found && !found->event.empty() ? json_string(found->event) : "null"},
                    {"hashes_compared", info.hash_kind == record::current_hash_kind ? "true" : "false"}}));
  } else if (!found) {
    fmt::print("{}\nThe replay matches all {} recorded ticks.\n",
               summary_text(summary, rerun.battle().scenario()), info.ticks - info.start.tick);
  }
  if (found) throw std::runtime_error(arguments.file + ": " + difference_text(*found, info));
}

record::StudyRow chosen_row(const record::StudyFile& study, const std::optional<std::uint64_t>& run) {
  const std::string numbers =
      fmt::format("the study's runs are numbered 0 to {}", study.info().run_count() - 1);
  if (!run)
    throw InputError(
        fmt::format("{}: this is a study, so choose a run with --run N; {}", study.path(), numbers));
  std::optional<record::StudyRow> row = study.find(*run);
  if (!row)
    throw InputError(fmt::format("{}: the file does not hold run {}; {}", study.path(), *run, numbers));
  return *row;
}

void replay_study_row(const ReplayArguments& arguments) {
  const record::StudyFile study(arguments.file);
  const record::StudyRow row = chosen_row(study, arguments.run);
  const record::StoredScenario stored = study.scenario(row.setting);
  const Scenario scenario = record::restore_scenario(arguments.file, stored.resolved, stored.terrain);
  Rerun rerun(arguments, Battle(scenario, arguments.engine, row.seed), scenario.ticks());
  note_hash_kind(arguments, study.info().hash_kind, "the row's other figures");
  while (!rerun.battle().done()) {
    rerun.battle().step();
    rerun.after_step();
  }
  const Summary summary = rerun.finish();
  const bool compare_hashes = study.info().hash_kind == record::current_hash_kind;
  std::string difference = record::figure_difference(study.info(), row, summary);
  if (compare_hashes && summary.state_hash != row.state_hash) {
    difference = fmt::format("hash {}, not {}", hash_text(summary.state_hash), hash_text(row.state_hash));
  }
  const bool matches = difference.empty();
  if (arguments.json) {
    fmt::print("{}", summary_json(summary, {{"matches", matches ? "true" : "false"},
                                            {"recorded_hash", json_string(hash_text(row.state_hash))},
                                            {"hashes_compared", compare_hashes ? "true" : "false"}}));
  } else if (matches) {
    fmt::print("{}\nThe replay matches run {} of the study.\n", summary_text(summary, scenario), row.run);
  }
  if (matches) return;
  throw std::runtime_error(fmt::format("{}: run {} now ends with {}. {}", arguments.file, row.run,
                                       shown_text(difference),
                                       writer_text(study.info().written_by, study.info().hash_kind)));
}

void add_replay_command(CommandLine program) {
  const auto arguments = std::make_shared<ReplayArguments>();
  CommandLine command =
      program.subcommand("replay", "Fight a recorded battle again and check that it is the same");
  command.option("file", arguments->file, "A recording, or a study");
  command.option("--run", arguments->run, "For a study: the number in a row's `run` column");
  command.option("--out", arguments->out, "Record the replay in this HDF5 file");
  command.option("--frame-rate", arguments->recording.frame_rate, 0, 1000,
                 "Frames a second in that recording; 0, the default, suits the battle's size");
  add_engine_options(command, arguments->engine);
  command.flag("--json", arguments->json, "Print the result as JSON");
  command.action([arguments] {
    files::require_distinct({arguments->file}, {arguments->out});
    if (record::kind_of(arguments->file) == record::FileKind::study) {
      replay_study_row(*arguments);
    } else {
      replay_recording(*arguments);
    }
  });
}

void add_repair_command(CommandLine program) {
  const auto paths = std::make_shared<std::pair<std::string, std::string>>();
  CommandLine command =
      program.subcommand("repair", "Copy what a killed run or study had saved into a new file");
  command.option("file", paths->first, "The path that was given to --out");
  command.option("--out", paths->second, "The HDF5 file to write", true);
  command.action([paths] {
    const record::Repaired done = record::repair(paths->first, paths->second);
    fmt::print("{} {} {} from {} to {}.\n", done.whole ? "Nothing needed repair. Copied all" : "Saved",
               done.kept, done.kind == record::FileKind::run ? "ticks" : "runs", done.source, paths->second);
  });
}

}  // namespace

void add_recording_commands(CommandLine program) {
  add_replay_command(program);
  add_repair_command(program);
}

}  // namespace volley::cli
