// Swept hits, damage, and fuzzy shots as real projectiles.
#include <gtest/gtest.h>

#include <random>

#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

const std::string range_day = R"(
duration = 4
world = { atmosphere = "none", gravity = 0 }
type.post = { radius = 1, mitigation = 10 }
weapon.w = { speed = 4000, potency = 40 }
unit = [{ name = "post", type = "post", position = [750, 200, 30] }]
raid = [{ name = "r", weapon = "w", from = [750, 1400, 30], at = [750, 0, 30] }]
)";

const std::string fuzzy_day = R"(
duration = 20
weapon.w = { speed = 100, potency = 60, path = { base = "bezier", wobble = "helix", amplitude = 12 } }
unit = [{ name = "tank", type = "tank", position = [750, 200] }]
raid = [{ name = "r", weapon = "w", from = [750, 900], target = "tank" }]
)";

}  // namespace

TEST(Hits, AFastShotNeverPassesThroughAUnit) {
  std::mt19937 random(9);
  for (int trial = 0; trial < 30; ++trial) {
    const std::string speed = "weapon.w.speed=" + std::to_string(400 + random() % 4600);
    EXPECT_EQ(fight(range_day, {speed, "unit.post.position=[750.9,200,30]"}).health("post"), 70) << speed;
    EXPECT_EQ(fight(range_day, {speed, "unit.post.position=[751.1,200,30]"}).health("post"), 100) << speed;
  }
}

TEST(Hits, AFastShotNeverPassesThroughARidge) {
  const auto ridge = [](float, float y) { return y == 750 ? 31.0F : 0.0F; };
  std::mt19937 random(9);
  for (int trial = 0; trial < 10; ++trial) {
    const Fought fought =
        fight(over_ground(range_day, 151, ridge,
                          {"weapon.w.arc=low", "weapon.w.speed=" + std::to_string(400 + random() % 4600)}));
    EXPECT_NEAR(fought.of(EventKind::impact).at(0).position.y, 750 + 10.0 / 31, 0.01);
    EXPECT_EQ(fought.health("post"), 100);
  }
}

TEST(Hits, AUnitThatCrossesAShotsPathWithinOneTickIsHit) {
  // Both reach (750, 200) at 1.21 s, between two ticks.
  const Fought fought =
      fight(range_day, {"type.post.domain=air", "type.post.speed=200", "unit.post.position=[508,200,30]",
                        "unit.post.route=[[1400,200,30]]", "weapon.w.speed=991.7355"});
  EXPECT_EQ(fought.health("post"), 70);
}

TEST(Hits, ASleepingShotHitsAUnitThatIsSpawnedOrPlacedInItsWay) {
  const Scenario scenario =
      Scenario::parse(range_day, {"weapon.w.speed=300", "unit.post.position=[630,800]"});
  Battle spawned(scenario);
  Battle placed(scenario);
  while (!placed.done()) {
    if (spawned.tick() == 58)
      spawned.command({.action = Action::spawn, .unit = "new", .name = "post", .to = Place{750, 800, 30}});
    // It crosses the shot's line, with no velocity given, just as the shot arrives.
    const auto part = static_cast<float>(placed.tick() + 1) / 60;
    placed.command({.action = Action::place, .unit = "post", .to = Place{630 + 120 * part, 800, 30 * part}});
    spawned.step();
    placed.step();
  }
  EXPECT_EQ(spawned.units()[1].health, 70);
  EXPECT_EQ(placed.units()[0].health, 70);
}

TEST(Hits, DamageIsPotencyLessMitigationAndDisablesAtFifty) {
  EXPECT_EQ(fight(range_day, {"weapon.w.potency=10"}).health("post"), 100);
  const Fought fought = fight(range_day, {"weapon.w.potency=35", "raid.r.count=5", "raid.r.interval=0.2"});
  const auto hits = fought.of(EventKind::damage);
  ASSERT_EQ(hits.size(), 4U);
  EXPECT_EQ(fought.of(EventKind::disable).at(0).time, hits[1].time);
  EXPECT_EQ(fought.of(EventKind::destroy).at(0).time, hits[3].time);
  EXPECT_EQ(fought.health("post"), 0);
}

