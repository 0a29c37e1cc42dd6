// volley resume and volley diff.
#include <fmt/core.h>

#include <charconv>
#include <memory>

#include "host/cli/fight.hpp"
#include "host/cli/results.hpp"
#include "host/scenario/file_signature.hpp"
#include "host/scenario/input_file.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::cli {
namespace {

Battle load_save(const std::string& path, const EngineOptions& engine, std::optional<double> duration = {}) {
  std::string bytes = scenario::first_bytes(path);
  // The start of any other file is enough to refuse it by, however large it is.
  if (bytes.empty() || bytes.starts_with(scenario::save_signature))
    bytes = scenario::read_input(path, max_save_bytes, {});
  if (bytes.starts_with(scenario::hdf5_signature)) {
    throw InputError(
        fmt::format("{0}: this is an HDF5 file, such as a recording or a study, not a save; 'volley replay "
                    "{0}' fights one of those again",
                    path));
  }
  if (!bytes.empty() && !bytes.starts_with(scenario::save_signature) &&
      scenario::lower_case(path).ends_with(".toml")) {
    throw InputError(fmt::format(
        "{0}: this is a scenario, not a save; 'volley run {0} --save F.vsave' makes a save from it", path));
  }
  return Battle::load(std::as_bytes(std::span(bytes)), engine, path, duration);
}

/// The duration that --set gives, if it gives one. Any other change is refused.
std::optional<double> new_duration(const std::string& path, const std::vector<std::string>& overrides) {
  constexpr std::string_view prefix = "duration=";
  std::optional<double> duration;
  for (const std::string& given : overrides) {
    std::string assignment = given;
    std::erase(assignment, ' ');
    if (!assignment.starts_with(prefix)) {
      throw InputError(
          fmt::format("{}: cannot --set {}, because the saved state follows from the saved rules. Only the "
                      "duration can change, as in --set duration=120",
                      path, scenario::in_quotes(given)));
    }
    double seconds = 0;
    const char* end = assignment.data() + assignment.size();
    const auto [stop, error] = std::from_chars(assignment.data() + prefix.size(), end, seconds);
    if (error != std::errc() || stop != end || !(seconds >= 0.001 && seconds <= 86400)) {
      throw InputError(fmt::format("--set {}: the duration must be a number of seconds from 0.001 to 86400",
                                   scenario::in_quotes(given)));
    }
    duration = seconds;
  }
  return duration;
}

void resume_battle(const FightArguments& arguments) {
  const std::string& path = arguments.battle.scenario;
  const std::optional<double> duration = new_duration(path, arguments.battle.overrides);
  arguments.check_outputs({path});
  Battle battle = load_save(path, arguments.engine(), duration);
  if (const auto& seed = arguments.battle.seed; seed && *seed != battle.seed()) {
    throw InputError(
        fmt::format("{}: cannot take --seed {}, because the battle has been fought so far with seed {}", path,
                    *seed, battle.seed()));
  }
  if (battle.tick() > battle.scenario().ticks()) {
    throw InputError(
        fmt::format("{}: a duration of {} s is too short, because the battle was saved at {:g} s", path,
                    battle.scenario().duration(), battle.time()));
  }
  if (const std::string winner = battle.score().winner; !winner.empty()) {
    fmt::print(stderr, "volley: {} was saved after {} had won, so the battle is over whatever its duration\n",
               path, shown_text(winner));
  } else if (battle.done() && !duration) {
    fmt::print(stderr, "volley: {} was saved at the battle's end; --set duration=N lengthens it\n", path);
  }
  fight(arguments, battle);
}

struct DiffArguments {
  std::string a;
  std::string b;
  int most = 100;
  bool json = false;
};

std::string differences_json(const std::vector<Difference>& found, bool more) {
  std::string list;
  for (const Difference& one : found) {
    list +=
        fmt::format(R"({}{{"table":{},"id":{},"name":{},"field":{},"a":{},"b":{}}})", list.empty() ? "" : ",",
                    json_string(one.table), one.id.empty() ? "null" : json_string(one.id),
                    one.name.empty() ? "null" : json_string(one.name), json_string(one.field),
                    json_string(one.ours), json_string(one.theirs));
  }
  return fmt::format(R"({{"equal":{},"differences":[{}],"more":{}}})"
                     "\n",
                     found.empty(), list, more);
}

std::string differences_text(const std::vector<Difference>& found, bool more) {
  if (found.empty()) return "The states are equal.\n";
  std::string text;
  for (const Difference& one : found) {
    text += shown_text(fmt::format("{}{}{} {}: {} | {}", one.table, one.id.empty() ? "" : " " + one.id,
                                   one.name.empty() ? "" : " (" + one.name + ")", one.field, one.ours,
                                   one.theirs));
    text += '\n';
  }
  return more ? text + "More differences follow; --most N lists N of them.\n" : text;
}

void diff_saves(const DiffArguments& arguments) {
  const EngineOptions idle{.backend = "scalar", .threads = 1, .events = false};
  const Battle a = load_save(arguments.a, idle);
  const Battle b = load_save(arguments.b, idle);
  const auto most = static_cast<std::size_t>(arguments.most);
  std::vector<Difference> found = a.differences(b, most + 1);
  const bool more = found.size() > most;
  if (more) found.resize(most);
  fmt::print("{}", arguments.json ? differences_json(found, more) : differences_text(found, more));
  if (found.empty()) return;
  // The list must come out before the message, even where both go to one pipe.
  std::fflush(stdout);
  throw std::runtime_error(
      fmt::format("{} (at {:g} s) and {} (at {:g} s) differ", arguments.a, a.time(), arguments.b, b.time()));
}

void add_resume_command(CommandLine program) {
  const auto arguments = std::make_shared<FightArguments>();
  CommandLine resume = program.subcommand("resume", "Carry on a saved battle and print its result");
  resume.option("file", arguments->battle.scenario, "A file written by --save");
  resume.option("--set", arguments->battle.overrides,
                "Only duration=SECONDS, which lengthens or shortens the battle");
  resume.option("--seed", arguments->battle.seed, "Refuse the save unless this is its seed");
  add_engine_options(resume, arguments->battle.engine);
  add_output_options(resume, *arguments);
  resume.action([arguments] { resume_battle(*arguments); });
}

void add_diff_command(CommandLine program) {
  const auto arguments = std::make_shared<DiffArguments>();
  CommandLine diff = program.subcommand("diff", "Compare two saves field by field; exit 1 if they differ");
  diff.option("first", arguments->a, "A save, whose values come first");
  diff.option("second", arguments->b, "Another save");
  diff.option("--most", arguments->most, 1, 100'000'000,
              "List at most this many differences; 100 by default");
  diff.flag("--json", arguments->json, "Print the result as JSON");
  diff.action([arguments] { diff_saves(*arguments); });
}

}  // namespace

void add_save_commands(CommandLine program) {
  add_resume_command(program);
  add_diff_command(program);
}

}  // namespace volley::cli
