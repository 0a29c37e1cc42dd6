#include <algorithm>
#include <cfenv>
#include <tuple>
#include <type_traits>

#include "tests/embed/c_battle.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

static_assert(std::is_const_v<decltype(ProjectileColumns::x)::element_type>);
static_assert(std::is_const_v<std::remove_pointer_t<decltype(volley_columns::x)>>);

/// One line for each event, whether it is C's or C++'s.
template <class Events>
std::vector<std::string> event_lines(const Events& events) {
  std::vector<std::string> lines;
  lines.reserve(events.size());
  for (const auto& e : events) {
    lines.push_back(testing::PrintToString(std::tuple(e.time, e.tick, static_cast<int>(e.kind), e.team,
                                                      e.weapon, e.id, e.other, e.unit, e.position.x,
                                                      e.position.y, e.position.z, e.value)) +
                    e.reason);
  }
  return lines;
}

TEST(CApi, FightsTheSameBattleAsTheCppApi) {
  const Fought expected = fight(Scenario::load(raid_file));
  const CBattle battle;
  battle.step();

  const volley_summary summary = battle.summary();
  EXPECT_TRUE(summary.done);
  EXPECT_EQ(summary.ticks, 40U * 30U);
  EXPECT_EQ(summary.time, 40);
  EXPECT_EQ(summary.backend, expected.summary.backend);
  EXPECT_EQ(summary.threats_launched, 4U);
  EXPECT_EQ(summary.threats_intercepted, expected.summary.threats.intercepted);
  EXPECT_EQ(summary.threats_leaked, expected.summary.threats.leaked);
  EXPECT_EQ(summary.interceptors_fired, expected.summary.interceptors.fired);
  EXPECT_EQ(summary.events_waiting, expected.events.size());
  EXPECT_EQ(battle.hash(), expected.summary.state_hash);

  const std::vector<volley_event> events = battle.drain();
  EXPECT_EQ(event_lines(events), event_lines(expected.events));
  for (const volley_event& event : events) EXPECT_EQ(event.kind_name, name_of(EventKind{event.kind}));
  EXPECT_TRUE(battle.drain().empty());
}

TEST(CApi, LoadsTextWithOverridesAndASeed) {
  const std::array overrides{"duration=2", "name=Short", "world.size=[900, 700]"};
  const CScenario scenario =
      load_c({.text = "duration = 60\nseed = 5", .overrides = overrides.data(), .override_count = 3});
  volley_scenario_info info{};
  must(volley_scenario_describe(scenario.get(), &info));
  EXPECT_STREQ(info.name, "Short");
  EXPECT_EQ(std::tuple(info.ticks, info.tick_rate, info.width, info.depth), std::tuple(60U, 30U, 900, 700));
  ASSERT_GE(info.team_count, 2U);
  EXPECT_STREQ(info.teams[1], "red");

  EXPECT_EQ(CBattle(scenario).summary().seed, 5U);
  EXPECT_EQ(CBattle(scenario, {.use_seed = true, .seed = 0}).summary().seed, 0U);
}

TEST(CApi, ColumnsAreTheEnginesOwn) {
  const CScenario scenario = load_c();
  const CBattle battle(scenario);
  battle.step(75);
  Battle twin(Scenario::load(raid_file), on("scalar"));
  while (twin.tick() < 75) twin.step();

  const volley_columns c = battle.columns();
  EXPECT_EQ(c.x, battle.columns().x);
  const ProjectileColumns t = twin.projectiles();
  volley_scenario_info info{};
  must(volley_scenario_describe(scenario.get(), &info));
  std::uint64_t threats = 0;
  for (std::size_t i = 0; i < c.rows; ++i) {
    if (c.id[i] == 0 || volley_is_interceptor(c.label[i])) continue;
    ++threats;
    EXPECT_STREQ(info.weapons[volley_weapon_of(c.label[i])], "direct_cruise");
    EXPECT_STREQ(info.teams[volley_team_of(c.label[i])], "red");
    const std::size_t j = std::find(t.id.begin(), t.id.end(), c.id[i]) - t.id.begin();
    ASSERT_LT(j, t.id.size());
    EXPECT_EQ((std::array{c.x[i], c.y[i], c.z[i], c.vx[i], c.vy[i], c.vz[i], c.ax[i], c.ay[i], c.az[i]}),
              (std::array{t.x[j], t.y[j], t.z[j], t.vx[j], t.vy[j], t.vz[j], t.ax[j], t.ay[j], t.az[j]}));
  }
  EXPECT_EQ(threats, 2U);
}

TEST(CApi, AProjectileFlyingEastIsTurnedAQuarterClockwise) {
  const volley_quaternion turn = volley_orientation({50, 0, 0}, {0, 0, -10}, 10, 0);
  EXPECT_NEAR(turn.w * turn.z, -0.5, 1e-4);
}

