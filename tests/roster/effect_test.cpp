#include <set>

#include "kernels/backend.hpp"
#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

/// One shell, east from x = 100 at a height of 50.
std::string shell_with(const std::string& effects, const std::string& rest = "") {
  return on_range(R"(
weapon.chip = { speed = 0, potency = 5, life = 1, cost = 1 }
weapon.shell = { extends = "slug", cost = 10, effects = [)" +
                  effects + R"(] }
[[raid]]
name = "r"
weapon = "shell"
from = [100, 500, 50]
at = [600, 500, 50]
)" + rest);
}

TEST(Split, PiecesLeaveWithinTheConeAtTheParentsSpeedAndAreFree) {
  const Fought fought = fight(
      shell_with(R"({ on = "time", after = 1.25, do = "split", weapon = "chip", count = 200, cone = 10 })"));
  const Event parent = only(fought.of(EventKind::expire, "split"));
  EXPECT_NEAR(parent.time, 1.25, 1e-4);
  EXPECT_NEAR(parent.position.x, 225, 0.01);
  EXPECT_EQ(only(fought.of(EventKind::effect)).value, 200);
  EXPECT_EQ(fought.of(EventKind::launch).size(), 201U);
  EXPECT_EQ(fought.summary.teams[1].spent, 10);
  float widest = 0;
  for (const Event& end : fought.of(EventKind::expire)) {
    if (end.id == parent.id) continue;
    const Vec3 flown = end.position - parent.position;
    EXPECT_NEAR(length(flown), 100, 0.05);
    widest = std::max(widest, atan2_degrees(length(Vec3{0, flown.y, flown.z}), flown.x));
  }
  EXPECT_NEAR(widest, 9.9, 0.12);
}

TEST(Split, PiecesWithASpeedOfTheirOwnBounceOffTheGround) {
  const Fought fought = fight(shell_with(R"({ on = "impact", do = "split", weapon = "chip", cone = 0 })"),
                              {"raid.r.at=[150,500,0]", "weapon.chip.speed=14.142136"});
  const Vec3 end = only(fought.of(EventKind::expire)).position;
  EXPECT_NEAR(end.x, 160, 0.05);
  EXPECT_NEAR(end.z, 10.5, 0.05);
}

TEST(Split, HomingPiecesKeepTheTarget) {
  const Fought fought = fight(
      shell_with(R"({ on = "near", within = 200, do = "split", weapon = "chip", count = 4, cone = 25 })", R"(
[[unit]]
name = "mark"
type = "balloon"
position = [600, 500, 50]
)"),
      {"raid.r={name='r',weapon='shell',from=[100,500,50],target='mark'}", "weapon.chip.flight=homing",
       "weapon.chip.steer_limit=300", "weapon.chip.steer_floor=1", "weapon.chip.life=5"});
  EXPECT_EQ(fought.health("mark"), 80);
}

TEST(Moments, NearIsFoundWithinTheTickHoweverFastTheShot) {
  const Fought fought =
      fight(shell_with(R"({ on = "near", within = 30, do = "flak", radius = 1, ends = true })"),
            {"weapon.shell.speed=4000"});
  EXPECT_NEAR(only(fought.of(EventKind::expire, "spent")).position.x, 570, 0.05);
}

TEST(Moments, TheApexIsWhereTheClosedFormPutsIt) {
  // The high arc over 500 wm at 100 wm/s with g = 10 leaves at 75 degrees.
  const Fought fought = fight(shell_with(R"({ on = "apex", do = "flak", radius = 1, ends = true })"),
                              {"world.gravity=10", "weapon.shell.arc=high", "weapon.shell.life=60"});
  const Event apex = only(fought.of(EventKind::expire, "spent"));
  EXPECT_NEAR(apex.time, 9.659, 0.01);
  EXPECT_NEAR(apex.position.z, 50 + 466.5, 0.5);
}

TEST(Moments, EachEffectHappensOnceAndOnlyBeforeTheShotEnds) {
  const Fought fought = fight(shell_with(
      R"({ on = "time", after = 1, do = "flak", radius = 1 }, { on = "near", within = 90, do = "flak", radius = 2 },
      { on = "time", after = 9, do = "flak", radius = 3 }, { on = "shot_down", do = "flak", radius = 4 })"));
  EXPECT_EQ(values_of(fought.of(EventKind::effect)), (std::vector<float>{1, 2}));
}

/// Blue slugs fly west along the shell's line and 10, 19 and 21 wm beside it, and are abreast of it at 2 s.
const std::string abreast = R"(
[[raid]]
name = "a"
team = "blue"
weapon = "slug"
from = [500, 510, 50]
at = [0, 510, 50]
[[raid]]
name = "b"
team = "blue"
weapon = "slug"
from = [500, 519, 50]
at = [0, 519, 50]
[[raid]]
name = "c"
team = "blue"
weapon = "slug"
from = [500, 521, 50]
at = [0, 521, 50]
)";

TEST(Flak, HurtsEveryEnemyProjectileWithinItsRadius) {
  const std::string text = shell_with(R"({ on = "time", after = 2, do = "flak", radius = 20 })", abreast);
  EXPECT_EQ(fight(text).of(EventKind::intercept, "flak").size(), 2U);
  EXPECT_EQ(fight(text, {"weapon.slug.threat_class=none"}).of(EventKind::intercept, "flak").size(), 2U);
  EXPECT_EQ(fight(text, {"raid.a.team=red"}).of(EventKind::intercept).size(), 1U);
  EXPECT_EQ(fight(text, {"raid.a.team=red", "friendly_fire=true"}).of(EventKind::intercept).size(), 2U);
}

TEST(Flak, WearsDownProjectilesWithHitPoints) {
  const std::string text = shell_with(R"({ on = "time", after = 2, do = "flak", radius = 15 })", abreast);
  const Fought fought = fight(text, {"weapon.slug.hit_points=100", "raid.r.count=3"});
  EXPECT_EQ(values_of(fought.of(EventKind::effect, "hurt")), (std::vector<float>{60, 20}));
  EXPECT_EQ(fought.of(EventKind::intercept, "flak").size(), 1U);
}

const std::string patrol = R"(
[type.cart]
speed = 10
radius = 2
slots = [{ weapon = "slug", ammo = 100, range = 300, pause = 0.5 }]
[type.post]
hit_points = 1e6
[[unit]]
name = "cart"
type = "cart"
position = [200, 500]
route = [[200, 900]]
[[unit]]
name = "post"
type = "post"
team = "red"
position = [250, 560]
)";

