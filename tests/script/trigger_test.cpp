// Conditions, triggers, victory and repeating raids.
#include "tests/script/scripted.hpp"

namespace volley::test {
namespace {

using Ticks = std::vector<std::uint32_t>;

/// The scout drives north from 100 wm south of the HQ. One raider is destroyed at 2 s, and the others at 4 s.
constexpr const char* skirmish = R"(
unit = [{ name = "HQ", type = "depot", position = [500, 500], health = 80 },
        { name = "no. 1", type = "cart", position = [500, 400], route = [[500, 490]] },
        { name = "raiders", type = "cart", team = "red", position = [900, 900], count = 3, formation = "line", spacing = 10 },
        { name = "hulk", type = "depot", team = "red", position = [100, 100], health = 40 }]
command = [{ time = 2, action = "destroy", unit = "raiders_1" }, { time = 4, action = "destroy", unit = "raiders" },
           { time = 6, action = "spawn", unit = "late", type = "cart", to = [10, 10] }]
raid = [{ weapon = "dart", count = 3, start = 1, interval = 1, from = [0, 700], at = [200, 700] }]
)";

/// The tick in which a trigger on this condition fires, or -1.
int first_true(const std::string& when) {
  const std::vector<Event> fired =
      fight(scripted(skirmish + ("trigger = [{ when = \"" + when + "\" }]")), {"duration=8"})
          .of(EventKind::trigger);
  return fired.size() == 1 ? static_cast<int>(fired[0].tick) : -1;
}

TEST(Conditions, EachInputIsSeenInTheTickAfterItChanges) {
  const std::vector<std::pair<std::string, int>> cases = {
      {"time >= 1.3", 13},
      {"TIME > 1.3 AND Health(hq) == 80", 14},
      {"alive(red) == 3 and working(red) == 2 and losses(red, cart) == 1", 21},
      {"destroyed(raiders_1) and not destroyed(raiders) and health(raiders) * 3 == 200", 21},
      {"not alive(raiders)", 41},
      {"disabled(red)", 41},
      {"destroyed(red) or left(red)", -1},
      {"disabled(hulk) and alive(hulk)", 0},
      {"lost(red) == 21 and damage_taken(red) == 300 and damage_done(blue) == 0", 41},
      {"spent(red) >= 6", 31},
      {"distance('no. 1', HQ) < 70.5", 30},
      {"distance(no. 1, [500, 400]) > 24.5", 25},
      {"distance(raiders, [905, 900]) < 0.01", 21},
      {"distance(raiders, HQ) > 1e30", 41},
      {"near(blue, HQ, 50.5) == 2", 50},
      {"near(raiders, [890, 900], 15) == 1", 21},
      {"near(late, [0, 0], 15)", 61},
      {"destroyed(late) or disabled(late)", -1},
      {"health(late) == 100", 61}};
  for (const auto& [when, tick] : cases) EXPECT_EQ(first_true(when), tick) << when;
}

TEST(Conditions, LeaksAreCountedAsTheyComeDown) {
  const Ticks impacts = ticks_of(fight(scripted(skirmish)).of(EventKind::impact));
  ASSERT_EQ(impacts.size(), 3U);
  EXPECT_EQ(first_true("leaked(blue) == 2 and not intercepted(blue) and not leaked(red)"), impacts[1] + 1);
}

TEST(Conditions, AFaultIsReportedWithItsLineAndCharacter) {
  const auto is_refused = [](const std::string& when, const std::string& cause) {
    return script_refused(
        "unit = [{ name = 'depot', type = 'depot', position = [1, 1] }]\n[[victory]]\nteam = 'red'\nwhen = "
        "\"" +
            when + "\"",
        {"s.toml:8", "victory.1.when", cause});
  };
  EXPECT_TRUE(
      is_refused("destroyed(depto)", "character 11: unknown unit or team 'depto'; did you mean 'depot'"));
  EXPECT_TRUE(is_refused("destroid(depot)", "did you mean 'destroyed'"));
  EXPECT_TRUE(is_refused("spent(rde) > 1", "did you mean 'red'"));
  EXPECT_TRUE(is_refused("alive(red, tnak)", "did you mean 'tank'"));
  EXPECT_TRUE(is_refused("alive(depot, tank)", "only a team"));
  EXPECT_TRUE(is_refused("health(red) < 5", "is a team"));
  EXPECT_TRUE(is_refused("health(depot)", "must be true or false, not a number"));
  EXPECT_TRUE(is_refused("health < 5", "write it as health(UNITS)"));
  EXPECT_TRUE(is_refused("fired(x)", "unknown trigger"));
  EXPECT_TRUE(is_refused("near(red, [1], 5)", "a point as [x, y]"));
  EXPECT_TRUE(is_refused("near(red, depot, nan)", "a radius"));
  EXPECT_TRUE(is_refused("alive('depot)", "not closed"));
  EXPECT_TRUE(is_refused("alive()", "expected a name"));
  EXPECT_TRUE(is_refused("alive(red", "expected ')'"));
  EXPECT_TRUE(is_refused("time > 1 then hold", "expected the end"));
}

TEST(Triggers, OtherFaultsAreRefusedAtLoad) {
  EXPECT_TRUE(script_refused("victory = [{ team = 'gren', when = 'true' }]\nteams = ['green']",
                             {":5", "did you mean 'green'"}));
  EXPECT_TRUE(script_refused("trigger = [{ when = 'true', times = 2 }]", {"needs `every`"}));
  EXPECT_TRUE(script_refused("trigger = [{ name = 'a', when = 'true' }, { name = 'a', when = 'true' }]",
                             {"duplicate"}));
  const auto with = [](const std::string& command) {
    return "trigger = [{ when = 'true', commands = [" + command + "] }]";
  };
  EXPECT_TRUE(script_refused(with("{ action = 'destroy', unit = 'x' }"), {":5", "unknown unit 'x'"}));
  EXPECT_TRUE(script_refused(with("{ action = 'hold_fire', time = 3 }"), {"unknown key 'time'"}));
  EXPECT_TRUE(script_refused(with("{ action = 'hold_fire', loop = true }"), {"means nothing"}));
  EXPECT_TRUE(script_refused(with("{ action = 'doctrine', name = 'riple' }"), {"did you mean 'ripple'"}));
}

TEST(Triggers, RepeatNoSoonerAndNoMoreOftenThanTheyMay) {
  const std::string text = scripted(R"(trigger = [
    { name = "beat", when = 'time >= 1 and (time < 3 or time >= 7.25)', every = 1.5, times = 4 },
    { when = "fired(beat) == 4 and since(beat) >= 2" }])");
  EXPECT_EQ(ticks_of(fight(text).of(EventKind::trigger)), (Ticks{10, 25, 73, 88, 108}));
  EXPECT_EQ(ticks_of(fight(text, {"trigger.beat.every=0"}).of(EventKind::trigger)),
            (Ticks{10, 11, 12, 13, 33}));
  EXPECT_EQ(fight(text, {"trigger.beat.times=0"}).events.size(), 0U);
}

