#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

/// A helicopter hovering at (750, 0, 100) and facing north, with eyes alone.
std::string watcher(const std::string& skill) {
  return "duration = 1\n" + practice_types() + "[type.helicopter.aircraft]\nsensor_range = 0\n" +
         blue("eye", "helicopter", "750, 0, 100", "skill = '" + skill + "'");
}

bool notices(const std::string& more, const std::vector<std::string>& overrides = {},
             const std::string& skill = "ace") {
  return Sortie(watcher(skill) + more, overrides).first_target("eye") != 0;
}

std::string balloon_at(const std::string& position) { return red("it", "balloon", position); }

TEST(Senses, EyesReachFiveToTenMilesBySkillWithinTheVisibility) {
  const std::vector<std::string> clear{"world.visibility=5000"};
  EXPECT_TRUE(notices(balloon_at("750, 920, 100"), clear, "rookie"));
  EXPECT_FALSE(notices(balloon_at("750, 932, 100"), clear, "rookie"));
  EXPECT_TRUE(notices(balloon_at("750, 1845, 100"), clear));
  EXPECT_FALSE(notices(balloon_at("750, 1860, 100"), clear));
  EXPECT_TRUE(notices(balloon_at("750, 295, 100"), {"world.visibility=300"}));
  EXPECT_FALSE(notices(balloon_at("750, 305, 100"), {"world.visibility=300"}));
}

TEST(Senses, EyesNeverSeeIntoOutOfOrThroughACloudButRadarDoes) {
  const auto cloud = [](const std::string& position) {
    return balloon_at("750, 600, 100") + "[[world.cloud]]\nradius = 80\nthickness = 40\nposition = [" +
           position + "]";
  };
  for (const char* position : {"750, 0, 100", "750, 300, 115", "750, 600, 100"}) {
    EXPECT_FALSE(notices(cloud(position))) << position;
    EXPECT_TRUE(notices(cloud(position), {"type.helicopter.aircraft.radar_range=700"})) << position;
  }
  for (const char* position : {"750, 300, 125", "835, 300, 100", "750, 690, 100"}) {
    EXPECT_TRUE(notices(cloud(position))) << position;
  }
}

TEST(Senses, RadarHasARangeAndAConeAndSensorsSeeOnlyTheGround) {
  std::vector<std::string> radar{"world.visibility=0", "type.helicopter.aircraft.radar_range=500"};
  EXPECT_TRUE(notices(balloon_at("1050, 200, 100"), radar));
  EXPECT_FALSE(notices(balloon_at("1050, 150, 100"), radar));
  EXPECT_FALSE(notices(balloon_at("750, 510, 100"), radar));
  EXPECT_FALSE(notices(red("it", "bunker", "750, 400"), radar));
  radar.emplace_back("type.balloon.signature=3");
  EXPECT_TRUE(notices(balloon_at("750, 1400, 100"), radar));
  radar.emplace_back("type.balloon.jamming=1");
  EXPECT_FALSE(notices(balloon_at("750, 800, 100"), radar));

  const std::vector<std::string> sensors{"world.visibility=0", "type.helicopter.aircraft.sensor_range=500"};
  EXPECT_TRUE(notices(red("it", "bunker", "750, -400"), sensors));
  EXPECT_FALSE(notices(red("it", "bunker", "750, 500"), sensors));
  EXPECT_FALSE(notices(balloon_at("750, 300, 100"), sensors));
}

TEST(Senses, TerrainBlocksThemAll) {
  const std::string toml = watcher("ace") + balloon_at("750, 600, 100") + red("hut", "bunker", "700, 600");
  for (const float height : {30.0F, 110.0F}) {
    const Sortie flown(
        on_ground(toml, [height](float /*x*/, float y) { return y == 300 ? height : 0; },
                  {"type.helicopter.aircraft.radar_range=900", "type.helicopter.aircraft.sensor_range=900"}));
    EXPECT_EQ(flown.first_target("eye") != 0, height < 100);
  }
}

TEST(Senses, SkilledPilotsCheckBehindMoreOften) {
  const auto share = [](const std::string& skill) {
    const Scenario scenario = Scenario::parse(watcher(skill) + balloon_at("750, -400, 100"));
    int seen = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed)
      seen += Sortie(scenario, seed).first_target("eye") != 0 ? 1 : 0;
    return seen / 200.0;
  };
  EXPECT_NEAR(share("rookie"), 0.15, 0.08);
  EXPECT_NEAR(share("ace"), 0.85, 0.08);
}

