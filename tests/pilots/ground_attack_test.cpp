#include <gtest/gtest.h>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

/// A striker with the given slots, by default 900 wm south of a target.
std::string raid_with(const std::string& slots, int seconds, const std::string& start = "750, 0") {
  return "duration = " + std::to_string(seconds) + "\n" + practice_types() +
         "[type.raider]\nextends = 'striker'\nslots = [" + slots + "]\n" + blue("jet", "raider", start) +
         red("hut", "bunker", "750, 900");
}

constexpr const char* two_sticks = "{}, { weapon = 'bomb', ammo = 4, burst = 2, interval = 0.2 }";
constexpr const char* weak_bombs = "weapon.bomb.potency=10";

float range_to_hut(const Event& event) { return level_distance(event.position, {750, 900, 0}); }

TEST(GroundAttack, ABombRunGoesThroughEveryPhaseAndTurnsBackAtTheInitialDistance) {
  const Sortie flown(raid_with(two_sticks, 70), {weak_bombs});
  EXPECT_EQ(flown.story("jet"),
            "target initial_point inbound run_in outbound inbound run_in outbound no_ammo going_home ");
  const auto inbound = flown.pilot("jet", "inbound");
  for (const Event& event : inbound) EXPECT_NEAR(range_to_hut(event), 8 * 42, 43);
  EXPECT_GT(inbound.at(1).position.y, 900);
  const auto bombs = flown.shots("jet", "bomb");
  ASSERT_EQ(bombs.size(), 4U);
  EXPECT_NEAR(bombs[1].time - bombs[0].time, 0.2, 0.001);
  for (const Event& bomb : bombs) EXPECT_NEAR(bomb.position.z, 70, 1);
  for (const Event& impact : flown.of(EventKind::impact)) EXPECT_LT(range_to_hut(impact), 12);
}

TEST(GroundAttack, TheInitialPointFollowsOwnSpeedAndTheTargetsHeight) {
  const auto plateau = [](float /*x*/, float y) { return y > 880 && y < 920 ? 100.0F : 0.0F; };
  const Sortie flown(on_ground(raid_with(two_sticks, 25, "750, 0, 150"), plateau, {"unit.jet.speed=56"}));
  const Event inbound = flown.pilot("jet", "inbound").at(0);
  EXPECT_GE(range_to_hut(inbound), 8 * 56);
  EXPECT_NEAR(inbound.position.z, 170, 2);
  EXPECT_LE(flown.health("hut"), 50);
}

TEST(GroundAttack, RocketsAreFiredInATenDegreeGlideAndEndTheRun) {
  const Sortie flown(raid_with("{ weapon = 'air_rocket', ammo = 8, range = 200, burst = 4 }", 30),
                     {"weapon.air_rocket.potency=8"});
  const auto rockets = flown.shots("jet");
  ASSERT_EQ(rockets.size(), 4U);
  const Vec3 velocity = flown.at("jet", rockets[0].time).velocity;
  EXPECT_NEAR(atan2_degrees(-velocity.z, length(level(velocity))), 10, 1);
  EXPECT_EQ(flown.pilot("jet", "outbound").at(0).tick, rockets[3].tick);
  EXPECT_LT(flown.health("hut"), 100);
}

TEST(GroundAttack, GunsFireAgainInOneRunWhichEndsOnPassing) {
  const Sortie flown(raid_with("{ weapon = 'cannon', ammo = 99, range = 200, burst = 3, pause = 0.5 }", 26),
                     {"type.bunker.mitigation=11"});
  const Event outbound = flown.pilot("jet", "outbound").at(0);
  EXPECT_LT(range_to_hut(outbound), 15);
  EXPECT_GE(flown.shots("jet").size(), 9U);
  EXPECT_LT(flown.shots("jet").back().time, outbound.time);
  EXPECT_LT(flown.health("hut"), 95);
  EXPECT_GT(flown.least_height("jet"), 8);
}