TEST(Triggers, WakeARestingWorld) {
  // Nothing moves and radars scan every 10 s, so the host has no work of its own.
  const Fought fought = fight(scripted(R"(world.scan_period = 10
unit = [{ name = "a", type = "depot", position = [5, 5] }, { name = "b", type = "depot", position = [50, 5] }]
trigger = [{ when = 'destroyed(a)', commands = [{ action = "destroy", unit = "b" }] },
           { when = "time >= 3.3", commands = [{ action = "destroy", unit = "a" }] }]
victory = [{ team = "red", when = "destroyed(blue) and time >= 5.7" }])"));
  EXPECT_EQ(ticks_of(fought.of(EventKind::destroy)), (Ticks{33, 34}));
  EXPECT_EQ(fought.summary.ticks, 57U);
}

std::string decided() {
  return scripted(skirmish + std::string(R"(
victory = [{ team = "red", when = "time >= 20" }, { team = "blue", when = 'destroyed(raiders)' },
           { team = "red", when = "lost(red) > 20" }])"));
}

TEST(Victory, TheFirstThatIsTrueEndsTheBattle) {
  const Fought fought = fight(decided());
  EXPECT_EQ(fought.summary.winner, "blue");
  EXPECT_EQ(fought.summary.ticks, 41U);
  const Event& last = fought.events.back();
  EXPECT_EQ(std::tuple(last.kind, last.team, last.value, last.tick, last.time),
            std::tuple(EventKind::victory, 0, 2, 40U, 4.1));
}

TEST(Victory, CanComeAsTimeRunsOut) {
  const Summary summary = fight(decided(), {"command.2.time=30"}).summary;
  EXPECT_EQ(std::pair(summary.winner, summary.ticks), std::pair(std::string("red"), 200U));
  EXPECT_EQ(fight(decided(), {"command.2.time=30", "duration=19.9"}).summary.winner, "");
}

TEST(Victory, IsSavedAndRolledBack) {
  Battle battle(Scenario::parse(decided()), on("scalar"));
  const Snapshot start = battle.snapshot();
  while (!battle.done()) battle.step();
  const std::uint64_t hash = battle.state_hash();
  const Battle loaded = Battle::load(battle.save(), on("scalar"), "the save", 100);
  EXPECT_TRUE(loaded.done());
  EXPECT_EQ(loaded.score().winner, "blue");
  battle.restore(start);
  EXPECT_EQ(battle.score().winner, "");
  while (!battle.done()) battle.step();
  EXPECT_EQ(battle.state_hash(), hash);
}

TEST(Victory, EndsOneBattleOfABatchAtATime) {
  std::vector<volley::Run> runs;
  for (const char* time : {"9", "3.5", "30", "3.5"})
    runs.push_back({Scenario::parse(decided(), {std::string("command.2.time=") + time}), 1});
  Batch batch(runs, on("simd"));
  while (!batch.done()) batch.step();
  const Ticks ends{91, 36, 200, 36};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    EXPECT_EQ(batch.summary(i).ticks, ends[i]);
    EXPECT_EQ(batch.summary(i).state_hash, fight(runs[i].scenario).summary.state_hash);
  }
}

TEST(Raids, RepeatFromTheirStartOrFromTheirCall) {
  const std::string text = scripted(R"(world.scan_period = 10
raid = [{ name = "wave", weapon = "dart", count = 2, start = 1, interval = 0.5, every = 6.25, from = [0, 0], at = [90, 0] }]
command = [{ time = 30, action = "raid", name = "wave" }])");
  const auto launches = [&](const std::vector<std::string>& overrides) {
    return ticks_of(fight(text, overrides).of(EventKind::launch));
  };
  EXPECT_EQ(launches({}), (Ticks{10, 15, 73, 78, 135, 140, 198}));
  EXPECT_EQ(launches({"raid.wave.times=2"}), (Ticks{10, 15, 73, 78}));
  EXPECT_EQ(launches({"raid.wave.times=0"}), Ticks{});
  EXPECT_EQ(launches({"raid.wave.times=2", "raid.wave.on_call=true", "command.1.time=5"}),
            (Ticks{50, 55, 113, 118}));
  EXPECT_TRUE(refused([&] { launches({"raid.wave.every=0.05"}); }, {"less than a tick"}));
  EXPECT_TRUE(refused([&] { launches({"raid.wave.count=3000000"}); }, {"12000000 projectiles"}));
}

}  // namespace
}  // namespace volley::test