TEST(Stun, AUnitNeitherMovesNorFiresForItsSeconds) {
  const std::string text =
      shell_with(R"({ on = "time", after = 1, do = "stun", radius = 50, seconds = 3 })", patrol);
  Battle battle(Scenario::parse(text), on("scalar"));
  while (battle.tick() < 20) battle.step();
  EXPECT_TRUE(battle.units()[0].stunned);
  while (!battle.done()) battle.step();
  EXPECT_NEAR(battle.units()[0].position.y, 500 + 10 * (12 - 3), 0.01);
  const Fought fought = fight(text);
  EXPECT_EQ(only(fought.of(EventKind::stun, "stunned")).tick, 10U);
  EXPECT_EQ(only(fought.of(EventKind::stun, "recovered")).tick, 40U);
  std::set<bool> fired_when_stunned;
  for (const Event& launch : fought.of(EventKind::launch)) {
    if (launch.unit == 1) fired_when_stunned.insert(launch.tick >= 10 && launch.tick < 40);
  }
  EXPECT_EQ(fired_when_stunned, std::set{false});
  // The cart's edge is sqrt(50^2 + 10^2) - 2 = 48.99 wm from the burst.
  EXPECT_TRUE(fight(text, {"weapon.shell.effects.1.radius=48.9"}).of(EventKind::stun).empty());
}

TEST(Stun, ABatteryIsSilentAndThenFightsAgain) {
  const Fought fought = fight(R"(
duration = 60
weapon.pulse = { threat_class = "none", effects = [{ on = "time", after = 0, do = "stun", radius = 50, seconds = 15 }] }
unit = [{ name = "battery", type = "sam_battery", position = [750, 300] }]
raid = [{ weapon = "pulse", start = 2, from = [750, 320], at = [750, 900] },
        { weapon = "cruise", from = [750, 1450], target = "battery" },
        { weapon = "shell", team = "blue", start = 5, shooter = "battery", at = [750, 900] }]
)");
  EXPECT_EQ(fought.of(EventKind::refuse, "stunned").size(), 1U);
  ASSERT_FALSE(fought.of(EventKind::launch, "interceptor").empty());
  EXPECT_GT(fought.of(EventKind::launch, "interceptor").front().time, 17);
}

