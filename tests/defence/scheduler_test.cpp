// Membership, failover, hold fire, radars and the status.
#include "tests/defence/script.hpp"
#include "tests/support/scratch.hpp"

namespace volley::test {
namespace {

TEST(Scheduler, TheBatteryStopsMostOfTheSmallRaid) {
  const std::string path = shared_path("scenarios/small_raid.toml");
  if (path.empty()) GTEST_SKIP() << "the shared scenarios are absent";
  for (int seed = 1; seed <= 5; ++seed) {
    const Fought fought = fight(Scenario::load(path, {fmt::format("seed={}", seed)}));
    EXPECT_GE(fought.summary.threats.intercepted, 7U) << "seed " << seed;
  }
}

TEST(Scheduler, LaunchersAndRadarsDoNothingWithoutAPost) {
  Script script(45);
  script.unit("depot", "depot", 750, 200).unit("launcher", "sam_active", 750, 300).raid("direct", 2);
  script.unit("finder", "counterfire_radar", 700, 300);
  const Fought fought = script.fight();
  EXPECT_EQ(leaked(fought, LeakReason::never_seen), 2U);
  EXPECT_TRUE(fought.of(EventKind::network, "radar_on").empty());
  EXPECT_STREQ(script.view_at(10).state, "stopped");
}

TEST(Scheduler, EachProcessStartsWhenItsUnitsJoin) {
  Script script(12);
  script.post().command(4, "spawn", "unit = 'l'\nname = 'sam_active'\nto = [700, 300]");
  script.command(6, "spawn", "unit = 'c'\nname = 'counterfire_radar'\nto = [800, 300]")
      .command(8, "destroy", "unit = 'l'");
  const Fought fought = script.fight();
  EXPECT_EQ(first_time(fought, EventKind::network, "tracking_started"), 0);
  EXPECT_NEAR(first_time(fought, EventKind::network, "launching_started"), 4, one_tick);
  EXPECT_NEAR(first_time(fought, EventKind::network, "counterfire_started"), 6, one_tick);
  EXPECT_NEAR(first_time(fought, EventKind::network, "launching_stopped"), 8, one_tick);
}

TEST(Scheduler, LosingTheMasterLosesNoTrackThatASurvivorHolds) {
  Script script(50);
  script.post().unit("battery", "sam_battery", 700, 300).raid("harmless", 8, "interval = 0.5", "[750, 1100]");
  script.command(5, "destroy", "unit = 'post'");
  std::set<Id> before;
  std::set<Id> after;
  const Fought fought = script.watch([&](Battle& battle) {
    if (battle.tick() != 150 && battle.tick() != 151) return;
    for (const TrackView& track : battle.network("blue").tracks) {
      if (track.firm) (battle.tick() == 150 ? before : after).insert(track.id);
    }
  });
  EXPECT_GE(before.size(), 7U);
  EXPECT_TRUE(std::includes(after.begin(), after.end(), before.begin(), before.end()));
  const auto masters = fought.of(EventKind::network, "master");
  ASSERT_EQ(masters.size(), 2U);
  EXPECT_NEAR(masters[1].time, 5, one_tick);
  EXPECT_EQ(masters[1].id, 3U);
  EXPECT_EQ(fought.of(EventKind::network, "booting").size(), 1U);
  EXPECT_TRUE(fought.of(EventKind::self_destruct, "link_lost").empty());
  EXPECT_GE(fought.summary.threats.intercepted, 7U);
}

TEST(Scheduler, WithNoPostLeftItStopsAndItsMissilesTimeOut) {
  Script script(45);
  script.post().unit("launcher", "sam_two_pulse", 750, 250).raid("direct", 1);
  const double fired = shots(script.fight()).at(0).time;
  const Fought fought = script.command(fired + 2, "destroy", "unit = 'post'").fight();
  EXPECT_NEAR(first_time(fought, EventKind::network, "stopped"), fired + 2, one_tick);
  EXPECT_NEAR(first_time(fought, EventKind::self_destruct, "link_lost"), fired + 1.5 + 3, 0.1);
  EXPECT_EQ(fought.summary.interceptors.fired, 1U);
  EXPECT_EQ(fought.summary.threats.leaked, 1U);
}

TEST(Scheduler, AMobileLauncherJoinsAndLeavesOnCommand) {
  Script script(45);
  script.post()
      .unit("mobile", "mobile_launcher", 700, 300, "joined = false")
      .raid("harmless", 8, "interval = 1");
  script.command(15, "join", "unit = 'mobile'").command(20, "leave", "unit = 'mobile'");
  const auto fired = shots(script.fight());
  ASSERT_EQ(fired.size(), 2U);
  EXPECT_GE(fired.front().time, 15);
  EXPECT_LT(fired.back().time, 20);
  int cells = 0;
  for (const StockView& stock : script.view_at(21).stocks) cells += stock.loaded;
  EXPECT_EQ(cells, 0);
  for (const StockView& stock : script.view_at(19.9).stocks) cells += stock.loaded;
  EXPECT_EQ(cells, 12 - 2);
}

TEST(HoldFire, StopsLaunchesAtOnceAndTurnsThatRadarOff) {
  Script script(45);
  script.battery().unit("post", "command_radar", 600, 300).raid("direct", 6, "interval = 2");
  script.command(9, "hold_fire", "unit = 'battery'");
  const Fought fought = script.watch([](Battle& battle) {
    EXPECT_EQ(battle.units()[1].radar_on, battle.tick() <= 270);
    EXPECT_TRUE(battle.units()[2].radar_on);
  });
  for (const Event& shot : shots(fought)) EXPECT_LT(shot.time, 9);
  EXPECT_FALSE(fought.of(EventKind::engagement, "hold_fire").empty());
  EXPECT_TRUE(fought.of(EventKind::network, "holding").empty());
}

TEST(HoldFire, DestroysLinkedMissilesAndSparesActiveOnes) {
  Script script(45);
  script.post()
      .unit("launcher", "sam_two_pulse", 750, 250)
      .raid("harmless", 6, "interval = 1")
      .kill_chance(1);
  const Event active = script.fight().of(EventKind::link, "active").at(0);
  ASSERT_GT(active.value, 2.1F);
  const Fought fought = script.command(active.time + 0.03, "hold_fire").fight();
  const auto destroyed = fought.of(EventKind::self_destruct, "commanded");
  ASSERT_FALSE(destroyed.empty());
  for (const Event& event : destroyed) EXPECT_NEAR(event.time, active.time + 2, 2 * one_tick);
  EXPECT_FALSE(ids_of(destroyed).contains(active.id));
  EXPECT_EQ(destroyed.size() + 1, fought.summary.interceptors.fired);
  EXPECT_GT(first_time(fought, EventKind::intercept), destroyed[0].time);
}

TEST(HoldFire, AShortHoldDestroysNothing) {
  Script script(45);
  script.battery().raid("direct", 4, "interval = 1");
  const double fired = shots(script.fight()).at(0).time;
  const Fought fought = script.command(fired + 0.5, "hold_fire").command(fired + 2.3, "weapons_free").fight();
  EXPECT_TRUE(fought.of(EventKind::self_destruct, "commanded").empty());
  EXPECT_EQ(fought.of(EventKind::track, "new").size(), 4U);
  EXPECT_EQ(fought.summary.threats.intercepted, 4U);
}

TEST(HoldFire, KeepsTracksForTenSecondsThenRestartsOnce) {
  Script script(60);
  script.battery().raid("harmless", 6, "interval = 0.2").command(8, "hold_fire");
  const NetworkView kept = script.view_at(17.9);
  const NetworkView restarted = script.view_at(18.1);
  EXPECT_EQ(kept.tracks.size(), 6U);
  EXPECT_TRUE(restarted.tracks.empty());
  EXPECT_LT(kept.stocks[0].loaded, 20);
  EXPECT_EQ(restarted.status[0], kept.status[0]);
  EXPECT_TRUE(restarted.hold_fire);
  EXPECT_STREQ(script.view_at(50).state, "holding");
  const auto restarts = script.fight().of(EventKind::network, "restart");
  ASSERT_EQ(restarts.size(), 1U);
  EXPECT_NEAR(restarts[0].time, 18, one_tick);
}

TEST(Radar, ARaidFromBehindLeaksUntilACommandRadarJoins) {
  Script script(50);
  script.unit("depot", "depot", 750, 1100).unit("battery", "sam_battery", 750, 1200);
  script.raid("harmless", 4, "interval = 2", "[750, 0]");
  EXPECT_EQ(leaked(script.fight(), LeakReason::never_seen), 4U);
  const Fought met =
      script.command(5, "spawn", "unit = 'post'\nname = 'command_radar'\nto = [700, 1200]").fight();
  EXPECT_EQ(met.summary.threats.intercepted, 4U);
}

TEST(Radar, TheOperatorCanTurnItsSector) {
  Script script(50);
  script.unit("depot", "depot", 750, 1100).unit("battery", "sam_battery", 750, 1200);
  script.raid("harmless", 3, "interval = 2", "[750, 0]")
      .command(3, "face", "unit = 'battery'\nheading = 180");
  EXPECT_EQ(script.fight().summary.threats.intercepted, 3U);
}

TEST(Radar, SearchesFiftyFiveDegreesEachWayAndHoldsNinety) {
  // The drone flies south along x = 1,250, from bearing 27 to bearing 121, and then the other way.
  const auto bearing = [](const Event& event) { return heading_of(event.position - Vec3{750, 300, 0}); };
  const Fought leaving = Script(45).battery("rounds = 0").drone({1250, 1300, 100}, {1250, 0, 100}).fight();
  EXPECT_NEAR(bearing(leaving.of(EventKind::track, "lost").at(0)), 89, 1.5);
  const Fought coming = Script(45).battery("rounds = 0").drone({1250, 0, 100}, {1250, 1300, 100}).fight();
  EXPECT_NEAR(bearing(coming.of(EventKind::track, "new").at(0)), 54, 1.5);
}

TEST(Radar, RangeScalesWithSignatureAndShrinksWithJamming) {
  const auto first_seen = [](float signature, float jamming) {
    Script script(50);
    script.battery("rounds = 0").drone({750, 2050, 30}, {750, 300, 30});
    script.set(fmt::format("type.drone.signature={}", signature))
        .set(fmt::format("type.drone.jamming={}", jamming));
    return script.fight().of(EventKind::track, "new").at(0).position.y - 300;
  };
  EXPECT_NEAR(first_seen(1, 0), 1700, 16);
  EXPECT_NEAR(first_seen(0.5F, 0), 850, 16);
  EXPECT_NEAR(first_seen(1, 3), 425, 16);
}

TEST(Radar, LowAircraftHideFromLongRangeRadarsButMissilesDoNot) {
  const auto first_seen = [](const char* type, float height) {
    Script script(45);
    script.unit("radar", type, 750, 300, "rounds = 0").drone({750, 1500, height}, {750, 350, height});
    const auto seen = script.fight().of(EventKind::track, "new");
    return seen.empty() ? 0 : seen[0].position.y - 300;
  };
  EXPECT_EQ(first_seen("sam_battery", 20), 0);
  EXPECT_EQ(first_seen("command_radar", 20), 0);
  EXPECT_GT(first_seen("sam_battery", 30), 1100);
  EXPECT_NEAR(first_seen("escort_ship", 20), 0.35 * 1400, 16);
  EXPECT_NEAR(first_seen("short_range_sam", 20), 900, 16);
  EXPECT_LT(Script(20).battery().raid("direct", 1).fight().of(EventKind::track, "new").at(0).position.z, 25);
}

TEST(Radar, FriendsAreIgnored) {
  Script script(30);
  script.battery().raid("direct", 3, "team = 'blue'", "[750, 400]", "at = [750, 1400]");
  script.add("[[unit]]\ntype = 'drone'\nposition = [750, 900, 100]\nroute = [[750, 300, 100]]");
  EXPECT_TRUE(script.fight().of(EventKind::track).empty());
}

TEST(Radar, EachHoldsAHundredAndTheNetworkMergesThem) {
  const auto tracks = [](int radars, int threats) {
    Script script(12);
    script.unit("depot", "depot", 750, 200).unit("launcher", "sam_active", 750, 250, "rounds = 0");
    for (int radar = 0; radar < radars; ++radar)
      script.unit(fmt::format("r{}", radar), "command_radar", 750, 300);
    return script.raid("direct", threats, "spread = 50", "[750, 1300]").view_at(6).tracks.size();
  };
  EXPECT_EQ(tracks(1, 300), 100U);
  EXPECT_EQ(tracks(2, 60), 60U);
  EXPECT_EQ(tracks(2, 300), 200U);
}

TEST(Radar, AFullOneDropsItsLeastUrgentTrack) {
  Script script(20);
  script.battery().set("type.sam_battery.radar.tracks=3").rule("if true then hold");
  for (const float y : {900.0F, 1000.0F, 1400.0F}) script.drone({750, y, 100}, {750, 0, 100}, "speed = 10");
  const Fought fought = script.raid("direct", 1, "start = 5", "[750, 1100]").fight();
  const auto dropped = fought.of(EventKind::track, "dropped");
  ASSERT_FALSE(dropped.empty());
  EXPECT_EQ(dropped[0].id, 5U);
  EXPECT_EQ(fought.of(EventKind::track, "cm").size(), 1U);
}

TEST(Radar, ACrowdThatNobodyCanShootDoesNotBlindIt) {
  Script script(45);
  script.battery().raid("mortar", 2000, "interval = 0.02\nspread = 30", "[850, 700]", "at = [900, 500]");
  EXPECT_EQ(script.raid("direct", 4, "start = 5\ninterval = 1").fight().summary.threats.intercepted, 4U);
}

TEST(Gates, ATrackIsUnknownUntilFirmAndIdentified) {
  Script script(20);
  const Fought fought = script.battery().drone({750, 800, 100}, {750, 0, 100}, "speed = 10").fight();
  EXPECT_DOUBLE_EQ(first_time(fought, EventKind::track, "firm"), 1);
  EXPECT_DOUBLE_EQ(first_time(fought, EventKind::track, "air"), 2);
  EXPECT_DOUBLE_EQ(shots(fought).at(0).time, 2);
  EXPECT_STREQ(script.view_at(1.8).tracks.at(0).track_class, "UNK");
}

TEST(Gates, DecoysMakeATrackNonCooperatingUntilItSettles) {
  Script script(25);
  script.battery().drone({750, 1400, 100}, {750, 0, 100}, "name = 'drone'");
  for (int second = 3; second < 12; ++second) script.command(second, "decoy", "unit = 'drone'");
  const Fought fought = script.fight();
  EXPECT_DOUBLE_EQ(first_time(fought, EventKind::track, "non_cooperating"), 4);
  EXPECT_STREQ(script.view_at(8).tracks.at(0).track_class, "NCT");
  for (const Event& shot : shots(fought)) EXPECT_TRUE(shot.time < 4 || shot.time >= 13.5) << shot.time;
  EXPECT_DOUBLE_EQ(first_time(fought, EventKind::track, "settled"), 13.5);
  EXPECT_LE(fought.health("drone"), 50);
}

TEST(Gates, WildManoeuvresDoTheSame) {
  Script script(10);
  script.battery().add(
      "[[unit]]\ntype = 'drone'\nteam = 'red'\nposition = [700, 800, 100]\nspeed = 100\nloop = true\n"
      "route = [[740, 800], [720, 835], [700, 800]]");
  const Fought fought = script.fight();
  EXPECT_EQ(fought.of(EventKind::track, "non_cooperating").size(), 1U);
  EXPECT_EQ(fought.summary.interceptors.fired, 0U);
}

TEST(Status, ShowsThreeLines) {
  Script script(45);
  script.battery().raid("direct", 1, "start = 2", "[750, 1450]", "target = 'battery'").kill_chance(1);
  const NetworkView quiet = script.view_at(1.5);
  EXPECT_EQ(quiet.status[0],
            "SECTOR | stock sam_illuminated 20+20 sam_active 20+20 | ready 6 standby 0 | reload - | kills "
            "0/0 | spent 0");
  EXPECT_EQ(quiet.status[1], "TBM 0 | RAM 0 | CM/PGM 0 | AIR 0 | NCT 0 | UNK 0");
  EXPECT_EQ(quiet.status[2], "channels 0/9 | SCANNING | tracks 0 | away 0 | TTG -");

  const NetworkView busy = script.view_at(first_time(script.fight(), EventKind::link, "illuminated") + 0.1);
  EXPECT_EQ(busy.status[1], fmt::format("TBM 0 | RAM 0 | CM/PGM 1 TLL {:.1f} SDT | AIR 0 | NCT 0 | UNK 0",
                                        busy.tracks.at(0).time_to_last_launch.value()));
  EXPECT_EQ(busy.status[2], fmt::format("channels 1/9 | ENGAGING | tracks 1 | away 1 | TTG {:.1f}",
                                        busy.missiles.at(0).time_to_go));
  EXPECT_TRUE(script.view_at(40).status[0].ends_with("kills 1/1 | spent 1"));
  EXPECT_TRUE(script.unit("post", "command_radar", 0, 0).view_at(1).status[0].starts_with("NETWORKED"));
}

TEST(Status, AnAircraftThatVanishesAfterAHitCountsAsAKill) {
  Script script(20);
  script.battery().drone({750, 1100, 100}, {750, 0, 100});
  EXPECT_TRUE(script.view_at(19).status[0].ends_with("kills 1/1 | spent 1"));
  EXPECT_TRUE(script.fight().of(EventKind::engagement, "no_weapon").empty());
}

TEST(Status, ReachesEveryState) {
  Script script(110);
  script.battery().raid("ballistic_short", 1, "start = 3", "[750, 1450]", "at = [750, 500]");
  script.raid("harmless", 8, "start = 30").raid("harmless", 150, "start = 65");
  script.command(90, "hold_fire").command(105, "destroy", "unit = 'battery'");
  std::set<std::string> states;
  script.watch([&](Battle& battle) {
    if (battle.tick() % 10 == 1) states.insert(battle.network("blue").state);
  });
  EXPECT_EQ(states, (std::set<std::string>{"booting", "scanning", "weapons_free", "hooked", "engaging",
                                           "waiting_for_launcher", "saturated", "holding", "stopped"}));
}

}  // namespace
}  // namespace volley::test
