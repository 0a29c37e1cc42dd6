// Routes, commands and raid timing.
#include <gtest/gtest.h>

#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

const std::string convoy = R"(
duration = 30
type.boat = { domain = "sea", speed = 10 }
type.drone = { domain = "air", speed = 20 }
unit = [{ name = "tank", type = "tank", position = [900, 100], route = [[980, 100], [980, 180]] },
        { name = "boat", type = "boat", position = [600, 500], route = [[1400, 500]] },
        { name = "drone", type = "drone", position = [0, 0, 50], route = [[100, 0], [0, 0]], loop = true }]
raid = [{ name = "r", weapon = "shell", count = 3, start = 1, interval = 0.7, from = [0, 0], at = [300, 0] }]
)";

Scenario on_a_shore(const std::vector<std::string>& overrides = {}) {
  return over_ground(convoy, 2, [](float x, float) { return (x - 750) / 10; }, overrides);
}

void run_until(Battle& battle, double time) {
  while (battle.time() < time - 1e-9) battle.step();
}

}  // namespace

TEST(Units, FollowTheirRoutesOverGroundWaterAndAir) {
  Battle battle(on_a_shore());
  run_until(battle, 12.5);
  EXPECT_LT(distance(battle.units()[0].position, {980, 120, 23}), 0.02);
  EXPECT_NEAR(battle.units()[0].heading, 0, 0.1);
  EXPECT_LT(distance(battle.units()[2].position, {50, 0, 50}), 0.02);
  run_until(battle, 30);
  EXPECT_LT(distance(battle.units()[0].position, {980, 180, 23}), 0.02);
  EXPECT_EQ(battle.units()[0].velocity, Vec3{});
  EXPECT_NEAR(battle.units()[1].position.x, 750, 0.5) << "a ship stops at the shore";
}

TEST(Units, AVehicleStopsAtTheShoreAndMayWadeOut) {
  Battle battle(on_a_shore({"unit.tank.route=[[0, 100]]", "type.boat.domain=ground"}));
  run_until(battle, 30);
  EXPECT_NEAR(battle.units()[0].position.x, 750, 0.5);
  EXPECT_NEAR(battle.units()[1].position.x, 900, 0.5);
}

TEST(Units, AGunThatMovesAfterFiringIsNeverStrandedByWater) {
  const std::string text = R"(duration = 200
unit = [{ type = "command_radar", position = [200, 80] },
        { type = "rocket_artillery", position = [750, 700], move_after_firing = 130 }]
command = [{ time = 2, action = "fire_support", to = [750, 1300], count = 1 },
           { time = 60, action = "fire_support", to = [750, 1300], count = 1 },
           { time = 120, action = "fire_support", to = [750, 1300], count = 1 }])";
  const Scenario scenario = over_ground(text, 31, [](float, float y) { return y == 750 ? -5.0F : 5.0F; });
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Battle battle(scenario, {.threads = 1}, seed);
    run_until(battle, 200);
    EXPECT_EQ(battle.threats().launched, 3U) << seed;
    EXPECT_LT(battle.units()[1].position.y, 750) << seed;
  }
}

TEST(Units, AScriptedAircraftWithARouteStartsAtItsCruiseHeight) {
  std::vector<std::string> overrides{"unit.drone.type=transport", "unit.drone.piloted=false",
                                     "unit.drone.position=[0, 0]",
                                     "type.transport.aircraft.cruise_height=70"};
  Battle flying(on_a_shore(overrides));
  run_until(flying, 2);
  EXPECT_GT(flying.units()[2].position.x, 10);
  EXPECT_EQ(flying.units()[2].position.z, 70);
  overrides.emplace_back("unit.drone.route=[]");
  Battle parked(on_a_shore(overrides));
  EXPECT_EQ(parked.units()[2].position.z, 0);
  parked.command({.action = Action::move, .unit = "drone", .to = Place{100, 0}});
  run_until(parked, 20);
  EXPECT_LT(distance(parked.units()[2].position, {100, 0, 70}), 0.02);
}

