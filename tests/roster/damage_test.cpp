// Hit points, armour, and the weapons that go off where their units are.
#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

const std::string pounding = on_range(R"(
weapon.bolt = { extends = "slug", potency = 200, versus = { heavy = 0.5, light = 2 } }
type.fort = { extends = "balloon", hit_points = 400, armour = "heavy", mitigation = 20 }
type.tent = { armour = "light" }
unit = [{ name = "fort", type = "fort", position = [500, 500, 50] }]
raid = [{ name = "r", weapon = "bolt", count = 6, interval = 1, from = [400, 500, 50], target = "fort" }]
)");

TEST(HitPoints, AHitTakesPotencyTimesVersusLessMitigationAndHealthIsAPercentage) {
  // 200 x 0.5 - 20 = 80 points, which is 20% of 400.
  const Fought fought = fight(pounding);
  EXPECT_EQ(values_of(fought.of(EventKind::damage)), std::vector<float>(5, 20));
  EXPECT_EQ(only(fought.of(EventKind::disable)).tick, fought.of(EventKind::damage)[2].tick);
  EXPECT_EQ(only(fought.of(EventKind::destroy)).tick, fought.of(EventKind::damage)[4].tick);
  EXPECT_EQ(fought.summary.teams[0].damage_taken, 400);
}

TEST(HitPoints, AClassThatAWeaponLeavesOutTakesItsWholePotency) {
  EXPECT_EQ(values_of(fight(pounding, {"type.fort.armour=concrete", "type.tent.armour=heavy",
                                       "weapon.bolt.versus={heavy=0.5}"})
                          .of(EventKind::damage)),
            (std::vector<float>{45, 45, 10}));
  EXPECT_EQ(fight(pounding, {"type.fort.mitigation=100"}).health("fort"), 100);
}

TEST(HitPoints, ThirdsLeaveNothingOver) {
  const Fought fought = fight(pounding, {"type.fort.hit_points=240", "raid.r.count=3"});
  EXPECT_EQ(fought.health("fort"), 0);
}

TEST(HitPoints, DisabledAtMovesTheLineOrRemovesIt) {
  const Fought early = fight(pounding, {"type.fort.disabled_at=80"});
  EXPECT_EQ(only(early.of(EventKind::disable)).tick, early.of(EventKind::damage)[0].tick);
  EXPECT_TRUE(fight(pounding, {"type.fort.disabled_at=0"}).of(EventKind::disable).empty());
}

TEST(HitPoints, StartingHealthIsAShareOfThem) {
  EXPECT_EQ(values_of(fight(pounding, {"unit.fort.health=30"}).of(EventKind::damage)),
            (std::vector<float>{20, 10}));
}

TEST(HitPoints, AMisspeltClassIsRefusedWithItsLine) {
  EXPECT_TRUE(roster_refused("type.fort.armour = \"heavy\"\nweapon.bolt.versus = { haevy = 2 }",
                             {"s.toml:7", "haevy", "heavy"}));
}

TEST(FriendlyFire, IsASwitchForBlasts) {
  const std::string text = on_range(R"(
weapon.bomb = { extends = "slug", blast_radius = 20 }
unit = [{ name = "foe", type = "balloon", position = [500, 500, 50] },
        { name = "friend", type = "balloon", team = "red", position = [486, 500, 50] }]
raid = [{ weapon = "bomb", from = [400, 500, 50], target = "foe" }]
)");
  // The shot flies through its friend, and goes off at x = 498, 10 wm from the friend's edge.
  EXPECT_EQ(fight(text).health("friend"), 100);
  const Fought fought = fight(text, {"friendly_fire=true"});
  EXPECT_NEAR(fought.health("friend"), 80, 0.01);
  EXPECT_EQ(fought.health("foe"), 60);
}

