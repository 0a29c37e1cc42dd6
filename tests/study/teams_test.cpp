// Results by team: in the file, in verdicts, and as --json and --expect give them.
#include "analysis/statistics/study_answer.hpp"
#include "tests/study/studied.hpp"

namespace volley::test {
namespace {

/// A battery stops red's raid, while blue's tank fires shots of its own that all come down.
constexpr const char* own_fire = R"(
duration = 35
unit = [
  { name = "depot", type = "depot", position = [750, 200], health = 60 },
  { name = "battery", type = "sam_battery", position = [750, 300] },
  { name = "guard", type = "tank", position = [200, 200] },
  { type = "infantry", team = "red", position = [200, 300] },
]
weapon.cruise = { route = "direct", cost = 5 }
raid = [{ name = "wave", weapon = "cruise", count = 2, interval = 1, from = [750, 1000], target = "depot" }]
)";

class Teams : public Study {
 protected:
  analysis::StudyStatistics studied(const std::string& text, std::vector<record::Sweep> sweeps,
                                    std::vector<std::string> overrides = {}, std::uint32_t runs = 2) {
    const std::string out = scratch_.path("t.h5");
    study::run_study({.scenario = scratch_.write("t.toml", text),
                      .overrides = std::move(overrides),
                      .sweeps = std::move(sweeps),
                      .runs = runs,
                      .out = out});
    return analysis::study_statistics(record::StudyFile(out));
  }
};

TEST_F(Teams, ADefendersOwnShotsAreNoLeaksAndItsStartingWoundsNoDamage) {
  const analysis::StudyStatistics study = studied(own_fire, {{"raid.wave.count", {"1", "2"}}});
  EXPECT_GT(study.settings[0].threats.leaked, 0U);
  EXPECT_EQ(analysis::study_answer(study), "In every setting, nothing leaks through blue's defence.");
  const std::vector<analysis::Estimate>& values = study.settings[1].values;
  EXPECT_EQ(values[study.measure("incoming", 0)].mean, 2);
  EXPECT_EQ(values[study.measure("damage_taken", 0)].mean, 0);
  EXPECT_EQ(values[study.measure("spent", 1)].mean, 10);
  EXPECT_EQ(study.settings[1].changes[study.measure("spent", 1)].mean, 5);
}

TEST_F(Teams, ATeamsLeaksHaveOnlyTheirOwnReasons) {
  const analysis::StudyStatistics study =
      studied(own_fire, {}, {"unit.battery.hold_fire=true", "weapon.tank_gun.threat_class=ram"});
  const analysis::SettingStatistics& setting = study.settings[0];
  const analysis::Threats& blue = setting.incoming[0];
  const analysis::Threats& red = setting.incoming[1];
  EXPECT_EQ(blue.leaked, 4U);
  EXPECT_GT(red.leaked, 0U);
  EXPECT_EQ(red.leaked_by.front(), red.leaked);
  EXPECT_EQ(blue.leaked_by.back(), 0U);
  for (int reason = 0; reason < leak_reason_count; ++reason)
    EXPECT_EQ(blue.leaked_by[reason] + red.leaked_by[reason], setting.threats.leaked_by[reason]) << reason;
}

TEST_F(Teams, AnAllysRadarGivesALeakItsReason) {
  const analysis::StudyStatistics study = studied(own_fire, {},
                                                  {"unit.battery.rounds=0", "unit.battery.reloads=0",
                                                   "unit.depot.team=green", "allies=[['blue','green']]"});
  const analysis::Threats& green = study.settings[0].incoming.at(2);
  EXPECT_EQ(green.leaked, 4U);
  EXPECT_EQ(green.leaked_by.front(), 0U);
  EXPECT_EQ(green.leaked_by.back(), 0U);
}

TEST_F(Teams, TheLeakRateCountsPiecesAndNeedsAThreatThatEnded) {
  const analysis::StudyStatistics study = studied(R"(
duration = 30
unit = [{ name = "depot", type = "depot", position = [750, 200] }]
weapon.bus = { extends = "mortar", effects = [{ on = "apex", do = "split", weapon = "mortar", count = 3 }] }
raid = [{ weapon = "bus", count = 2, from = [750, 700], target = "depot" }]
)",
                                                  {{"duration", {"30", "2"}}});
  EXPECT_EQ(study.settings[0].values[study.measure("incoming", 0)].mean, 8);
  EXPECT_EQ(study.settings[0].leak_rate.mean, 1);
  EXPECT_TRUE(std::isnan(study.settings[1].leak_rate.mean));
}