TEST(Units, ASectorRadarKeepsItsFacingAsItDrives) {
  Battle battle(on_a_shore({"unit.tank.type=sam_battery", "unit.tank.speed=8", "unit.tank.heading=200"}));
  run_until(battle, 3);
  EXPECT_GT(battle.units()[0].position.x, 920);
  EXPECT_EQ(battle.units()[0].heading, 200);
}

TEST(Units, ADisabledVehicleStops) {
  Battle battle(on_a_shore({"unit.tank.health=50"}));
  run_until(battle, 3);
  EXPECT_EQ(battle.units()[0].position.x, 900);
}

TEST(Commands, SpawnPlaceAndMoveUnitsOnTheNextStep) {
  Battle battle(on_a_shore());
  battle.command(
      {.action = Action::spawn, .unit = "mine", .team = "red", .name = "tank", .to = Place{850, 0}});
  battle.command({.action = Action::place, .unit = "mine", .to = Place{1050, 0}, .velocity = {0, 3, 0}});
  battle.command({.action = Action::move, .unit = "tank", .to = Place{800, 100}});
  EXPECT_EQ(battle.units().size(), 3U);
  battle.step();
  EXPECT_EQ(battle.commands().size(), 3U);
  run_until(battle, 2);
  EXPECT_TRUE(battle.commands().empty());
  EXPECT_LT(distance(battle.units()[3].position, {1050, 6, 30}), 0.01);
  EXPECT_NEAR(battle.units()[0].position.x, 884, 0.01);
}

// A game whose unit is blocked places it on one spot each tick, with a velocity that carries it 2 wm on.
TEST(Commands, AUnitThatIsPlacedBehindWhereItHadGotToIsStillHit) {
  Battle battle(Scenario::parse(R"(duration = 4
unit = [{ name = "t", type = "infantry", position = [500, 500] }]
raid = [{ weapon = "cannon", from = [502, 400, 0.5], at = [502, 500, 0.3], start = 0.5, count = 5, interval = 0.2 }]
)"),
                on("simd"));
  std::size_t hits = 0;
  while (!battle.done()) {
    battle.command({.action = Action::place, .unit = "t", .to = Place{500, 500}, .velocity = Vec3{60, 0, 0}});
    battle.step();
    hits += std::ranges::count(battle.events(), EventKind::damage, &Event::kind);
  }
  EXPECT_EQ(hits, 5U);
}

TEST(Commands, BadOnesAreRefusedAndChangeNothing) {
  Battle battle(on_a_shore());
  Battle untouched(on_a_shore());
  for (const Command& bad :
       std::vector<Command>{{.action = Action::destroy, .unit = "nobody"},
                            {.action = Action::move, .unit = "tank"},
                            {.action = Action::move, .unit = "tank", .to = Place{NAN, 0}},
                            {.action = Action::fly, .unit = "tank"},
                            {.action = Action::raid, .name = "none"},
                            {.action = Action::hold_fire, .team = "green"},
                            {.action = Action::spawn, .unit = "tank", .name = "tank", .to = Place{}},
                            {.action = static_cast<Action>(200)}}) {
    EXPECT_THROW(battle.command(bad), InputError) << name_of(bad.action);
  }
  battle.step();
  untouched.step();
  EXPECT_EQ(battle.state_hash(), untouched.state_hash());
}

TEST(Raids, LaunchOnScheduleOrWhenCalled) {
  const auto launches = fight(convoy).of(EventKind::launch);
  ASSERT_EQ(launches.size(), 3U);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(launches[i].time, 1 + 0.7 * static_cast<double>(i), 1e-6);
  EXPECT_EQ(fight(convoy, {"raid.r.on_call=true"}).summary.threats.launched, 0U);
  const Fought called =
      fight(convoy + "command = [{ time = 9, action = 'raid', name = 'r' }]", {"raid.r.on_call=true"});
  EXPECT_NEAR(called.of(EventKind::launch).at(2).time, 10.4, 1e-6);
}

}  // namespace volley::test
