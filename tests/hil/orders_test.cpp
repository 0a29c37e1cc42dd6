// Each order's fate, and the trigger.
#include <gtest/gtest.h>

#include "tests/hil/table.hpp"

namespace volley::test {
namespace {

using hil::Topic;

class LiveOrders : public testing::Test {
 protected:
  /// The fate and the reason of the latest order.
  [[nodiscard]] std::string latest() const {
    const hil::OrderReport report = table.exchange.order_reports(table.battle.tick()).at(0);
    return std::string(name_of(report.fate)) + " " + report.reason;
  }

  std::string fate_of(std::string_view line) {
    table.send(line);
    table.step();
    return latest();
  }

  void tap() {
    table.send("FLY 0 0 0 0 1");
    table.send("FLY 0 0 0 0 0");
  }

  Table table{R"(
    duration = 600
    unit = [{name = "rotor", type = "helicopter", position = [200, 200, 60], heading = 180},
            {name = "guns", type = "rocket_artillery", position = [1000, 200]},
            {name = "tank", type = "tank", position = [1400, 900]},
            {name = "hq", type = "depot", position = [700, 200]},
            {name = "store", type = "depot", team = "red", position = [1400, 1100]}]
    command = [{time = 0, unit = "rotor", action = "hover"}])"};
};

TEST_F(LiveOrders, WaitAndCanBeTakenBackOnlyByTheirOwnDevice) {
  table.send("SET HOLD_FIRE 1 tank");
  EXPECT_EQ(table.lines(Topic::orders), "ORDERS 1;ORDER 1 hold_fire waiting -;");
  EXPECT_EQ(hil::Controls(table.exchange).obey(hil::parse_line("CANCEL 1"), table.now),
            "no such order of yours is waiting");
  EXPECT_EQ(table.send("CANCEL 1"), "");
  table.step();
  EXPECT_EQ(latest(), "withdrawn ");
  EXPECT_FALSE(table.battle.units()[2].hold_fire);
  EXPECT_EQ(fate_of("SET HOLD_FIRE 1 tank"), "obeyed ");
  EXPECT_EQ(table.send("CANCEL 2"), "no such order of yours is waiting");
  // A picture from before its tick does not show its effect.
  EXPECT_EQ(table.exchange.order_reports(1).at(0).fate, hil::OrderFate::waiting);
}

TEST_F(LiveOrders, AreRefusedWithAReasonWhereverThatHappens) {
  EXPECT_EQ(fate_of("MOVE 1 1 nobody"), "refused no such unit of yours");
  EXPECT_TRUE(has(fate_of("HOVER tank"), "not a helicopter"));
  EXPECT_EQ(fate_of("MOVE 1 1 hq"), "refused cannot_move");
  EXPECT_EQ(fate_of("SET RADAR 1"), "refused no_such_unit");
  EXPECT_EQ(fate_of("ATTACK store guns"), "refused unarmed");
  table.send("SET HOLD_FIRE 1");
  table.exchange.close();
  EXPECT_EQ(latest(), "refused battle_over");
  EXPECT_EQ(table.send("DECOY"), "the battle is over");
}

TEST_F(LiveOrders, AreListedAsOneOnlyWhileADialKeepsTurning) {
  for (const char* turn : {"SET FACING 10 tank", "SET FACING 20 tank", "SET FACING 30 tank"}) fate_of(turn);
  table.step(90);
  fate_of("SET FACING 270 tank");
  EXPECT_EQ(table.lines(Topic::orders), "ORDERS 2;ORDER 4 face obeyed -;ORDER 3 face obeyed -;");
}

TEST_F(LiveOrders, SayThatADisabledHelicopterWillNotHover) {
  EXPECT_EQ(fate_of("HOVER"), "obeyed ");
  table.battle.command({.action = Action::set, .unit = "rotor", .health = 40});
  table.step();
  EXPECT_EQ(fate_of("HOVER"), "obeyed going_home");
}

TEST_F(LiveOrders, SayThatARadarStaysOffWhileItHoldsFire) {
  table.battle.command(
      {.action = Action::spawn, .unit = "radar", .name = "sam_battery", .to = Place{500, 500}});
  fate_of("SET HOLD_FIRE 1");
  EXPECT_EQ(fate_of("SET RADAR 1 radar"), "obeyed radar_held");
  EXPECT_EQ(fate_of("SET RADAR 1"), "obeyed radar_held");
  table.send("SET HOLD_FIRE 0");
  EXPECT_EQ(fate_of("SET RADAR 1"), "obeyed ");
}

TEST_F(LiveOrders, SendAUnitAtATargetWithoutShowingItsWayThere) {
  fate_of("SET HOLD_FIRE 1 tank");
  EXPECT_EQ(fate_of("ATTACK #5 tank"), "obeyed when_freed");
  fate_of("SET HOLD_FIRE 0 tank");
  table.step(60);
  EXPECT_GT(table.battle.units()[2].position.y, 905);
  EXPECT_FALSE(table.picture()->units[2].status.next_stop);
  table.step(900);
  EXPECT_TRUE(has(table.messages(), "Enemy store is disabled;"));
  EXPECT_EQ(fate_of("MOVE 1400 500 tank"), "obeyed ");
  EXPECT_EQ(table.picture()->units[2].status.next_stop.value_or(Vec3{}).y, 500);
}

TEST_F(LiveOrders, FollowEachFireMissionToItsEnd) {
  for (const char* call : {"FIRE_SUPPORT 1000 600", "FIRE_SUPPORT 1000 600 SALVO", "FIRE_SUPPORT 9000 600"})
    table.send(call);
  table.step(2);
  EXPECT_EQ(table.lines(Topic::missions),
            "MISSIONS 3;MISSION aiming 0 1000 600 1 0 0;MISSION queued 1 1000 600 0 0 0;"
            "MISSION out_of_reach 2 9000 600 1 0 0;");
  table.step(46 * 30);
  EXPECT_TRUE(has(table.lines(Topic::missions), "MISSION fired 0 1000 600 12 12 12;"));
  EXPECT_EQ(table.lines(Topic::orders),
            "ORDERS 3;ORDER 3 fire_support refused expired;ORDER 2 fire_support obeyed complete;"
            "ORDER 1 fire_support obeyed complete;");
}

TEST(LiveMission, SaysThatTheGunHadFewerRoundsThanWereAskedFor) {
  Table table(R"(
    duration = 30
    type.rocket_artillery.artillery.rounds = 3
    unit = [{type = "rocket_artillery", position = [500, 500]}])");
  table.send("FIRE_SUPPORT 1000 600 5");
  table.step(20 * 30);
  EXPECT_EQ(table.count(EventKind::launch), 3);
  EXPECT_EQ(table.lines(Topic::orders), "ORDERS 1;ORDER 1 fire_support obeyed ran_out;");
}

TEST_F(LiveOrders, FireOneBurstForEachTapHoweverShortOrEarly) {
  // Ticks until the next tap: in the middle of a burst, between bursts, and long after.
  for (const int ticks : {2, 110, 200, 200}) {
    tap();
    table.step(ticks);
  }
  EXPECT_EQ(table.count(EventKind::launch), 16);
  EXPECT_EQ(latest(), "obeyed ");
  EXPECT_TRUE(has(table.lines(Topic::ammo), "ROUNDS 1 air_rocket 0 0;ROUNDS 1 beam_rider 4 0;"));
  EXPECT_EQ(table.lines(Topic::flight), "FLIGHT 1 60 0 0;TRIGGER cannon 0 0.0;");
}

TEST_F(LiveOrders, SayWhyATapCannotFireAndDoNotSaveItForLater) {
  fate_of("SET HOLD_FIRE 1 rotor");
  tap();
  table.step();
  EXPECT_EQ(latest(), "refused hold_fire");
  fate_of("SET HOLD_FIRE 0 rotor");
  table.step(60);
  EXPECT_EQ(table.count(EventKind::launch), 0);
}

TEST_F(LiveOrders, LeaveAHelicopterWithItsPilotOnceItIsSentSomewhere) {
  table.send("FLY 100 0 0 0");
  table.step();
  EXPECT_EQ(fate_of("MOVE 600 200 rotor"), "obeyed then_free");
  table.step(60);
  EXPECT_FALSE(table.picture()->units[0].status.flown_by_hand);
  fate_of("SET HOLD_FIRE 1 rotor");
  EXPECT_EQ(fate_of("MOVE 600 200 rotor"), "obeyed ");
}

}  // namespace
}  // namespace volley::test
