// A defence hits what is within its stated envelope, and spends nothing on what it cannot hurt.
#include "host/battle/networks.hpp"
#include "host/battle/tokens.hpp"
#include "tests/defence/script.hpp"
#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

/// A launcher of one weapon at (750, 100), which fights by its own radar.
Script lone_launcher(std::string_view weapon, double duration) {
  Script script(duration);
  script.add(
      fmt::format("[type.site]\nautonomy = 'alone'\nradar = {{ range = 5000, arc = 360, channels = 4 }}\n"
                  "launchers = [{{ weapon = '{}', rounds = 4, reloads = 0 }}]",
                  weapon));
  return std::move(script.unit("site", "site", 750, 100));
}

/// Kills and rounds spent over some seeds.
std::pair<std::uint64_t, std::uint64_t> kills_and_rounds(const Script& script, std::uint64_t seeds) {
  const Scenario scenario = script.scenario();
  std::pair<std::uint64_t, std::uint64_t> total;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    Battle battle(scenario, on("simd"), seed);
    while (!battle.done()) battle.step();
    total.first += battle.threats().intercepted;
    total.second += battle.interceptors().fired;
  }
  return total;
}

TEST(Envelope, EveryStockMissileHitsAnAircraftNearOrFarAndLowOrHighWithItsFirstShot) {
  for (const auto& [weapon, reach, ceiling] : {std::tuple{"sam_illuminated", 900.0F, 1200.0F},
                                               {"sam_active", 700.0F, 1800.0F},
                                               {"sam_two_pulse", 1600.0F, 2600.0F},
                                               {"ship_illuminated", 900.0F, 1200.0F},
                                               {"ship_active", 700.0F, 1800.0F},
                                               {"short_range_sam", 380.0F, 400.0F}}) {
    for (const Vec3 place : {Vec3{750, 210, 20}, Vec3{750, 500 - reach / 10, 60},
                             Vec3{750, 100 + 0.9F * reach, 8}, Vec3{750, 250, 0.7F * ceiling}}) {
      // It hovers, crosses, or closes, and is at the place after 5 s.
      for (const Vec3 velocity : {Vec3{}, Vec3{30, 0, 0}, Vec3{0, -30, 0}}) {
        const Fought fought =
            lone_launcher(weapon, 25).drone(place - velocity * 5, place + velocity * 30).fight();
        const auto hits = fought.of(EventKind::burst, "hit");
        ASSERT_FALSE(hits.empty()) << weapon << toml_point(place) << toml_point(velocity);
        EXPECT_EQ(hits[0].id, shots(fought).at(0).other)
            << weapon << toml_point(place) << toml_point(velocity);
      }
    }
  }
}

TEST(Envelope, AVerticalLaunchHitsALowMissileThatPassesFarOff) {
  for (const char* weapon : {"ship_illuminated", "ship_active"}) {
    Script script = lone_launcher(weapon, 40).kill_chance(1);
    const Summary summary = script.raid("direct", 1, "", "[1300, 1400]", "at = [1300, 80]").fight().summary;
    EXPECT_EQ(summary.threats.intercepted, 1U) << weapon;
    EXPECT_EQ(summary.interceptors.fired, 1U) << weapon;
  }
}

TEST(Envelope, TheGunStopsMostFuzzyShotsOfEveryBaseEvenAlongTheGround) {
  for (const char* base : {"ballistic", "bezier", "line"}) {
    for (const char* wobble : {"none", "helix"}) {
      Script script(35);
      script.add(
          fmt::format("[weapon.shot]\nspeed = 120\npath = {{ base = '{}', wobble = '{}' }}", base, wobble));
      script.unit("depot", "depot", 750, 200).unit("gun", "gun_turret", 750, 220);
      EXPECT_GE(kills_and_rounds(script.raid("shot", 6, "interval = 4", "[750, 1200]"), 12).first, 54U)
          << base << " " << wobble;
    }
  }
}

TEST(Envelope, AWiderWobbleCostsGraduallyMoreMissiles) {
  std::vector<double> costs;
  for (const int amplitude : {0, 8, 9, 12, 20}) {
    Script script(45);
    script.add(
        fmt::format("[weapon.swirl]\nthreat_class = 'cm'\nspeed = 50\n"
                    "path = {{ base = 'bezier', wobble = 'helix', amplitude = {} }}",
                    amplitude));
    const auto [kills, rounds] = kills_and_rounds(script.battery().raid("swirl", 6, "interval = 2"), 10);
    ASSERT_GE(kills, 54U) << amplitude;
    costs.push_back(static_cast<double>(rounds) / static_cast<double>(kills));
  }
  for (std::size_t i = 1; i < costs.size(); ++i) EXPECT_NEAR(costs[i] / costs[i - 1], 1.15, 0.25) << i;
  EXPECT_GT(costs.back(), 1.25 * costs.front());
}

