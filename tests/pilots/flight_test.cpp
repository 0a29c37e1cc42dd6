#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

TEST(Jet, PlacedOnTheGroundItStartsAtCruisingHeightAndSpeed) {
  const Sortie flown("duration = 4\n" + blue("jet", "fighter", "750, 750", "heading = 90") +
                     order(1, "late", "spawn", "name = 'striker'\nto = [100, 100]"));
  EXPECT_NEAR(flown.at("jet", 0).position.z, 120, 0.01);
  EXPECT_LT(distance(flown.at("jet", 0).velocity, {45, 0, 0}), 0.01);
  EXPECT_NEAR(flown.track("late").back().position.z, 60, 0.01);
  EXPECT_NEAR(length(flown.track("late").back().velocity), 42, 0.01);
}

TEST(Jet, WithNothingToDoItCirclesItsStation) {
  const Sortie flown("duration = 120\n" + blue("jet", "fighter", "750, 750"));
  for (const UnitView& unit : flown.track("jet"))
    ASSERT_LT(level_distance(unit.position, {750, 750, 0}), 280);
}

TEST(Jet, FliesOutAndReturnsToAWaypointInsideItsTurningCircle) {
  // A regular pilot's turning radius is 103 wm.
  for (const int east : {-180, -103, -20, 20, 60, 103, 150, 195}) {
    for (const int north : {-40, 0, 30}) {
      const Vec3 point{750.0F + east, 750.0F + north, 120};
      const Sortie flown("duration = 25\n" + blue("jet", "fighter", "750, 750",
                                                  fmt::format("route = [[{}, {}]]", point.x, point.y)));
      const auto arrivals = flown.pilot("jet", "waypoint");
      ASSERT_EQ(arrivals.size(), 1U) << east << " " << north;
      EXPECT_LE(distance(arrivals[0].position, point), 8.01);
    }
  }
}

TEST(Jet, KeepsWithinItsTurnRateAndSpeeds) {
  const Sortie flown("duration = 60\n" + blue("one", "fighter", "750, 100", "skill = 'ace'") +
                     red("two", "fighter", "700, 1400", "heading = 180"));
  const std::vector<UnitView>& track = flown.track("one");
  for (std::size_t i = 1; i < track.size() && track[i].health > 0 && track[i].present; ++i) {
    const float turn = magnitude(track[i].heading - track[i - 1].heading);
    ASSERT_LE(lesser(turn, 360 - turn), 1.001);
    ASSERT_GE(length(track[i].velocity), 24.99);
    ASSERT_LE(length(track[i].velocity), 70.01);
  }
}

TEST(Aircraft, ClimbInTimeForANarrowRidge) {
  const auto ridge = [](float /*x*/, float y) { return y == 900 ? 120.0F : 0.0F; };
  for (const char* type : {"fighter", "striker", "bomber", "helicopter", "transport"}) {
    for (const int start : {400, 417}) {
      const Sortie flown(on_ground("duration = 45\n" + blue("craft", type, fmt::format("750, {}, 21", start),
                                                            "route = [[750, 1100, 21]]"),
                                   ridge));
      EXPECT_EQ(flown.pilot("craft", "waypoint").size(), 1U) << type;
      EXPECT_GT(flown.least_height("craft"), 5) << type;
    }
  }
}

TEST(Jet, TurnsAwayFromACliffUntilItIsHighEnough) {
  const auto cliff = [](float /*x*/, float y) { return y >= 900 ? 700.0F : 0.0F; };
  for (const char* type : {"fighter", "bomber"}) {
    const Sortie flown(
        on_ground("duration = 120\n" + blue("jet", type, "750, 400, 30", "route = [[750, 1300]]"), cliff));
    EXPECT_EQ(flown.health("jet"), 100) << type;
    EXPECT_EQ(flown.pilot("jet", "waypoint").size(), 1U) << type;
  }
}

TEST(Jet, NeverHitsTheGroundInLowFightsAmongHills) {
  const auto hills = [](float x, float y) { return 60 + 60 * sin_degrees(x) * sin_degrees(y * 1.3F); };
  const Scenario scenario = on_ground(
      "duration = 70\n" + practice_types() + blue("a", "gunfighter", "500, 400, 130") +
          blue("b", "striker", "900, 300") + red("c", "gunfighter", "600, 900, 130", "heading = 180") +
          red("d", "helicopter", "800, 800") + red("e", "tank", "750, 1000") +
          blue("f", "infantry", "270, 620"),
      hills);
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    EXPECT_TRUE(Sortie(scenario, seed).of(EventKind::damage, "ground").empty()) << seed;
  }
}

