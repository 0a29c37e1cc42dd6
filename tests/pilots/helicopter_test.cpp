#include <gtest/gtest.h>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

std::string sticks(double time, const std::string& positions) {
  return order(time, "kite", "fly", positions + "\non = false");
}

std::string kite(double duration, const std::string& position, const std::string& more = "") {
  return "duration = " + std::to_string(duration) + "\n" + blue("kite", "helicopter", position, more);
}

float hill_at_600(float /*x*/, float y) { return greater(0.0F, 80 - magnitude(y - 600) / 2); }

TEST(Helicopter, SticksSetItsVelocityAndTurn) {
  const Sortie flown(kite(16, "750, 750, 100") + sticks(0, "forward = 1") +
                     sticks(4, "sideways = 1\nclimb = 1") + sticks(9, "turn = 0.5") +
                     sticks(11, "forward = 1\nsideways = 1\nclimb = -1"));
  EXPECT_LT(distance(flown.at("kite", 3.9).velocity, {0, 26, 0}), 0.01);
  EXPECT_EQ(flown.at("kite", 3.9).position.z, 100);
  EXPECT_LT(distance(flown.at("kite", 8.9).velocity, {13, 0, 9}), 0.01);
  EXPECT_NEAR(flown.at("kite", 12).heading, 70, 0.1);
  for (const UnitView& unit : flown.track("kite")) ASSERT_LE(length(unit.velocity), 28);
}

TEST(Helicopter, FlownAtAHillIsWarnedBeforeContact) {
  const Sortie flown(on_ground(kite(20, "750, 200, 40") + sticks(0, "forward = 1"), hill_at_600));
  const auto warnings = flown.of(EventKind::warning, "terrain");
  const auto damage = flown.of(EventKind::damage);
  ASSERT_FALSE(warnings.empty());
  ASSERT_FALSE(damage.empty());
  EXPECT_GE(damage[0].time - warnings[0].time, 2);
  EXPECT_LE(damage[0].time - warnings[0].time, 3);
  EXPECT_EQ(flown.health("kite"), 0);
}

TEST(Helicopter, IsWarnedOfARidgeThatItsLookAheadPassesOver) {
  const auto wall = [](float /*x*/, float y) { return y == 600 ? 60.0F : 0.0F; };
  const Sortie flown(on_ground(kite(20, "750, 200, 40") + sticks(0, "forward = 1"), wall));
  EXPECT_GE(flown.of(EventKind::warning, "terrain").size(), 2U);
  for (const UnitView& unit : flown.track("kite")) ASSERT_LT(unit.position.y, 600);
}

TEST(Helicopter, LevelFlightOverFlatGroundGetsNoPullUpOrTerrain) {
  for (const char* height : {"1", "2", "5", "10", "16", "60"}) {
    const Sortie flown(kite(12, std::string("750, 200, ") + height) + sticks(0, "forward = 1\nturn = 0.2"));
    EXPECT_TRUE(flown.of(EventKind::warning, "pull_up").empty()) << height;
    EXPECT_TRUE(flown.of(EventKind::warning, "terrain").empty()) << height;
    EXPECT_EQ(flown.health("kite"), 100);
  }
}

TEST(Helicopter, TerrainNeedsBothOfItsLimits) {
  const auto warned = [](const std::string& height, float step) {
    const auto shelf = [step](float /*x*/, float y) { return y >= 400 ? step : 0; };
    const Sortie flown(on_ground(kite(12, "750, 200, " + height) + sticks(0, "forward = 1"), shelf));
    return !flown.of(EventKind::warning, "terrain").empty();
  };
  EXPECT_TRUE(warned("40", 30.5F));
  EXPECT_FALSE(warned("40", 29.5F));  // It leaves over 10 wm.
  EXPECT_TRUE(warned("8", 3.2F));
  EXPECT_FALSE(warned("8", 2.8F));  // It leaves over 8 / 1.6 wm.
}

