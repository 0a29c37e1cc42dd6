// What crews do when the obvious shot would be wasted.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

std::string attack_by_it() { return order(0, "it", "attack", "target = 'mark'"); }

/// A type named `cart`, and one such unit named `it`.
std::string cart_with(const std::string& slots, const std::string& place) {
  return "type.cart = { speed = 8, slots = [" + slots + "] }\n" + blue("it", "cart", place);
}

TEST(Obstacles, NoRoundGoesIntoAnEnemyThatItCannotHurt) {
  for (const std::string weapon : {"tank_gun", "ray"}) {
    const std::string battle =
        "duration = 40\ntype.wall = { radius = 12, mitigation = 100 }\nweapon.ray = { flight = 'beam', "
        "range = 200, potency = 40 }\n" +
        cart_with("{ weapon = '" + weapon + "', ammo = 40, range = 120, pause = 2 }", "750, 500") +
        red("wall", "wall", "750, 550") + red("mark", "depot", "750, 600");
    EXPECT_EQ(Sortie(battle).shots("it").size(), 0U) << weapon;
    EXPECT_GT(Sortie(battle, {"unit.wall.position=[730,550]"}).shots("it").size(), 0U) << weapon;

    const Sortie choosing(battle + red("other", "depot", "860, 500"));
    EXPECT_LE(choosing.health("other"), 50) << weapon;

    const Sortie ordered(battle + attack_by_it());
    EXPECT_LE(ordered.health("mark"), 50) << weapon;
    EXPECT_GT(ordered.shots("it").at(0).position.y, 560) << weapon;
  }
}

TEST(Obstacles, ADisabledEnemyThatCannotBeHurtIsInTheWayToo) {
  const Sortie fought("duration = 20\n" + blue("it", "infantry", "750, 500") +
                      red("hulk", "tank", "750, 520", "health = 40") +
                      red("mark", "infantry", "750, 540", "hold_fire = true"));
  // Its rockets clear the way.
  EXPECT_GT(fought.shots("it", "rifle").at(0).time, fought.about("hulk", EventKind::destroy).at(0).time);
}

TEST(Obstacles, AnAttackerClosesToWhereItsRoundsCarry) {
  // The mortar's range in a vacuum, and how far the gun's rounds get against drag before they expire.
  const float gravity = Scenario::parse("duration = 1").model().world.gravity;
  const std::map<std::string, float> carries{{"mortar", 80 * 80 / gravity},
                                             {"tank_gun", std::log1p(0.0003F * 260 * 1.5F) / 0.0003F}};
  for (const auto& [weapon, carry] : carries) {
    for (const float rise : {0.0F, 120.0F}) {
      const Sortie fought(on_ground(
          "duration = 110\n" + cart_with("{ weapon = '" + weapon + "', ammo = 2, range = 900 }", "750, 100") +
              red("mark", "depot", "750, 900") + attack_by_it(),
          [&](float /*x*/, float y) { return 5 + rise * y / 900; }));
      EXPECT_EQ(fought.shots("it").size(), 2U) << weapon << rise;
      EXPECT_EQ(fought.of(EventKind::refuse, "out_of_reach").size(), 0U) << weapon << rise;
      const float range = 900 - fought.shots("it").at(0).position.y;
      EXPECT_LT(range, carry) << weapon << rise;
      EXPECT_GT(range, (rise == 0 ? 0.9F : 0.8F) * carry) << weapon << rise;
    }
  }
}

TEST(Obstacles, HeightLendsASlowShotRange) {
  for (const std::string arc : {"low", "high"}) {
    const std::string battle = "duration = 3\nweapon.lob = { speed = 30, arc = '" + arc + "' }\n" +
                               cart_with("{ weapon = 'lob', kind = 'rocket', range = 300 }", "750, 500") +
                               red("mark", "depot", "750, 625");
    EXPECT_EQ(Sortie(battle).shots("it").size(), 0U) << arc;
    EXPECT_GT(Sortie(battle, {"type.cart.domain=air", "unit.it.position=[750,500,100]"}).shots("it").size(),
              0U)
        << arc;
  }
}