TEST(Jet, WingmenKeepFormationOnEitherSide) {
  const Sortie flown("duration = 40\n" + blue("two", "fighter", "100, 0", "leader = 'one'") +
                     blue("one", "fighter", "300, 100", "route = [[300, 9000]]") +
                     blue("three", "fighter", "400, 200", "leader = 'one'\nheading = 180"));
  const Vec3 leader = flown.at("one", 39).position;
  EXPECT_LT(distance(flown.at("two", 39).position, leader + Vec3{20, -20, 0}), 3);
  EXPECT_LT(distance(flown.at("three", 39).position, leader + Vec3{-20, -20, 0}), 3);
}

TEST(Jet, DisabledItHeadsHomeAndLeaves) {
  const Sortie flown("duration = 40\n" +
                     blue("jet", "fighter", "750, 750", "health = 50\nhome = [100, 100]") +
                     red("foe", "fighter", "750, 1100", "heading = 180"));
  EXPECT_EQ(flown.story("jet"), "going_home ");
  EXPECT_EQ(flown.first_target("foe"), 0U);
  const auto left = flown.about("jet", EventKind::despawn);
  ASSERT_EQ(left.size(), 1U);
  EXPECT_LT(level_distance(left[0].position, {100, 100, 0}), 9);
}

TEST(Jet, ObeysMoveBeforeItFightsAndIgnoresFace) {
  const Sortie flown("duration = 30\n" + practice_types() + blue("jet", "fighter", "750, 750") +
                     red("foe", "balloon", "750, 1300, 120") +
                     order(0, "jet", "move", "to = [100, 750, 200]") +
                     order(1, "jet", "face", "heading = 123"));
  EXPECT_TRUE(flown.story("jet").starts_with("waypoint target")) << flown.story("jet");
  EXPECT_NEAR(flown.pilot("jet", "waypoint").at(0).position.z, 200, 1);
  EXPECT_NEAR(flown.at("jet", 1.1).heading, 332, 2);
}

TEST(Jet, IsLetGoWhenAGamePlacesItAndKeepsItsWeapons) {
  const Sortie flown("duration = 6\n" + practice_types() + blue("jet", "fighter", "750, 750") +
                     red("foe", "balloon", "750, 1000, 120") +
                     order(0, "jet", "place", "to = [750, 700, 120]\nvelocity = [0, 2, 0]"));
  EXPECT_LT(distance(flown.track("jet").back().position, {750, 712, 120}), 0.1);
  EXPECT_LE(flown.health("foe"), 50);
}

TEST(Wrecks, FallOnFromWhereTheyWereDestroyedWhoeverWasMovingThem) {
  const std::string ahead = "route = [[750, 1400, 200]]\n";
  for (const std::string& craft :
       {blue("craft", "fighter", "750, 100, 200", ahead), blue("craft", "helicopter", "750, 100, 200", ahead),
        blue("craft", "bomber", "750, 100, 200", ahead + "piloted = false"),
        blue("craft", "fighter", "750, 100, 200") +
            order(1, "craft", "place", "to = [750, 100, 200]\nvelocity = [0, 30, 0]")}) {
    const Sortie flown("duration = 20\n" + craft + blue("other", "tank", "10, 10") +
                       order(3, "craft", "destroy") + order(5, "other", "destroy") +
                       order(18, "late", "spawn", "name = 'tank'\nto = [10, 50]"));
    const auto crashes = flown.about("craft", EventKind::landing, "crashed");
    ASSERT_EQ(crashes.size(), 1U) << craft;
    // With no air, 200 wm takes 6.8 s.
    EXPECT_GT(crashes[0].time, 3 + 6.8);
    EXPECT_LT(crashes[0].time, 3 + 9);
    EXPECT_GT(crashes[0].position.y, flown.at("craft", 3).position.y + 50);
    const UnitView& wreck = flown.track("craft").back();
    EXPECT_TRUE(wreck.present);
    EXPECT_EQ(wreck.position, crashes[0].position);
    EXPECT_EQ(wreck.position.z, 0);
    EXPECT_EQ(wreck.velocity, Vec3{});
  }
}

TEST(Wrecks, AreStoppedByARidgeAndDitchInTheSea) {
  const auto ground = [](float x, float y) { return x > 1000 ? -20.0F : y == 700 ? 300.0F : 5.0F; };
  const std::string scripted = "piloted = false\nroute = ";
  const Sortie flown(on_ground("duration = 15\n" +
                                   blue("land", "fighter", "750, 600, 150", scripted + "[[750, 1400]]") +
                                   blue("sea", "fighter", "1300, 600, 150", scripted + "[[1300, 1400]]") +
                                   order(1, "land", "destroy") + order(1, "sea", "destroy"),
                               ground));
  EXPECT_EQ(flown.about("land", EventKind::landing, "crashed").size(), 1U);
  EXPECT_NEAR(flown.track("land").back().position.y, 696, 3);
  EXPECT_EQ(height_of(flown.track("land").back()), 0);
  EXPECT_EQ(flown.about("sea", EventKind::landing, "ditched").at(0).position.z, 0);
}

