#include <rapidcheck/gtest.h>

#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

const std::string siege = on_range(R"(
type.dome = { extends = "balloon", shield = { radius = 30, strength = 100 } }
unit = [{ name = "dome", type = "dome", position = [500, 500, 50] }]
raid = [{ name = "r", weapon = "slug", count = 4, interval = 1, from = [400, 500, 50], target = "dome" }]
)");

TEST(Shields, EachShotCostsItsPotencyUntilTheShieldIsDown) {
  const Fought fought = fight(siege);
  EXPECT_EQ(values_of(fought.of(EventKind::shield, "hit")), (std::vector<float>{60, 20, 0}));
  EXPECT_NEAR(fought.of(EventKind::intercept, "shield").at(0).position.x, 470, 0.01);
  EXPECT_NEAR(only(fought.of(EventKind::shield, "down")).time, 2.7, 1e-3);
  EXPECT_EQ(fought.health("dome"), 60);
  EXPECT_EQ(fought.summary.threats.intercepted, 3U);
}

TEST(Shields, ShotsOfOneTickPassOnceItHasFallen) {
  EXPECT_EQ(fight(siege, {"raid.r.interval=0", "weapon.slug.speed=5000"}).health("dome"), 60);
}

TEST(Shields, OneComesBackWhenItHasRechargedItsShare) {
  const Fought fought = fight(siege, {"raid.r.count=3", "raid.r.interval=0", "type.dome.shield.recharge=10",
                                      "type.dome.shield.restart=0.5"});
  EXPECT_NEAR(only(fought.of(EventKind::shield, "up")).time - only(fought.of(EventKind::shield, "down")).time,
              5, 0.11);
}

TEST(Shields, LetThroughFriendsAndShotsFromInside) {
  EXPECT_EQ(fight(siege, {"raid.r.count=1", "raid.r.team=blue"}).health("dome"), 60);
  EXPECT_EQ(fight(siege, {"raid.r.count=1", "raid.r.from=[475,500,50]"}).health("dome"), 60);
}

TEST(Shields, AnInnerOneCatchesWhatPassesAnOuterOneInTheSameTick) {
  const Fought fought = fight(on_range(R"(
type.outer = { radius = 1, shield = { radius = 90, strength = 40 } }
type.inner = { radius = 1, shield = { radius = 20, strength = 100 } }
unit = [{ type = "outer", position = [500, 510] }, { name = "inner", type = "inner", position = [500, 500] }]
raid = [{ weapon = "slug", count = 3, from = [300, 500, 50], target = "inner" }]
)"),
                              {"weapon.slug.speed=5000"});
  EXPECT_EQ(values_of(fought.of(EventKind::shield, "hit")), (std::vector<float>{0, 60, 20}));
  EXPECT_EQ(fought.health("inner"), 100);
}

TEST(Shields, ShelterThoseInsideFromABlastAndAStunOutside) {
  const Fought fought = fight(on_range(R"(
weapon.bomb = { extends = "slug", blast_radius = 100, effects = [{ on = "impact", do = "stun", radius = 100, seconds = 1 }] }
type.dome = { radius = 2, shield = { radius = 30, strength = 100 } }
type.hut = { radius = 2 }
unit = [{ name = "dome", type = "dome", position = [500, 500] }, { name = "in", type = "hut", position = [480, 500] },
        { name = "out", type = "hut", position = [460, 552] }]
raid = [{ weapon = "bomb", from = [400, 500, 50], at = [460, 500] }]
)"));
  EXPECT_EQ(fought.health("dome") + fought.health("in"), 200);
  EXPECT_NEAR(fought.health("out"), 80, 0.05);
  EXPECT_EQ(only(fought.of(EventKind::shield)).value, 60);
  EXPECT_EQ(only(fought.of(EventKind::stun, "stunned")).id, 3U);
}

TEST(Shields, OneThatMovesOverAStunJustAfterItStillStopsIt) {
  const Fought fought =
      fight(siege, {"type.dome.speed=100", "unit.dome.route=[[0,500]]", "raid.r.count=1",
                    "weapon.slug.effects=[{on='near',within=30.2,do='stun',radius=50,seconds=1,ends=true}]",
                    "raid.r.from=[405,500,50]"});
  EXPECT_EQ(fought.of(EventKind::effect, "stun").size(), 1U);
  EXPECT_TRUE(fought.of(EventKind::stun).empty());
}

RC_GTEST_PROP(Shields, NothingPassesOneByItsSpeedItsFlightOrBySplitting, ()) {
  const auto number = [](int low, int high) { return std::to_string(*rc::gen::inRange(low, high)); };
  const std::string flight = *rc::gen::element<std::string>(
      "flight='arc'", "flight='homing',steer_limit=900", "flight='beam',range=900",
      "path={base='bezier',wobble='helix'}", "flight='cruise',route='direct',steer_limit=900");
  const bool splits = *rc::gen::arbitrary<bool>();
  const Fought fought = fight(
      siege,
      {"type.dome.shield.strength=1e6", "type.dome.speed=" + number(0, 120), "unit.dome.route=[[300,500]]",
       "raid.r.from=[100," + number(300, 700) + ",60]", "raid.r.weapon=shot", "raid.r.interval=0.3",
       "duration=6",
       "weapon.shot={blast_radius=80,speed=" + number(60, 900) + "," + flight +
           (splits ? ",effects=[{on='near',within=" + number(28, 40) + ",do='split',weapon='slug',count=5}]}"
                   : "}")});
  RC_ASSERT(fought.health("dome") == 100);
}

}  // namespace
}  // namespace volley::test