std::string flight_of(int count, const std::string& more = "") {
  std::string toml = "duration = 3\n" + practice_types();
  for (int i = 0; i < count; ++i) {
    toml += blue(fmt::format("f{}", i), "fighter", fmt::format("{}, 0", 700 + 20 * i), i > 0 ? more : "");
  }
  return toml + red("near", "balloon", "750, 900, 120") + red("far", "balloon", "750, 1200, 120");
}

TEST(Targets, PilotsPreferAFreeEnemyAndAreNeverTheThird) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Sortie pair(flight_of(2), {}, seed);
    EXPECT_EQ(pair.first_target("f0") + pair.first_target("f1"), pair.id("near") + pair.id("far"));
    const Sortie crowd(flight_of(6), {}, seed);
    std::multiset<Id> taken;
    for (int i = 0; i < 6; ++i) taken.insert(crowd.first_target(fmt::format("f{}", i)));
    EXPECT_EQ(taken.count(crowd.id("near")), 2U);
    EXPECT_EQ(taken.count(crowd.id("far")), 2U);
  }
}

TEST(Targets, WingmenTakeThemFromTheirLeader) {
  const Sortie flown(flight_of(3, "leader = 'f0'"));
  EXPECT_EQ(flown.first_target("f0"), flown.id("near"));
  EXPECT_EQ(flown.of(EventKind::pilot, "from_leader").size(), 2U);
  EXPECT_EQ(flown.first_target("f1") + flown.first_target("f2"), flown.id("near") + flown.id("far"));

  const Sortie held(flight_of(2, "leader = 'f0'"), {"unit.f0.hold_fire=true"});
  EXPECT_EQ(held.story("f1"), "formation ");
  const Sortie alone(flight_of(2, "leader = 'f0'") + order(0, "f0", "destroy"));
  EXPECT_EQ(alone.pilot("f1", "target").size(), 1U);
}

TEST(Targets, OfTwoEquallyFarTheLowerIdIsTaken) {
  for (const int side : {-200, 200}) {
    const Sortie flown(watcher("ace") + red("first", "balloon", fmt::format("{}, 400, 100", 750 + side)) +
                       red("second", "balloon", fmt::format("{}, 400, 100", 750 - side)));
    EXPECT_EQ(flown.first_target("eye"), flown.id("first"));
  }
}

TEST(Targets, APilotSwitchesToAnAttacker) {
  const Sortie flown("duration = 12\n" + practice_types() + blue("jet", "gunfighter", "750, 0") +
                     red("bait", "balloon", "750, 800, 120") +
                     red("foe", "fighter", "1900, 300", "heading = 270\nattack = 'jet'"));
  EXPECT_EQ(flown.first_target("jet"), flown.id("bait"));
  EXPECT_EQ(flown.pilot("jet", "self_defence").at(0).other, flown.id("foe"));
}

TEST(Targets, BombersAndTransportsFightAircraftOnlyInSelfDefence) {
  for (const char* type : {"bomber", "transport"}) {
    const std::string toml = "duration = 25\n" + practice_types() + blue("big", type, "750, 500, 100") +
                             red("foe", "gunfighter", "750, 1000, 100", "heading = 180");
    EXPECT_EQ(Sortie(toml, {"unit.foe.hold_fire=true"}).story("big"), "") << type;
    const Sortie attacked(toml, {fmt::format("type.{}.mitigation=11", type)});
    EXPECT_FALSE(attacked.pilot("big", "self_defence").empty()) << type;
    EXPECT_FALSE(attacked.shots("big", "cannon").empty()) << type;
  }
}

TEST(Targets, OnTheGroundTheNearestAirDefenceComesFirst) {
  const std::string toml = "duration = 1\n" + blue("jet", "striker", "750, 0") +
                           red("far", "depot", "750, 500") + red("near", "depot", "750, 400");
  const Sortie plain(toml);
  EXPECT_EQ(plain.first_target("jet"), plain.id("near"));
  const Sortie defended(toml + red("radar", "command_radar", "750, 800") +
                        red("rails", "sam_active", "750, 700"));
  EXPECT_EQ(defended.first_target("jet"), defended.id("rails"));
}

TEST(Targets, AttackOverridesThePilotsChoiceUnlessItIsImpossible) {
  const Sortie flown(flight_of(2) + order(0, "f0", "attack", "target = 'far'") +
                     order(0, "f1", "attack", "target = 'f0'"));
  EXPECT_EQ(flown.pilot("f0", "ordered").at(0).other, flown.id("far"));
  EXPECT_EQ(flown.pilot("f1", "refused").size(), 1U);
}

}  // namespace
}  // namespace volley::test
