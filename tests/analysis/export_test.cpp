// `volley export` and `volley report`, run as a user runs them.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "analysis/export/acmi.hpp"
#include "analysis/export/export.hpp"
#include "analysis/statistics/study_statistics.hpp"
#include "tests/analysis/recorded_battle.hpp"
#include "tests/support/program.hpp"

namespace volley::analysis {
namespace {

using test::run_volley;

std::vector<std::string> pieces_of(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

/// Splits a line at its commas, but for quoted ones (CSV) or escaped ones (ACMI).
std::vector<std::string> fields_of(const std::string& line, bool csv) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (csv ? quoted && line.substr(i, 2) == "\"\"" : line[i] == '\\') {
      fields.back() += line.at(++i);
    } else if (csv && line[i] == '"') {
      quoted = !quoted;
    } else if (line[i] == ',' && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += line[i];
    }
  }
  return fields;
}

struct AcmiObject {
  std::map<std::string, std::string> first;  ///< The properties of its first line.
  std::vector<double> last_transform;
  std::string sides;  ///< Each coalition and colour that it was given.
  double removed = -1;
  bool destroyed = false;
  bool left = false;
  bool disabled = false;
};

/// Reads the objects, and checks the rules of the format on the way.
std::map<Id, AcmiObject> read_acmi(const std::vector<std::string>& lines) {
  std::map<Id, AcmiObject> objects;
  const auto id_at = [](const std::string& text, std::size_t at) {
    return std::stoul(text.substr(at), nullptr, 16);
  };
  double now = -1;
  for (const std::string& line : std::span(lines).subspan(2)) {
    if (line[0] == '#') {
      EXPECT_GT(std::stod(line.substr(1)), now);
      now = std::stod(line.substr(1));
    } else if (line[0] == '-') {
      objects.at(id_at(line, 1)).removed = now;
    } else if (line.starts_with("0,Event=Destroyed|")) {
      EXPECT_EQ(line.back(), '|');
      objects.at(id_at(line, 18)).destroyed = true;
    } else if (line.starts_with("0,Event=LeftArea|")) {
      EXPECT_EQ(line.back(), '|');
      EXPECT_LT(objects.at(id_at(line, 17)).removed, 0);
      objects.at(id_at(line, 17)).left = true;
    } else if (!line.starts_with("0,")) {
      AcmiObject& object = objects[id_at(line, 0)];
      EXPECT_LT(object.removed, 0) << line;
      std::map<std::string, std::string> properties;
      for (const std::string& field : fields_of(line.substr(line.find(',') + 1), false)) {
        properties[field.substr(0, field.find('='))] = field.substr(field.find('=') + 1);
      }
      if (object.first.empty()) object.first = properties;
      if (properties.contains("Parent")) {
        EXPECT_TRUE(objects.contains(id_at(properties["Parent"], 0))) << line;
      }
      if (properties.contains("Disabled")) object.disabled = properties["Disabled"] == "1";
      if (properties.contains("Coalition"))
        object.sides += properties["Coalition"] + " " + properties["Color"] + ", ";
      object.last_transform.clear();
      for (const std::string& part : pieces_of(properties["T"], '|'))
        object.last_transform.push_back(std::stod(part));
      EXPECT_EQ(object.last_transform.size(), 9U) << line;
    }
  }
  return objects;
}

class AnalysisCommands : public testing::Test, protected test::RecordedBattle {
 protected:
  std::string exported(const std::string& file, const std::string& format) const {
    const test::Outcome outcome =
        run_volley({"export", file, "--format", format, "--out", scratch.path("out")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return scratch.read("out");
  }

  std::string make_study() const {
    const test::Outcome outcome =
        run_volley({"study", scenario, "--sweep", "raid.wave.count=1,6", "--runs", "3", "--threads", "1",
                    "--out", scratch.path("study.h5"), "--csv", scratch.path("study.csv")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return scratch.path("study.h5");
  }
};

TEST_F(AnalysisCommands, AcmiFollowsEveryObjectFromLaunchToItsEnd) {
  const std::vector<std::string> lines = pieces_of(exported(path, "acmi"), '\n');
  EXPECT_EQ(lines.at(0), "FileType=text/acmi/tacview");
  EXPECT_EQ(lines.at(1), "FileVersion=2.2");
  std::map<Id, AcmiObject> objects = read_acmi(lines);
  const record::Recording recording(path);
  const Summary& summary = recording.info().summary;
  EXPECT_EQ(objects.size(), 3 + summary.threats.launched + summary.interceptors.fired);
  EXPECT_EQ(objects[1].first["Name"], "</script><b>");
  EXPECT_EQ(objects[2].first["Name"], "=1+1");
  EXPECT_EQ(objects[3].first["Name"], "a,\"b\"/c/");
  EXPECT_TRUE(objects[3].destroyed);
  EXPECT_NEAR(objects[3].removed, 40, 0.04);

  std::uint64_t ended = 0;
  for (const Event& event : recording.events(0, recording.event_count())) {
    if (event.kind != EventKind::impact && event.kind != EventKind::intercept) continue;
    ++ended;
    const AcmiObject& object = objects.at(event.id);
    EXPECT_NEAR(object.removed, event.time, 1e-3);
    EXPECT_EQ(object.destroyed, event.kind == EventKind::intercept);
    EXPECT_NEAR(object.last_transform[2], 10 * event.position.z, 0.1);
    EXPECT_NEAR(object.last_transform[6], 10 * event.position.x, 0.1);
    EXPECT_NEAR(object.last_transform[7], 10 * event.position.y, 0.1);
    EXPECT_NEAR(object.last_transform[1] * 111'320, 10 * event.position.y, 0.1);
  }
  EXPECT_GE(ended, 7U);
}

TEST_F(AnalysisCommands, AcmiHasTypesParentsAndThoseWhoLeave) {
  Battle battle(Scenario::parse(R"(
    duration = 25
    unit = [
      { name = "depot", type = "depot", position = [750, 200] },
      { name = "battery", type = "sam_battery", position = [1300, 300], hold_fire = true },
      { name = "tank", type = "tank", position = [200, 200] },
      { name = "squad", type = "infantry", team = "red", position = [200, 300] },
      { name = "jet", type = "fighter", position = [100, 1400, 100], health = 40, home = [300, 1450] },
      { name = "hulk", type = "tank", position = [1400, 1400], health = 40 },
    ]
    command = [{ time = 20, action = "destroy", unit = "squad" }]
    raid = [
      { weapon = "shell", from = [750, 700], at = [700, 100] },
      { weapon = "rocket", from = [750, 700], at = [700, 100] },
      { weapon = "cruise", from = [750, 700], at = [700, 100] },
      { weapon = "cannon", from = [750, 200], at = [700, 100] },
    ]
  )"),
                test::on("simd"));
  test::record_to_end(battle, scratch.path("mixed.h5"));
  std::map<Id, AcmiObject> objects = read_acmi(pieces_of(exported(scratch.path("mixed.h5"), "acmi"), '\n'));
  std::map<std::string, std::map<std::string, std::string>> named;
  for (auto& [id, object] : objects) named[object.first["Name"]] = object.first;
  for (const auto& [name, type] :
       std::map<std::string, std::string>{{"depot", "Ground+Static+Building"},
                                          {"battery", "Ground+AntiAircraft"},
                                          {"tank", "Ground+Heavy+Armor+Vehicle+Tank"},
                                          {"squad", "Ground+Light+Human+Infantry"},
                                          {"jet", "Air+FixedWing"},
                                          {"shell", "Projectile+Shell"},
                                          {"rocket", "Weapon+Rocket"},
                                          {"cruise", "Weapon+Missile"},
                                          {"cannon", "Projectile+Bullet"}}) {
    EXPECT_EQ(named[name]["Type"], type) << name;
  }
  EXPECT_EQ(named["tank_gun"]["Parent"], "3");
  EXPECT_FALSE(named["shell"].contains("Parent"));
  EXPECT_TRUE(objects[5].left && objects[5].removed > 0 && !objects[5].destroyed);
  EXPECT_TRUE(objects[4].destroyed && !objects[4].left);
  EXPECT_TRUE(objects[6].disabled && !objects[3].disabled);
}

TEST_F(AnalysisCommands, ACapturedUnitIsItsNewOwnersFromThenOn) {
  // The shed is spawned and captured between two frames.
  const std::string file = scratch.write("capture.toml", R"(
    duration = 4
    unit = [{ name = "hut", type = "depot", team = "red", position = [200, 200] }]
    command = [{ time = 1.2, action = "spawn", unit = "shed", type = "depot", team = "red", to = [400, 200] },
               { time = 1.4, action = "set", unit = "shed", owner = "blue" },
               { time = 1.5, action = "set", unit = "hut", owner = "blue" },
               { time = 2.5, action = "set", unit = "shed", owner = "red" }]
  )");
  const std::string out = scratch.path("capture.h5");
  ASSERT_EQ(run_volley({"run", file, "--out", out, "--frame-rate", "1"}).status, 0);
  const record::Recording recording(out);
  EXPECT_EQ(recording.info().teams[recording.info().units.at(1).team], "red");
  EXPECT_EQ(recording.info().summary.units.at(0).team, "blue");

  std::map<std::string, std::string> teams;
  for (const std::string& line : pieces_of(exported(out, "csv"), '\n')) {
    const std::vector<std::string> cells = fields_of(line, true);
    teams[cells.at(3)] += cells.at(5) + " ";
  }
  EXPECT_EQ(teams["hut"], "red red blue blue blue ");
  EXPECT_EQ(teams["shed"], "blue red red ");

  std::map<Id, AcmiObject> objects = read_acmi(pieces_of(exported(out, "acmi"), '\n'));
  EXPECT_EQ(objects[1].sides, "red Red, blue Blue, ");
  EXPECT_EQ(objects[2].sides, "red Red, blue Blue, red Red, ");
}

TEST_F(AnalysisCommands, NoCommandRemovesItsInput) {
  const std::string whole = test::read_file(path);
  const std::string out = scratch.path("q.h5");
  for (const std::string suffix : {".partial", ".starting"}) {
    const std::string input = scratch.write("q.h5" + suffix, whole);
    const test::Outcome outcome = run_volley({"replay", input, "--out", out});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find("would remove that input"), std::string::npos) << outcome.err;
    // A repair never works in the partial file, and this is how one is salvaged.
    EXPECT_EQ(run_volley({"repair", input, "--out", out}).status, suffix == ".partial" ? 0 : 2);
    EXPECT_EQ(test::read_file(input), whole);

    scratch.write("q.h5" + suffix, "duration = 1");
    EXPECT_EQ(run_volley({"run", input, "--out", out}).status, 2);
    EXPECT_EQ(run_volley({"run", scenario, "--out", out, "--save-at", "1", "--save", input}).status, 2);
    EXPECT_EQ(test::read_file(input), "duration = 1");
    ASSERT_EQ(run_volley({"run", scenario, "--save-at", "40", "--save", input}).status, 0);
    EXPECT_EQ(run_volley({"resume", input, "--out", out}).status, 2);
    EXPECT_TRUE(std::filesystem::remove(input));
  }
}

TEST_F(AnalysisCommands, AFileThatH5pyHoldsOpenIsNotCalledCorrupt) {
  const std::string python = "/usr/bin/python3";
  if (!std::filesystem::exists(python) || test::run_program({python, "-c", "import h5py"}).status != 0) {
    GTEST_SKIP() << "python3-h5py is not installed";
  }
  const char* script =
      "import h5py, subprocess, sys\n"
      "for mode in 'r', 'r+':\n"
      "  with h5py.File(sys.argv[2], mode):\n"
      "    print(subprocess.run([sys.argv[1], 'explain', sys.argv[2]], "
      "stdout=subprocess.DEVNULL).returncode)\n";
  const test::Outcome outcome = test::run_program({python, "-c", script, VOLLEY_PROGRAM, path});
  EXPECT_EQ(outcome.out, "0\n2\n");
  EXPECT_NE(outcome.err.find("has this file open for writing"), std::string::npos) << outcome.err;
  EXPECT_EQ(run_volley({"explain", path}).status, 0);
}

TEST_F(AnalysisCommands, ARecordingOfTheFirstReleaseKeepsItsDisabledUnitsThroughARepair) {
  const std::string old = test::shared_path("released/0fde847/dogfight.h5");
  if (old.empty()) GTEST_SKIP() << "../shared/released is absent";
  ASSERT_EQ(run_volley({"repair", old, "--out", scratch.path("copy.h5")}).status, 0);
  const std::string rows = exported(old, "csv");
  EXPECT_EQ(exported(scratch.path("copy.h5"), "csv"), rows);
  for (const std::string& line : pieces_of(rows, '\n')) {
    const std::vector<std::string> cells = fields_of(line, true);
    if (cells[2] != "unit") continue;
    const double health = std::stod(cells[13]);
    ASSERT_EQ(cells[14], health > 0 && health <= 50 ? "1" : "0") << line;
  }
  EXPECT_EQ(run_volley({"report", old, "--out", scratch.path("old.html")}).status, 0);
}

TEST(AbandonedExport, LeavesTheOldFileAndNothingElse) {
  const test::RecordedBattle battle;
  const std::string out = battle.scratch.write("old", "old");
  for (const ExportFormat format : {ExportFormat::acmi, ExportFormat::csv, ExportFormat::events_csv}) {
    EXPECT_THROW(write_export(battle.path, out, format, [] { throw std::range_error("stop"); }),
                 std::range_error);
  }
  EXPECT_EQ(battle.scratch.read("old"), "old");
  EXPECT_EQ(battle.scratch.names(), (std::vector<std::string>{"old", "run.h5"}));
}

TEST(AcmiText, CannotEndAFieldOrALine) { EXPECT_EQ(acmi_text("a,b|c\\\n-1\r\u2028é"), "a\\,b/c/ -1  é"); }

TEST_F(AnalysisCommands, CsvHasEveryFrameAndKeepsNamesAsText) {
  const std::vector<std::string> lines = pieces_of(exported(path, "CSV"), '\n');
  const record::Recording recording(path);
  std::size_t rows = 0;
  for (const record::FrameEntry& frame : recording.frames()) rows += frame.projectiles + frame.units;
  EXPECT_EQ(lines.size(), 1 + rows);
  EXPECT_EQ(lines.at(0), "t,id,kind,name,type,team,x,y,z,vx,vy,vz,heading,health,disabled,stunned,shield");
  EXPECT_EQ(
      lines.at(1),
      "0.0000,1,unit,</script><b>,depot,blue,750.000,200.000,0.000,0.000,0.000,0.000,0.0,100.0,0,0,0.000");
  std::set<std::string> texts;
  for (const std::string& line : lines) {
    const std::vector<std::string> cells = fields_of(line, true);
    ASSERT_EQ(cells.size(), 17U) << line;
    texts.insert({cells[3], cells[4]});
  }
  for (const char* text : {"'=1+1", "a,\"b\"|c\\", "'@fast,cruise"})
    EXPECT_TRUE(texts.contains(text)) << text;
}

TEST_F(AnalysisCommands, EventsHaveARowEach) {
  const std::vector<std::string> lines = pieces_of(exported(path, "events"), '\n');
  const record::Recording recording(path);
  EXPECT_EQ(lines.size(), 1 + recording.event_count());
  std::uint64_t threats = 0;
  for (const std::string& line : lines) {
    const std::vector<std::string> cells = fields_of(line, true);
    ASSERT_EQ(cells.size(), 13U) << line;
    threats += cells[2] == "launch" && cells[3] == "threat" ? 1 : 0;
  }
  EXPECT_EQ(threats, 7U);
}

TEST_F(AnalysisCommands, AStudyExportsItsRowsAndNothingElse) {
  const std::string study = make_study();
  EXPECT_EQ(exported(study, "csv"), scratch.read("study.csv"));
  const test::Outcome outcome = run_volley({"export", study, "--format", "acmi", "--out", scratch.path("a")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find("a study has no trajectories"), std::string::npos) << outcome.err;
}

TEST_F(AnalysisCommands, TheH5pyExampleAgreesWithTheStatistics) {
  const std::string python = "/usr/bin/python3";
  if (!std::filesystem::exists(python) || test::run_program({python, "-c", "import h5py"}).status != 0) {
    GTEST_SKIP() << "python3-h5py is not installed";
  }
  const std::string study = make_study();
  const test::Outcome outcome =
      test::run_program({python, test::source_path("analysis/leak_rates.py"), study});
  const std::vector<std::string> lines = pieces_of(outcome.out, '\n');
  ASSERT_EQ(lines.size(), 3U) << outcome.err;
  EXPECT_EQ(lines[0], "raid.wave.count\truns\tleak_rate");
  const StudyStatistics statistics = study_statistics(record::StudyFile(study));
  for (const int setting : {0, 1}) {
    const double rate = statistics.settings[setting].leak_rate.mean;
    EXPECT_GT(rate, 0);
    EXPECT_NEAR(std::stod(pieces_of(lines[1 + setting], '\t').at(2)), rate, 1e-4);
  }
}

TEST_F(AnalysisCommands, BadInputIsRefusedAndNothingIsOverwritten) {
  const std::string whole = test::read_file(path);
  const std::string kept = scratch.write("kept", "precious");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {scratch.path("missing.h5"), kept},
      {scratch.write("cut.h5", whole.substr(0, whole.size() / 2)), kept},
      {scratch.write("foreign.h5", "duration = 1\n"), kept},
      {path, path},
  };
  const std::vector<std::string> before = scratch.names();
  for (const auto& [in, out] : mistakes) {
    for (const test::Outcome& outcome : {run_volley({"report", in, "--out", out}),
                                         run_volley({"export", in, "--format", "csv", "--out", out})}) {
      EXPECT_EQ(outcome.status, 2) << in;
      EXPECT_NE(outcome.err.find(in), std::string::npos) << outcome.err;
    }
  }
  EXPECT_EQ(run_volley({"export", path, "--format", "kml", "--out", kept}).status, 2);
  EXPECT_EQ(run_volley({"export", path, "--format", "csv", "--out", "/dev/full"}).status, 1);
  EXPECT_EQ(scratch.read("kept"), "precious");
  EXPECT_EQ(test::read_file(path), whole);
  EXPECT_EQ(scratch.names(), before);
}

}  // namespace
}  // namespace volley::analysis