TEST(CApi, SpawnsAndMovesTheGamesOwnUnit) {
  const CBattle battle;
  const volley_spawn_def spawn{
      .size = sizeof spawn, .name = "mine", .type = "tank", .position = {10, 20, 99}, .on_ground = true};
  must(volley_battle_spawn(battle.get(), &spawn));
  battle.step(1);
  volley_unit unit = battle.units().back();
  EXPECT_STREQ(unit.name, "mine");
  EXPECT_EQ(std::tuple(unit.team, unit.position.x, unit.position.y, unit.position.z),
            std::tuple(0, 10, 20, 0));

  const volley_place_def place{.size = sizeof place, .id = unit.id, .position = {300, 40, 7}, .heading = 90};
  must(volley_battle_place(battle.get(), &place));
  must(volley_battle_command(battle.get(), R"({ action = "hold_fire", unit = "mine" })"));
  battle.step(1);
  unit = battle.units().back();
  EXPECT_EQ(std::tuple(unit.position.x, unit.position.y, unit.position.z, unit.heading),
            std::tuple(300, 40, 7, 90));
  EXPECT_TRUE(unit.hold_fire);
}

TEST(CApi, DropsTheOldestEventsPastItsBound) {
  const CScenario scenario = load_c();
  const CBattle roomy(scenario);
  const CBattle tight(scenario, {.threads = 1, .max_events = 3});
  const CBattle silent(scenario, {.threads = 1, .no_events = true});
  for (const CBattle* battle : {&roomy, &tight, &silent}) battle->step(200);

  const std::vector<std::string> all = event_lines(roomy.drain());
  ASSERT_GT(all.size(), 3U);
  EXPECT_EQ(event_lines(tight.drain()), std::vector(all.end() - 3, all.end()));
  EXPECT_EQ(tight.summary().events_dropped, all.size() - 3);
  EXPECT_TRUE(silent.drain().empty());
  EXPECT_EQ(silent.hash(), roomy.hash());
}

TEST(CApi, RestoringAndSteppingGivesTheSameHashAndEvents) {
  const CScenario scenario = load_c();
  const CBattle straight(scenario);
  straight.step();
  const std::vector<std::string> events = event_lines(straight.drain());

  for (const std::uint32_t tick : {0U, 31U, 250U, 450U}) {
    SCOPED_TRACE(tick);
    const CBattle battle(scenario);
    battle.step(tick);
    const std::uint64_t hash_then = battle.hash();
    const CSnapshot snapshot = battle.snapshot();
    must(volley_battle_command(battle.get(), R"({ action = "destroy", unit = "battery" })"));
    battle.step(100);
    EXPECT_EQ(battle.units().at(1).health, 0);

    must(volley_battle_restore(battle.get(), snapshot.get()));
    EXPECT_EQ(battle.hash(), hash_then);
    EXPECT_EQ(battle.units().at(1).health, 100);
    battle.step();
    EXPECT_EQ(battle.hash(), straight.hash());
    EXPECT_EQ(event_lines(battle.drain()), events);
  }
}

TEST(CApi, ASnapshotOutlivesItsBattleAndSuitsAnyBackEnd) {
  const CScenario scenario = load_c();
  auto first = std::make_unique<CBattle>(scenario);
  first->step(300);
  const CSnapshot snapshot = first->snapshot();
  first->step(200);
  const std::uint64_t expected = first->hash();
  first.reset();

  for (const char* backend : {"scalar", "simd", "thrust-host"}) {
    const CBattle second(scenario, {.backend = backend, .threads = 2});
    must(volley_battle_restore(second.get(), snapshot.get()));
    second.step(200);
    EXPECT_EQ(second.hash(), expected) << backend;
  }
}

TEST(CApi, GivesTheResultsByTeam) {
  const CBattle battle(load_c({.text = R"(
duration = 10
weapon.dart = { speed = 80, potency = 60, cost = 3 }
type.hut = { cost = 70, radius = 6 }
unit = [{ name = "hut", type = "hut", position = [500, 500] }]
raid = [{ weapon = "dart", count = 2, interval = 1, from = [500, 700], target = "hut" }])"}));
  volley_score score{};
  must(volley_battle_score(battle.get(), &score));
  EXPECT_EQ(score.weapon_count, 0U);
  battle.step();
  must(volley_battle_score(battle.get(), &score));
  ASSERT_EQ(std::tuple(score.team_count, score.weapon_count, score.type_count), std::tuple(2U, 1U, 1U));
  EXPECT_EQ(score.winner, nullptr);
  EXPECT_STREQ(score.teams[1].name, "red");
  EXPECT_EQ(std::tuple(score.teams[1].spent, score.teams[0].lost, score.teams[0].incoming_leaked),
            std::tuple(6, 70, 2U));
  EXPECT_STREQ(score.weapons[0].name, "dart");
  EXPECT_EQ(std::tuple(score.weapons[0].launched, score.weapons[0].damage, score.weapons[0].kills),
            std::tuple(2U, 100, 1U));
  EXPECT_EQ(score.types[0].destroyed, 1U);
  EXPECT_EQ(volley_battle_score(battle.get(), nullptr), VOLLEY_BAD_ARGUMENT);
}

TEST(CApi, IgnoresAndKeepsTheGamesRoundingMode) {
  const auto hash_of_a_run = [] {
    const CBattle battle;
    battle.step(200);
    return battle.hash();
  };
  const std::uint64_t expected = hash_of_a_run();
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(hash_of_a_run(), expected);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

}  // namespace
}  // namespace volley::test
