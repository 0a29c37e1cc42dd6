#include <set>

#include "host/record/recording.hpp"
#include "host/scenario/model.hpp"
#include "host/scenario/ways.hpp"
#include "host/study/plan.hpp"
#include "tests/study/studied.hpp"

namespace volley::test {
namespace {

TEST(StudyArguments, ValuesMayHoldCommas) {
  const record::Sweep sweep =
      study::parse_sweep(R"( a.b = [1,[2,3]], {x=1,y="]"} ,"p,\"q",'r,s',O'Neil,=1+1)");
  EXPECT_EQ(sweep.key, "a.b");
  EXPECT_EQ(sweep.values, (std::vector<std::string>{"[1,[2,3]]", R"({x=1,y="]"})", R"("p,\"q")", "'r,s'",
                                                    "O'Neil", "=1+1"}));
  EXPECT_EQ(study::parse_sweep(study::format_sweep(sweep)), sweep);
}

TEST(StudyArguments, MalformedOnesAreRefused) {
  for (const char* text : {"a", "=1", "a=", "a=1,", "a=1,,2", "a=[1,2", "a=\"x,y", "a=1,1", "a=\"\\"}) {
    EXPECT_THROW(study::parse_sweep(text), InputError) << text;
  }
  for (const char* text : {"0/2", "3/2", "1/0", "1", "1/2/3", "-1/2", "/", "1/99999999999"}) {
    EXPECT_THROW(study::parse_shard(text), InputError) << text;
  }
}

TEST_F(Study, EachRowEqualsItsBattleFoughtAlone) {
  study::run_study(request());
  const record::StudyFile file(scratch_.path("s.h5"));
  const std::vector<record::StudyRow> rows = file.rows(0, 100);
  ASSERT_EQ(rows.size(), 20U);
  std::set<std::uint64_t> hashes;
  double damage = 0;
  for (const record::StudyRow& row : rows) {
    const Summary alone = fight(short_raid, {row.run < 10 ? "raid.wave.count=3" : "raid.wave.count=12",
                                             row.run % 10 < 5 ? "duration=12" : "duration=24",
                                             "seed=" + std::to_string(7 + row.run % 5)})
                              .summary;
    EXPECT_EQ(row.seed, alone.seed);
    EXPECT_EQ(row.state_hash, alone.state_hash);
    EXPECT_EQ(row.threats.leaked, alone.threats.leaked);
    EXPECT_EQ(row.threats.leaked_by, alone.threats.leaked_by);
    EXPECT_EQ(row.interceptors_fired, alone.interceptors.fired);
    EXPECT_NEAR(row.damage.at(0), 200 - alone.units[0].health - alone.units[1].health, 1e-3);
    hashes.insert(row.state_hash);
    damage += row.damage[0];
  }
  EXPECT_EQ(hashes.size(), rows.size());
  EXPECT_GT(damage, 0);
  EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"s.h5", "s.toml"}));
}

TEST_F(Study, RowsAreTheSameForAnyBatchSizeThreadCountAndBackEnd) {
  const std::string expected = expected_csv();
  for (const auto& [batch, engine] : {std::pair(1U, on("simd", 3)), std::pair(3U, on("scalar", 2)),
                                      std::pair(7U, on("thrust-host", 1)), std::pair(1000U, on("simd", 7))}) {
    study::StudyRequest varied = request();
    varied.batch = batch;
    varied.engine = engine;
    study::run_study(varied);
    EXPECT_EQ(csv_of("s.h5"), expected) << batch;
  }
}

TEST_F(Study, ShardsMergeToTheSameRows) {
  const std::string expected = expected_csv();
  // With 23 shards, three have no runs.
  for (const std::uint32_t count : {1U, 3U, 23U}) {
    std::vector<std::string> paths;
    for (std::uint32_t number = count; number > 0; --number) {
      study::StudyRequest part = request("part" + std::to_string(number));
      part.shard = {number, count};
      study::run_study(part);
      paths.push_back(part.out);
    }
    study::merge(paths, scratch_.path("all.h5"));
    EXPECT_EQ(csv_of("all.h5"), expected) << count;
  }
}