TEST(Envelope, AnAircraftIsFoughtInsideAKeepOutLine) {
  for (const char* type : {"short_range_sam", "sam_battery", "escort_ship"}) {
    Script script(15, type == std::string_view("escort_ship") ? "world.sea_level = 1" : "");
    script.unit("defence", type, 750, 620).unit("stores", "depot", 750, 750);
    const Fought fought = script.drone({750, 750, 60}, {750, 750, 60}, "name = 'drone'").fight();
    EXPECT_LE(fought.health("drone"), 50) << type;
    EXPECT_TRUE(fought.of(EventKind::engagement, "too_late").empty()) << type;
  }
}

TEST(Envelope, AnAircraftOverAnAssetIsServedBeforeOneThatThreatensNothing) {
  Script script(10);
  script.unit("sam", "short_range_sam", 750, 550).unit("stores", "depot", 750, 750);
  script.drone({850, 550, 60}, {850, 550, 60}).drone({750, 750, 60}, {750, 750, 60});
  EXPECT_EQ(shots(script.fight()).at(0).id, 4U);
}

/// An airship hangs in front of a battery, whose illuminated missile has a potency of 110 and its active one
/// 100.
Script airship(int mitigation, double duration) {
  Script script(duration);
  script.add(fmt::format("[type.airship]\ndomain = 'air'\nradius = 10\nmitigation = {}", mitigation));
  return std::move(script.battery().drone({750, 700, 80}, {750, 700, 80}, "name = 'airship'", "airship"));
}

TEST(Targets, NothingIsFiredAtAnAircraftThatCannotBeHurtAndNoRoundIsKeptForIt) {
  Script script = airship(100, 30).set("weapon.sam_illuminated.potency=100").kill_chance(0);
  const Fought alone = script.fight();
  EXPECT_EQ(alone.summary.interceptors.fired, 0U);
  EXPECT_EQ(alone.of(EventKind::engagement, "cannot_hurt").size(), 1U);

  const Fought raided = script.set("unit.battery.rounds=1").raid("direct", 1).set("duration=40").fight();
  for (const Event& shot : shots(raided)) EXPECT_NE(shot.id, 3U);
  EXPECT_GE(shots(raided).size(), 2U);
  EXPECT_TRUE(raided.of(EventKind::engagement, "saving_stock").empty());
}

TEST(Targets, ANetworkUsesTheWeaponThatCanHurt) {
  Script script = airship(60, 30).set("weapon.sam_illuminated.potency=60");
  const Fought fought = script.fight();
  EXPECT_LE(fought.health("airship"), 50);
  for (const Event& shot : shots(fought)) EXPECT_EQ(script.weapon_of(shot), "sam_active");
}

TEST(Targets, ADisabledAircraftIsLeftAlone) {
  const Fought fought = airship(50, 30).fight();
  EXPECT_EQ(fought.health("airship"), 40);
  EXPECT_EQ(fought.summary.interceptors.fired, 1U);
  EXPECT_EQ(fought.of(EventKind::engagement, "out_of_the_fight").size(), 1U);
}

// An aircraft is repaired only on the ground, where no radar holds it, so this one is shown to a network by
// hand.
TEST(Targets, ARepairedAircraftIsFiredOnAgain) {
  const Scenario scenario = Script(1).scenario();
  const scenario::Model& model = scenario.model();
  const auto number_of = [&](std::string_view name) {
    return static_cast<std::uint16_t>(std::ranges::find(model.types, name, &scenario::UnitType::name) -
                                      model.types.begin());
  };
  kernels::Scene scene;
  const battle::Rules rules(model, scene);
  defence::State state = defence::Network::start(rules.defence);
  defence::Network network(rules.defence, 0, state);
  network.orders.forecast.emplace(rules.armoury, state::Clock{.next_id = 101}, 0);
  network.add_site({1, number_of("sam_battery")});
  network.report_site(0, {.working = true});
  state::Plot plot{.position = {0, 500, 100}, .unit_type = number_of("drone")};
  const std::array<defence::Contact, 1> contacts{{{0, battle::Tokens::of(7), &plot}}};
  for (int scan = 0; scan <= 12; ++scan) {
    const double now = 0.5 * scan;
    plot.in_the_fight = scan == 12;
    network.review(now);
    network.plan_scan(now);
    network.receive(now, contacts);
    network.assess(now, {});
    network.fire(now);
    EXPECT_EQ(state.spent, plot.in_the_fight ? 1 : 0) << now;
  }
}

}  // namespace
}  // namespace volley::test
