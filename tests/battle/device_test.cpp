// Whole battles on the device pipeline, through thrust-host.
#include <gtest/gtest.h>

#include "host/battle/engine.hpp"
#include "host/battle/workload.hpp"
#include "tests/support/battles.hpp"
#include "tests/support/busy_battle.hpp"

namespace volley::test {
namespace {

struct TickCounts {
  int with_two_waits = 0;
  int outgrown = 0;
};

/// Fights to the end. Only a tick that enlarges a buffer may wait more than twice.
TickCounts count_waits(battle::Engine& engine) {
  TickCounts ticks;
  for (int tick = 0; !engine.done(); ++tick) {
    const kernels::Traffic before = engine.traffic();
    engine.step();
    const kernels::Traffic after = engine.traffic();
    if (after.outgrown > before.outgrown) {
      ++ticks.outgrown;
    } else {
      EXPECT_LE(after.waits - before.waits, 2U) << "tick " << tick;
      ticks.with_two_waits += after.waits - before.waits == 2 ? 1 : 0;
    }
  }
  return ticks;
}

}  // namespace

TEST(DevicePipeline, ATickWaitsAtMostTwiceThoughWorldsEndAtDifferentTimes) {
  const std::array runs{volley::Run{Scenario::parse(busy_battle, {"duration=25"}), 1},
                        volley::Run{Scenario::parse(busy_battle, {"duration=20"}), 2}};
  battle::Engine engine(runs, on("thrust-host", 2));
  const TickCounts ticks = count_waits(engine);
  EXPECT_GE(ticks.with_two_waits, 40);
  EXPECT_LT(ticks.outgrown, 10);
  Battle alone(runs[1].scenario, on("simd"), runs[1].seed);
  while (!alone.done()) alone.step();
  EXPECT_EQ(engine.hash(1), alone.state_hash());
}

TEST(DevicePipeline, ASeekerThatBeginsToSearchCostsNoWait) {
  const volley::Run run{Scenario::parse(R"(
duration = 6
weapon.w = { extends = "sam_active", seeker = { on_lost = "search" } }
unit = [{ name = "t", type = "fighter", position = [750, 300, 200] }, { type = "sam_battery", position = [700, 300] }]
raid = [{ weapon = "w", count = 1, from = [750, 900, 200], target = "t" }]
command = [{ time = 2, action = "destroy", unit = "t" }]
)"),
                        1};
  battle::Engine engine({&run, 1}, on("thrust-host"));
  const auto& memory = engine.world(0).core.shots.memory;
  while (!engine.done() && memory.searchers.empty()) engine.step();
  ASSERT_FALSE(engine.done());
  const std::uint64_t waits = engine.traffic().waits;
  static_cast<void>(engine.network(0, 0));
  EXPECT_EQ(engine.world(0).core.shots.fixes.size(), memory.followed.size());
  EXPECT_EQ(engine.traffic().waits, waits);
}

TEST(DevicePipeline, ABatchFlownInShiftsGivesEachBattlesOwnHashInTwoWaits) {
  const auto scenario = [](int start) {
    return Scenario::parse(R"(
duration = 0.7
unit = [{ type = "sam_battery", position = [750, 300] },
        { name = "tank", type = "tank", position = [700, 300], route = [[100, 300]] }]
raid = [{ name = "r", weapon = "shell", count = 3000, from = [750, 900], at = [750, 200], spread = 50 },
        { weapon = "heat_seeker", count = 40, interval = 0.02, from = [700, 330, 10], target = "tank" }]
)",
                           {"raid.r.start=0." + std::to_string(start)});
  };
  std::vector<volley::Run> runs;
  runs.reserve(7);
  for (int i = 0; i < 7; ++i) runs.push_back({scenario(i == 3 ? 4 : 0), static_cast<std::uint64_t>(i)});
  battle::Engine shifted(runs, on("thrust-host", 2));
  count_waits(shifted);
  Batch plain(runs, on("simd"));
  while (!plain.done()) plain.step();
  for (std::size_t run = 0; run < runs.size(); ++run)
    EXPECT_EQ(shifted.hash(run), plain.state_hash(run)) << run;
  // Each of three shifts launches its own spawns, patches, flight and collisions.
  EXPECT_GT(shifted.traffic().launches, 3 * 4 * 19U);
}

TEST(Workload, CountsOnlyTheShotsThatFlyBeforeTheEnd) {
  const auto seconds_flown = [](const std::string& keys) {
    const Scenario scenario = Scenario::parse(
        "duration = 100\nraid = [{ weapon = 'shell', count = 1000, from = [0, 900], at = [0, 0], " + keys +
        " }]");
    return battle::workload_of(scenario.model()).projectile_ticks / scenario.tick_rate();
  };
  EXPECT_DOUBLE_EQ(seconds_flown("start = 0"), 15'000);
  EXPECT_DOUBLE_EQ(seconds_flown("start = 98"), 2000);
  EXPECT_DOUBLE_EQ(seconds_flown("interval = 1"), 1500);
  EXPECT_DOUBLE_EQ(seconds_flown("every = 10, times = 3"), 45'000);
  EXPECT_DOUBLE_EQ(seconds_flown("on_call = true"), 0);
}

}  // namespace volley::test