TEST(Obstacles, AWallIsFiredAtIfTheBlastWillReachWhatIsBehindIt) {
  const Sortie fought(
      "duration = 20\ntype.wall = { radius = 3, mitigation = 100 }\nweapon.tank_gun.blast_radius = 40\n" +
      blue("it", "tank", "750, 500") + red("wall", "wall", "750, 570") + red("mark", "infantry", "750, 578"));
  EXPECT_LT(fought.health("mark"), 100);
}

TEST(Obstacles, AWeaponThatCannotCarryLeavesTheShotToOneThatCan) {
  const Sortie fought(
      "duration = 10\n" +
      cart_with("{ weapon = 'mortar', range = 1000 }, { weapon = 'designated', range = 1000 }", "750, 100") +
      red("mark", "depot", "750, 1000"));
  EXPECT_EQ(fought.of(EventKind::refuse).size(), 0U);
  EXPECT_GT(fought.shots("it", "designated").size(), 0U);
}

TEST(Obstacles, AnAttackerThatIsTooNearBacksAway) {
  const Sortie fought(
      "duration = 30\n" +
      cart_with("{ weapon = 'mortar', ammo = 99, range = 400, least_range = 100 }", "750, 900") +
      red("mark", "depot", "750, 950") + attack_by_it());
  EXPECT_NEAR(fought.shots("it").at(0).position.y, 845, 5);
  EXPECT_EQ(fought.of(EventKind::refuse).size(), 0U);
}

TEST(Obstacles, AShieldThatRegainsMoreThanAGunTakesIsItsLastChoice) {
  const std::string battle =
      "duration = 20\ntype.dome.shield = { radius = 30, strength = 500, recharge = 10 }\n" +
      blue("it", "tank", "750, 850") + red("dome", "dome", "750, 950") + red("other", "depot", "860, 850");
  // Its gun takes 45 in 5 s.
  const auto first_target = [&](const std::vector<std::string>& changes) {
    const Sortie fought(battle, changes);
    return fought.shots("it").at(0).other == fought.id("dome") ? "dome" : "other";
  };
  EXPECT_STREQ(first_target({}), "other");
  EXPECT_STREQ(first_target({"type.dome.shield.recharge=8"}), "dome");
  EXPECT_STREQ(first_target({"unit.other.position=[0,0]"}), "dome");
}

TEST(Obstacles, AStunnerIsNotSpentOnAShieldOrOnTheStunned) {
  const std::string battle =
      "duration = 20\ntype.dome.shield = { radius = 20, strength = 50 }\n"
      "weapon.daze = { flight = 'beam', range = 200, potency = 0, effects = [{ on = 'impact', do = 'stun', "
      "radius = 10, seconds = 30 }] }\n" +
      cart_with("{ weapon = 'daze', ammo = 20, range = 200 }", "750, 500");
  const std::string siege = battle + red("mark", "dome", "750, 630");
  EXPECT_EQ(Sortie(siege).shots("it").size(), 0U);
  // It can still drain the shield, or get inside it.
  EXPECT_EQ(Sortie(siege, {"weapon.daze.potency=20", "type.dome.mitigation=25"})
                .of(EventKind::stun, "stunned")
                .size(),
            1U);
  EXPECT_GT(Sortie(siege + attack_by_it()).shots("it").at(0).position.y, 610);
  const Sortie two(battle + red("near", "depot", "750, 630") + red("far", "depot", "900, 500"));
  ASSERT_EQ(two.shots("it").size(), 2U);
  EXPECT_EQ(two.shots("it")[1].other, two.id("far"));
}

TEST(Obstacles, AHomingShotIsLoftedNoHigherThanItCanComeDownFrom) {
  int hits = 0;
  for (int y = 820; y <= 1100; y += 20) {
    const Sortie fought(
        on_ground("duration = 12\nraid = [{ weapon = 'designated', shooter = 'it', target = 'mark' }]\n" +
                      blue("it", "depot", "750, 500") + red("mark", "depot", fmt::format("750, {}", y)),
                  [](float /*x*/, float north) { return 2 + greater(0.0F, 40 - std::abs(north - 750)); }));
    const bool refused = !fought.of(EventKind::refuse, "masked").empty();
    EXPECT_NE(refused, fought.health("mark") < 100) << y;
    hits += refused ? 0 : 1;
  }
  EXPECT_GT(hits, 3);
}