TEST(Helicopter, PullUpSoundsWhenTwoSecondsOfSinkLeaveTwoMetres) {
  const Sortie flown(kite(20, "750, 200, 60") + sticks(0, "forward = 1\nclimb = -0.5"));
  const auto warnings = flown.of(EventKind::warning, "pull_up");
  ASSERT_FALSE(warnings.empty());
  const float sink = 4.5F;
  EXPECT_LE(warnings[0].value, 2 + 2 * sink);
  EXPECT_GT(warnings[0].value, 2 + 1.5F * sink);
  EXPECT_TRUE(flown.of(EventKind::warning, "terrain").empty());
  const auto all = flown.of(EventKind::warning);
  for (std::size_t i = 1; i < all.size(); ++i) EXPECT_GE(all[i].tick - all[i - 1].tick, 30U);
}

TEST(Helicopter, AltitudeSoundsOnceAndIsRearmedOnlyAbove55) {
  const auto rise = [](double time, const char* climb) {
    return sticks(time, std::string("forward = 0.5\nclimb = ") + climb);
  };
  // It goes down to 22, up to 48, down to 22, up to 61 and down to 22.
  const Sortie flown(kite(40, "750, 200, 40") + rise(0, "-0.5") + rise(4, "0.5") + rise(10, "-0.5") +
                     rise(16, "0.5") + rise(25, "-0.5") + rise(34, "0"));
  ASSERT_LT(flown.at("kite", 16).position.z, 24);
  const auto warnings = flown.of(EventKind::warning, "altitude");
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_LT(warnings[0].time, 5);
  EXPECT_GT(warnings[1].time, 30);
  EXPECT_LT(warnings[1].value, 25);
}

TEST(Helicopter, StoppingLowWithWeaponsOnGivesCheckGear) {
  const auto count = [](const std::string& height, const std::string& more) {
    const Sortie flown(kite(12, "750, 200, " + height, more) + sticks(0, "forward = 1") + sticks(3, ""));
    return flown.of(EventKind::warning, "check_gear").size();
  };
  EXPECT_EQ(count("12", ""), 1U);
  EXPECT_EQ(count("12", "hold_fire = true"), 0U);
  EXPECT_EQ(count("40", ""), 0U);
}

TEST(Helicopter, GroundContactCosts200HealthASecond) {
  const Sortie crash(kite(5, "750, 200, 5") + sticks(0, "climb = -1"));
  ASSERT_EQ(crash.of(EventKind::destroy).size(), 1U);
  EXPECT_NEAR(crash.of(EventKind::destroy)[0].time - crash.of(EventKind::damage)[0].time, 0.5, 0.04);

  const double contact = crash.of(EventKind::damage)[0].time;
  const Sortie graze(kite(5, "750, 200, 5") + sticks(0, "climb = -1") + sticks(contact + 0.05, "climb = 1"));
  EXPECT_NEAR(graze.health("kite"), 100 - 200.0 * 2 / 30, 0.01);
  EXPECT_EQ(graze.about("kite", EventKind::landing, "lift_off").size(), 1U);
}

TEST(Helicopter, LandingModeIsSafeRepairsAndKeepsWeaponsOff) {
  const Sortie flown(kite(20, "750, 200, 20", "health = 40\nhold_fire = true") +
                     order(0, "kite", "fly", "climb = -1\non = true"));
  EXPECT_TRUE(flown.of(EventKind::damage).empty());
  EXPECT_TRUE(flown.shots("kite").empty());
  const auto down = flown.about("kite", EventKind::landing, "touchdown");
  const auto repaired = flown.about("kite", EventKind::landing, "repaired");
  ASSERT_EQ(down.size(), 1U);
  ASSERT_EQ(repaired.size(), 1U);
  EXPECT_NEAR(repaired[0].time - down[0].time, 60 / 5.0, 0.1);
  EXPECT_EQ(flown.health("kite"), 100);
}

