// Urgency, the launch order, the data link, and the faults that other games' defences have had.
#include "tests/defence/script.hpp"

namespace volley::test {
namespace {

TEST(Urgency, AShotCanWaitUntilItsTimeToLastLaunchAndNoLonger) {
  const auto released_at = [](double time) {
    Script script(90, "defence.switches = ['wait']\ndefence.switched_on = ['wait']");
    script.battery().raid("ballistic_short", 1, "", "[750, 1450]", "at = [750, 600]").kill_chance(1);
    return script.rule("if wait then hold").command(time, "doctrine", "name = 'wait'\non = false");
  };
  const double last = 55 + released_at(89).view_at(55).tracks.at(0).time_to_last_launch.value();
  const Fought in_time = released_at(last - 0.7).fight();
  EXPECT_NEAR(in_time.of(EventKind::intercept).at(0).position.z, 250, 100);
  const Fought late = released_at(last + 0.2).fight();
  EXPECT_EQ(late.summary.interceptors.fired, 0U);
  EXPECT_EQ(leaked(late, LeakReason::too_late), 1U);
}

TEST(Urgency, AWiderKeepOutLineBringsTheLastLaunchForward) {
  const auto tll = [](const char* more) {
    Script script(20);
    script.unit("depot", "depot", 750, 600, more)
        .unit("battery", "sam_battery", 750, 300)
        .rule("if true then hold");
    return script.drone({750, 1400, 50}, {750, 0, 50}).view_at(5).tracks.at(0).time_to_last_launch.value();
  };
  // The drone takes 6 s over the 180 wm, and the missile about 1 s.
  EXPECT_NEAR(tll("keep_out = 20") - tll("keep_out = 200"), 7, 0.3);
  EXPECT_GT(tll("defended = false"), tll("keep_out = 20") + 3);
}

TEST(Urgency, TimeOfFallIsWhenABallisticTrackReachesTheKeepOutHeight) {
  Script script(90);
  script.battery("rounds = 0").raid("ballistic_short", 1);
  double crossed = 0;
  script.watch([&](Battle& battle) {
    const ProjectileColumns shots = battle.projectiles();
    for (std::size_t row = 0; row < shots.id.size(); ++row) {
      if (shots.id[row] != 0 && shots.z[row] > 150) crossed = battle.time();
    }
  });
  const TrackView track = script.view_at(crossed - 12).tracks.at(0);
  EXPECT_STREQ(track.track_class, "TBM");
  EXPECT_NEAR(track.time_of_fall.value(), 12, 0.3);
}

TEST(LaunchOrder, GoesByClassThenSelfDefenceThenLeastTime) {
  Script script(90);
  script.unit("depot", "depot", 950, 300).unit("post", "command_radar", 750, 300).kill_chance(1);
  script.unit("launcher", "mobile_launcher", 750, 280, "hold_fire = true")
      .set("type.mobile_launcher.launchers.cells.interval=0.1");
  script.raid("ballistic_short", 1);
  const double open = first_time(script.fight(), EventKind::impact) - 9;
  const std::string start = fmt::format("start = {}", open - 3);
  script.drone({750, 700, 100}, {750, 0, 100}, "speed = 1").command(open, "weapons_free");
  script.raid("direct", 1, start, "[950, 1000]").raid("direct", 1, start, "[950, 900]");
  script.raid("direct", 1, start, "[750, 1050]", "target = 'post'").raid("mortar", 1, start, "[950, 750]");
  const Fought fought = script.fight();
  const auto launches = fought.of(EventKind::launch, "threat");
  const std::vector<Id> expected{launches[0].id, launches[4].id, launches[3].id,
                                 launches[2].id, launches[1].id, 4};
  std::vector<Id> order;
  for (const Event& shot : fought.of(EventKind::engagement, "fired")) order.push_back(shot.id);
  EXPECT_EQ(order, expected);
}

TEST(LaunchOrder, PrefersActiveForBallisticAndIlluminatedForTheRest) {
  const auto first_weapon = [](Script& script) { return script.weapon_of(shots(script.fight()).at(0)); };
  EXPECT_EQ(first_weapon(Script(90).battery().raid("ballistic_short", 1)), "sam_active");
  EXPECT_EQ(first_weapon(Script(30).battery().raid("direct", 1)), "sam_illuminated");
  EXPECT_EQ(first_weapon(Script(30).battery().drone({750, 800, 100}, {750, 0, 100})), "sam_illuminated");
  EXPECT_EQ(
      first_weapon(
          Script(30).battery().raid("direct", 1).set("type.sam_battery.launchers.illuminated.rounds=0")),
      "sam_active");
}

TEST(LaunchOrder, TwoLaunchersFireOneAndAHalfSecondsApart) {
  Script separate(45);
  separate.post().unit("a", "sam_illuminated", 700, 300).unit("b", "sam_illuminated", 800, 300);
  Script together(45);
  together.battery().set("type.sam_battery.launchers.illuminated.count=0");
  for (Script* script : {&separate, &together}) {
    const auto fired = shots(script->raid("harmless", 12).fight());
    ASSERT_GE(fired.size(), 8U);
    for (std::size_t shot = 1; shot < 8; ++shot) {
      EXPECT_NEAR(fired[shot].time - fired[shot - 1].time, 1.5, 1e-6);
      EXPECT_EQ(fired[shot].unit != fired[shot - 1].unit, script == &separate);
    }
  }
}

TEST(LaunchOrder, OneLauncherWaitsThreeSecondsThenStandsByToReload) {
  Script script(90);
  script.post().unit("a", "sam_illuminated", 700, 300).raid("harmless", 70, "interval = 1");
  const Fought fought = script.fight();
  const auto fired = shots(fought);
  ASSERT_EQ(fired.size(), 10U);
  for (std::size_t shot = 1; shot < 5; ++shot) EXPECT_NEAR(fired[shot].time - fired[shot - 1].time, 3, 1e-6);
  EXPECT_EQ(first_time(fought, EventKind::launcher, "standing_by"), fired[4].time);
  EXPECT_NEAR(fired[5].time - fired[4].time, 40, 0.5);
  EXPECT_EQ(first_time(fought, EventKind::launcher, "empty"), fired[9].time);
  EXPECT_NE(script.view_at(fired[4].time + 10).status[0].find("ready 0 standby 1 | reload 30.0"),
            std::string::npos);
  EXPECT_GT(leaked(fought, LeakReason::no_stock), 10U);
}

TEST(LaunchOrder, TheLauncherThatArrivesSoonestFires) {
  Script script(30);
  script.post().unit("far", "sam_active", 750, 250).unit("near", "sam_active", 750, 400);
  EXPECT_EQ(shots(script.drone({750, 800, 100}, {750, 0, 100}, "speed = 5").fight()).at(0).unit, 4U);
}

TEST(LaunchOrder, RippleAndSalvoFireTwoWithoutLooking) {
  const auto gap = [](const char* method, const char* reason) {
    const Fought fought = Script(40, fmt::format("defence.method = '{}'", method))
                              .battery()
                              .raid("direct", 1)
                              .kill_chance(1)
                              .fight();
    const auto fired = shots(fought);
    EXPECT_EQ(fired.size(), 2U);
    EXPECT_STREQ(fired.at(1).reason, reason);
    return fired.at(1).time - fired.at(0).time;
  };
  EXPECT_NEAR(gap("ripple", "ripple"), 2.75, 0.75);
  EXPECT_EQ(gap("salvo", "salvo"), 0);
  EXPECT_EQ(Script(40).battery().raid("direct", 1).kill_chance(1).fight().summary.interceptors.fired, 1U);
}

TEST(LaunchOrder, AnUnfinishedOrderPassesToTheNextLauncher) {
  Script script(40, "defence.method = 'ripple'");
  script.post().unit("a", "sam_illuminated", 750, 400, "rounds = 1").unit("b", "sam_illuminated", 750, 250);
  const auto fired = shots(script.raid("direct", 1).kill_chance(1).fight());
  ASSERT_EQ(fired.size(), 2U);
  EXPECT_EQ(fired[0].unit, 3U);
  EXPECT_EQ(fired[1].unit, 4U);
  EXPECT_STREQ(fired[1].reason, "ripple");
}

TEST(LaunchOrder, ShortStockGivesEachThreatOneShotFirst) {
  for (const char* method : {"shoot_look_shoot", "ripple", "salvo"}) {
    Script script(45, fmt::format("defence.method = '{}'", method));
    script.battery("rounds = 1\nreloads = 0").raid("harmless", 6, "interval = 0.1").kill_chance(0);
    const auto fired = shots(script.fight());
    EXPECT_EQ(fired.size(), 6U) << method;
    EXPECT_EQ(ids_of(fired).size(), 6U) << method;
  }
}

TEST(DataLink, AMissileLinksUpAfterOneAndAHalfSecondsAndIsLitForTwoToThree) {
  const Fought fought = Script(40).battery().raid("direct", 1).kill_chance(1).fight();
  const Event away = fought.of(EventKind::link, "away").at(0);
  EXPECT_NEAR(first_time(fought, EventKind::link, "linked") - away.time, 1.5, 1e-6);
  const double kill = first_time(fought, EventKind::intercept);
  EXPECT_NEAR(away.time + away.value, kill, 0.4);
  EXPECT_NEAR(kill - first_time(fought, EventKind::link, "illuminated"), 2.5, 0.5);
}

TEST(DataLink, OneRadarNeverIlluminatesATenthTarget) {
  Script script(45);
  script.post().raid("harmless", 100, "spread = 30");
  for (int launcher = 0; launcher < 30; ++launcher)
    script.unit(fmt::format("l{}", launcher), "sam_illuminated", 750, 250);
  int most = 0;
  const Fought fought = script.watch([&](Battle& battle) {
    if (battle.interceptors().in_flight < 9) return;
    const NetworkView view = battle.network("blue");
    const auto lit =
        std::count_if(view.missiles.begin(), view.missiles.end(),
                      [](const MissileView& missile) { return missile.phase == std::string("illuminated"); });
    most = std::max({most, static_cast<int>(lit), view.channels_in_use});
  });
  EXPECT_EQ(most, 9);
  EXPECT_GT(leaked(fought, LeakReason::no_channel), 0U);
  // Launches are staggered, so few missiles arrive to find every channel taken.
  EXPECT_GT(fought.summary.threats.intercepted,
            0.75 * static_cast<double>(fought.summary.interceptors.fired));
}

TEST(DataLink, AnIlluminatedMissileIsHandedToAnotherTarget) {
  Script script(30);
  script.post().unit("launcher", "sam_illuminated", 750, 250, "rounds = 1\nreloads = 0");
  script.drone({750, 1100, 100}, {750, 0, 100}, "name = 'first'")
      .drone({790, 1150, 100}, {750, 0, 100}, "name = 'second'");
  const Fought fought = script.command(3, "destroy", "unit = 'first'").fight();
  EXPECT_EQ(fought.of(EventKind::link, "handed_over").at(0).other, 5U);
  EXPECT_LE(fought.health("second"), 50);
}

TEST(DataLink, AMissileWhoseTrackIsLostTimesOut) {
  Script script(30);
  script.post()
      .unit("launcher", "sam_two_pulse", 750, 250)
      .drone({750, 1700, 100}, {750, 0, 100}, "name = 'drone'");
  const Fought fought = script.command(4.9, "destroy", "unit = 'drone'").fight();
  EXPECT_DOUBLE_EQ(first_time(fought, EventKind::link, "link_lost"), 5);
  EXPECT_NEAR(first_time(fought, EventKind::self_destruct, "link_lost"), 4.5 + 3, 0.1);
}

TEST(DataLink, AnActiveMissileTakesAnotherTargetInItsCone) {
  Script script(30);
  script.post().unit("launcher", "sam_active", 750, 250, "rounds = 1\nreloads = 0");
  script.drone({750, 950, 100}, {750, 0, 100}, "name = 'first'")
      .drone({770, 1050, 100}, {750, 0, 100}, "name = 'second'");
  const double active = first_time(script.fight(), EventKind::link, "active");
  const Fought fought = script.command(active + 0.2, "destroy", "unit = 'first'").fight();
  EXPECT_EQ(fought.of(EventKind::link, "retargeted").at(0).other, 5U);
  EXPECT_LE(fought.health("second"), 50);
}

TEST(DataLink, DecoysDroppedUnderIlluminationDoNotSpoilTheTrack) {
  Script script(20);
  script.battery().drone({750, 1100, 100}, {750, 0, 100}, "name = 'drone'");
  const double lit = first_time(script.fight(), EventKind::link, "illuminated");
  const Fought fought = script.command(lit + 0.1, "decoy", "unit = 'drone'").fight();
  EXPECT_TRUE(fought.of(EventKind::track, "non_cooperating").empty());
  EXPECT_EQ(fought.summary.interceptors.fired, 1U);
  EXPECT_LE(fought.health("drone"), 50);
}

TEST(DataLink, NoShotIsFiredThatASectorRadarCouldNotSupport) {
  // The drone leaves the hold arc after 5 s, and an illuminated missile would take longer to get there.
  Script script(30);
  script.battery().set("type.sam_battery.radar.arc=180").set("type.sam_battery.launchers.active.count=0");
  const Fought fought = script.drone({1500, 450, 100}, {1500, -600, 100}).fight();
  EXPECT_EQ(fought.of(EventKind::track, "air").size(), 1U);
  EXPECT_EQ(fought.summary.interceptors.fired, 0U);
  EXPECT_EQ(script.unit("post", "command_radar", 700, 300).fight().of(EventKind::burst, "hit").size(), 1U);
}

TEST(Cases, ShotsInFlightKeepTheirTargetsWhenTheLauncherTakesAnother) {
  Script script(45);
  script.post().unit("launcher", "sam_two_pulse", 750, 250).raid("direct", 4, "spread = 200").kill_chance(1);
  const Fought fought = script.fight();
  std::map<Id, Id> fired_at;
  for (const Event& shot : shots(fought)) fired_at[shot.other] = shot.id;
  const auto kills = fought.of(EventKind::intercept);
  ASSERT_EQ(kills.size(), 4U);
  EXPECT_LT(shots(fought)[1].time, kills[0].time);
  for (const Event& kill : kills) EXPECT_EQ(fired_at.at(kill.other), kill.id);
}

TEST(Cases, TwoTurretsTakeOneThreatEach) {
  Script script(30);
  script.unit("depot", "depot", 750, 200).unit("a", "gun_turret", 730, 220).unit("b", "gun_turret", 770, 220);
  const Fought fought =
      script.raid("mortar", 2, "", "[750, 700]").set("weapon.mortar.scatter=0").kill_chance(1).fight();
  const auto fired = shots(fought);
  ASSERT_EQ(fired.size(), 2U);
  EXPECT_NE(fired[0].unit, fired[1].unit);
  EXPECT_NE(fired[0].id, fired[1].id);
  EXPECT_EQ(fought.summary.threats.intercepted, 2U);
}

TEST(Cases, AReloadingLauncherReservesNothing) {
  Script script(60);
  script.post()
      .unit("near", "sam_illuminated", 750, 450, "rounds = 1")
      .unit("far", "sam_illuminated", 750, 250);
  const Fought fought = script.raid("direct", 2, "interval = 15").kill_chance(1).fight();
  const auto fired = shots(fought);
  ASSERT_EQ(fired.size(), 2U);
  EXPECT_EQ(fired[0].unit, 3U);
  EXPECT_EQ(fired[1].unit, 4U);
  EXPECT_EQ(fought.summary.threats.intercepted, 2U);
}

TEST(Cases, AThreatHighAtTheEdgeOfRangeIsReachedOrLeftAlone) {
  int engaged = 0;
  int left = 0;
  for (const float height : {700.0F, 1000.0F, 1190.0F, 1300.0F}) {
    for (const float y : {800.0F, 1050.0F, 1190.0F, 1250.0F}) {
      Script script(50);
      script.post().unit("launcher", "sam_illuminated", 750, 300);
      const Fought fought =
          script.drone({0, y, height}, {2500, y, height}, "name = 'drone'\nspeed = 45").fight();
      const std::uint64_t fired = fought.summary.interceptors.fired;
      EXPECT_EQ(fought.of(EventKind::burst, "hit").size(), fired) << "at height " << height << " and y " << y;
      ++(fired > 0 ? engaged : left);
    }
  }
  EXPECT_GE(engaged, 5);
  EXPECT_GE(left, 7);
}

TEST(Cases, AfterAMissTheThreatIsReleasedAndFiredOnAgain) {
  const Fought fought = Script(45).battery().raid("direct", 1).kill_chance(0).fight();
  const double released = first_time(fought, EventKind::engagement, "released");
  EXPECT_NEAR(released, first_time(fought, EventKind::burst, "survived"), one_tick);
  EXPECT_NEAR(first_time(fought, EventKind::engagement, "fired_again"), released + 0.25, 0.25);
  EXPECT_EQ(leaked(fought, LeakReason::missed), 1U);
}

TEST(Cases, OfTwoEquallyUrgentTargetsTheLowerIdIsTaken) {
  for (const float side : {-100.0F, 100.0F}) {
    Script script(10);
    script.battery()
        .drone({750 + side, 900, 100}, {750 + side, 0, 100})
        .drone({750 - side, 900, 100}, {750 - side, 0, 100});
    EXPECT_EQ(shots(script.fight()).at(0).id, 3U);
  }
}

TEST(Verdicts, EachNamesTheLinkThatFailed) {
  const auto verdict = [](Script& script) {
    return std::string(script.fight().of(EventKind::impact).at(0).reason);
  };
  const auto raided = [](const char* battery = "", const char* top = "") {
    return std::move(Script(45, top).battery(battery).raid("direct", 1));
  };
  Script script = raided("radar_on = false");
  EXPECT_EQ(verdict(script), "never_seen");
  EXPECT_EQ(verdict(script = raided("", "defence.firm_hits = 100")), "no_firm_track");
  EXPECT_EQ(verdict(Script(45).battery().raid("direct", 1, "", "[750, 480]")), "too_late");
  EXPECT_EQ(verdict(script = raided("rounds = 0")), "no_stock");
  EXPECT_EQ(verdict(Script(45).battery().raid("mortar", 1, "", "[750, 700]", "at = [750, 400]")), "no_stock");
  script = raided();
  script.set("type.sam_battery.radar.channels=0").set("type.sam_battery.launchers.active.count=0");
  EXPECT_EQ(verdict(script), "no_channel");
  EXPECT_EQ(verdict((script = raided()).kill_chance(0)), "missed");
  // The track is lost while it is still out of reach.
  script = raided();
  script.set("weapon.sam_illuminated.interceptor.reach=300").set("weapon.sam_active.interceptor.reach=300");
  EXPECT_EQ(verdict(script.command(14, "radar", "on = false")), "no_firm_track");
}

}  // namespace
}  // namespace volley::test
