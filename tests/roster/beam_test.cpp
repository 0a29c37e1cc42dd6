#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

const std::string lance = on_range(R"(
weapon.lance = { flight = "beam", range = 300, potency = 30 }
unit = [{ name = "mark", type = "balloon", position = [500, 500, 50] }]
raid = [{ name = "r", weapon = "lance", start = 1, from = [250, 500, 50], target = "mark" }]
)");

TEST(Beams, HitInTheTickThatTheyAreFiredWithinRange) {
  const Fought fought = fight(lance, {"world.gravity=10"});
  EXPECT_EQ(only(fought.of(EventKind::launch)).tick, 10U);
  EXPECT_EQ(only(fought.of(EventKind::damage)).tick, 10U);
  EXPECT_NEAR(only(fought.of(EventKind::impact)).position.x, 498, 0.01);
  EXPECT_EQ(fight(lance, {"weapon.lance.range=200"}).of(EventKind::refuse, "out_of_range").size(), 1U);
}

TEST(Beams, HitAFastCrossingTarget) {
  EXPECT_EQ(fight(lance, {"type.balloon.speed=200", "unit.mark.position=[500,300,50]",
                          "unit.mark.route=[[500,1400]]"})
                .health("mark"),
            70);
}

TEST(Beams, AreStoppedByGroundAndShields) {
  const Fought low = fight(lance, {"raid.r={name='r',weapon='lance',from=[250,500,50],at=[350,500,25]}"});
  EXPECT_NEAR(only(low.of(EventKind::impact)).position.x, 450, 0.01);
  const Fought stopped = fight(lance, {"type.balloon.shield={radius=20,strength=100}"});
  EXPECT_NEAR(only(stopped.of(EventKind::intercept, "shield")).position.x, 480, 0.01);
  EXPECT_EQ(stopped.health("mark"), 100);
}

TEST(Beams, ServeInASlot) {
  const Fought fought = fight(R"(
duration = 10
weapon.lance = { flight = "beam", range = 300, potency = 30 }
type.tower = { slots = [{ weapon = "lance", ammo = 3, range = 300, pause = 1 }] }
type.hut = { hit_points = 300 }
unit = [{ type = "tower", position = [500, 500] }, { name = "hut", type = "hut", team = "red", position = [790, 500] }]
)");
  EXPECT_FLOAT_EQ(fought.health("hut"), 70);
}

TEST(Beams, ServeInALauncher) {
  const Fought fought = fight(R"(
duration = 40
weapon.cruise.route = "direct"
weapon.zap = { flight = "beam", range = 250, potency = 30, interceptor = { against = ["ram", "cm"] } }
type.zapper = { autonomy = "alone", radar = { arc = 360, range = 2000 }, launchers = [{ weapon = "zap", rounds = 20, interval = 0.5 }] }
unit = [{ name = "zapper", type = "zapper", position = [750, 300] }]
raid = [{ weapon = "mortar", count = 3, interval = 3, from = [750, 800], target = "zapper" },
        { weapon = "cruise", from = [750, 1200], target = "zapper" }]
)");
  EXPECT_EQ(fought.summary.threats.intercepted, 4U);
  EXPECT_EQ(fought.summary.interceptors.fired, 4U);
  for (const Event& kill : fought.of(EventKind::intercept))
    EXPECT_LE(distance(kill.position, Vec3{750, 300, 0}), 255);
}

}  // namespace
}  // namespace volley::test
