// A game's own units: ids, tags, fire, remove, set and who may give a command.
#include <rapidcheck/gtest.h>

#include "tests/game/game.hpp"
#include "tests/support/input_error.hpp"

namespace volley::test {
namespace {

TEST(Fire, GivesItsIdAtOnceTakesNoAmmunitionAndItsHitNamesShooterWeaponAndTags) {
  Battle battle(duel(), on("scalar"));
  say(battle, "action = 'set', unit = 'hut', tag = 77");
  const Id shot = battle.fire({.name = "slug", .id = 1, .target_id = 2, .tag = (1ULL << 62U) + 1});
  const Fought fought = play(battle, 20);
  EXPECT_EQ(only(fought.of(EventKind::launch)).id, shot);
  const Event hit = only(fought.of(EventKind::damage));
  EXPECT_EQ(std::tuple(hit.id, hit.tag, hit.other, hit.other_tag, hit.unit),
            std::tuple(2U, 77U, shot, (1ULL << 62U) + 1, 1U));
  EXPECT_EQ(battle.scenario().weapons().at(hit.weapon), "slug");
  EXPECT_EQ(battle.ammunition(1).at(0).rounds, 5);
  EXPECT_EQ(battle.tag_of(shot), 0U);
}

TEST(Fire, LeadsAMovingTargetAndItsPiecesKeepItsTag) {
  Battle battle(duel("", {"type.hut.speed=20", "unit.hut.route=[[600,900]]",
                          "weapon.burst={effects=[{on='time',after=0.1,do='split',weapon='slug',cone=0}]}"}),
                on("scalar"));
  battle.step();
  battle.fire({.unit = "gun", .name = "burst", .target = "hut", .tag = 5});
  EXPECT_EQ(only(play(battle, 20).of(EventKind::damage)).other_tag, 5U);
}

TEST(Fire, NothingAddressesAProjectile) {
  Battle battle(duel(), on("scalar"));
  const Id shot = battle.fire({.name = "slug", .to = Place{900, 900, 50}, .id = 1});
  for (int tick = 0; tick < 2; ++tick, battle.step()) {
    EXPECT_TRUE(refused([&] { battle.command({.action = Action::place, .to = Place{}, .id = shot}); },
                        {"is a projectile"}));
    EXPECT_TRUE(
        refused([&] { battle.fire({.name = "slug", .id = 1, .target_id = shot}); }, {"is a projectile"}));
  }
  EXPECT_TRUE(
      refused([&] { battle.fire({.name = "slgu", .id = 1, .target_id = 2}); }, {"unknown weapon", "slug"}));
  EXPECT_TRUE(
      refused([&] { battle.fire({.name = "slug", .id = 99, .target_id = 2}); }, {"no unit has the id 99"}));
}

RC_GTEST_PROP(Ids, APromiseIsKeptWhateverElseTakesIdsAndSurvivesASaveAndAReplay, ()) {
  const Scenario scenario = duel(R"(
weapon.burst = { effects = [{ on = "time", after = 0.1, do = "split", weapon = "slug", count = 3 }] }
raid = [{ weapon = "burst", every = 0.2, from = [0, 0, 50], at = [0, 900, 50] }]
trigger = [{ when = "time >= 0", every = 0.3, commands = [{ action = "spawn", unit = "more", type = "hut", to = [9, 9], count = 2 }] }]
)");
  Battle battle(scenario, on("scalar"));
  Battle replay(scenario, on("scalar"));
  std::uint64_t tag = 0;
  for (int tick = 0; tick < 8; ++tick) {
    std::map<std::uint64_t, Id> promised;
    for (int left = *rc::gen::inRange(0, 5); left > 0; --left) {
      const int choice = *rc::gen::inRange(0, 4);
      if (choice == 0) promised[tag + 1] = battle.spawn({.name = "hut", .to = Place{1, 1}, .tag = tag + 1});
      if (choice == 1)
        promised[tag + 1] = battle.fire({.name = "burst", .to = Place{500, 900, 9}, .id = 1, .tag = tag + 1});
      if (choice == 2) battle.fire({.name = "slug", .id = 1, .target_id = 2, .issuer = "red"});
      if (choice == 3)
        say(battle, "action = 'spawn', unit = 'brood', type = 'hut', from = 'more', count = 2");
      ++tag;
    }
    if (tick == 4) battle = Battle::load(battle.save(), on("scalar"));
    battle.step();
    for (const auto& [number, id] : promised) RC_ASSERT(battle.tag_of(id) == number);
    for (const Command& command : battle.commands()) replay.command(parse_command(format_command(command)));
    replay.step();
    RC_ASSERT(replay.state_hash() == battle.state_hash());
  }
}

TEST(Remove, AUnitOrItsWreckLeavesAndItsNameIsFreeUntilARollback) {
  for (const bool wreck : {false, true}) {
    Battle battle(duel(), on("scalar"));
    if (wreck) say(battle, "action = 'destroy', unit = 'hut'");
    play(battle, 5);
    const Snapshot before = battle.snapshot();
    say(battle, "action = 'remove', id = 2");
    EXPECT_TRUE(refused([&] { say(battle, "action = 'decoy', unit = 'hut'"); }, {"no unit 'hut'"}));
    const Id second = battle.spawn({.unit = "hut", .name = "hut", .to = Place{1, 1}});
    EXPECT_EQ(only(play(battle, 1).of(EventKind::despawn, "removed")).id, 2U);
    EXPECT_FALSE(battle.units()[1].present);
    EXPECT_EQ(battle.units()[2].name, "hut");
    Battle loaded = Battle::load(battle.save());
    say(loaded, "action = 'decoy', unit = 'hut'");
    EXPECT_EQ(only(play(loaded, 1).of(EventKind::decoy)).id, second);

    battle.restore(before);
    EXPECT_TRUE(battle.units()[1].present);
    say(battle, "action = 'remove', unit = 'hut'");
    EXPECT_EQ(only(play(battle, 1).of(EventKind::despawn)).id, 2U);
  }
}

TEST(Remove, ConditionsStillKnowWhatBecameOfTheUnit) {
  const Scenario scenario = duel(R"(
command = [{ action = "destroy", unit = "hut" }, { action = "remove", unit = "hut" }, { action = "remove", unit = "gun" }]
victory = [{ team = "blue", when = 'destroyed(hut) and left(gun)' }]
)");
  EXPECT_EQ(fight(scenario).summary.winner, "blue");
}

TEST(Remove, OneThatWillBeRefusedDoesNotBlockTheOwner) {
  Battle battle(duel(), on("scalar"));
  say(battle, "action = 'remove', unit = 'hut', issuer = 'blue'");
  say(battle, "action = 'decoy', unit = 'hut', issuer = 'red'");
  EXPECT_EQ(play(battle, 1).of(EventKind::decoy).size(), 1U);
}

TEST(Ids, AGroupsShotsTakeNoMoreThanItHasMembers) {
  Battle battle(duel(), on("scalar"));
  battle.spawn({.unit = "pair", .name = "gun", .to = Place{1, 1}, .count = 2});
  Id last = 0;
  for (int i = 0; i < 30; ++i) last = battle.fire({.unit = "pair", .name = "slug", .target = "hut"});
  EXPECT_EQ(last, 5U + 2 * 29);
}

TEST(Remove, AScenarioMayReuseTheName) {
  EXPECT_EQ(
      fight(
          duel(
              R"(command = [{ time = 1, action = "remove", unit = "hut" }, { time = 2, action = "spawn", unit = "hut", type = "gun", to = [1, 1] }])"))
          .summary.units.at(2)
          .name,
      "hut");
}

TEST(Set, HealthDisablesAndRevivesAndAmmunitionIsCappedByTheSlot) {
  Battle battle(duel("", {"unit.gun.hold_fire=false"}), on("scalar"));
  say(battle, "action = 'set', unit = 'gun', health = 30, ammo = 7");
  EXPECT_TRUE(play(battle, 30).of(EventKind::launch).empty());
  EXPECT_EQ(std::pair(battle.ammunition(1)[0].rounds, battle.ammunition(1)[1].rounds),
            std::pair(std::int64_t{5}, std::int64_t{7}));
  say(battle, "action = 'set', unit = 'gun', health = 80, ammo = 2, slot = 1");
  const Fought fought = play(battle, 60);
  EXPECT_EQ(fought.of(EventKind::launch).size(), 2U);
  EXPECT_EQ(fought.health("gun"), 80);
  say(battle, "action = 'set', unit = 'hut', ammo = 1");
  say(battle, "action = 'set', unit = 'gun', ammo = 1, slot = 3");
  say(battle, "action = 'set', unit = 'gun', health = 0");
  const Fought last = play(battle, 1);
  EXPECT_EQ(last.of(EventKind::refuse).size(), 2U);
  EXPECT_EQ(only(last.of(EventKind::destroy)).id, 1U);
  EXPECT_TRUE(refused([&] { say(battle, "action = 'set', unit = 'hut', team = 'blue'"); }, {"owner"}));
}

TEST(Set, ACapturedUnitFightsForItsNewOwnerAndIsNoLongerFiredAtByIt) {
  Battle battle(duel("", {"unit.gun.hold_fire=false", "type.gun.slots.1.ammo=99"}), on("scalar"));
  EXPECT_FALSE(play(battle, 15).of(EventKind::launch).empty());
  say(battle, "action = 'set', unit = 'gun', owner = 'red'");
  EXPECT_TRUE(play(battle, 30).of(EventKind::launch).empty());
  say(battle, "action = 'set', unit = 'hut', owner = 'blue'");
  const Fought fought = play(battle, 70);
  EXPECT_EQ(fought.of(EventKind::launch).at(0).team, 1);
  EXPECT_FALSE(fought.of(EventKind::damage).empty());
}

TEST(Set, ACapturedBatteryJoinsItsNewNetworkWithItsRounds) {
  Battle battle(Scenario::parse(R"(
duration = 60
unit = [{ name = "sam", type = "short_range_sam", position = [750, 300] }, { type = "short_range_sam", team = "red", position = [10, 1400] },
        { name = "jet", type = "fighter", position = [750, 1100, 150], heading = 180, route = [[750, 0]], hold_fire = true }]
)"),
                on("scalar"));
  say(battle, "action = 'set', unit = 'sam', ammo = 3");
  battle.step();
  say(battle, "action = 'set', unit = 'sam', owner = 'red'");
  battle.step();
  EXPECT_EQ(battle.ammunition(1).at(0).rounds, 3);
  Battle loaded = Battle::load(battle.save(), on("scalar"));
  const Fought fought = play(battle, 600);
  const Event first = fought.of(EventKind::launch, "interceptor").at(0);
  EXPECT_EQ(std::pair(first.unit, first.team), std::pair(Id{1}, std::uint8_t{1}));
  EXPECT_EQ(play(loaded, 600).summary.state_hash, fought.summary.state_hash);
}

TEST(Issuer, ATeamCommandsOnlyItsOwn) {
  Battle battle(
      duel(R"(raid = [{ name = "r", weapon = "slug", on_call = true, from = [0, 0, 9], at = [0, 900, 9] }])"),
      on("scalar"));
  for (const char* keys : {"action = 'destroy', unit = 'hut'", "action = 'remove', id = 2",
                           "action = 'hold_fire', team = 'red'", "action = 'raid', name = 'r'",
                           "action = 'spawn', unit = 'a', type = 'hut', team = 'red', to = [1, 1]",
                           "action = 'spawn', unit = 'b', type = 'hut', team = 'blue', from = 'hut'",
                           "action = 'tune', team = 'red', changes = ['type.hut.hit_points=1']"}) {
    say(battle, std::string("issuer = 'blue', ") + keys);
    const Fought fought = play(battle, 1);
    EXPECT_EQ(std::string(only(fought.events).reason), "not_yours") << keys;
  }
  say(battle, "issuer = 'red', action = 'spawn', unit = 'c', type = 'hut', to = [1, 1]");
  EXPECT_EQ(only(play(battle, 1).of(EventKind::spawn)).team, 1);
}

TEST(Place, ThousandsGoInOneCallOrNoneDo) {
  Battle battle(duel(), on("scalar"));
  const Id first = battle.spawn({.unit = "army", .name = "hut", .to = Place{100, 100}, .count = 3000});
  std::vector<Placement> places;
  places.reserve(3001);
  for (Id i = 0; i < 3000; ++i) places.push_back({first + i, {static_cast<float>(i), 7, 0}, {0, 10, 0}});
  battle.place(places);
  battle.step();
  EXPECT_EQ(battle.units().back().position, (Vec3{2999, 8, 0}));
  places.push_back({999'999});
  EXPECT_TRUE(refused([&] { battle.place(places); }, {"placement 3000", "999999"}));
  battle.step();
  EXPECT_TRUE(battle.commands().empty());
}

TEST(Set, ACapturedUnitDropsItsRoute) {
  Battle battle(duel("", {"unit.gun.route=[[500,900]]"}), on("scalar"));
  play(battle, 10);
  say(battle, "action = 'set', unit = 'gun', owner = 'red'");
  const Event capture = only(play(battle, 20).of(EventKind::command, "owner"));
  EXPECT_EQ(std::tuple(capture.team, capture.value), std::tuple(1, 0));
  EXPECT_NEAR(battle.units()[0].position.y, 505, 0.01);
}

TEST(Set, ARaidStopsWhenItsShooterOrTargetChangesSides) {
  for (const auto& [change, reason] : {std::pair("unit = 'gun', owner = 'red'", "not_yours"),
                                       std::pair("unit = 'hut', owner = 'blue'", "friend")}) {
    Battle battle(
        duel("raid = [{ weapon = 'slug', shooter = 'gun', target = 'hut', count = 3, interval = 2 }]",
             {"unit.gun.hold_fire=false", "type.gun.slots=[]"}),
        on("scalar"));
    EXPECT_EQ(play(battle, 15).of(EventKind::launch).size(), 1U);
    say(battle, std::string("action = 'set', ") + change);
    const Fought fought = play(battle, 40);
    EXPECT_EQ(fought.of(EventKind::launch).size(), 0U) << reason;
    EXPECT_EQ(fought.of(EventKind::refuse, reason).size(), 2U) << reason;
  }
}

TEST(Commands, MayNotCarryWhatTheirActionWouldIgnore) {
  Battle battle(duel(), on("scalar"));
  EXPECT_THROW(battle.spawn({.name = "hut", .to = Place{1, 1}, .health = 60}), InputError);
  EXPECT_THROW(battle.fire({.name = "slug", .count = 5, .id = 1, .target_id = 2}), InputError);
  for (const std::string stray : {"velocity = [0, 0, 1]", "offset = [0, 1, 0]", "heading = 0", "on = false",
                                  "climb = 0.5", "from = 'hut'", "route = [[1, 1]]", "formation = 'ring'",
                                  "to = [0, 0]", "target_id = 2", "tag = 0", "changes = ['a=1']"}) {
    EXPECT_EQ(input_error([&] { say(battle, "action = 'remove', unit = 'gun', " + stray); }),
              "remove: " + stray.substr(0, stray.find(' ')) + ": means nothing to the action 'remove'");
  }
  EXPECT_EQ(play(battle, 1).events.size(), 0U);
}

}  // namespace
}  // namespace volley::test
