// volley run --save, volley resume and volley diff.
#include <chrono>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "tests/record/recorded.hpp"

namespace volley::test {
namespace {

nlohmann::json printed_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_volley(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

/// The lines of an event log from a tick onward.
std::string log_from(const std::string& log, std::uint32_t tick) {
  constexpr std::string_view key = R"("tick":)";
  for (std::size_t line = 0; line < log.size(); line = log.find('\n', line) + 1) {
    if (std::stoul(log.substr(log.find(key, line) + key.size(), 10)) >= tick) return log.substr(line);
  }
  return {};
}

/// Paths within scenarios/, without the extension.
std::vector<std::string> shipped_scenario_names() {
  const std::filesystem::path top = source_path("scenarios");
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
    std::filesystem::path name = entry.path().lexically_relative(top);
    if (name.extension() == ".toml" && name.parent_path() != "catalogue")
      names.push_back(name.replace_extension());
  }
  std::ranges::sort(names);
  return names;
}

class SavedScenario : public testing::TestWithParam<std::string> {};

TEST_P(SavedScenario, ResumesFromARandomTickOnAnotherBackEnd) {
  const std::string path = source_path("scenarios/" + GetParam() + ".toml");
  const Scenario scenario = Scenario::load(path);
  std::seed_seq seed(GetParam().begin(), GetParam().end());
  const auto tick = static_cast<std::uint32_t>(1 + std::mt19937(seed)() % (scenario.ticks() - 1));
  SCOPED_TRACE("saved at tick " + std::to_string(tick));
  const Scratch folder;
  // Half a tick early, so that rounding the text cannot choose the next tick.
  nlohmann::json whole = printed_json({"run", path, "--backend", "simd", "--threads", "1", "--events",
                                       folder.path("whole"), "--save", folder.path("s.vsave"), "--save-at",
                                       std::to_string((tick - 0.5) / scenario.tick_rate())});
  const nlohmann::json rest = printed_json({"resume", folder.path("s.vsave"), "--backend", "scalar",
                                            "--threads", "2", "--events", folder.path("rest")});
  whole["backend"] = "scalar";
  EXPECT_EQ(rest, whole);
  EXPECT_TRUE(folder.read("rest") == log_from(folder.read("whole"), tick));
}

INSTANTIATE_TEST_SUITE_P(Shipped, SavedScenario, testing::ValuesIn(shipped_scenario_names()),
                         [](const auto& one) {
                           return std::filesystem::path(one.param).filename().string();
                         });

class SaveCommands : public testing::Test {
 protected:
  /// Runs the raid, saving at a time, and returns the save's path.
  std::string saved(const std::string& name, const std::string& seconds,
                    const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words = {"run", scenario_, "--save", folder_.path(name), "--save-at", seconds};
    words.insert(words.end(), more.begin(), more.end());
    printed_json(words);
    return folder_.path(name);
  }