TEST_F(Study, MergeRefusesOverlapsAndOtherStudiesByName) {
  const auto merge_with = [&](const std::vector<std::string>& more) {
    EXPECT_EQ(run_volley(command("b.h5", more)).status, 0);
    return run_volley(
        {"merge", scratch_.path("a.h5"), scratch_.path("b.h5"), "--out", scratch_.path("all.h5")});
  };
  ASSERT_EQ(run_volley(command("a.h5", {"--shard", "1/2"})).status, 0);
  const Outcome overlap = merge_with({"--shard", "2/3"});
  EXPECT_TRUE(fails_with(overlap, 2, "overlapping shards"));
  EXPECT_TRUE(fails_with(overlap, 2, "b.h5 (shard 2/3) both hold run 4"));
  EXPECT_TRUE(
      fails_with(merge_with({"--shard", "2/2", "--set", "raid.wave.spread=61"}), 2, "b.h5 has 'spread = 61"));
  EXPECT_TRUE(fails_with(merge_with({"--shard", "2/2", "--seed", "8"}), 2, "--seed differs"));
  EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"a.h5", "b.h5", "s.toml"}));
}

TEST_F(Study, AMergeWithAShardMissingWarnsAndCanBeResumed) {
  ASSERT_EQ(run_volley(command("a.h5", {"--shard", "1/2"})).status, 0);
  EXPECT_TRUE(fails_with(run_volley({"merge", scratch_.path("a.h5"), "--out", scratch_.path("all.h5")}), 0,
                         "10 of 20 runs are missing (no shard 2/2)"));
  EXPECT_TRUE(fails_with(run_volley(command("all.h5", {"--resume"})), 0, "10 of 20 runs are saved"));
  EXPECT_EQ(csv_of("all.h5"), expected_csv());
}