TEST(Aircraft, ArriveAndLandAtAnyTickRate) {
  const std::string toml = "duration = 60\n" +
                           blue("jet", "fighter", "750, 750", "route = [[800, 750], [200, 200]]") +
                           blue("kite", "helicopter", "750, 500", "health = 45\nhome = [750, 200]");
  for (const int rate : {1, 2, 7, 240}) {
    const Sortie flown(toml, {fmt::format("tick_rate={}", rate)});
    EXPECT_EQ(flown.pilot("jet", "waypoint").size(), 2U) << rate;
    EXPECT_EQ(flown.health("jet"), 100) << rate;
    EXPECT_EQ(flown.health("kite"), 100) << rate;
  }
}

TEST(Aircraft, RandomBattlesKeepToTheRules) {
  const std::array types{"fighter", "striker", "bomber", "helicopter", "transport", "tank", "depot"};
  std::mt19937 random(11);
  for (int trial = 0; trial < 12; ++trial) {
    std::string toml = "duration = 60\n";
    for (int i = 0; i < 12; ++i) {
      // A coarse lattice puts some units exactly on top of others.
      const auto east = 200 + random() % 4 * 350;
      const auto north = 200 + random() % 4 * 350;
      const auto heading = random() % 4 * 90;
      toml +=
          (i % 2 == 0 ? blue : red)(fmt::format("u{}", i), types[random() % types.size()],
                                    fmt::format("{}, {}", east, north), fmt::format("heading = {}", heading));
    }
    const Sortie flown(toml, {"world.heightmap=" + source_path("scenarios/maps/hills.asc")});
    EXPECT_TRUE(flown.of(EventKind::damage, "ground").empty()) << toml;
    for (const Event& shot : flown.of(EventKind::launch)) {
      const UnitView& target = flown.track(shot.other).at(std::max(shot.tick, 1U) - 1);
      ASSERT_NE(target.team, shot.team);
      ASSERT_TRUE(target.health > 50 || shot.tick == 0) << toml;
    }
    for (int i = 0; i < 12; ++i)
      ASSERT_LT(length(flown.track(fmt::format("u{}", i)).back().position), 1e4) << toml;
  }
}

TEST(AirFields, MistakesAreRefusedByName) {
  const std::string jet = blue("a", "fighter", "0, 0");
  const std::string slot = "{ weapon = 'cannon' },";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[type.x]\nspeed = 30\naircraft = {}", "domain"},
      {"[type.fighter]\nspeed = 90", "top_speed"},
      {"[type.fighter]\nspeed = 9", "least_speed"},
      {fmt::format("[type.x]\nslots = [{0}{0}{0}{0}{0}{0}{0}{0}{0}]", slot), "limit is 8"},
      {"[type.x]\nslots = [{ weapon = 'cannon', least_range = 300 }]", "least_range"},
      {"[type.x]\nslots = [{ weapon = 'bomb', kind = 'gun' }]", "cannot be a gun"},
      {blue("a", "fighter", "0, 0", "leader = 'a'"), "itself a wingman"},
      {jet + red("b", "fighter", "0, 0", "leader = 'a'"), "another team"},
      {jet + blue("b", "tank", "0, 0", "leader = 'a'"), "with a pilot"},
      {jet + blue("b", "fighter", "0, 0", "attack = 'a'"), "same team"},
      {jet + order(0, "a", "hover"), "not a helicopter"},
      {jet + red("b", "depot", "0, 0") + order(0, "b", "attack", "target = 'a'"), "has no pilot or gunner"},
      {"[director]", "nothing to do"},
      {jet + "[director]\nexit = [0, 0]\nteam = 'blue'\ngroup = ['a']", "own team"},
      {"[director]\nexit = [0, 0]\nwaves.transport = 'tank'", "not an aircraft"},
      {"[director]\nexit = [0, 0]\nwaves.troop = 'depot'", "can move"}};
  for (const auto& [toml, cause] : cases) {
    try {
      Scenario::parse("duration = 1\n" + toml);
      ADD_FAILURE() << "accepted " << toml;
    } catch (const InputError& error) {
      const std::string message = error.what();
      EXPECT_NE(message.find(cause), std::string::npos) << message;
      EXPECT_NE(message.find("scenario.toml:"), std::string::npos) << message;
    }
  }
}

}  // namespace
}  // namespace volley::test