  /// Starts a battle that would take hours, and presses Ctrl-C once the file `sign` exists.
  [[nodiscard]] Outcome interrupted(const std::string& sign, const std::vector<std::string>& more) const {
    std::vector<std::string> words = {VOLLEY_PROGRAM,         "run",   scenario_,        "--set",
                                      "duration=86400",       "--set", "tick_rate=1000", "--save",
                                      folder_.path("s.vsave")};
    words.insert(words.end(), more.begin(), more.end());
    Process run(words);
    for (int waits = 0; waits < 6000 && !std::filesystem::exists(folder_.path(sign)); ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    run.signal(SIGINT);
    return run.wait();
  }

  Scratch folder_;
  std::string scenario_ = folder_.write("s.toml", short_raid);
};

TEST_F(SaveCommands, SavingChangesNothingAndASaveNeedsNoOtherFile) {
  folder_.write("map.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n4 5 6.5\n");
  const nlohmann::json whole =
      printed_json({"run", scenario_, "--set", "world.heightmap=map.asc", "--seed", "3"});
  EXPECT_EQ(whole["rules_hash"].get<std::string>().size(), 16U);
  EXPECT_NE(whole["rules_hash"], printed_json({"run", scenario_})["rules_hash"]);
  for (const char* seconds : {"0", "9", "24"}) {
    EXPECT_EQ(printed_json({"run", scenario_, "--set", "world.heightmap=map.asc", "--seed", "3", "--save-at",
                            seconds, "--save", folder_.path(seconds)}),
              whole);
  }
  std::filesystem::remove(scenario_);
  std::filesystem::remove(folder_.path("map.asc"));
  for (const char* seconds : {"0", "9", "24"})
    EXPECT_EQ(printed_json({"resume", folder_.path(seconds), "--seed", "3"}), whole);
}

TEST_F(SaveCommands, AResumedBattleSavesWhatTheUnbrokenOneDoes) {
  printed_json({"resume", saved("early", "5"), "--backend", "scalar", "--save-at", "15", "--save",
                folder_.path("again")});
  saved("late", "15", {"--backend", "simd"});
  EXPECT_TRUE(folder_.read("again") == folder_.read("late"));
}

TEST_F(SaveCommands, OnlyTheDurationCanChange) {
  printed_json({"run", scenario_, "--set", "duration=12", "--save", folder_.path("end")});
  const std::string end = folder_.path("end");
  EXPECT_TRUE(fails_with(run_volley({"resume", end}), 0, "saved at the battle's end"));
  EXPECT_EQ(printed_json({"resume", end, "--set", "duration=24"}), printed_json({"run", scenario_}));
  EXPECT_EQ(printed_json({"resume", saved("s", "5"), "--set", "duration = 8"})["ticks"], 80);

  EXPECT_TRUE(fails_with(run_volley({"resume", end, "--set", "duration=11"}), 2, end));
  EXPECT_TRUE(fails_with(run_volley({"resume", end, "--set", "duration=nan"}), 2, "number of seconds"));
  EXPECT_TRUE(fails_with(run_volley({"resume", end, "--set", "raid.wave.count=2"}), 2, "Only the duration"));
  EXPECT_TRUE(fails_with(run_volley({"resume", end, "--seed", "8"}), 2, "with seed 7"));
}

TEST_F(SaveCommands, ABattleThatWasWonIsNotSaidToLengthen) {
  const std::string won = folder_.write("won.toml", R"(
duration = 20
unit = [{ name = "depot", type = "depot", position = [750, 200] }]
victory = [{ team = "blue", when = "time >= 2" }]
)");
  const std::string end = folder_.path("end");
  const nlohmann::json whole = printed_json({"run", won, "--save", end});
  for (const Outcome& outcome :
       {run_volley({"resume", end}), run_volley({"resume", end, "--set", "duration=40"})}) {
    EXPECT_TRUE(fails_with(outcome, 0, "after blue had won"));
    EXPECT_EQ(outcome.err.find("lengthens"), std::string::npos) << outcome.err;
  }
  EXPECT_EQ(printed_json({"resume", end, "--set", "duration=40"})["ticks"], whole["ticks"]);
}

TEST_F(SaveCommands, BadRequestsAreRefusedBeforeAnythingIsWritten) {
  const std::string save = saved("s.vsave", "10");
  const std::string before = read_file(save);
  const std::string out = folder_.path("out");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"run", scenario_, "--save-at", "3"}, "--save-at needs --save"},
      {{"run", scenario_, "--save-at", "-1", "--save", save}, "--save-at must be"},
      {{"run", scenario_, "--save-at", "24.1", "--save", save, "--out", out},
       "past the battle's end, at 24 s"},
      {{"run", scenario_, "--save", folder_.path("no/such"), "--out", out}, "no/such: cannot write"},
      {{"run", scenario_, "--save-at", "0", "--save", save, "--out", folder_.path("no/such")},
       "cannot write"},
      {{"run", scenario_, "--save", scenario_}, "would overwrite the input"},
      {{"run", scenario_, "--save", out, "--events", out}, "two outputs"},
      {{"run", scenario_, "--save", "-", "--json"}, "standard output"},
      {{"resume", save, "--save", save}, "would overwrite the input"},
      {{"resume", save, "--out", save}, "would overwrite the input"},
      {{"resume", save, "--save-at", "9", "--save", out}, "resumes at 10 s"}};
  for (const auto& [arguments, cause] : cases)
    EXPECT_TRUE(fails_with(run_volley(arguments), 2, cause)) << cause;
  EXPECT_EQ(folder_.names(), (std::vector<std::string>{"s.toml", "s.vsave"}));
  EXPECT_TRUE(read_file(save) == before);
}

TEST_F(SaveCommands, AFullDiskLeavesTheOlderSave) {
  const std::string save = folder_.write("s.vsave", "older");
  EXPECT_TRUE(fails_with(run_volley_with_room(1, {"run", scenario_, "--save", save}), 1, "cannot write"));
  EXPECT_EQ(read_file(save), "older");
  EXPECT_EQ(folder_.names(), (std::vector<std::string>{"s.toml", "s.vsave"}));
}