TEST(Helicopter, AltitudeHoldNeverMeetsTheGround) {
  const auto crags = [](float x, float y) {
    const float spikes = static_cast<int>(x * 7 + y * 13) % 485 == 0 ? 90 : 0;
    return spikes + (y > 500 && y < 640 ? 260.0F : 0.0F) + 30 * magnitude(sin_degrees(x * 2));
  };
  const Sortie flown(
      on_ground(kite(170, "300, 300", "route = [[500, 800, 5], [900, 570], [820, 100]]"), crags));
  EXPECT_EQ(flown.pilot("kite", "waypoint").size(), 3U);
  EXPECT_GT(flown.least_height("kite"), 0.9);
  EXPECT_EQ(flown.health("kite"), 100);
  EXPECT_TRUE(flown.of(EventKind::warning).empty());
}

TEST(Helicopter, HoverGivesItBackToAltitudeHold) {
  const Sortie flown(on_ground(
      kite(30, "750, 200, 40") + sticks(0, "forward = 1") + order(11, "kite", "hover"), hill_at_600));
  EXPECT_EQ(flown.health("kite"), 100);
  EXPECT_LT(length(flown.at("kite", 29).velocity), 0.1);
  EXPECT_GE(height_of(flown.at("kite", 29)), 7.9);
}

TEST(Helicopter, StartsParkedWhenHoldingFireOnTheGround) {
  const Sortie flown(kite(15, "750, 200", "hold_fire = true") + order(5, "kite", "weapons_free"));
  EXPECT_EQ(flown.at("kite", 4.9).position.z, 0);
  EXPECT_NEAR(flown.at("kite", 14.9).position.z, 30, 1);
  EXPECT_EQ(flown.health("kite"), 100);
}

TEST(Helicopter, DisabledItLandsAtHomeAndIsRepaired) {
  const Sortie flown(kite(50, "750, 500", "health = 45\nhome = [750, 200]"));
  const auto down = flown.about("kite", EventKind::landing, "touchdown");
  ASSERT_EQ(down.size(), 1U);
  EXPECT_LT(level_distance(down[0].position, {750, 200, 0}), 5);
  EXPECT_EQ(flown.health("kite"), 100);
  EXPECT_GT(flown.at("kite", 49).position.z, 20);
}

TEST(Helicopter, WithNoHomeNamedItStaysDownUnlessItIsInLandingMode) {
  const Sortie flown(kite(80, "750, 500", "health = 45") + order(40, "kite", "hold_fire"));
  EXPECT_EQ(flown.at("kite", 39).health, 45);
  EXPECT_EQ(height_of(flown.at("kite", 39)), 0);
  EXPECT_EQ(flown.health("kite"), 100);
}

TEST(Helicopter, TheTriggerFiresAtWhatIsInAnEnvelopeOrElseAhead) {
  const std::string pulled = order(0, "kite", "fly", "on = true");
  const Sortie blind(kite(1, "750, 200, 30") + pulled);
  EXPECT_EQ(blind.shots("kite", "air_rocket").size(), 4U);
  const Sortie aimed(kite(6, "750, 200, 30") + red("tank", "tank", "780, 450", "hold_fire = true") + pulled);
  EXPECT_EQ(aimed.shots("kite").at(0).other, aimed.id("tank"));
  EXPECT_LE(aimed.health("tank"), 50);
}

TEST(Helicopter, FlyWithNoUnitNamedTakesTheTeamsFirstWorkingOne) {
  Battle battle(Scenario::parse("duration = 5\n" + red("foe", "transport", "100, 1400") +
                                blue("jet", "bomber", "100, 100") +
                                blue("lame", "helicopter", "300, 100, 50", "health = 30\nhome = [900, 100]") +
                                blue("kite", "helicopter", "750, 100, 50")),
                on("scalar"));
  battle.command({.action = Action::fly, .on = false, .climb = 1});
  while (!battle.done()) battle.step();
  EXPECT_GT(battle.units()[3].position.z, 85);
  EXPECT_LT(battle.units()[2].position.z, 55);
}

}  // namespace
}  // namespace volley::test
