// Fuzzy shots and the ground under them.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

const std::string low_swirl = R"(
duration = 15
weapon.w = { speed = 80, threat_class = "cm", path = { wobble = "helix", amplitude = 25, phase_mode = "random" } }
raid = [{ name = "r", weapon = "w", count = 5, from = [750, 1200], at = [750, 200] }]
)";

float ridge(float /*x*/, float y) { return greater(60 - std::abs(y - 700) / 2, 0.0F); }

}  // namespace

TEST(FuzzyShots, StayAboveAPlainTheSeaAndHillsAndStillArriveExactly) {
  const auto check = [](const Flown& flown, const auto& surface) {
    for (const auto& [id, trail] : flown.trails) {
      for (const Sample& at : trail) ASSERT_GE(at.position.z, surface(at.position.x, at.position.y) - 1e-3F);
    }
    EXPECT_GT(flown.peak(), 24);
    ASSERT_EQ(flown.of(EventKind::impact).size(), 5U);
    for (const Event& impact : flown.of(EventKind::impact))
      EXPECT_EQ(impact.position, (Vec3{750, 200, surface(750, 200)}));
  };
  check(fly(low_swirl), [](float, float) { return 0.0F; });
  check(fly(low_swirl, {"world.sea_level=7"}), [](float, float) { return 7.0F; });
  check(fly(over_ground(low_swirl, 151, ridge)), ridge);
}

TEST(FuzzyShots, GiveOneHashOnEveryBackEndOverHillsAndUnderFire) {
  const Scenario scenario = over_ground(R"(
duration = 15
weapon.w = { speed = 80, threat_class = "cm", path = { wobble = "helix", amplitude = 25 } }
raid = [{ weapon = "w", count = 8, interval = 0.3, from = [750, 1200], target = "tank" }]
unit = [{ name = "tank", type = "tank", position = [750, 200], route = [[0, 200]] },
        { type = "sam_battery", position = [750, 100] }, { type = "gun_turret", position = [760, 300] }]
weapon.gun_turret.interceptor.against = ["cm"]
)",
                                        151, ridge);
  const auto hash_on = [&](const EngineOptions& options) {
    Battle battle(scenario, options);
    while (!battle.done()) battle.step();
    EXPECT_GT(battle.interceptors().fired, 4U);
    return battle.state_hash();
  };
  EXPECT_EQ(hash_on(on("simd", 2)), hash_on(on("scalar")));
  EXPECT_EQ(hash_on(on("thrust-host")), hash_on(on("scalar")));
}

}  // namespace volley::test
