// Each order is obeyed, or refused with an event that says why.
#include <gtest/gtest.h>

#include "tests/support/flights.hpp"
#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

std::string refusals_in(const Fought& fought) {
  std::string all;
  for (const Event& refusal : fought.of(EventKind::refuse)) all += std::string(refusal.reason) + " ";
  return all;
}

TEST(Orders, AnAttackOnADisabledUnitIsRefused) {
  const Fought fought = fight("duration = 3\n" + blue("hq", "depot", "750, 200", "health = 50") +
                              red("f", "striker", "750, 1200", "attack = 'hq'"));
  EXPECT_EQ(refusals_in(fought), "out_of_the_fight ");
}

TEST(Orders, ATankThatIsToldToAttackDrivesUntilItHasAShot) {
  const Sortie fought("duration = 60\n" + blue("tank", "tank", "100, 100") +
                      red("near", "depot", "100, -90") + red("far", "depot", "100, 400") +
                      order(1, "tank", "attack", "target = 'far'"));
  EXPECT_LE(fought.health("far"), 50);
  EXPECT_EQ(fought.health("near"), 100);
  // Its gun reaches 120 wm, and it looks once in the 8 wm that it drives each second.
  EXPECT_NEAR(fought.at("tank", 59).position.y, 284, 4.5);
  EXPECT_EQ(refusals_in(fought), "");
}

TEST(Orders, WhatCannotBeDoneIsRefused) {
  const std::string units = "duration = 3\n" + blue("tank", "tank", "100, 100") +
                            blue("depot", "depot", "0, 0") + blue("man", "infantry", "0, 50") +
                            red("foe", "depot", "900, 900", "") + "[type.depot]\nmitigation = 42\n";
  const auto refusal_of = [&](const std::string& commands) { return refusals_in(fight(units + commands)); };
  EXPECT_EQ(refusal_of(order(0, "tank", "destroy") + order(1, "tank", "place", "to = [5, 5]")), "destroyed ");
  EXPECT_EQ(refusal_of(order(0, "depot", "move", "to = [5, 5]")), "cannot_move ");
  EXPECT_EQ(refusal_of(order(0, "tank", "attack", "target = 'depot'")), "friend ");
  EXPECT_EQ(refusal_of(order(0, "man", "attack", "target = 'foe'")), "cannot_hurt ");
  EXPECT_EQ(refusal_of(order(0, "tank", "radar")), "no_radar ");
  EXPECT_EQ(refusal_of(order(0, "tank", "join")), "no_network ");
}

TEST(Orders, APlacedUnitKeepsItsWeapons) {
  for (const std::string type : {"tank", "helicopter"}) {
    const Fought fought =
        fight("duration = 20\n" + blue("it", type, "100, 100") + red("depot", "depot", "100, 200") +
              order(0, "it", "place", type == "tank" ? "to = [100, 100]" : "to = [100, 100, 20]"));
    EXPECT_LE(fought.health("depot"), 50) << type;
  }
}

const std::string mission = "[[command]]\ntime = 3\naction = 'fire_support'\nto = [1490, 100]\n";

TEST(Artillery, HoldsWhileEveryCommandPostDoes) {
  const Fought fought =
      fight("duration = 30\n" + blue("post", "command_radar", "300, 700", "hold_fire = true") +
            blue("gun", "rocket_artillery", "740, 100") + mission + order(20, "post", "weapons_free"));
  EXPECT_GT(fought.of(EventKind::launch).at(0).time, 20);
}

TEST(Artillery, SaysThatAMissionIsBrokenOffWhenAGameEmptiesOrTakesTheGun) {
  const std::string battle = "duration = 30\n" + blue("gun", "rocket_artillery", "740, 100") + mission;
  const std::string taken = order(3.2, "gun", "set", "owner = 'red'");
  for (const std::string& change :
       {order(3.2, "gun", "set", "ammo = 0"), taken, taken + order(3.3, "gun", "set", "owner = 'blue'")}) {
    const Fought fought = fight(battle + change);
    EXPECT_EQ(fought.of(EventKind::fire_support, "assigned").size(), 1U) << change;
    EXPECT_EQ(fought.of(EventKind::fire_support, "abandoned").size(), 1U) << change;
    EXPECT_TRUE(fought.of(EventKind::launch).empty()) << change;
  }
}

TEST(Artillery, UnderACliffLeavesTheMissionToAnotherOrRefusesIt) {
  const auto cliff = [](float x, float) { return x > 745 ? 400.0F : 0.0F; };
  const std::string under = "duration = 60\n" + blue("under", "rocket_artillery", "738, 100") + mission;
  const Fought alone = fight(on_ground(under, cliff));
  EXPECT_TRUE(alone.of(EventKind::launch).empty());
  EXPECT_EQ(refusals_in(alone), "masked ");
  EXPECT_EQ(alone.of(EventKind::fire_support, "refused").size(), 1U);

  const Sortie both(on_ground(under + blue("clear", "rocket_artillery", "1400, 1200"), cliff));
  EXPECT_EQ(both.shots("clear").size(), 12U);
  for (const Event& impact : both.of(EventKind::impact))
    EXPECT_LT(level_distance(impact.position, {1490, 100, 0}), 60);
}

TEST(Artillery, IsNotCalledOntoWhatItCannotHurt) {
  const std::string toml = "duration = 10\n" + blue("eyes", "spotter", "0, 0") +
                           blue("gun", "rocket_artillery", "0, -500") + red("fort", "depot", "0, 200");
  EXPECT_FALSE(fight(toml).of(EventKind::launch).empty());
  EXPECT_TRUE(fight(toml, {"type.depot.mitigation=100"}).of(EventKind::fire_support).empty());
}

}  // namespace
}  // namespace volley::test
