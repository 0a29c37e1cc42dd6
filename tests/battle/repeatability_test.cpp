// One scenario and seed give one result, however it is computed.
#include <gtest/gtest.h>

#include <map>

#include "host/bench/battle_scenes.hpp"
#include "host/bench/steady_raid.hpp"
#include "kernels/backend.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

const std::string skirmish = R"(
duration = 45
weapon.fuzzy = { path = { base = "bezier", wobble = "helix", phase_mode = "random" } }
unit = [{ name = "depot", type = "depot", position = [750, 200] }, { name = "battery", type = "sam_battery", position = [750, 300] },
        { name = "tank", type = "tank", position = [600, 300], route = [[100, 300]] },
        { type = "fighter", position = [700, 400, 200] }, { type = "fighter", team = "red", position = [800, 1400, 200], heading = 180 }]
raid = [{ name = "a", weapon = "cruise_fast", count = 12, interval = 1, from = [750, 1450], spread = 50, target = "depot" },
        { name = "b", weapon = "rocket", count = 90, interval = 0.3, from = [500, 1300], target = "tank" },
        { name = "c", weapon = "fuzzy", count = 9, interval = 2, from = [900, 1300], target = "tank" },
        { name = "d", weapon = "radar_hunter", count = 2, start = 20, from = [750, 1450, 200], target = "battery" }]
)";

std::uint64_t finish(Battle& battle) {
  while (!battle.done()) battle.step();
  return battle.state_hash();
}

std::uint64_t final_hash(const Scenario& scenario, const EngineOptions& options,
                         std::optional<std::uint64_t> seed = {}) {
  Battle battle(scenario, options, seed);
  return finish(battle);
}

}  // namespace

class Examples : public ::testing::TestWithParam<std::string> {};

TEST_P(Examples, GiveOneHashOnThreadsAndOnTheDevicePipelineAndConserveThreats) {
  const Scenario scenario = Scenario::load(source_path("scenarios/" + GetParam() + ".toml"));
  const Fought fought = fight(scenario, on("simd", 2));
  EXPECT_EQ(final_hash(scenario, on("thrust-host")), fought.summary.state_hash);
  const ThreatCounts& threats = fought.summary.threats;
  EXPECT_EQ(threats.launched, threats.intercepted + threats.leaked + threats.expired + threats.in_flight);
  EXPECT_EQ(threats.launched, fought.of(EventKind::launch, "threat").size());
  EXPECT_TRUE(std::is_sorted(fought.events.begin(), fought.events.end(),
                             [](const Event& a, const Event& b) { return a.time < b.time; }));
}
INSTANTIATE_TEST_SUITE_P(Scenarios, Examples, ::testing::ValuesIn(example_names()),
                         [](const auto& named) { return named.param; });

TEST(Repeatability, EveryBackEndGivesOneHashAndAnotherSeedGivesAnother) {
  const Scenario scenario = Scenario::parse(skirmish);
  const std::uint64_t expected = final_hash(scenario, {.backend = "scalar", .events = false});
  for (const std::string& name : kernels::available_backends())
    EXPECT_EQ(final_hash(scenario, on(name)), expected) << name;
  EXPECT_NE(final_hash(scenario, on("simd"), 2), expected);
}

TEST(Repeatability, AMassRaidGivesOneHashOnOneTwoAndSevenThreads) {
  const Scenario scenario = bench::steady_raid(6000);
  const std::uint64_t expected = final_hash(scenario, on("simd", 1));
  EXPECT_EQ(final_hash(scenario, on("simd", 2)), expected);
  EXPECT_EQ(final_hash(scenario, on("scalar", 7)), expected);
  // The device pipeline prunes its scans in another way, so each checks the other.
  EXPECT_EQ(final_hash(scenario, on("thrust-host")), expected);
}

// Each is just large enough for every stage to be shared between threads.
TEST(Repeatability, LargeBattlesGiveOneHashAndOneListOfEventsOnAnyThreads) {
  for (const auto& [name, size] : {std::pair{"armies", 2600}, {"mingled", 1600}}) {
    const Scenario scenario = bench::battle_scene(name).build(size);
    Battle alone(scenario, on("simd", 1));
    std::array shared{Battle(scenario, on("simd", 2)), Battle(scenario, on("scalar", 5))};
    while (alone.time() < 4.5) {
      alone.step();
      for (Battle& battle : shared) {
        battle.step();
        ASSERT_EQ(digest_of(battle.events()), digest_of(alone.events())) << name << ", tick " << alone.tick();
      }
    }
    EXPECT_GT(alone.threats().leaked, 50U) << name;
    for (const Battle& battle : shared) EXPECT_EQ(battle.state_hash(), alone.state_hash()) << name;
  }
}

TEST(Repeatability, ABatchWhoseWorldsAreSharedBetweenThreadsMatchesEachFoughtAlone) {
  const Scenario scenario = Scenario::parse(skirmish, {"duration=15"});
  std::vector<volley::Run> runs;
  runs.reserve(120);
  for (std::uint64_t seed = 0; seed < 120; ++seed) runs.push_back({scenario, seed % 3});
  Batch batch(runs, on("simd", 3));
  while (!batch.done()) batch.step();
  for (std::size_t i = 0; i < runs.size(); ++i) {
    EXPECT_EQ(batch.summary(i).state_hash,
              i < 3 ? final_hash(scenario, on("simd"), i) : batch.summary(i % 3).state_hash);
  }
}