TEST_F(SaveCommands, CtrlCKeepsASaveThatWasDueAndReplacesNoFile) {
  const std::string save = folder_.path("s.vsave");
  EXPECT_TRUE(fails_with(interrupted("s.vsave.partial", {"--save-at", "80000"}), 1, "no file was changed"));
  EXPECT_EQ(folder_.names(), std::vector<std::string>{"s.toml"});

  EXPECT_TRUE(fails_with(interrupted("s.vsave", {"--save-at", "0.5"}), 1, "holds the battle at 0.5 s"));
  const std::string before = read_file(save);
  EXPECT_TRUE(fails_with(interrupted("s.vsave.partial", {}), 1, "no file was changed"));
  EXPECT_TRUE(read_file(save) == before);

  std::filesystem::remove(save);
  EXPECT_TRUE(fails_with(interrupted("s.vsave.partial", {}), 1, "holds the battle at"));
  EXPECT_EQ(run_volley({"diff", save, save}).status, 0);
}

TEST_F(SaveCommands, CutFlippedEmptyAndForeignFilesAreRefusedByName) {
  const std::string sound = saved("sound", "10");
  const std::string bytes = read_file(sound);
  std::vector<std::string> faults = {"",
                                     "VOLLEYSV",
                                     "\x89PNG and so on",
                                     bytes.substr(0, 3),
                                     bytes.substr(0, bytes.size() / 2),
                                     bytes.substr(0, bytes.size() - 1)};
  for (const std::size_t place : {std::size_t{0}, std::size_t{9}, bytes.size() / 2, bytes.size() - 1}) {
    faults.push_back(bytes);
    faults.back()[place] = static_cast<char>(bytes[place] ^ 4);
  }
  const std::string bad = folder_.path("bad.vsave");
  for (const std::string& fault : faults) {
    folder_.write("bad.vsave", fault);
    EXPECT_TRUE(fails_with(run_volley({"resume", bad, "--out", folder_.path("r.h5")}), 2, bad));
  }
  EXPECT_TRUE(fails_with(run_volley({"diff", sound, bad}), 2, bad));
  EXPECT_TRUE(fails_with(run_volley({"resume", folder_.path("absent")}), 2, "absent: cannot read"));
  EXPECT_EQ(folder_.names(), (std::vector<std::string>{"bad.vsave", "s.toml", "sound"}));
}

TEST_F(SaveCommands, AFileGivenToTheWrongCommandIsSentToTheRightOne) {
  const std::string recording = folder_.path("r.h5");
  const std::string save = saved("s.vsave", "10", {"--out", recording});
  const std::string out = folder_.path("out");
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"run", save},
                                             {"check", save},
                                             {"study", save, "--out", out},
                                             {"replay", save},
                                             {"explain", save},
                                             {"report", save, "--out", out},
                                             {"repair", save, "--out", out},
                                             {"merge", save, "--out", out},
                                             {"export", save, "--format", "csv", "--out", out}}) {
    EXPECT_TRUE(fails_with(run_volley(arguments), 2, "'volley resume " + save)) << arguments[0];
  }
  EXPECT_TRUE(fails_with(run_volley({"resume", scenario_}), 2, "'volley run " + scenario_));
  EXPECT_TRUE(fails_with(run_volley({"diff", save, recording}), 2, "'volley replay " + recording));
}

TEST_F(SaveCommands, DiffNamesTheTableTheFieldAndBothValues) {
  const std::string a = saved("a", "10");
  EXPECT_EQ(printed_json({"diff", a, saved("same", "10", {"--backend", "scalar"})}),
            nlohmann::json::parse(R"({"equal":true,"differences":[],"more":false})"));

  const std::string later = saved("later", "11");
  const Outcome listed = run_volley({"diff", a, later, "--json", "--most", "1"});
  EXPECT_EQ(listed.status, 1);
  const nlohmann::json result = nlohmann::json::parse(listed.out);
  EXPECT_EQ(result["equal"], false);
  EXPECT_EQ(result["more"], true);
  ASSERT_EQ(result["differences"].size(), 1U);
  const Outcome told = run_volley({"diff", a, later});
  EXPECT_TRUE(fails_with(told, 1, "differ"));
  for (const char* key : {"table", "field", "a", "b"}) {
    EXPECT_LT(told.out.find(result["differences"][0][key].get<std::string>()), told.out.find('\n')) << key;
  }

  const Outcome rules = run_volley({"diff", a, saved("other", "10", {"--set", "raid.wave.count=13"})});
  EXPECT_EQ(rules.status, 1);
  EXPECT_TRUE(rules.out.starts_with("scenario rules_hash: ")) << rules.out;
}

}  // namespace
}  // namespace volley::test