TEST(DeathWeapons, GoOffOnceWhereTheUnitIsDestroyedAndCanChain) {
  const Fought fought = fight(on_range(R"(
weapon.boom = { potency = 300, blast_radius = 20 }
type.barrel = { radius = 2, death_weapon = "boom" }
type.wall = { radius = 2, hit_points = 1000 }
unit = [{ name = "one", type = "barrel", position = [500, 500] }, { name = "two", type = "barrel", team = "red", position = [512, 500] },
        { name = "wall", type = "wall", position = [529, 500] }]
command = [{ time = 1, action = "destroy", unit = "one" }]
)"));
  EXPECT_EQ(fought.of(EventKind::launch).size(), 2U);
  EXPECT_EQ(fought.health("two"), 0);
  // The wall's edge is 15 wm from the second: 300 x (1 - 15 / 20) = 75 points.
  EXPECT_FLOAT_EQ(fought.health("wall"), 92.5F);
  EXPECT_EQ(fought.summary.teams[0].incoming.launched, 0U);
}

const std::string demolition = on_range(R"(
weapon.charge = { potency = 70, cost = 3 }
type.sapper = { radius = 1, speed = 10, contact_weapon = "charge", contact_range = 60 }
type.hut = { radius = 4 }
unit = [{ name = "sapper", type = "sapper", team = "red", position = [500, 500] },
        { name = "near", type = "hut", position = [550, 500] }, { name = "far", type = "hut", position = [400, 500] }]
)");

TEST(ContactWeapons, TheUnitRunsAtTheNearestEnemyAndIsSpent) {
  const Fought fought = fight(demolition);
  // 50 wm less both radii, at 10 wm/s.
  EXPECT_NEAR(only(fought.of(EventKind::impact)).time, 4.5, 0.11);
  EXPECT_EQ(fought.health("near"), 30);
  EXPECT_EQ(only(fought.of(EventKind::destroy, "contact")).id, 1U);
  EXPECT_EQ(fought.summary.teams[1].spent, 3);
}

TEST(ContactWeapons, AnOrderedOnePassesNearerEnemiesAndOneOnHoldStays) {
  const Fought ordered = fight(demolition, {"unit.sapper.attack=far"});
  EXPECT_EQ(ordered.health("far"), 30);
  EXPECT_EQ(ordered.health("near"), 100);
  EXPECT_TRUE(fight(demolition, {"unit.sapper.hold_fire=true"}).of(EventKind::launch).empty());
  EXPECT_TRUE(fight(demolition, {"type.sapper.contact_range=30"}).of(EventKind::launch).empty());
}

TEST(ContactWeapons, AMoveIsObeyedAndARouteIsTakenUpAgain) {
  EXPECT_TRUE(fight(demolition, {"command=[{time=1,action='move',unit='sapper',to=[500,900]}]"})
                  .of(EventKind::launch)
                  .empty());
  const Fought fought =
      fight(demolition, {"unit.sapper.route=[[380,500]]", "duration=20", "unit.near.position=[540,500]",
                         "command=[{time=2,action='destroy',unit='near'}]"});
  EXPECT_EQ(fought.health("far"), 30);
}

TEST(ContactWeapons, AMineFeelsWhateverPassesOverItAtAnyTickRate) {
  for (const std::string rate : {"1", "30"}) {
    const Fought fought = fight(demolition, {"tick_rate=" + rate, "type.sapper.speed=0", "type.hut.speed=25",
                                             "type.hut.radius=1", "unit.near.position=[503,500]",
                                             "unit.far.position=[410,500]", "unit.far.route=[[900,500]]"});
    EXPECT_EQ(fought.health("far"), 30) << rate;
  }
}

TEST(ContactWeapons, ADroneDivesOnAMovingTarget) {
  const Fought fought = fight(
      demolition, {"type.sapper.domain=air", "type.sapper.speed=30", "unit.sapper.position=[500,500,30]",
                   "type.hut.speed=12", "unit.near.route=[[550,900]]"});
  EXPECT_EQ(fought.health("near"), 30);
}

}  // namespace
}  // namespace volley::test
