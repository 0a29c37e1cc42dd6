// What the player is shown and told, and what is kept back.
#include <gtest/gtest.h>

#include "tests/hil/table.hpp"

namespace volley::test {
namespace {

using hil::Topic;

TEST(Picture, HoldsWhatEyesSensorsAndSpottersSeeAndNothingElse) {
  const Table table(R"(
    duration = 10
    world = {size = [9000, 1500], visibility = 100}
    unit = [{name = "rifles", type = "infantry", position = [500, 500], hold_fire = true},
            {name = "rotor", type = "helicopter", position = [3000, 500, 60]},
            {name = "scout", type = "spotter", position = [6000, 500]},
            {name = "by_eye", type = "depot", team = "red", position = [590, 500]},
            {name = "past_eyes", type = "depot", team = "red", position = [620, 500]},
            {name = "by_sensor", type = "depot", team = "red", position = [3450, 500]},
            {name = "past_sensor", type = "depot", team = "red", position = [3550, 500]},
            {name = "by_spotter", type = "depot", team = "red", position = [6300, 500]},
            {name = "past_spotter", type = "depot", team = "red", position = [6400, 500]}])");
  EXPECT_EQ(table.lines(Topic::enemies),
            "ENEMIES 3;ENEMY 4 by_eye 590 500 0 100;ENEMY 6 by_sensor 3450 500 0 100;"
            "ENEMY 8 by_spotter 6300 500 0 100;");
  EXPECT_FALSE(has(table.messages(), "past_"));
}

TEST(Picture, KeepsAnEnemyAsItWasLastSeenAndTellsNothingOfItsFate) {
  Table table(R"(
    duration = 60
    world.visibility = 100
    unit = [{name = "rifles", type = "infantry", position = [500, 500], hold_fire = true},
            {name = "rover", type = "tank", team = "red", position = [590, 500], hold_fire = true, route = [[900, 500]]}]
    command = [{time = 10, action = "destroy", unit = "rover"}])");
  table.step(450);
  ASSERT_EQ(table.count(EventKind::destroy), 1);
  const hil::Sighting rover = table.picture()->enemies.at(0);
  EXPECT_FALSE(rover.in_sight);
  EXPECT_NEAR(rover.view.position.x, 600, 1);
  EXPECT_EQ(rover.view.health, 100);
  EXPECT_EQ(table.lines(Topic::enemies), "ENEMIES 0;");
  EXPECT_EQ(table.send("ATTACK rover rifles"), "no such enemy in sight");
  EXPECT_EQ(table.messages(), "Enemy rover is in sight at 590, 500;");
  table.send("MOVE 620 500 rifles");
  table.step(900);
  EXPECT_TRUE(has(table.messages(), "The wreck of rover is in sight"));
}

TEST(Picture, LooksForALargeArmyInTurnsAndCountsTheMessagesThatItLeavesOut) {
  Table table(R"(
    duration = 10
    unit = [{name = "hq", type = "depot", position = [500, 500]}]
    command = [{time = 0, action = "spawn", unit = "host", type = "depot", team = "red", to = [900, 900], count = 200},
               {time = 2, action = "destroy", unit = "host"}])");
  table.step();
  EXPECT_EQ(table.picture()->enemies.size(), hil::Lookout::enemies_per_look);
  table.step(100);
  EXPECT_EQ(table.picture()->enemies.size(), 200);
  EXPECT_TRUE(has(table.messages(), "192 more enemies or wrecks sighted;"));
  EXPECT_TRUE(has(table.messages(), "192 more enemies destroyed;"));
  EXPECT_LT(table.picture()->messages->size(), 30);
}

TEST(Picture, DoesNotLetWrecksCrowdOutTheUnitsThatCanTakeOrders) {
  Table table(R"(
    duration = 10
    unit = [{name = "old", type = "depot", position = [500, 500], count = 1000},
            {name = "fresh", type = "tank", position = [900, 900]}]
    command = [{time = 0, action = "destroy", unit = "old"}])");
  table.step();
  EXPECT_EQ(table.picture()->units.size(), hil::Picture::most_units);
  EXPECT_EQ(table.picture()->unit_count, 1001);
  EXPECT_EQ(table.send("MOVE 900 1000 fresh"), "");
}

TEST(Picture, ShowsOnlyThePlayersOwnShotsAndDecoys) {
  Table table(R"(
    duration = 60
    type.domed = {shield = {radius = 20, strength = 50}}
    unit = [{name = "rotor", type = "helicopter", position = [500, 500, 60]},
            {name = "dome", type = "domed", position = [100, 100]}]
    raid = [{team = "blue", weapon = "rocket", from = [100, 200], at = [100, 700], count = 2},
            {team = "red", weapon = "rocket", from = [1400, 200], at = [1400, 700], count = 5}])");
  table.send("DECOY");
  table.step(60);
  ASSERT_EQ(table.count(EventKind::launch), 7);
  EXPECT_EQ(table.picture()->shots.size(), 2);
  EXPECT_EQ(table.lines(Topic::decoys), "DECOYS 1;FLARE 1 0.0 500 500;");
  EXPECT_TRUE(has(table.lines(Topic::unit_states), "UNIT_STATE 2 ready 100 100 100;"));
  while (table.count(EventKind::impact) < 7 && !table.battle.done()) table.step();
  EXPECT_EQ(table.lines(Topic::shots), "SHOTS 0;");
  ASSERT_EQ(table.picture()->impacts.size(), 2);
  for (const hil::Flash& impact : table.picture()->impacts) EXPECT_LT(impact.position.x, 300);
}

TEST(Picture, CountsThePiecesOfARoundAmongItsMissionsImpacts) {
  Table table(R"(
    duration = 60
    weapon.pod = {extends = "rocket", effects = [{on = "apex", do = "split", weapon = "mortar", count = 4}]}
    type.gun = {artillery = {weapon = "pod"}}
    unit = [{name = "gun", type = "gun", position = [500, 200]}])");
  table.send("FIRE_SUPPORT 500 700 2");
  while (table.count(EventKind::impact) < 8 && !table.battle.done()) table.step();
  EXPECT_EQ(table.lines(Topic::missions), "MISSIONS 1;MISSION fired 0 500 700 2 2 8;");
}

TEST(Messages, TellOfHitsAndLossesAndNameNoUnseenShooter) {
  Table table(R"(
    duration = 120
    world.visibility = 10
    unit = [{name = "hq", type = "depot", position = [500, 500]},
            {name = "lurker", type = "rocket_artillery", team = "red", position = [500, 900]}]
    command = [{time = 0, action = "fire", unit = "lurker", name = "beam_rider", target = "hq"},
               {time = 20, action = "destroy", unit = "hq"}]
    victory = [{team = "red", when = 'destroyed(hq)'}])");
  EXPECT_EQ(table.lines(Topic::result), "RESULT playing;");
  table.step(700);
  EXPECT_TRUE(table.messages().starts_with("hq was hit by beam rider: 80% damage;hq is disabled;"))
      << table.messages();
  EXPECT_TRUE(table.lines(Topic::messages).starts_with("MESSAGES 4;MESSAGE 4 20.0 loss 1;"));
  EXPECT_EQ(table.lines(Topic::result), "RESULT lost;");
}

TEST(Result, IsAWinWhenAnAllyWinsAndADrawWhenNobodyDoes) {
  Table allied(R"(
    duration = 1
    teams = ["green"]
    allies = [["blue", "green"]]
    victory = [{team = "green", when = "time >= 0.5"}])");
  Table aimless("duration = 1");
  allied.step(30);
  aimless.step(30);
  EXPECT_EQ(allied.lines(Topic::result), "RESULT won;");
  EXPECT_EQ(aimless.lines(Topic::result), "RESULT drawn;");
}

TEST(Picture, ForgetsAnEnemyThatLeavesOrChangesSidesAndTellsOfCaptures) {
  Table table(R"(
    duration = 10
    allies = [["blue", "green"]]
    unit = [{name = "rifles", type = "infantry", position = [500, 500], hold_fire = true},
            {name = "lost", type = "depot", position = [9000, 9000]},
            {name = "won", type = "depot", team = "red", position = [590, 500]},
            {name = "allied", type = "depot", team = "red", position = [500, 590]},
            {name = "gone", type = "depot", team = "red", position = [410, 500]}]
    command = [{time = 1, action = "set", unit = "lost", owner = "red"},
               {time = 1, action = "set", unit = "won", owner = "blue"},
               {time = 1, action = "set", unit = "allied", owner = "green"},
               {time = 1, action = "remove", unit = "gone"},
               {time = 1, action = "set", unit = "rifles", health = 80}])");
  EXPECT_EQ(table.picture()->enemies.size(), 3U);
  table.step(40);
  EXPECT_EQ(table.picture()->enemies.size(), 0U);
  for (const char* news :
       {"lost is no longer yours;", "won has come over to you;", "rifles was damaged: 20% damage;"})
    EXPECT_TRUE(has(table.messages(), news));
}

}  // namespace
}  // namespace volley::test
