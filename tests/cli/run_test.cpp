// volley run and volley check.
#include <gtest/gtest.h>

#include <chrono>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <thread>

#include "tests/support/program.hpp"

namespace volley::test {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

constexpr const char* shelling = R"(duration = 15
unit = [{ name = "say \"é\"\n", type = "depot", position = [900, 750] }]
[[raid]]
name = "salvo"
weapon = "shell"
count = 40
interval = 0.05
from = [500, 750]
at = [900, 750]
)";

Json run_summary(Names arguments) {
  arguments.insert(arguments.begin(), {"run", "--json"});
  const Outcome outcome = run_volley(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(Json::parse(line));
  return lines;
}

void expect_failure(const Outcome& outcome, int status, const Names& parts) {
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  for (const std::string& part : parts) EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
}

/// Starts a battle that would take hours, and presses Ctrl-C once it has begun to write events.
Outcome interrupted_run(const Scratch& folder) {
  Process run({VOLLEY_PROGRAM, "run", folder.write("s.toml", shelling), "--set", "duration=86400", "--set",
               "tick_rate=1000", "--events", folder.path("e.jsonl"), "--out", folder.path("r.h5")});
  for (int waits = 0; waits < 6000 && !std::filesystem::exists(folder.path("e.jsonl.partial")); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  run.signal(SIGINT);
  return run.wait();
}

}  // namespace

TEST(RunCommand, TheVacuumShellLandsWhereAndWhenTheClosedFormSays) {
  const std::string path = shared_path("scenarios/vacuum_shell.toml");
  if (path.empty()) GTEST_SKIP() << "../shared/scenarios is absent";
  const Scratch folder;
  EXPECT_EQ(run_summary({path, "--events", folder.path("e")})["threats"]["leaked"], 1);
  const Json impact = json_lines(folder.read("e")).back();
  EXPECT_EQ(impact["kind"], "impact");
  EXPECT_EQ(impact["team"], "red");
  EXPECT_NEAR(impact["t"], 2 * 100 * std::sin(std::numbers::pi / 12) / 10, 1.0 / 30);
  const std::vector<double> at = impact["position"];
  EXPECT_LT(std::hypot(at[0] - 1000, at[1] - 750, at[2]), 0.5);
}

TEST(RunCommand, TheBatteryStopsMostOfTheSmallRaidAndWithoutItTheDepotIsHit) {
  const std::string path = shared_path("scenarios/small_raid.toml");
  if (path.empty()) GTEST_SKIP() << "../shared/scenarios is absent";
  const Json defended = run_summary({path});
  EXPECT_EQ(defended["threats"]["launched"], 8);
  EXPECT_GT(defended["threats"]["intercepted"], 4);
  EXPECT_GE(defended["interceptors"]["fired"], defended["threats"]["intercepted"]);
  const Json bare = run_summary({path, "--set", "unit=[{name='depot', type='depot', position=[750, 200]}]"});
  EXPECT_EQ(bare["threats"]["leaked"], 8);
  EXPECT_EQ(bare["threats"]["leaked_by"]["never_seen"], 8);
  EXPECT_LT(bare["units"][0]["health"], 50);
}

TEST(RunCommand, TheSummaryAgreesWithTheEvents) {
  const Scratch folder;
  Json summary =
      run_summary({"--set", "duration=4", "--set", "raid.salvo.count=30", folder.write("s.toml", shelling),
                   "--events", folder.path("e"), "--backend", "scalar"});
  std::map<std::string, int> counts;
  for (const Json& event : json_lines(folder.read("e"))) {
    ++counts[event.at("kind")];
    EXPECT_EQ(event.at("position").size(), 3U);
    EXPECT_NEAR(event.at("t"), (event.at("tick").get<double>() + 0.5) / 30, 0.51 / 30);
    if (event["kind"] == "damage") {
      EXPECT_EQ(event.at("name"), "say \"é\"\n");
    }
  }
  EXPECT_EQ(counts["launch"], 30);
  EXPECT_GT(counts["damage"], 0);
  EXPECT_EQ(summary["ticks"], 120);
  EXPECT_EQ(summary["backend"], "scalar");
  EXPECT_EQ(summary["threats"]["launched"], 30);
  EXPECT_EQ(summary["threats"]["leaked"], counts["impact"]);
  EXPECT_EQ(summary["threats"]["in_flight"], 30 - counts["impact"]);
  EXPECT_EQ(summary["units"][0]["name"], "say \"é\"\n");
}

TEST(RunCommand, TheHashFollowsTheSeedAndNotTheOutputs) {
  const Scratch folder;
  const std::string path = folder.write("s.toml", shelling);
  const std::string hash = run_summary({path, "--seed", "010"})["state_hash"];
  EXPECT_EQ(hash.size(), 16U);
  EXPECT_NE(run_summary({path})["state_hash"], hash);
  EXPECT_EQ(run_summary({path, "--set", "seed=10", "--out", folder.path("r.h5"), "--events",
                         folder.path("e")})["state_hash"],
            hash);

  const Outcome readable = run_volley({"run", path, "--seed", "10", "--report", folder.path("r.html")});
  EXPECT_NE(readable.out.find(hash), std::string::npos) << readable.err;
  EXPECT_NE(readable.out.find("40 launched"), std::string::npos);
  EXPECT_NE(folder.read("r.html").find("</html>"), std::string::npos);
  EXPECT_EQ(folder.names(), (Names{"e", "r.h5", "r.html", "s.toml"}));
}

TEST(RunCommand, EventsOnStandardOutputHaveItToThemselves) {
  const Scratch folder;
  for (const char* name : {"-", "/dev/stdout"}) {
    const Outcome outcome = run_volley({"run", folder.write("s.toml", shelling), "--events", name});
    EXPECT_GE(json_lines(outcome.out).size(), 80U);
    EXPECT_NE(outcome.err.find("State hash"), std::string::npos);
  }
}

TEST(RunCommand, AReportNeedsNoRecordingThatCanBeReadBack) {
  const Scratch folder;
  const std::string path = folder.write("s.toml", shelling);
  EXPECT_EQ(run_volley({"run", path, "--out", "/dev/null", "--report", folder.path("r.html")}).status, 0);
  EXPECT_TRUE(folder.read("r.html").ends_with("</html>\n"));
  EXPECT_EQ(folder.names(), (Names{"r.html", "s.toml"}));
}

TEST(Reports, OnStandardOutputHaveItToThemselves) {
  const Scratch folder;
  const std::string path = folder.write("s.toml", shelling);
  for (const char* command : {"run", "study"}) {
    const Outcome outcome = run_volley({command, path, "--out", folder.path(command), "--report", "-"});
    EXPECT_TRUE(outcome.out.starts_with("<!doctype") && outcome.out.ends_with("</html>\n")) << command;
  }
  expect_failure(run_volley({"run", path, "--events", "-", "--report", "-"}), 2, {"two outputs"});
}

TEST(RunCommand, BadScenariosExitTwoWithFileLineAndCauseAndChangeNothing) {
  const Scratch folder;
  folder.write("loop.toml", "\n\ninclude = 'bad.toml'");
  const std::string out = folder.write("r.h5", "old");
  const std::string raid = "[[raid]]\nfrom = [0, 0]\nat = [9, 9]\n";
  const std::vector<std::pair<std::string, Names>> cases = {
      {raid + "wepon = 'shell'", {"bad.toml:5", "did you mean 'weapon'"}},
      {raid + "weapon = 'shel'", {"bad.toml:5", "did you mean 'shell'"}},
      {raid + "weapon = 'shell'\nstart = nan", {"bad.toml:6", "start", "NaN"}},
      {raid + "weapon = 'shell'\ncount = -3", {"bad.toml:6", "count", "negative"}},
      {raid + "weapon = 'shell'\ncount = 10_000_001", {"bad.toml:6", "count", "limit", "10000000"}},
      {"include = 'loop.toml'", {"loop.toml:3", "include cycle", "bad.toml"}},
      {"include = 'gone.toml'", {"bad.toml:2", "gone.toml", "No such file"}}};
  for (const auto& [text, parts] : cases) {
    const std::string path = folder.write("bad.toml", "duration = 5\n" + text);
    expect_failure(run_volley({"check", path}), 2, parts);
    expect_failure(run_volley({"run", path, "--out", out, "--events", folder.path("e")}), 2, parts);
  }
  expect_failure(run_volley({"run", folder.path("gone.toml"), "--out", out}), 2,
                 {"gone.toml", "No such file"});
  EXPECT_EQ(folder.read("r.h5"), "old");
  EXPECT_EQ(folder.names(), (Names{"bad.toml", "loop.toml", "r.h5"}));
}

TEST(RunCommand, NoOutputMayOverwriteAnInputOrAnotherOutput) {
  const Scratch folder;
  const std::string part = folder.write("part.toml", shelling);
  const std::string path = folder.write("s.toml", "include = 'part.toml'");
  expect_failure(run_volley({"run", path, "--out", folder.path("./s.toml")}), 2, {"overwrite the input"});
  expect_failure(run_volley({"run", path, "--events", part}), 2, {"overwrite the input"});
  expect_failure(run_volley({"run", path, "--out", folder.path("x"), "--report", folder.path("x")}), 2,
                 {"two outputs"});
  expect_failure(run_volley({"run", path, "--events", folder.path("no/e")}), 2, {"no/e", "No such file"});
  EXPECT_EQ(folder.read("part.toml"), shelling);
  EXPECT_EQ(folder.names(), (Names{"part.toml", "s.toml"}));
}

TEST(RunCommand, AFullDiskIsAnErrorAndTheOldOutputSurvives) {
  const Scratch folder;
  const std::string path = folder.write("s.toml", shelling);
  const std::string old = folder.write("old", "old");
  expect_failure(run_volley({"run", path, "--events", "/dev/full", "--out", old}), 1,
                 {"/dev/full", "No space left"});
  // A limit on file size fails the same writes that a full disk would.
  for (const char* option : {"--events", "--out", "--report"}) {
    expect_failure(
        run_program({"sh", "-c", R"(ulimit -f 8; exec "$0" run "$@")", VOLLEY_PROGRAM, path, option, old}), 1,
        {old});
  }
  EXPECT_EQ(folder.read("old"), "old");
  EXPECT_EQ(folder.names(), (Names{"old", "s.toml"}));
}

TEST(RunCommand, CtrlCKeepsARecordingOnlyWhereItReplacesNothing) {
  const Scratch folder;
  expect_failure(interrupted_run(folder), 1, {"interrupted", "r.h5 holds that much"});
  EXPECT_EQ(run_volley({"replay", folder.path("r.h5")}).status, 0);
  folder.write("r.h5", "old");
  expect_failure(interrupted_run(folder), 1, {"interrupted", "no file was changed"});
  EXPECT_EQ(folder.read("r.h5"), "old");
  EXPECT_EQ(folder.names(), (Names{"r.h5", "s.toml"}));
}

TEST(CheckCommand, SaysWhatItReadAndWarnsOnStandardError) {
  const Scratch folder;
  const Outcome outcome = run_volley({"check", folder.write("s.toml", shelling), "--set", "duration=1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_NE(outcome.out.find("1 s, 1 unit, 1 raid with 40 projectiles, 0 commands"), std::string::npos);
  EXPECT_NE(outcome.err.find("warning: raid 'salvo'"), std::string::npos);
}

TEST(CheckCommand, WarnsOfWhatIsOnTheWrongSideOfTheShore) {
  const Scratch folder;
  folder.write("shore.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 1\n-9 9 -9 9");
  const std::string path = folder.write("s.toml", R"(duration = 1
world.heightmap = "shore.asc"
director = { exit = [1400, 1400], zones.at = [[300, 300], [900, 300]] }
unit = [{ type = "tank", position = [700, 0] }, { type = "tank", position = [800, 0] },
        { type = "tank", position = [900, 0], route = [[1000, 0], [100, 0]] },
        { type = "escort_ship", position = [700, 9] }, { type = "escort_ship", position = [800, 9] }])");
  EXPECT_NE(run_volley({"check", path, "--set", "director.exit=[9, 9]"}).err.find("'tank_2' will stop"),
            std::string::npos);
  EXPECT_EQ(run_volley({"check", path}).err,
            "volley: warning: unit 'tank_1' stands in water, at [700, 0]\n"
            "volley: warning: unit 'tank_3' will stop at a shore, short of its goal, at [100, 0]\n"
            "volley: warning: unit 'escort_ship_2' stands on dry land, at [800, 9]\n"
            "volley: warning: a landing zone lies in water, at [300, 300]\n");
}

TEST(CheckCommand, SaysWhereAResolvedTextFindsItsHeightmap) {
  const Scratch folder;
  folder.write("ground.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 1\n1 2 3 4\n");
  const std::string path = folder.write("s.toml", "duration = 1\nworld.heightmap = 'ground.asc'");
  const Outcome resolved = run_volley({"check", path, "--resolved"});
  EXPECT_NE(resolved.err.find(path.substr(0, path.rfind('/')) + ", so save this text there"),
            std::string::npos)
      << resolved.err;
  EXPECT_EQ(run_summary({folder.write("resolved.toml", resolved.out)}), run_summary({path}));
}

TEST(CheckCommand, TheResolvedTextFightsTheSameBattle) {
  const Scratch folder;
  const std::string path = folder.write("s.toml", shelling);
  const std::string resolved =
      run_volley({"check", path, "--resolved", "--set", "weapon.shell.scatter=30"}).out;
  EXPECT_EQ(run_summary({folder.write("resolved.toml", resolved)}),
            run_summary({path, "--set", "weapon.shell.scatter=30"}));
}

}  // namespace volley::test
