// A network of more than 48 sites spreads its radars' scans over the ticks of the scan period.
#include <algorithm>

#include "tests/defence/script.hpp"

namespace volley::test {
namespace {

constexpr int scan_ticks = 15;

/// Batteries along a front, each with a depot and a raid of its own.
Script front(int batteries) {
  Script script(45, fmt::format("world.size = [{}, 1500]", 300 * batteries));
  for (int i = 0; i < batteries; ++i) {
    const float x = 150 + 300 * static_cast<float>(i);
    script.unit(fmt::format("d{}", i), "depot", x, 200).unit(fmt::format("b{}", i), "sam_battery", x, 300);
    script.raid("harmless", 4, "interval = 0.5\nstart = 1", fmt::format("[{}, 1300]", x),
                fmt::format("target = 'd{}'", i));
  }
  return script;
}

std::array<int, scan_ticks> by_beat(const std::vector<Event>& events) {
  std::array<int, scan_ticks> counts{};
  for (const Event& event : events) ++counts.at(event.tick % scan_ticks);
  return counts;
}

TEST(Beats, ALargeNetworkSharesItsTracksOverEveryTickAndDefendsAsWell) {
  const Fought together = front(48).kill_chance(1).fight();
  const Fought in_turns = front(50).kill_chance(1).fight();
  EXPECT_EQ(by_beat(together.of(EventKind::track, "cm"))[0], 4 * 48);
  const auto identified = by_beat(in_turns.of(EventKind::track, "cm"));
  EXPECT_EQ(ids_of(in_turns.of(EventKind::track, "cm")).size(), 4U * 50);
  EXPECT_GT(std::ranges::min(identified), 0);
  EXPECT_LT(std::ranges::max(identified), 3 * 4 * 50 / scan_ticks);

  EXPECT_EQ(together.summary.threats.intercepted, 4U * 48);
  EXPECT_EQ(in_turns.summary.threats.intercepted, 4U * 50);
  EXPECT_NEAR(static_cast<double>(in_turns.summary.interceptors.fired) / 50,
              static_cast<double>(together.summary.interceptors.fired) / 48, 0.4);

  // However many radars hold it, a track needs three hits that are each a period apart.
  std::map<Id, double> found;
  for (const Event& event : in_turns.of(EventKind::track, "new")) found[event.id] = event.time;
  for (const Event& event : in_turns.of(EventKind::track, "firm"))
    EXPECT_GE(event.time - found.at(event.id), 1 - 1e-3);
}

TEST(Beats, FullRadarsTakeTargetsThatNoOtherHolds) {
  Script script(
      8, "[type.small_post]\nextends = 'command_radar'\nradar = { range = 2000, arc = 360, tracks = 4 }");
  for (int i = 0; i < 50; ++i)
    script.unit(fmt::format("r{}", i), "small_post", 500 + 10 * static_cast<float>(i), 300);
  script.battery("heading = 180").raid("harmless", 150, "interval = 0\nspread = 40");
  // Each would otherwise list the same few. One or two are changing hands at any moment.
  EXPECT_GE(script.view_at(8).tracks.size(), 145U);
}

/// Adds sites that do nothing, so that the network takes turns.
Script enlarged(Script script) {
  return script.unit("padding", "rocket_artillery", 100, 100, "defended = false\ncount = 49");
}

/// Twelve radars find 30 cruise missiles, and then 8 ballistic ones, which are more urgent.
Script mixed_raid(std::string_view launcher, std::string_view state) {
  Script script(
      60, fmt::format("[weapon.tbm]\nextends = 'ballistic_short'\npotency = 1\n[type.rail]\n{}", launcher));
  script.unit("depot", "depot", 750, 200).unit("rails", "rail", 750, 300, state);
  for (int i = 0; i < 12; ++i)
    script.unit(fmt::format("r{}", i), "command_radar", 700 + 10 * static_cast<float>(i), 250);
  return script.raid("harmless", 30, "interval = 0.1\nspread = 100\nstart = 24")
      .raid("tbm", 8, "interval = 0.1\nspread = 100");
}

TEST(Beats, LaunchersThatAreFreedGoToTheMostUrgentTracksOfEveryBeat) {
  Script script = mixed_raid(
      "autonomy = 'fallback'\nradar.range = 10\nlaunchers = [{ weapon = 'sam_active', count = 8, rounds = 1, "
      "reloads = 0 }]",
      "hold_fire = true");
  script.command(45.1, "weapons_free", "unit = 'rails'");
  for (const Script& network : {script, enlarged(script)}) {
    const Fought fought = network.fight();
    ASSERT_EQ(shots(fought).size(), 8U);
    EXPECT_EQ(ids_of(shots(fought)), ids_of(fought.of(EventKind::track, "tbm")));
  }
}

TEST(Beats, TracksOfOneBeatAreNotTakenForALongerQueue) {
  Script script(70);
  script.battery().raid("harmless", 7, "interval = 0\nspread = 50", "[750, 1100]").kill_chance(1);
  const Script network = enlarged(script);
  const Fought fought = network.fight();
  EXPECT_EQ(fought.summary.threats.intercepted, 7U);
  for (const Event& launch : fought.of(EventKind::launch)) EXPECT_NE(network.weapon_of(launch), "sam_active");
}

TEST(Beats, ATargetStaysInViewWhenOneOfItsTwoRadarsIsLost) {
  Script script(8);
  script.post().unit("other", "command_radar", 720, 250).raid("harmless", 10, "interval = 0.13");
  enlarged(script.command(5.1, "destroy", "unit = 'post'")).watch([](Battle& battle) {
    if (battle.time() > 4) {
      EXPECT_EQ(battle.seen_by("blue").size(), 10U) << battle.tick();
    }
  });
}

TEST(Beats, AMovingLauncherFiresFromWhereItIs) {
  Script script(30, "[type.truck]\nextends = 'gun_turret'\nspeed = 20");
  script.post().unit("truck", "truck", 650, 230, "route = [[850, 230], [650, 230]]\nloop = true");
  script.raid("rocket", 20, "interval = 1\nspread = 100", "[750, 1200]").set("weapon.rocket.potency=0.01");
  int launches = 0;
  enlarged(script).watch([&](Battle& battle) {
    const UnitView truck = battle.units()[2];
    for (const Event& event : battle.events()) {
      if (event.kind != EventKind::launch || event.unit != truck.id) continue;
      ++launches;
      EXPECT_NEAR(event.position.x, truck.position.x, 20.0 / 30 + 0.01);
    }
  });
  EXPECT_GT(launches, 0);
}

TEST(Beats, ASaveFromAnyBeatResumesOnAnyBackEnd) {
  const Scenario scenario = front(50).set("duration=9").scenario();
  const Summary whole = fight(scenario).summary;
  ASSERT_GT(whole.interceptors.fired, 0U);
  Battle battle(scenario, on("scalar"));
  for (int cut = 0; !battle.done(); ++cut) {
    for (int tick = 0; tick < 34 && !battle.done(); ++tick) battle.step();
    battle = Battle::load(battle.save(), on(cut % 2 == 0 ? "thrust-host" : "simd"));
  }
  EXPECT_EQ(battle.summary().state_hash, whole.state_hash);
}

}  // namespace
}  // namespace volley::test