TEST_F(Teams, APlayerWhoDoesNothingStillLeadsAStudyOfVictory) {
  const analysis::StudyStatistics study = studied(R"(
duration = 2
unit = [{ type = "depot", position = [750, 200] }]
victory = [{ team = "red", when = "time > 1" }]
)",
                                                  {});
  EXPECT_EQ(study.info.teams[study.team], "blue");
}

TEST(RowMaker, LeavesUnknownTheReasonsThatTwoDefencesShare) {
  const record::StudyInfo info{.runs_per_setting = 1, .teams = {"blue", "red"}};
  const Summary summary{
      .threats = {.leaked = 10, .leaked_by = {0, 0, 1, 9}},
      .teams = {{.name = "blue", .incoming = {8, 0, 8}}, {.name = "red", .incoming = {2, 0, 2}}}};
  const std::vector<record::Detail> details = record::RowMaker(info).row(0, summary).details;
  // At most 2 of the 9 that found no stock were red's, and at most 8 were blue's.
  ASSERT_EQ(details.size(), 2U);
  EXPECT_EQ(details[0].count, 7U);
  EXPECT_EQ(details[1].count, 1U);
}

TEST_F(Teams, WithNoDefenceTheVerdictIsOnDamage) {
  const analysis::StudyStatistics study = studied(
      "duration = 20\nunit = [{ type = 'tank', position = [200, 200] },"
      "{ name = 'foe', type = 'tank', team = 'red', position = [200, 300] }]",
      {{"unit.foe.hold_fire", {"false", "true"}}});
  EXPECT_TRUE(analysis::study_answer(study).starts_with("Team blue does best with unit.foe.hold_fire = true"))
      << analysis::study_answer(study);
  EXPECT_EQ(study.info.units, (std::vector<std::string>{"foe", "tank_1"}));
}

TEST_F(Teams, WinnersAreKeptByNameWhenSettingsHaveDifferentTeams) {
  constexpr const char* doomed = R"toml(
duration = 1
victory = [{ team = "violet", when = "destroyed(hq)" }]
type.depot.cost = 7
unit = [{ name = "hq", type = "depot", position = [1, 1] }]
trigger = [{ when = "time > 0.5", commands = [{ action = "destroy", unit = "hq" }] }]
)toml";
  const analysis::StudyStatistics study =
      studied(doomed, {{"teams", {"['violet']", "['green', 'violet']"}}, {"duration", {"0.2", "1"}}});
  EXPECT_EQ(study.question, analysis::Question::victory);
  EXPECT_EQ(with_h5py(scratch_.path("t.h5"),
                      "print(*f['names/teams'].asstr(), *f['runs/winner'][::2], *f['runs/lost_0'][::2])"),
            "blue red violet green 255 2 255 2 0.0 7.0 0.0 7.0\n");
  EXPECT_NE(csv_of("t.h5").find(",violet,0,7,"), std::string::npos) << csv_of("t.h5");
  EXPECT_EQ(study.settings[3].values[study.measure("win_rate", 2)].mean, 1);
  EXPECT_EQ(study.settings[3].changes[study.measures.size() - 1].mean, -1);
}

TEST_F(Teams, TheSharedCasesGetTrueVerdicts) {
  const std::string cases = shared_path("cases");
  if (cases.empty()) GTEST_SKIP() << "../shared/cases is absent";
  const auto leaks =
      studied(read_file(cases + "/own_fire.toml"), {{"raid.wave.count", {"2", "4", "8", "16"}}});
  EXPECT_EQ(analysis::study_answer(leaks), "In every setting, nothing leaks through blue's defence.");
  const auto harm =
      studied(read_file(cases + "/attack_ignored.toml"), {}, {"unit.f.hold_fire=true", "duration=5"});
  EXPECT_EQ(analysis::study_answer(harm), "No team takes any damage in any run.");
}

TEST_F(Teams, PartnersAreMatchedBySeedAcrossBlocksAndGaps) {
  // Every run of a setting spends the same, so only the number of pairs shows in a change's interval.
  const std::string path =
      scratch_.write("p.toml", "duration = 0.04\nunit = [{ name = 'u', type = 'depot', position = [1, 1] }]");
  study::StudyRequest part{.scenario = path,
                           .sweeps = {{"name", {"a", "b", "c"}}},
                           .runs = 2101,
                           .shard = {1, 2},
                           .out = scratch_.path("p.h5")};
  study::run_study(part);
  const analysis::StudyStatistics study = analysis::study_statistics(record::StudyFile(part.out));
  const std::size_t survival = study.measures.size() - 1;
  // With an odd number of seeds, this shard holds the first and last settings' even ones and the other's odd.
  EXPECT_TRUE(std::isnan(study.settings[1].changes[survival].mean));
  EXPECT_NEAR(study.settings[2].changes[survival].high, 3.8415 / (1051 + 3.8415), 1e-7);
}