TEST_F(Study, ARowIsMadeAgainFullyRecordedWithoutTheScenarioFile) {
  study::run_study(request());
  std::filesystem::remove(scenario_);
  const std::string path = scratch_.path("s.h5");
  const Outcome outcome = run_volley({"replay", path, "--run", "17", "--out", scratch_.path("r.h5")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(record::Recording(scratch_.path("r.h5")).info().summary.state_hash,
            record::StudyFile(path).find(17)->state_hash);
  EXPECT_TRUE(fails_with(run_volley({"replay", path, "--run", "20"}), 2, "does not hold run 20"));
  EXPECT_TRUE(fails_with(run_volley({"replay", path}), 2, "--run N"));
}

TEST_F(Study, PythonReadsTheCsvAndTheFileAlikeAndTextStaysText) {
  const Outcome outcome = run_volley({"study", scenario_, "--sweep", "name==1+1,</script><b>", "--sweep",
                                      "raid.wave.from=[750,900],[-5,600]", "--runs", "2", "--out",
                                      scratch_.path("s.h5"), "--csv", scratch_.path("s.h5.csv")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(with_h5py(scratch_.path("s.h5"), R"(
import csv
rows = list(csv.DictReader(open(sys.argv[1] + '.csv')))
assert [int(row['leaked']) for row in rows] == list(f['runs/leaked'])
assert [int(row['state_hash'], 16) for row in rows] == [int(value) for value in f['runs/state_hash']]
print(*[row[key] for row in rows[::3] for key in ('run', 'name', 'raid.wave.from', 'seed')]))"),
            "0 '=1+1 [750,900] 7 3 '=1+1 [-5,600] 8 6 </script><b> [-5,600] 7\n");
}

TEST_F(Study, BadRequestsAreRefusedBeforeAnythingIsWritten) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> faults = {
      {{"--sweep", "raid.wave.spred=1,2"}, "spread"},
      {{"--sweep", "raid.wave.spread=1,-2"}, "raid.wave.spread=-2"},
      {{"--sweep", "duration=1"}, "given twice"},
      {{"--sweep", "raid.1.count=1"}, "given twice"},
      {{"--sweep", "unit.1.position.1=1,2", "--sweep", "unit.1.position=[5,5]"}, "whole or in part"},
      {{"--set", "raid[1].'count'=1"}, "both --set and --sweep"},
      {{"--sweep", "seed=1,2"}, "--seed"},
      {{"--set", "duration=1"}, "both --set and --sweep"},
      {{"--backend", "abacus"}, "abacus"},
      {{"--csv", scenario_}, "would overwrite"},
      {{"--csv", scratch_.path("s.h5")}, "two outputs"},
      {{"--csv", scratch_.path("no/folder.csv")}, "cannot write"}};
  for (const auto& [more, cause] : faults)
    EXPECT_TRUE(fails_with(run_volley(command("s.h5", more)), 2, cause));
  EXPECT_TRUE(fails_with(run_volley(command("s.h5", {}, 25'000'001)), 2, "100000000 runs"));
  EXPECT_EQ(scratch_.names(), std::vector<std::string>{"s.toml"});
}

TEST(CheckResolved, PrintsNothingThatCouldNotBeReadBack) {
  // A tab is written out as six characters, which takes these 3 MB past the limit on a scenario's size.
  std::string text = "duration = 1\n";
  for (int unit = 0; unit < 710; ++unit) {
    text += "[[unit]]\ntype = 'depot'\nposition = [1, 1]\nname = '" + std::to_string(unit) +
            std::string(4000, '\t') + "'\n";
  }
  const Scratch scratch;
  const Outcome outcome = run_volley({"check", scratch.write("tabs.toml", text), "--resolved"});
  EXPECT_TRUE(fails_with(outcome, 2, "could not be read back"));
  EXPECT_TRUE(outcome.out.empty());
}

TEST_F(Study, NoInputIsLostToAWorkingFile) {
  ASSERT_EQ(run_volley(command("a.h5")).status, 0);
  for (const std::string suffix : {".partial", ".starting"}) {
    const std::string shard = scratch_.write("m.h5" + suffix, scratch_.read("a.h5"));
    EXPECT_EQ(run_volley({"merge", shard, "--out", scratch_.path("m.h5")}).status, 2);
    EXPECT_TRUE(read_file(shard) == scratch_.read("a.h5"));
    const std::string scenario = scratch_.write("a.h5" + suffix, short_raid);
    EXPECT_EQ(run_volley({"study", scenario, "--out", scratch_.path("a.h5")}).status, 2);
    EXPECT_EQ(read_file(scenario), short_raid);
    std::filesystem::remove(scenario);
  }
}

TEST_F(Study, SettingsShareTheGroundThatTheyHaveInCommon) {
  study::StudyRequest hilly = request();
  hilly.overrides = {"world.heightmap=" + source_path("scenarios/maps/hills.asc")};
  hilly.sweeps = {
      {"world.sea_level", {"0", "-5"}}, {"duration", {"1", "2"}}, {"world.heightmap.scale", {"1", "0.5"}}};
  hilly.runs = 1;
  const scenario::ScenarioFile file(hilly.scenario);
  const study::Plan plan(hilly, file);
  const auto store = [&](std::uint32_t setting) {
    return scenario::Ground(plan.scenario(setting).model()).store();
  };
  EXPECT_EQ(&plan.scenario(0).terrain(), &plan.scenario(6).terrain());
  EXPECT_EQ(store(0), store(2));
  EXPECT_NE(store(0), store(4));
  const auto ways = [&](std::uint32_t setting) {
    const Scenario loaded = plan.scenario(setting);
    return scenario::Ways(loaded.model(), scenario::Ground(loaded.model()));
  };
  const auto depot = static_cast<std::size_t>(plan.scenario(0).model().unit[0].type.index);
  const std::array all{ways(0), ways(2), ways(4)};
  EXPECT_EQ(&all[0].of(depot), &all[1].of(depot));
  EXPECT_NE(&all[0].of(depot), &all[2].of(depot));

  study::run_study(hilly);
  EXPECT_EQ(with_h5py(hilly.out, "print(len(f['terrains']), *f['settings/terrain'])"), "2 0 1 0 1 0 1 0 1\n");
  const Scenario last = Scenario::load(
      scenario_, {hilly.overrides[0], "world.sea_level=-5", "duration=2", "world.heightmap.scale=0.5"});
  EXPECT_EQ(plan.scenario(7).rules_hash(), last.rules_hash());
  EXPECT_EQ(record::StudyFile(hilly.out).scenario(7).terrain.heights, last.terrain().heights);
}

TEST_F(Study, TwoMpiRanksGiveTheSameRows) {
#ifndef VOLLEY_HAS_MPI
  GTEST_SKIP() << "built without MPI";
#endif
  const auto mpirun = [](std::vector<std::string> words) {
    // Shared memory and loopback only, though Open MPI 5's launcher cannot be kept to loopback.
    // Open MPI keeps memory until exit, which is no leak of Volley's.
    words.insert(words.begin(), {"env", "OMPI_MCA_oob_tcp_if_include=lo", "PRTE_MCA_oob_tcp_if_include=",
                                 "mpirun", "--allow-run-as-root", "--oversubscribe", "--host", "localhost:2",
                                 "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "-x",
                                 "ASAN_OPTIONS=detect_leaks=0", "-n", "2", VOLLEY_PROGRAM});
    return run_program(std::move(words));
  };
  const Outcome outcome =
      mpirun(command("s.h5", {"--batch", "2", "--threads", "2", "--csv", scratch_.path("s.csv")}, 25));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(scratch_.read("s.csv"), expected_csv(25));
  EXPECT_TRUE(fails_with(mpirun(command("s.h5", {"--resume"})), 2, "--runs differs"));
}

}  // namespace
}  // namespace volley::test
