// Spawning with a count, with orders, and at another unit's place.
#include "tests/script/scripted.hpp"

namespace volley::test {
namespace {

/// A carrier that drives east lets out two carts, 20 wm behind it, every 5 s.
constexpr const char* carrier = R"(
unit = [{ name = "ship", type = "cart", team = "red", position = [100, 500], heading = 90, route = [[900, 500]] }]
[[trigger]]
name = "launch"
when = "time >= 1"
every = 5
commands = [{ action = "spawn", unit = "drone", type = "cart", from = "ship", count = 2, offset = [0, -20], formation = "line", spacing = 10 }]
)";

TEST(Spawns, HappenWhereTheCarrierIsAndAreNumberedOn) {
  const Battle battle = after(carrier, 70);
  EXPECT_EQ(places_in(battle),
            "ship 170 500, drone_1 90 505, drone_2 90 495, drone_3 140 505, drone_4 140 495");
  EXPECT_EQ(battle.units().back().team, 1);
  EXPECT_NEAR(battle.units().back().heading, 90, 0.01);
  EXPECT_EQ(after(carrier, 70, {"trigger.launch.commands.1.count=0"}).units().size(), 1U);
}

TEST(Spawns, ADestroyedCarrierRefuses) {
  const Fought fought =
      fight(scripted(carrier), {"command=[{ time = 8, action = 'destroy', unit = 'ship' }]"});
  EXPECT_EQ(fought.summary.units.size(), 5U);
  const std::vector<Event> refusals = fought.of(EventKind::refuse, "destroyed");
  ASSERT_EQ(ticks_of(refusals), (std::vector<std::uint32_t>{110, 160}));
  EXPECT_EQ(std::pair(refusals[0].unit, refusals[0].value),
            std::pair(Id{1}, static_cast<float>(Action::spawn) + 1));
}

TEST(Spawns, EachLiveMemberOfAGroupIsACarrier) {
  const Battle battle =
      after(carrier, 11,
            {"unit.ship.count=3", "unit.ship.formation=line", "unit.ship.spacing=100",
             "trigger.launch.commands.1.count=1", "command=[{ action = 'destroy', unit = 'ship_2' }]"});
  EXPECT_EQ(places_in(battle),
            "ship_1 111 600, ship_2 100 500, ship_3 111 400, drone_1 90 600, drone_2 90 400");
}

TEST(Spawns, FollowTheirRouteSideBySide) {
  const std::string text =
      R"(command = [{ action = "spawn", unit = "a", type = "cart", to = [100, 100], count = 2, route = [[100, 130], [140, 130]] }])";
  EXPECT_EQ(places_in(after(text, 50)), "a_1 116 130, a_2 124 130");
  // The pilot of an aircraft flies it.
  const Battle flown =
      after(text, 100, {"command.1.type=helicopter", "command.1.count=1", "command.1.route=[[700, 100]]"});
  EXPECT_GT(flown.units()[0].position.x, 150);
  EXPECT_GT(flown.units()[0].position.z, 5);
}

TEST(Spawns, ShareOutTheirTargets) {
  const Fought fought = fight(scripted(R"(
unit = [{ name = "huts", type = "depot", position = [500, 500], count = 2, spacing = 60 }]
command = [{ action = "spawn", unit = "t", type = "tank", team = "red", to = [500, 800], count = 2, target = "huts" }])"),
                              {"duration=60"});
  EXPECT_LT(fought.health("huts_1"), 100);
  EXPECT_LT(fought.health("huts_2"), 100);
}

TEST(Spawns, StopAtTheLimitOfUnitsWithAnEvent) {
  const Fought fought = fight(scripted(R"(
unit = [{ name = "a", type = "depot", position = [5, 5] }]
trigger = [{ when = "true", every = 0, commands = [{ action = "spawn", unit = "b", type = "cart", to = [9, 9], count = 10000 }] }])"),
                              {"duration=1", "world.scan_period=10"});
  EXPECT_EQ(fought.summary.units.size(), 100'000U);
  EXPECT_EQ(fought.summary.units.back().name, "b_99999");
  EXPECT_EQ(ticks_of(fought.of(EventKind::refuse, "limit")), std::vector<std::uint32_t>{9});
  EXPECT_EQ(ticks_of(fought.of(EventKind::trigger, "limit")), std::vector<std::uint32_t>{9});
}

TEST(Spawns, FaultsAreRefusedAtLoad) {
  const auto is_refused = [](const std::string& keys, const std::string& cause) {
    return script_refused(
        "unit = [{ name = 'ship', type = 'cart', position = [1, 1] }]\ncommand = [{ action = 'spawn', " +
            keys + " }]",
        {"s.toml:6", cause});
  };
  EXPECT_TRUE(is_refused("unit = 'a', type = 'cart', at = 'shpi'", "did you mean 'ship'"));
  EXPECT_TRUE(is_refused("unit = 'a', type = 'cart', from = 'ship', to = [1, 1]", "not both"));
  EXPECT_TRUE(is_refused("unit = 'a', type = 'cart', from = 'ship', count = 10001", "at most 10000"));
  EXPECT_TRUE(is_refused("unit = 'a', type = 'depot', from = 'ship', route = [[1, 1]]", "cannot move"));
  EXPECT_TRUE(is_refused("unit = 'a', type = 'crat', from = 'ship', count = 0", "did you mean 'cart'"));
  EXPECT_TRUE(is_refused("unit = 'ship', type = 'cart', to = [1, 1], count = 2", "duplicate name"));
}

TEST(Spawns, AGamesCommandSurvivesTextAndASave) {
  const std::string text =
      R"({ action = "spawn", unit = "x", name = "cart", count = 3, from = "ship", offset = [1, 2, 0], route = [[5, 6], [7, 8, 9]], loop = true, formation = "ring", spacing = 2.5 })";
  EXPECT_EQ(format_command(parse_command(text)), text);
  Battle battle = after(carrier, 3);
  battle.command(parse_command(text));
  battle.command({.action = Action::destroy, .unit = "x"});
  EXPECT_THROW(battle.command({.action = Action::spawn, .unit = "x", .name = "cart", .to = Place{}}),
               InputError);
  EXPECT_THROW(battle.command({.action = Action::spawn, .unit = "y", .name = "cart", .from = "nobody"}),
               InputError);
  Battle loaded = Battle::load(battle.save(), on("scalar"));
  battle.step();
  loaded.step();
  EXPECT_EQ(loaded.state_hash(), battle.state_hash());
  EXPECT_EQ(battle.score().teams[1].lost, 21);
}

TEST(Script, ABattleThatIsCutAnywhereEndsTheSame) {
  const Scenario scenario = Scenario::parse(scripted(R"(
unit = [{ name = "ship", type = "cart", team = "red", position = [100, 500], route = [[900, 500]] },
        { name = "guns", type = "depot", position = [150, 600], count = 3 }]
raid = [{ weapon = "dart", shooter = "guns", target = "ship", every = 1.7, times = 2 }]
command = [{ action = "spawn", unit = "none", type = "cart", to = [1, 1], count = 0 }]
victory = [{ team = "blue", when = 'losses(drone) >= 6 or alive(none)' }]
trigger = [{ when = "true", every = 1, commands = [{ action = "spawn", unit = "drone", type = "cart", at = "ship", route = [[0, 500]] }] },
           { when = "near(drone, ship, 300) >= 3", every = 0, commands = [{ action = "destroy", unit = "drone" }] }])"));
  const Summary whole = fight(scenario).summary;
  ASSERT_EQ(std::pair(whole.winner, whole.ticks), std::pair(std::string("blue"), 52U));
  Battle battle(scenario, on("scalar"));
  while (!battle.done()) {
    const Snapshot before = battle.snapshot();
    for (int i = 0; i < 12; ++i) battle.step();
    battle.restore(before);
    battle.step();
    if (battle.tick() % 7 == 0) battle = Battle::load(battle.save(), on("scalar"));
  }
  EXPECT_EQ(battle.state_hash(), whole.state_hash);
  EXPECT_EQ(Scenario::parse(scenario.resolved()).resolved(), scenario.resolved());
}

}  // namespace
}  // namespace volley::test
