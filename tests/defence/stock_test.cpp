// The feel of each stock defence, and counter-battery fire.
#include "host/scenario/model.hpp"
#include "tests/defence/script.hpp"

namespace volley::test {
namespace {

constexpr const char* far_north = "[750, 6000]";

/// A post and one launcher of a type, at the south edge.
Script lone(const char* launcher, double duration) {
  Script script(duration);
  script.unit("post", "command_radar", 750, 0).unit("launcher", launcher, 750, 20);
  script.set("type.command_radar.radar.range=5000");
  return script;
}

/// How far from the launcher a missile can be aimed and still be shot down, to the nearest 50 wm.
int coverage(const char* launcher, const char* threat) {
  int covered = 0;
  for (int step = 800; step >= 50; step /= 2) {
    const int range = covered + step;
    Script script = lone(launcher, 100).kill_chance(1);
    script.raid(threat, 1, "", fmt::format("[{}, 1000]", 750 + range),
                fmt::format("at = [{}, 20]", 750 + range));
    if (script.fight().summary.threats.intercepted == 1) covered = range;
  }
  return covered;
}

TEST(Stock, LaunchersHoldTheirStatedRounds) {
  const auto loaded = [](const char* type) {
    std::vector<int> rounds;
    for (const StockView& stock : lone(type, 1).view_at(0.5).stocks) rounds.push_back(stock.loaded);
    return rounds;
  };
  EXPECT_EQ(loaded("sam_illuminated"), std::vector{5});
  EXPECT_EQ(loaded("sam_active"), std::vector{10});
  EXPECT_EQ(loaded("sam_two_pulse"), std::vector{10});
  EXPECT_EQ(loaded("mobile_launcher"), (std::vector{4, 4, 4}));
  EXPECT_EQ(loaded("sam_battery"), (std::vector{4 * 5, 2 * 10}));
}

TEST(Stock, EachMissileKillsJustUnderItsCeilingAndIsNotFiredAboveIt) {
  for (const auto& [type, ceiling] :
       {std::pair{"sam_illuminated", 1200.0F}, {"sam_active", 1800.0F}, {"sam_two_pulse", 2600.0F}}) {
    const auto against = [launcher = type](float height) {
      return lone(launcher, 40)
          .drone({750, 500, height}, {750, 0, height}, "name = 'drone'\nspeed = 10")
          .fight();
    };
    EXPECT_LE(against(ceiling - 20).health("drone"), 50) << type;
    EXPECT_EQ(against(ceiling + 20).summary.interceptors.fired, 0U) << type;
  }
}

TEST(Stock, TheIlluminatedMissileIsWeakerAgainstFastTargets) {
  const auto kills_per_burst = [](const char* threat) {
    Script script = lone("sam_illuminated", 260).set("unit.launcher.rounds=200");
    const Fought fought = script.raid(threat, 30, "interval = 6", "[750, 1300]", "at = [750, 250]").fight();
    return static_cast<double>(fought.summary.threats.intercepted) /
           static_cast<double>(fought.of(EventKind::burst).size());
  };
  EXPECT_GT(kills_per_burst("direct"), 0.75);
  EXPECT_LT(kills_per_burst("ballistic_short"), 0.65);
}

TEST(Stock, TheActiveMissileMustHit) {
  const Scenario scenario = Script(1).scenario();
  for (const scenario::Weapon& weapon : scenario.model().weapons) {
    if (weapon.name != "sam_active") continue;
    EXPECT_LT(weapon.fuse_radius, 1);
    EXPECT_EQ(weapon.blast_radius, 0);
  }
  const Fought fought = lone("sam_active", 150)
                            .raid("ballistic_short", 8, "interval = 8", "[750, 1300]", "at = [750, 250]")
                            .kill_chance(1)
                            .fight();
  EXPECT_EQ(fought.summary.threats.intercepted, 8U);
  EXPECT_EQ(fought.summary.interceptors.fired, 8U);
}

TEST(Stock, TheActiveMissileCoversAboutHalfAsFarAgainstAWeaver) {
  const double plain = coverage("sam_active", "ballistic_short");
  EXPECT_GE(plain, 600);
  EXPECT_NEAR(coverage("sam_active", "ballistic_weaver") / plain, 0.5, 0.15);
}

TEST(Stock, TheTwoPulseMissileCoversNearlyTheWholeMapAgainstAWeaver) {
  EXPECT_GE(coverage("sam_two_pulse", "ballistic_weaver"), 1300);
}

TEST(Stock, TheTwoPulseMissileReachesTwoThousandInAboutFifteenSeconds) {
  for (const Vec3 target : {Vec3{750, 20, 2000}, Vec3{750, 1434, 1414}}) {
    std::vector<float> speeds;
    const Fought fought = lone("sam_two_pulse", 25).drone(target, target).watch([&](Battle& battle) {
      const ProjectileColumns shots = battle.projectiles();
      for (std::size_t row = 0; row < shots.id.size(); ++row) {
        if (shots.id[row] != 0) speeds.push_back(length(Vec3{shots.vx[row], shots.vy[row], shots.vz[row]}));
      }
    });
    EXPECT_NEAR(first_time(fought, EventKind::burst, "hit") - shots(fought).at(0).time, 15, 1.5);
    // It boosts, holds its speed, and gains more near the end.
    ASSERT_GT(speeds.size(), 400U);
    EXPECT_NEAR(speeds[speeds.size() - 100] / speeds[90], 1.1, 0.25);
    EXPECT_GT(speeds.back(), speeds[speeds.size() - 100] + 20);
  }
}

TEST(Stock, TheHighMissileTakesOnlyMediumBallisticsAndOnlyHighUp) {
  const Fought fought = lone("sam_high", 200)
                            .raid("ballistic_medium", 4, "interval = 5", far_north, "at = [750, 200]")
                            .kill_chance(1)
                            .fight();
  EXPECT_EQ(fought.summary.threats.intercepted, 4U);
  for (const Event& kill : fought.of(EventKind::intercept)) EXPECT_NEAR(kill.position.z, 5500, 2600);
  for (const char* other : {"ballistic_short", "ballistic_weaver", "direct"}) {
    EXPECT_EQ(lone("sam_high", 90)
                  .raid(other, 1, "", "[750, 1200]", "at = [750, 200]")
                  .fight()
                  .summary.interceptors.fired,
              0U)
        << other;
  }
}

TEST(Stock, TheHighMissileLeavesTimeForASecondShotFromBelow) {
  Script script(200);
  script.battery().unit("post", "command_radar", 700, 300).unit("high", "sam_high", 800, 300, "rounds = 1");
  script.raid("ballistic_medium", 1, "", far_north).kill_chance(1).set("weapon.sam_high.kill_chance=0");
  const Fought fought = script.fight();
  const auto fired = shots(fought);
  ASSERT_EQ(fired.size(), 2U);
  EXPECT_EQ(script.weapon_of(fired[0]), "sam_high");
  EXPECT_EQ(script.weapon_of(fired[1]), "sam_active");
  EXPECT_GT(fired[1].time, first_time(fought, EventKind::burst, "survived"));
  EXPECT_EQ(fought.summary.threats.intercepted, 1U);
}

TEST(Stock, TheCounterRocketMissileTakesOnlyRam) {
  for (const char* threat : {"rocket", "mortar", "shell"}) {
    Script script(80);
    script.post().unit("launcher", "sam_counter_rocket", 750, 250);
    script.raid(threat, 8, "interval = 7\nstart = 2",
                threat == std::string("mortar") ? "[750, 800]" : "[750, 1400]");
    EXPECT_GE(script.fight().summary.threats.intercepted, 6U) << threat;
  }
  for (const char* other : {"direct", "ballistic_short"}) {
    EXPECT_EQ(Script(90)
                  .post()
                  .unit("l", "sam_counter_rocket", 750, 250)
                  .raid(other, 1)
                  .fight()
                  .summary.interceptors.fired,
              0U);
  }
}

TEST(Stock, TheGunStopsATrickleOfRamAndHuntersButIsEasilySwamped) {
  const auto against = [](const char* threat, int count, const char* more, const char* from) {
    Script script(100);
    script.unit("depot", "command_radar", 750, 200).unit("gun", "gun_turret", 770, 220);
    script.set("type.command_radar.mitigation=100").set("type.gun_turret.mitigation=100");
    return script.raid(threat, count, more, from).fight().summary;
  };
  EXPECT_GE(against("mortar", 10, "interval = 6", "[750, 700]").threats.intercepted, 8U);
  EXPECT_GE(against("rocket", 10, "interval = 6", "[750, 1300]").threats.intercepted, 5U);
  EXPECT_GE(against("radar_hunter", 10, "interval = 6", "[750, 1300, 150]").threats.intercepted, 5U);
  EXPECT_LE(against("rocket", 30, "interval = 0.1", "[750, 1300]").threats.intercepted, 8U);
  EXPECT_EQ(against("ballistic_short", 1, "", "[750, 1300]").interceptors.fired, 0U);
  EXPECT_EQ(against("direct", 1, "", "[750, 1300]").interceptors.fired, 0U);
}

TEST(Stock, ABatteryMeetsEveryGuidedThreatInItsSector) {
  for (const char* threat : {"fast", "wobbler", "radar_hunter", "ballistic_short", "ballistic_weaver"}) {
    Script script(110);
    script.add("[weapon.fast]\nextends = 'cruise_fast'\nroute = 'direct'");
    script.add("[weapon.wobbler]\nthreat_class = 'cm'\nspeed = 50\npath = { wobble = 'helix' }");
    script.battery().raid(threat, 4, "interval = 4", "[750, 1450]", "target = 'battery'").kill_chance(1);
    EXPECT_EQ(script.fight().summary.threats.intercepted, 4U) << threat;
  }
}

TEST(Stock, TheShortRangeSamStandsAlone) {
  Script script(70);
  script.unit("depot", "depot", 750, 200)
      .unit("sam", "short_range_sam", 760, 250)
      .raid("harmless", 4, "interval = 8");
  EXPECT_GE(script.fight().summary.threats.intercepted, 3U);
  // It neither obeys a post that holds fire, nor lends its radar to the network.
  script.unit("post", "command_radar", 700, 200, "radar_on = false").unit("launcher", "sam_active", 700, 250);
  for (const Event& shot : shots(script.fight())) EXPECT_EQ(shot.unit, 2U);
  EXPECT_GE(script.command(0, "hold_fire", "unit = 'post'").fight().summary.threats.intercepted, 3U);
}

TEST(Stock, TheEscortShipFiresUpwardsFromItsRoute) {
  Script script(60, "world.sea_level = 5");
  script.unit("depot", "escort_ship", 500, 300, "route = [[1200, 300]]").raid("direct", 4, "interval = 3");
  bool left_upwards = false;
  const Fought fought = script.watch([&](Battle& battle) {
    const ProjectileColumns shots = battle.projectiles();
    for (std::size_t row = 0; row < shots.id.size(); ++row) {
      if (shots.id[row] == 0 || !is_interceptor(shots.label[row])) continue;
      left_upwards = left_upwards || shots.vz[row] > 3 * length(Vec3{shots.vx[row], shots.vy[row], 0});
    }
  });
  EXPECT_TRUE(left_upwards);
  EXPECT_EQ(fought.summary.threats.intercepted, 4U);
  EXPECT_GT(fought.of(EventKind::launch, "interceptor").at(0).position.x, 530);
}

/// A red launcher at (750, 1300) fires one salvo at a depot that has counter-battery fire behind it.
Script duel(const char* shooter, const char* post = "command_radar", const char* weapon = "rocket") {
  Script script(50);
  script.unit("depot", "depot", 750, 700)
      .unit("post", post, 500, 100)
      .unit("finder", "counterfire_radar", 700, 300);
  script.unit("guns", "rocket_artillery", 900, 200).unit("bystander", "depot", 400, 700);
  script.unit("shooter", "rocket_artillery", 750, 1200, fmt::format("team = 'red'\n{}", shooter));
  return std::move(script.add(fmt::format(
      "[[raid]]\nweapon = '{}'\ncount = 6\nshooter = 'shooter'\ntarget = 'depot'\nstart = 2\ninterval = 0.4",
      weapon)));
}

double impact_time(const Fought& fought, Id shot) {
  for (const Event& impact : fought.of(EventKind::impact)) {
    if (impact.id == shot) return impact.time;
  }
  return -1;
}

TEST(CounterBattery, ShootAndMoveSurvivesAndStayingPutDoesNot) {
  EXPECT_LE(duel("").fight().health("shooter"), 50);
  const Fought moved = duel("move_after_firing = 120").fight();
  EXPECT_EQ(moved.of(EventKind::fire_support, "complete").size(), 1U);
  EXPECT_EQ(moved.health("shooter"), 100);
}

TEST(CounterBattery, TracesTheLaunchPointAndWarnsOnlyUnitsNearTheImpact) {
  for (const char* weapon : {"rocket", "mortar", "shell"}) {
    const Fought fought = duel("", "command_radar", weapon).fight();
    const auto points = fought.of(EventKind::counterfire, "launch_point");
    ASSERT_EQ(points.size(), 6U) << weapon;
    for (const Event& point : points) EXPECT_LT(level_distance(point.position, {750, 1200, 0}), 20) << weapon;
    EXPECT_EQ(fought.of(EventKind::fire_support, "counterfire").size(), 1U);
    const auto warnings = fought.of(EventKind::counterfire, "warning");
    ASSERT_FALSE(warnings.empty());
    for (const Event& warning : warnings) EXPECT_EQ(warning.unit, 1U);
    EXPECT_NEAR(warnings[0].time + warnings[0].value, impact_time(fought, warnings[0].id), 0.4);
  }
}

TEST(CounterBattery, NeedsACommandPostAndATrack) {
  EXPECT_TRUE(duel("", "depot").fight().of(EventKind::counterfire).empty());
  const Fought facing_away = duel("").set("unit.finder.heading=180").fight();
  EXPECT_TRUE(facing_away.of(EventKind::counterfire).empty());
  EXPECT_EQ(facing_away.health("shooter"), 100);
}

TEST(Examples, ShowWhatTheirCommentsSay) {
  const auto example = [](const char* name) {
    return fight(Scenario::load(source_path(fmt::format("scenarios/{}.toml", name))));
  };
  const Fought showcase = example("showcase");
  EXPECT_GE(showcase.summary.threats.launched, 2000U);
  EXPECT_GT(showcase.summary.threats.intercepted, showcase.summary.threats.leaked);
  EXPECT_GT(showcase.health("red_rovers"), showcase.health("red_guns"));

  const Fought guns = example("artillery_duel");
  EXPECT_GT(std::min(guns.health("blue_west"), guns.health("blue_east")), 50);
  EXPECT_LE(std::max(guns.health("red_west"), guns.health("red_east")), 50);
  EXPECT_FALSE(guns.of(EventKind::fire_support, "spotted").empty());

  const Fought hunt = example("radar_hunt");
  EXPECT_EQ(hunt.of(EventKind::network, "master").size(), 2U);
  EXPECT_EQ(hunt.health("east_battery"), 100);
  const auto impacts = hunt.of(EventKind::impact);
  EXPECT_TRUE(std::any_of(impacts.begin(), impacts.end(), [](const Event& impact) {
    return level_distance(impact.position, {1100, 400, 0}) < 10;
  }));

  const Fought coast = example("ship_off_a_coast");
  EXPECT_LE(coast.health("high_scout"), 50);
  // The low scout stays under the radar until it is near.
  for (const Event& found : coast.of(EventKind::track, "new")) {
    if (found.id != 4) continue;
    EXPECT_GT(found.time, 20);
  }
}

TEST(FireSupport, ASpotterCallsFireOnWhatItSees) {
  Script script(40);
  script.unit("guns", "rocket_artillery", 750, 100).unit("eyes", "spotter", 750, 800);
  script.unit("seen", "depot", 750, 1000, "team = 'red'").unit("unseen", "depot", 750, 1400, "team = 'red'");
  script.unit("too_close", "depot", 770, 800, "team = 'red'");
  const Fought fought = script.fight();
  EXPECT_LE(fought.health("seen"), 50);
  EXPECT_EQ(fought.health("unseen"), 100);
  EXPECT_EQ(fought.health("too_close"), 100);
}

TEST(FireSupport, MissionsAreServedInOrderAndThoseOutOfRangeExpire) {
  Script script(60);
  script.unit("guns", "rocket_artillery", 750, 100).command(1, "fire_support", "to = [750, 5000]");
  script.command(1, "fire_support", "to = [300, 900]\ncount = 3")
      .command(2, "fire_support", "to = [1200, 900]\ncount = 2");
  const Fought fought = script.fight();
  const auto impacts = fought.of(EventKind::impact);
  ASSERT_EQ(impacts.size(), 5U);
  for (std::size_t round = 0; round < 5; ++round)
    EXPECT_NEAR(impacts[round].position.x, round < 3 ? 300 : 1200, 25);
  EXPECT_NEAR(first_time(fought, EventKind::launch), 1 + 4, one_tick);
  EXPECT_NEAR(first_time(fought, EventKind::fire_support, "expired"), 46.25, 0.3);
}

}  // namespace
}  // namespace volley::test