TEST(Repeatability, AWorldThatRestsMatchesOneThatIsKeptAwake) {
  for (const std::string name : {"artillery_duel", "radar_hunt", "studies/saturation"}) {
    const Scenario scenario = Scenario::load(source_path("scenarios/" + name + ".toml"));
    Battle resting(scenario, on("simd"));
    Battle awake(scenario, on("simd"));
    while (!awake.done()) {
      // There is no helicopter to obey it, so it is refused.
      awake.command({.action = Action::fly});
      awake.step();
      resting.step();
      ASSERT_EQ(resting.state_hash(), awake.state_hash()) << name << ", tick " << awake.tick();
      const auto others = std::ranges::count_if(awake.events(), [](const Event& event) {
        return event.kind != EventKind::refuse || event.weapon != no_weapon;
      });
      ASSERT_EQ(std::ssize(resting.events()), others) << name << ", tick " << awake.tick();
    }
  }
}

// Compilers, flags and machines must agree on this. Change it only along with a change to the rules or
// to the fields of the state.
TEST(Repeatability, TheGoldenHashHolds) {
  EXPECT_EQ(final_hash(Scenario::parse(skirmish), on("simd")), 0x132CC99E27E9E2BDU);
}

// Change one of these only along with a change to the rules.
TEST_P(Examples, GiveTheKnownEvents) {
  const std::map<std::string, std::uint64_t> digests{
      {"artillery_duel", 0x973322C1DB1FEA42U}, {"depot_strike", 0xBE2F381303F4C355U},
      {"dogfight", 0xAD3C0703D2BF65D1U},       {"escape", 0x809E09CAAA74A006U},
      {"factions", 0x65FDBCB871403C1DU},       {"fuzzy_gallery", 0xC731B5ADAAE934C5U},
      {"helicopter", 0x2424B84360C3B090U},     {"layered_defence", 0x3304F027F8706441U},
      {"radar_hunt", 0x4CD964EA1B2D4AF9U},     {"ship_off_a_coast", 0xFCBA2C560C8E0164U},
      {"showcase", 0x64BBBF45E5F3E855U},       {"watch", 0x32252D4C85DF5CCCU},
  };
  const Scenario scenario = Scenario::load(source_path("scenarios/" + GetParam() + ".toml"));
  EXPECT_EQ(digest_of(fight(scenario).events), digests.at(GetParam()));
}

TEST(Repeatability, ABatchOfUnlikeWorldsMatchesEachFoughtAlone) {
  std::vector<volley::Run> runs;
  for (const std::string change :
       {"duration=12", "tick_rate=20", "world.gravity=7", "raid.b.count=0", "world.scan_period=0.3"}) {
    const Scenario scenario = Scenario::parse(skirmish, {change});
    runs.insert(runs.end(), {{scenario, 1}, {scenario, 2}});
  }
  for (const std::string backend : {"simd", "thrust-host"}) {
    Batch batch(runs, on(backend));
    while (!batch.done()) batch.step();
    for (std::size_t i = 0; i < runs.size(); ++i) {
      EXPECT_EQ(batch.summary(i).state_hash, final_hash(runs[i].scenario, on("simd"), runs[i].seed))
          << backend << " run " << i;
    }
  }
}

TEST(Repeatability, RestoringASnapshotAndSteppingGivesTheSameHash) {
  const Scenario scenario = Scenario::parse(skirmish);
  for (const std::string backend : {"simd", "thrust-host"}) {
    Battle battle(scenario, on(backend));
    std::vector<Snapshot> snapshots;
    for (; !battle.done(); battle.step()) {
      if (battle.tick() % 400 == 0) snapshots.push_back(battle.snapshot());
    }
    const std::uint64_t expected = battle.state_hash();
    for (const Snapshot& snapshot : snapshots) {
      battle.restore(snapshot);
      battle.command({.action = Action::destroy, .unit = "battery"});
      battle.step();
      battle.restore(snapshot);
      EXPECT_EQ(finish(battle), expected) << backend;
    }
    Battle other(scenario, on("scalar"), 99);
    other.restore(snapshots[2]);
    EXPECT_EQ(finish(other), expected) << backend;
    Battle twin(Scenario::parse(skirmish), on("simd"));
    twin.restore(snapshots[1]);
    EXPECT_EQ(finish(twin), expected) << backend;
    Battle foreign(Scenario::parse(skirmish, {"world.gravity=8"}));
    EXPECT_THROW(foreign.restore(snapshots[1]), InputError);
  }
}

TEST(DevicePipeline, TrafficFollowsTracksAndEventsAndNotProjectiles) {
  const auto traffic = [](const std::string& count) {
    Battle battle(Scenario::parse(R"(
duration = 6
unit = [{ type = "sam_battery", position = [750, 300] }]
raid = [{ name = "r", weapon = "ballistic_short", from = [750, 1000], at = [750, 200], spread = 50 }]
)",
                                  {"raid.r.count=" + count}),
                  on("thrust-host"));
    while (battle.time() < 3) battle.step();
    const Costs before = battle.costs();
    finish(battle);
    const Costs after = battle.costs();
    return std::array{after.kernel_launches - before.kernel_launches,
                      after.bytes_to_host - before.bytes_to_host,
                      after.bytes_to_device - before.bytes_to_device};
  };
  const auto few = traffic("500");
  EXPECT_GT(few[1], 100 * 32U);
  EXPECT_EQ(traffic("5000"), few);
}

}  // namespace volley::test
