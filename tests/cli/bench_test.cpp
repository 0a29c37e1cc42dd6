// The benchmarks at a small size. No test here judges a time.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "host/bench/battle_scenes.hpp"
#include "tests/support/program.hpp"
#include "volley/battle.hpp"

namespace volley::test {
namespace {

TEST(EngineBenches, RunAndNameTheirFigures) {
  // `flight` fails if the kernel and the Eigen loop disagree.
  const Outcome flight = run_volley({"bench", "flight", "--projectiles", "1000", "--json"});
  EXPECT_TRUE(flight.out.starts_with("{\"speedup\":")) << flight.err;
  const Outcome tick = run_volley({"bench", "tick", "--projectiles", "1000", "--json"});
  for (const char* key : {"tick_over_flight", "growth_10x", "bytes_per_projectile"}) {
    EXPECT_NE(tick.out.find(key), std::string::npos) << tick.err;
  }
  const Outcome refused = run_volley({"bench", "flight", "--backend", "thrust-host"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_NE(refused.err.find("simd:"), std::string::npos) << refused.err;
}

TEST(BenchDevice, CountsTrafficAndAtMostTwoWaitsInEachScene) {
  const Outcome outcome = run_volley({"bench", "device", "--scale", "0.001", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json scenes = nlohmann::json::parse(outcome.out).at("scenes");
  EXPECT_EQ(scenes.size(), 4U);
  for (const nlohmann::json& scene : scenes) {
    EXPECT_LE(scene.at("most_waits").get<int>(), 2) << scene;
    for (const char* key : {"launches", "waits", "bytes_to_host", "bytes_to_device", "serial_share"})
      EXPECT_GT(scene.at(key).get<double>(), 0) << key << " in " << scene;
  }
  EXPECT_EQ(run_volley({"bench", "device", "--backend", "simd"}).status, 2);
}

TEST(BenchBattle, FightsEachSceneAtTwoSizesAndThreadCounts) {
  // It fails if the two thread counts give different hashes.
  const Outcome bench = run_volley({"bench", "battle", "--scale", "0.001", "--threads", "3", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.err;
  const auto result = nlohmann::json::parse(bench.out);
  ASSERT_EQ(result["ratios"].size(), 6U);
  ASSERT_EQ(result["scenes"].size(), 24U);
  for (std::size_t i = 0; i < 24; ++i) {
    const auto& fight = result["scenes"][i];
    SCOPED_TRACE(fight.dump());
    const bool large = i % 4 >= 2;
    EXPECT_EQ(fight["name"], result["ratios"][i / 4]["name"]);
    EXPECT_EQ(fight["size"], large ? 200 : 20);
    EXPECT_EQ(fight["threads"], i % 2 == 0 ? 1 : 3);
    EXPECT_EQ(fight["ticks"], 900);
    EXPECT_LE(fight["mean_ms"], fight["worst_ms"]);
    EXPECT_LE(fight["p99_ms"], fight["worst_ms"]);
    EXPECT_TRUE(fight["stages_ms"].contains("decide"));
    if (fight["name"] == "swarm") {
      EXPECT_NEAR(fight["mean_live"].get<double>() / fight["size"].get<double>(), 1, 0.15);
    } else {
      EXPECT_EQ(fight["units"], fight["size"]);
    }
    if (fight["name"] == "idle") {
      EXPECT_EQ(fight["launches"], 0);
    } else if (large) {
      EXPECT_GT(fight["launches"], 10);
    }
  }
}

TEST(BenchBattle, FightsOneSceneByName) {
  const Outcome one =
      run_volley({"bench", "battle", "--scene", "crowd", "--scale", "0.02", "--threads", "1"});
  EXPECT_TRUE(one.out.starts_with("crowd: ")) << one.err;
  EXPECT_EQ(one.out.find("armies"), std::string::npos);
  const Outcome refused = run_volley({"bench", "battle", "--scene", "picnic"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_NE(refused.err.find("armies, swarm"), std::string::npos) << refused.err;
}

TEST(BenchBattle, ScenesThatHoldTheirSizeLoseNoGroundUnit) {
  for (const char* name : {"armies", "raid", "crowd"}) {
    Battle battle(bench::battle_scene(name).build(100));
    while (!battle.done()) battle.step();
    for (const UnitView& unit : battle.units()) {
      EXPECT_TRUE(unit.domain == Domain::air || unit.health > 50) << name << ": " << unit.name;
    }
  }
}

TEST(BenchDecide, ReportsEachLayout) {
  const Outcome bench = run_volley({"bench", "decide", "--repeats", "1", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.err;
  const auto result = nlohmann::json::parse(bench.out);
  EXPECT_GT(result["growth_10x"], 0);
  for (const char* layout : {"wider_map", "same_map", "in_depth"}) {
    EXPECT_GT(result[layout]["fired"][1].get<int>(), 9 * result[layout]["fired"][0].get<int>()) << layout;
  }
}

/// The two times are printed to a ten-thousandth of a second, and their ratio to a thousandth.
void expect_ratio(double ratio, double above, double below) {
  constexpr double rounding = 0.00005;
  EXPECT_GE((ratio + 0.001) * (below + rounding), above - rounding);
  EXPECT_LE((ratio - 0.001) * (below - rounding), above + rounding);
}

TEST(BenchStudy, PrintsTheTimesBehindItsRatio) {
  // It fails if a batched run's hash differs from the same run's alone.
  const Outcome bench = run_volley({"bench", "study", "--runs", "3", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.err;
  const auto result = nlohmann::json::parse(bench.out);
  EXPECT_EQ(result["runs"], 3);
  expect_ratio(result["speedup"], result["single_seconds"], result["batched_seconds"]);
}

TEST(BenchRecord, PrintsTheTimesBehindItsRatio) {
  // It fails if recording changes the hash.
  const Outcome bench = run_volley({"bench", "record", "--projectiles", "10", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.err;
  const auto result = nlohmann::json::parse(bench.out);
  EXPECT_GT(result["file_bytes"], 0);
  expect_ratio(1 + result["overhead"].get<double>(), result["recorded_seconds"], result["plain_seconds"]);
}

}  // namespace
}  // namespace volley::test