TEST(GroundAttack, MissilesAreFiredLevelAndAgainInOneRun) {
  for (const std::string weapon : {"beam_rider", "designated", "cruise_air"}) {
    const Sortie flown(
        raid_with("{ weapon = '" + weapon + "', ammo = 2, range = 500, cone = 30, pause = 1 }", 30),
        {"weapon." + weapon + ".potency=20"});
    ASSERT_EQ(flown.shots("jet").size(), 2U) << weapon;
    EXPECT_TRUE(flown.pilot("jet", "outbound").empty()) << weapon;
    EXPECT_NEAR(flown.at("jet", flown.shots("jet")[1].time).velocity.z, 0, 1) << weapon;
    EXPECT_LT(flown.health("hut"), 75) << weapon;
  }
}

TEST(GroundAttack, TheFirstSlotWithAmmunitionInItsEnvelopeIsUsed) {
  const Sortie flown(raid_with("{ weapon = 'heat_seeker', range = 400, cone = 60 },"
                               "{ weapon = 'beam_rider', ammo = 0, range = 500 },"
                               "{ weapon = 'rifle', ammo = 5, range = 200, cone = 60, burst = 5 },"
                               "{ weapon = 'cannon', ammo = 2, range = 200, cone = 60, burst = 4 },"
                               "{ weapon = 'designated', range = 400, cone = 60 }",
                               25),
                     {"type.bunker.mitigation=6", "weapon.designated.potency=10"});
  EXPECT_TRUE(flown.shots("jet", "heat_seeker").empty());
  EXPECT_EQ(flown.shots("jet").size(), 8U);
  EXPECT_LT(flown.shots("jet", "designated").at(0).time, flown.shots("jet", "rifle").at(0).time);
  EXPECT_LT(flown.shots("jet", "rifle").at(4).time, flown.shots("jet", "cannon").at(0).time);
}

TEST(GroundAttack, ARadarHunterIsKeptForARadarThatIsOn) {
  const std::string toml =
      "duration = 6\n" + blue("jet", "striker", "750, 0") + red("radar", "command_radar", "750, 800");
  EXPECT_EQ(Sortie(toml).shots("jet", "radar_hunter").size(), 1U);
  EXPECT_TRUE(Sortie(toml, {"unit.radar.radar_on=false"}).shots("jet").empty());
}

TEST(GroundAttack, ATargetIsReachedFromAnyStart) {
  for (const char* start : {"750, 900", "800, 900", "690, 950", "750, 1000", "950, 880", "750, 800"}) {
    for (const char* slots :
         {two_sticks, "{ weapon = 'air_rocket', ammo = 16, least_range = 50, burst = 4 }"}) {
      const Sortie flown(raid_with(slots, 50, start));
      EXPECT_LE(flown.health("hut"), 50) << start << " " << slots << " " << flown.story("jet");
    }
  }
}

TEST(GroundAttack, EachStockAttackerKnocksOutAMovingTank) {
  for (const char* type : {"striker", "bomber", "helicopter"}) {
    const Sortie flown("duration = 70\n" + blue("craft", type, "750, 100") +
                       red("tank", "tank", "500, 700", "route = [[1400, 700]]"));
    EXPECT_LE(flown.health("tank"), 50) << type << " " << flown.story("craft");
  }
}

TEST(Gunners, ShootTheNearestEnemyThatTheyCanHurtUnlessHoldingFire) {
  const std::string toml = "duration = 12\n" + practice_types() + blue("tank", "tank", "750, 750") +
                           blue("friend", "bunker", "750, 780") + red("far", "bunker", "850, 750") +
                           red("near", "bunker", "690, 750") + red("beyond", "bunker", "750, 600");
  const Sortie fought(toml);
  EXPECT_EQ(fought.shots("tank").at(0).other, fought.id("near"));
  EXPECT_LE(fought.health("near"), 50);
  EXPECT_LT(fought.health("far"), 100);
  EXPECT_EQ(fought.health("beyond"), 100);
  EXPECT_TRUE(Sortie(toml, {"unit.tank.hold_fire=true"}).shots("tank").empty());
  EXPECT_TRUE(Sortie(toml, {"type.bunker.mitigation=45"}).shots("tank").empty());
}

}  // namespace
}  // namespace volley::test