TEST(Spawn, LeavesCrewedUnitsOfTheShotsTeamOnTheGround) {
  const Fought fought =
      fight(shell_with(R"({ on = "time", after = 1.5, do = "spawn", type = "cart", count = 3 })", patrol));
  const std::vector<Event> spawned = fought.of(EventKind::spawn);
  ASSERT_EQ(spawned.size(), 3U);
  for (const Event& unit : spawned) {
    EXPECT_EQ(unit.team, 1);
    EXPECT_LT(distance(unit.position, Vec3{250, 500, 0}), 15);
    EXPECT_TRUE(std::ranges::count(fought.of(EventKind::launch), unit.id, &Event::unit) > 0);
  }
}

TEST(Spawn, LeavesNoShipOnLand) {
  const Fought fought =
      fight(shell_with(R"({ on = "time", after = 1, do = "spawn", type = "escort_ship", count = 2 })"));
  EXPECT_EQ(only(fought.of(EventKind::effect)).value, 2);
  EXPECT_EQ(fought.of(EventKind::effect, "no_footing").size(), 1U);
  EXPECT_TRUE(fought.of(EventKind::spawn).empty());
}

TEST(Spawn, TheLimitGivesAnEvent) {
  const Fought fought =
      fight(shell_with(R"({ on = "time", after = 0, do = "spawn", type = "balloon", count = 1000 })"),
            {"raid.r.count=101", "duration=0.2"});
  EXPECT_EQ(fought.summary.units.size(), 100'000U);
  EXPECT_EQ(only(fought.of(EventKind::effect, "limit")).value, 1000);
}

TEST(Effects, AnyOnGoesWithAnyDoOnEveryBackEndWithOneHash) {
  for (const std::string moment :
       {R"("time", after = 1)", R"("near", within = 80)", R"("apex")", R"("impact")", R"("shot_down")"}) {
    for (const auto& [deed, keys] :
         {std::pair<std::string, std::string>{"split", R"(weapon = "chip", count = 3)"},
          {"flak", "radius = 9"},
          {"stun", "radius = 9, seconds = 1"},
          {"spawn", R"(type = "balloon")"}}) {
      std::string effect = "{ on = " + moment;
      effect.append(", do = \"").append(deed).append("\", ").append(keys).append(" }");
      const bool shot_down = moment == R"("shot_down")";
      const Scenario scenario = Scenario::parse(shell_with(effect, shot_down ? R"(
[weapon.puff]
effects = [{ on = "time", after = 0, do = "flak", radius = 500 }]
[[raid]]
team = "blue"
weapon = "puff"
start = 1
from = [200, 500]
at = [200, 1400]
)"
                                                                             : ""),
                                                {"world.gravity=10", "raid.r.at=[600,500]", "duration=7"});
      const Fought fought = fight(scenario);
      EXPECT_EQ(std::ranges::count(fought.of(EventKind::effect, deed), 1, &Event::team), 1) << effect;
      for (const std::string backend : {"scalar", "thrust-host"})
        EXPECT_EQ(fight(scenario, on(backend)).summary.state_hash, fought.summary.state_hash)
            << effect << backend;
    }
  }
}

TEST(Effects, AChainWithNoEndOrTooManyPiecesIsRefusedWithItsLine) {
  EXPECT_TRUE(roster_refused(R"(weapon.a.effects = [{ on = "apex", do = "split", weapon = "b" }]
weapon.b.effects = [{ on = "impact", do = "split", weapon = "a" }])",
                             {"s.toml:7", "never ends"}));
  EXPECT_TRUE(roster_refused(R"(weapon.egg.effects = [{ on = "impact", do = "spawn", type = "hen" }]
type.hen.death_weapon = "egg")",
                             {"s.toml:6", "never ends"}));
  EXPECT_TRUE(roster_refused(R"(weapon.a.effects = [{ on = "apex", do = "split", weapon = "b", count = 1000 }]
weapon.b.effects = [{ on = "apex", do = "split", weapon = "slug", count = 1000 }])",
                             {"s.toml:6", "limit of 100000"}));
  EXPECT_TRUE(roster_refused(R"(weapon.a.effects = [{ on = "time", do = "flak", radius = 3 }])",
                             {"s.toml:6", "needs `after`"}));
}

}  // namespace
}  // namespace volley::test
