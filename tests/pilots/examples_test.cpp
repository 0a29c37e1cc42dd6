#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

Scenario air_example(const std::string& name) {
  return Scenario::load(source_path("scenarios/" + name + ".toml"));
}

/// One battle may go either way, so an example is judged by how many of six seeds pass a test.
int seeds_that_pass(const std::string& name, const std::function<bool(const Sortie&)>& test) {
  const Scenario scenario = air_example(name);
  int passed = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) passed += test(Sortie(scenario, seed)) ? 1 : 0;
  return passed;
}

TEST(AirExamples, TheDogfightComesToCloseQuartersAndHasLosses) {
  const auto lively = [](const Sortie& flown) {
    return !flown.of(EventKind::pilot, "post_merge").empty() && flown.of(EventKind::disable).size() >= 2;
  };
  EXPECT_GE(seeds_that_pass("dogfight", lively), 4);
}

TEST(AirExamples, TheStrikeIsFiredOnAndUsuallyKnocksOutTheDepot) {
  const auto succeeds = [](const Sortie& flown) {
    return flown.summary.interceptors.fired > 0 && flown.health("depot") <= 50;
  };
  EXPECT_GE(seeds_that_pass("depot_strike", succeeds), 3);
}

TEST(AirExamples, SomeOfTheGroupUsuallyEscapeTheWaves) {
  const auto escapes = [](const Sortie& flown) {
    EXPECT_TRUE(flown.of(EventKind::damage, "ground").empty());
    return flown.of(EventKind::director, "trooper").size() >= 8 &&
           !flown.of(EventKind::despawn, "escaped").empty();
  };
  EXPECT_GE(seeds_that_pass("escape", escapes), 3);
}

TEST(AirExamples, ThePlayersHelicopterWaitsUnharmed) {
  const Fought fought = fight(air_example("helicopter"));
  EXPECT_EQ(fought.health("player"), 100);
  EXPECT_EQ(fought.summary.threats.launched, 0U);
}

TEST(AirExamples, HashesSurviveARollbackAndAChangeOfBackEnd) {
  for (const char* name : {"dogfight", "depot_strike", "escape"}) {
    const Scenario scenario = air_example(name);
    Battle battle(scenario, {.backend = "scalar", .threads = 1, .events = false});
    while (battle.tick() < scenario.ticks() / 5) battle.step();
    const Snapshot saved = battle.snapshot();
    while (battle.tick() < scenario.ticks() / 2) battle.step();
    battle.restore(saved);
    while (!battle.done()) battle.step();
    EXPECT_EQ(battle.state_hash(), fight(scenario).summary.state_hash) << name;
  }
}

TEST(AirExamples, AThousandAircraftFightToTheSameHashOnEachBackEnd) {
  std::string toml = "duration = 4\n";
  for (int i = 0; i < 500; ++i) {
    toml += blue(fmt::format("b{}", i), "fighter", fmt::format("{}, {}", i % 50 * 30, i / 50 * 30));
    toml += red(fmt::format("r{}", i), "fighter", fmt::format("{}, {}", i % 50 * 30, 1000 - i / 50 * 30),
                "heading = 180");
  }
  const Scenario scenario = Scenario::parse(toml);
  const Fought fought = fight(scenario, on("simd", 2));
  EXPECT_GT(fought.of(EventKind::disable).size(), 50U);
  for (const char* backend : {"scalar", "thrust-host"}) {
    EXPECT_EQ(fight(scenario, on(backend)).summary.state_hash, fought.summary.state_hash) << backend;
  }
}

}  // namespace
}  // namespace volley::test