TEST_F(Teams, JsonAgreesWithTheFileAsPythonReadsIt) {
  const Outcome outcome = run_volley(
      command("s.h5", {"--json", "--set", "unit.2.hold_fire=true", "--csv", scratch_.path("s.h5.csv")}));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  scratch_.write("s.h5.json", outcome.out);
  EXPECT_EQ(with_h5py(scratch_.path("s.h5"), R"(
import csv, json, math
rows = list(csv.DictReader(open(sys.argv[1] + '.csv')))
last = json.load(open(sys.argv[1] + '.json'))['settings'][3]
taken = f['runs/damage_taken_0'][:]
assert all(abs(float(row['damage_taken_blue']) - value) < 0.01 for row, value in zip(rows, taken))
assert math.isclose(last['measures']['damage_taken.blue']['mean'], taken[15:].mean())
assert math.isclose(last['changes']['damage_taken.blue']['mean'], (taken[15:] - taken[:5]).mean())
part = slice(f['runs/details_end'][14], None)
by_weapon = f['details/damage'][part][f['details/kind'][part] == 0].sum()
assert by_weapon > 0 and math.isclose(by_weapon, f['runs/damage_done_1'][15:].sum())
assert math.isclose(by_weapon / 5, sum(weapon['damage'] for weapon in last['weapons']))
unit = f['names/units'].asstr()[0]
assert last['measures']['survival_rate.' + unit]['mean'] == sum(int(row['survived_' + unit]) for row in rows[15:]) / 5
print(last['values']))"),
            "{'duration': '24', 'raid.wave.count': '12'}\n");
}

TEST_F(Teams, ExpectSetsTheExitStatusAndNeedsNoFile) {
  const auto expect = [&](const std::string& range) {
    return run_volley({"study", scenario_, "--sweep", "raid.wave.count=1,2", "--set", "raid.flank.count=0",
                       "--runs", "2", "--expect", range});
  };
  EXPECT_EQ(expect("incoming.blue=1..2").status, 0);
  EXPECT_TRUE(fails_with(expect("incoming.blue=2.."), 1, "with raid.wave.count = 1, it is 1"));
  EXPECT_TRUE(fails_with(expect("incoming.bleu=1..2"), 2, "did you mean 'incoming.blue'"));
  EXPECT_TRUE(fails_with(expect("win_rate.red=0.4..0.6"), 2, "no [[victory]]"));
  EXPECT_TRUE(fails_with(run_volley({"study", scenario_}), 2, "--out is required"));
  EXPECT_TRUE(fails_with(run_volley(command("s.h5", {"--json", "--csv", "-"})), 2, "standard output"));
  EXPECT_TRUE(
      fails_with(run_volley(command("s.h5", {"--shard", "1/2", "--expect", "spent=0.."})), 2, "merge"));
  EXPECT_EQ(scratch_.names(), std::vector<std::string>{"s.toml"});
}

TEST_F(Teams, DamagedDetailsAreRefused) {
  for (const char* damage :
       {"f['details/name'][3] = 99999", "f['details/team'][3] = 9", "f['runs/winner'][3] = 9",
        "f['runs/details_end'][3] = 0", "f['runs/details_end'][19] = 2**60"}) {
    if (!std::filesystem::exists(scratch_.path("s.h5"))) study::run_study(request());
    const std::string path = scratch_.write("bad.h5", scratch_.read("s.h5"));
    with_h5py(path, damage, "r+");
    EXPECT_THROW(analysis::study_statistics(record::StudyFile(path)), InputError) << damage;
  }
}

TEST_F(Teams, AFileOfRelease01ReportsItsTotalsAsTotals) {
  const analysis::StudyStatistics study =
      analysis::study_statistics(record::StudyFile(source_path("tests/record/fixtures/study_v1.h5")));
  EXPECT_EQ(study.runs(), 6U);
  EXPECT_EQ(analysis::study_answer(study).find("blue"), std::string::npos) << analysis::study_answer(study);
  EXPECT_NE(analysis::study_cautions(study).at(0).find("no results by team"), std::string::npos);
  EXPECT_THROW(analysis::find_measure(study.measures, study.info, "leak_rate.blue", ""), InputError);
}

}  // namespace
}  // namespace volley::test
