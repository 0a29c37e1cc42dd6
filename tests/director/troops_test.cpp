// The director's troops: where they come down, and whether they reach the fight.
#include <gtest/gtest.h>

#include <set>

#include "host/scenario/ground.hpp"
#include "tests/support/flights.hpp"
#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

std::vector<Event> troops_of(const Fought& fought) {
  std::vector<Event> troops = fought.of(EventKind::director, "trooper");
  for (const Event& jump : fought.of(EventKind::director, "paratrooper")) troops.push_back(jump);
  return troops;
}

std::size_t troops_that_fired(const Fought& fought) {
  std::set<Id> shooters;
  for (const Event& launch : fought.of(EventKind::launch)) shooters.insert(launch.unit);
  return std::ranges::count_if(troops_of(fought),
                               [&](const Event& trooper) { return shooters.contains(trooper.id); });
}

TEST(Troops, MostOfThoseInTheEscapeExampleFire) {
  std::size_t landed = 0;
  std::size_t fired = 0;
  for (int seed = 1; seed <= 15; ++seed) {
    const Fought fought = fight(
        Scenario::load(source_path("scenarios/escape.toml"), std::vector{"seed=" + std::to_string(seed)}));
    landed += troops_of(fought).size();
    fired += troops_that_fired(fought);
  }
  EXPECT_GT(landed, 150U);
  EXPECT_GE(3 * fired, 2 * landed) << fired << " of " << landed;
}

/// An unarmed lorry, which rockets hurt only a little, is to go north up the middle of the map.
std::string lorry(int seconds, const std::string& more) {
  return "duration = " + std::to_string(seconds) +
         "\ntick_rate = 10\ntype.lorry = { speed = 8, mitigation = 39.9 }\n" +
         blue("lorry", "lorry", "750, 100") +
         "[director]\nexit = [750, 1400]\nwaves.start = 0\nwaves.count = 1\n" + more + "\n";
}

TEST(Troops, LandAheadOfAFasterGroupAndCutItOff) {
  const Fought found = fight(lorry(170, ""));
  EXPECT_GE(troops_of(found).size(), 12U);
  EXPECT_GE(troops_that_fired(found), troops_of(found).size() * 9 / 10);

  // The first zone is the cheapest, but the lorry will be past it. Walking at the lorry from the second is
  // too slow.
  const Fought placed =
      fight(lorry(170, "waves.transports = 1\nzones = { at = [[750, 150], [1000, 1200]], width = 0.01 }"));
  EXPECT_EQ(placed.of(EventKind::director, "transport").at(0).position, (Vec3{1000, 1200, 0}));
  EXPECT_EQ(troops_that_fired(placed), 4U);
}

TEST(Troops, StayAboardOnceTheGroupIsGone) {
  const Fought fought = fight(lorry(60, order(5, "lorry", "destroy")));
  const auto sent = fought.of(EventKind::director, "transport");
  ASSERT_FALSE(sent.empty());
  EXPECT_TRUE(troops_of(fought).empty());
  EXPECT_EQ(fought.of(EventKind::director, "recalled").size(), sent.size());
  EXPECT_EQ(fought.of(EventKind::despawn).size(), sent.size());
}

TEST(Troops, ComeRoundAWallThatHidesAMemberCloseBy) {
  const Scenario scenario = on_ground(
      lorry(120, "march = false\nwaves.transports = 1\nzones.at = [[750, 160]]"),
      [](float x, float y) { return y == 105 && std::abs(x - 750) < 8 ? 30.0F : 0.0F; },
      {"unit.lorry.position=[750, 99]",
       "type.infantry.slots=[{ weapon = 'hand_rocket', ammo = 3, against = 'ground', range = 16 }]"});
  EXPECT_EQ(troops_that_fired(fight(scenario)), 4U);
}

TEST(Troops, NobodyComesDownOnWaterOrWalksOnIt) {
  // A lake with a spit of land, which is narrower than a transport's doors are apart.
  const auto land = [](float x, float y) {
    return std::hypot(x - 750, y - 500) < 200 && !(x == 750 && y < 450) ? -1.0F : 1.0F;
  };
  const std::string toml = lorry(110, R"(march = false
waves.patrols = 1
waves.patrol = "tank"
waves.variation = 0
zones.at = [[750, 440], [800, 650], [620, 500], [940, 500]]
emplacement = [{ type = "gun_turret", position = [700, 600] }, { type = "escort_ship", position = [750, 900] }])");
  for (const char* setting :
       {"director.waves.paratroops=0", "director.waves.paratroops=1", "director.waves.transport=bomber"}) {
    const Scenario scenario = on_ground(toml, land, {setting});
    const scenario::Ground ground(scenario.model());
    Battle battle(scenario, on("scalar"));
    while (!battle.done()) {
      battle.step();
      for (const UnitView& unit : battle.units()) {
        if (unit.domain == Domain::air || height_of(unit) > 1) continue;
        ASSERT_EQ(ground.wet(unit.position), unit.domain == Domain::sea) << setting << " " << unit.name;
      }
    }
    const auto on_foot = [](const UnitView& unit) {
      return unit.name.starts_with("infantry") && height_of(unit) == 0;
    };
    EXPECT_EQ(std::ranges::count_if(battle.units(), on_foot), 16) << setting;
  }
}

TEST(Troops, AreNotLandedBeyondARiverUnlessThereIsNowhereElseAndThenSaySoOnce) {
  const auto land = [](float /*x*/, float y) { return y == 300 ? -1.0F : 1.0F; };
  const std::string toml = lorry(
      90, "march = false\nwaves.transports = 1\nzones = { at = [[750, 320], [1200, 100]], width = 0.01 }");
  EXPECT_EQ(fight(on_ground(toml, land)).of(EventKind::director, "transport").at(0).position.x, 1200);
  const Fought cut_off = fight(on_ground(toml, land, {"director.zones.at=[[750, 320]]"}));
  EXPECT_EQ(cut_off.of(EventKind::refuse, "no_way").size(), 4U);
}

}  // namespace
}  // namespace volley::test