TEST(Hits, ABlastFadesWithDistanceAndSparesItsOwnSide) {
  const auto health = [](const std::string& east, const std::string& team) {
    return fight(range_day, {"weapon.w.blast_radius=20", "weapon.w.potency=90", "raid.r.at=[750,200]",
                             "raid.r.team=" + team, "raid.r.from=[750,200,500]",
                             "unit.post.position=[" + east + ",200]"})
        .health("post");
  };
  EXPECT_NEAR(health("756", "red"), 100 - (90 * 0.75 - 10), 0.01);
  EXPECT_NEAR(health("761", "red"), 100 - (90 * 0.5 - 10), 0.01);
  EXPECT_EQ(health("772", "red"), 100);
  EXPECT_EQ(health("756", "blue"), 100);
}

TEST(Hits, AShotThatMeetsNothingExpires) {
  const Fought fought = fight(range_day, {"weapon.w.life=2.5", "raid.r.at=[0,0,900]"});
  EXPECT_NEAR(fought.of(EventKind::expire).at(0).time, 2.5, 1e-6);
  EXPECT_EQ(fought.summary.threats.expired, 1U);
}

TEST(FuzzyShots, ArriveExactlyAndOnTimeEvenOnAMovingUnit) {
  const Fought still =
      fight(fuzzy_day, {"weapon.w.path.flight_time=3.01", "weapon.w.life=1", "weapon.w.scatter=9"});
  EXPECT_EQ(still.of(EventKind::impact).at(0).position, (Vec3{750, 200, 0}));
  EXPECT_NEAR(still.of(EventKind::impact).at(0).time, 3.01, 1e-4);
  EXPECT_EQ(fight(fuzzy_day, {"unit.tank.route=[[0,200]]"}).health("tank"), 65);
}

TEST(FuzzyShots, ABallisticOneOutOfReachLandsShortOrIsRefused) {
  const Fought fought = fight(fuzzy_day, {"weapon.w.path.base=ballistic", "weapon.w.speed=70"});
  EXPECT_NEAR(fought.of(EventKind::impact).at(0).position.y, 900 - 70 * 70 / 8.75, 0.01);
  EXPECT_EQ(fought.health("tank"), 100);
  const Fought refused =
      fight(fuzzy_day, {"weapon.w.path.base=ballistic", "weapon.w.speed=70", "weapon.w.out_of_reach=refuse"});
  EXPECT_EQ(refused.summary.threats.refused, 1U);
}

TEST(FuzzyShots, PhasesAreFixedRandomOrSpreadOverMuzzles) {
  const auto midway = [](const std::string& mode) {
    std::vector<Vec3> points;
    const Flown flown =
        fly(fuzzy_day, {"raid.r.count=3", "weapon.w.path.muzzles=2", "weapon.w.path.phase_mode=" + mode});
    points.reserve(flown.trails.size());
    for (const auto& [id, trail] : flown.trails) points.push_back(trail.at(100).position);
    return points;
  };
  EXPECT_EQ(midway("fixed")[0], midway("fixed")[1]);
  EXPECT_GT(distance(midway("random")[0], midway("random")[2]), 0.1);
  const std::vector<Vec3> spread = midway("muzzles");
  EXPECT_NEAR(distance(spread[0], spread[1]), 24, 0.01);
  EXPECT_EQ(spread[0], spread[2]);
}

TEST(FuzzyShots, AreSeenAndShotDown) {
  const Fought fought = fight(R"(
duration = 60
weapon.w = { speed = 35, threat_class = "cm", path = { base = "bezier", muzzle_angle = 15, wobble = "wave", amplitude = 4, wavelength = 250 } }
unit = [{ name = "depot", type = "depot", position = [750, 200] }, { type = "sam_battery", position = [750, 300] }]
raid = [{ weapon = "w", count = 3, interval = 3, from = [750, 1450], target = "depot" }]
)");
  EXPECT_GE(fought.summary.threats.intercepted, 2U);
}

}  // namespace volley::test