/// A river runs east, from y = 700 to 800.
Scenario by_the_river(const std::string& toml) {
  return on_ground(toml, [](float /*x*/, float y) { return lesser(std::abs(y - 750) / 10 - 5, 2.0F); });
}

TEST(Obstacles, ASpawnOnTheWrongSideOfTheShoreMovesToTheRightOne) {
  const Sortie fought(by_the_river("duration = 2\n" +
                                   order(1, "tank", "spawn", "name = 'tank'\nto = [300, 780]") +
                                   order(1, "ship", "spawn", "name = 'escort_ship'\nto = [300, 100]") +
                                   order(1, "rig", "spawn", "name = 'depot'\nto = [300, 750]")));
  const std::vector<Event> spawns = fought.of(EventKind::spawn);
  ASSERT_EQ(spawns.size(), 3U);
  EXPECT_EQ(spawns[2].position.y, 750);
  EXPECT_NEAR(spawns[0].position.y, 805, 5);
  EXPECT_NEAR(spawns[1].position.y, 705, 5);

  const Sortie dry(
      on_ground("duration = 2\n" + order(1, "ship", "spawn", "name = 'escort_ship'\nto = [300, 100]"),
                [](float /*x*/, float /*y*/) { return 5.0F; }));
  EXPECT_EQ(dry.of(EventKind::spawn).size(), 0U);
  EXPECT_EQ(dry.of(EventKind::refuse, "no_footing").size(), 1U);
}

TEST(Obstacles, AStunnedCarrierSpawnsNothing) {
  const Fought fought = fight(
      "duration = 3\nweapon.daze = { flight = 'beam', range = 200, potency = 0, effects = [{ on = 'impact', "
      "do = 'stun', radius = 20, seconds = 10 }] }\n"
      "raid = [{ weapon = 'daze', from = [750, 300, 60], target = 'it' }]\n" +
      blue("it", "tank", "750, 400") + order(2, "cub", "spawn", "name = 'tank'\nfrom = 'it'"));
  EXPECT_EQ(fought.of(EventKind::spawn).size(), 0U);
  EXPECT_EQ(fought.of(EventKind::refuse, "stunned").size(), 1U);
}

constexpr const char* demolition =
    "weapon.charge.potency = 200\ntype.bomb = { speed = 10, contact_weapon = 'charge' }\n";

TEST(Obstacles, AContactUnitChoosesOnlyWhatItHasAWayTo) {
  const Sortie fought(by_the_river(std::string("duration = 50\n") + demolition +
                                   blue("it", "bomb", "750, 600") + red("across", "depot", "750, 880") +
                                   red("mark", "depot", "400, 600")));
  EXPECT_EQ(fought.health("mark"), 0);
}

TEST(Obstacles, AContactUnitThatAGameMovesRefusesToAttack) {
  const Fought fought =
      fight(std::string("duration = 2\n") + demolition + blue("it", "bomb", "750, 100") +
            red("mark", "depot", "750, 800") + order(0, "it", "place", "to = [750, 700]") + attack_by_it());
  EXPECT_EQ(fought.of(EventKind::refuse, "cannot_move").size(), 1U);
}

TEST(Obstacles, ADroneThatIsDisabledOnItsRunFalls) {
  const Sortie fought(std::string("duration = 40\n") + demolition + blue("it", "bomb", "750, 600, 30") +
                          red("mark", "depot", "500, 600") + order(5, "it", "set", "health = 40"),
                      {"type.bomb.domain=air"});
  EXPECT_EQ(fought.health("it"), 0);
  EXPECT_EQ(fought.health("mark"), 100);
}

}  // namespace
}  // namespace volley::test
