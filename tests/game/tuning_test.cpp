#include "tests/game/game.hpp"

namespace volley::test {
namespace {

TEST(Tune, ChangesOneTeamsWeaponFromItsNextShot) {
  Battle battle(duel(), on("scalar"));
  battle.fire({.name = "slug", .id = 1, .target_id = 2});
  battle.step();
  say(battle,
      "action = 'tune', team = 'blue', changes = ['weapon.slug.potency=100', 'weapon.slug.speed=400']");
  battle.fire({.name = "slug", .id = 1, .target_id = 2});
  battle.fire({.name = "slug", .id = 2, .target_id = 1});
  const Fought fought = play(battle, 20);
  // The fast one overtakes. Red's slug is as it was.
  EXPECT_EQ(values_of(fought.of(EventKind::damage)), (std::vector<float>{25, 10, 40}));
}

TEST(Tune, UnitsFollowTheirTypeAndKeepTheirShareOfHealth) {
  Battle battle(duel("", {"unit.hut.health=75", "unit.gun.route=[[500,900]]"}), on("scalar"));
  say(battle,
      "action = 'tune', team = 'red', changes = ['type.hut.hit_points=800', "
      "'type.hut.shield={radius=9,strength=40}']");
  say(battle, "action = 'tune', changes = ['type.gun.speed=20', 'type.gun.slots.1.ammo=2']");
  battle.fire({.name = "slug", .id = 1, .target_id = 2});
  battle.fire({.name = "slug", .id = 1, .target_id = 2});
  battle.spawn({.name = "hut", .to = Place{1, 1}});
  const Fought fought = play(battle, 20);
  EXPECT_EQ(fought.of(EventKind::intercept, "shield").size(), 1U);
  EXPECT_EQ(fought.health("hut"), 70);
  EXPECT_NEAR(battle.units()[0].position.y, 540, 0.01);
  EXPECT_EQ(battle.ammunition(1)[0].rounds, 2);
  EXPECT_EQ(battle.units()[2].hit_points, 400);
}

TEST(Tune, AGunnerFindsWhatOnlyTheChangeLetsItHurt) {
  for (const std::string change : {"team = 'blue', changes = ['weapon.slug.potency=60']",
                                   "team = 'red', changes = ['type.hut.mitigation=0']"}) {
    Battle battle(duel("", {"unit.gun.hold_fire=false", "type.hut.mitigation=50"}), on("scalar"));
    EXPECT_TRUE(play(battle, 20).of(EventKind::launch).empty());
    say(battle, "action = 'tune', " + change);
    EXPECT_FALSE(play(battle, 30).of(EventKind::damage).empty()) << change;
  }
}

TEST(Tune, IsSavedAndRolledBackWithShotsOfEveryEditionInTheAir) {
  const Scenario scenario =
      Scenario::load(source_path("scenarios/factions.toml"), {"duration=30", R"(command=[
    {time=3,action="tune",team="red",changes=["weapon.spore_pod.drag=0.0004","type.wasp.speed=40"]},
    {time=5,action="tune",team="blue",changes=["weapon.thistle.speed=400","type.keep.radar.range=900"]},
    {time=23,action="tune",team="red",changes=["weapon.spore_pod.effects=[]"]}])"});
  const std::uint64_t expected = fight(scenario).summary.state_hash;
  Battle battle(scenario, on("thrust-host"));
  const Snapshot start = battle.snapshot();
  while (!battle.done()) {
    if (battle.tick() % 175 == 0) battle = Battle::load(battle.save(), on("thrust-host"));
    battle.step();
  }
  EXPECT_EQ(battle.state_hash(), expected);
  battle.restore(start);
  EXPECT_EQ(play(battle, 900).summary.state_hash, expected);
}

TEST(Tune, ASnapshotGoesIntoABattleThatHasNeverBeenTuned) {
  Battle battle(duel(), on("scalar"));
  say(battle, "action = 'tune', changes = ['weapon.slug.life=3']");
  say(battle, "action = 'tune', changes = ['weapon.slug.life=0.5']");
  battle.fire({.name = "slug", .id = 1, .target_id = 2});
  battle.step();
  Battle other(battle.scenario(), on("scalar"));
  other.restore(battle.snapshot());
  EXPECT_EQ(only(play(other, 20).of(EventKind::expire)).tick, 4U);
  EXPECT_EQ(play(battle, 20).summary.state_hash, other.state_hash());
}

TEST(Tune, ABadChangeIsAnErrorAtOnce) {
  Battle battle(duel(), on("scalar"));
  for (const auto& [change, cause] : {std::pair{"weapon.slug.potancy=1", "potency"},
                                      {"duration=9", "must begin with"},
                                      {"type.hut.domain=air", "cannot change its domain"},
                                      {"weapon.novel={speed=1}", "cannot add"}}) {
    const Command tune{.action = Action::tune, .changes = {change}};
    EXPECT_TRUE(refused([&] { battle.command(tune); }, {cause}));
  }
  EXPECT_TRUE(roster_refused(R"(command = [{ action = "tune", changes = ["weapon.slug.speed=-1"] }])",
                             {"s.toml:6", "speed"}));
}

TEST(Tune, ActsAlikeInABattleThatWasLoaded) {
  Battle battle(
      duel("type.shed = {}\n", {"type.hut.extends=shed", "type.hut.shield={radius=12,strength=200}"}),
      on("scalar"));
  Battle loaded = Battle::load(battle.save(), on("scalar"));
  for (Battle* one : {&battle, &loaded}) {
    say(*one,
        "action = 'tune', team = 'red', changes = ['type.shed.shield={radius=8,strength=50,recharge=10}']");
    EXPECT_THROW(say(*one, "action = 'tune', changes = ['type.hut.extends=\"gun\"']"), InputError);
    one->fire({.name = "slug", .id = 1, .target_id = 2});
    EXPECT_EQ(play(*one, 30).of(EventKind::intercept, "shield").size(), 1U);
  }
  EXPECT_EQ(battle.state_hash(), loaded.state_hash());
}

TEST(Tune, BuildsOnThoseBeforeItAndReplacesTheirParts) {
  Battle battle(duel(), on("scalar"));
  for (const std::string change :
       {"auras=[{kind=\"repair\",radius=9}]", "auras.1.amount=5", "auras=[{kind=\"jam\",radius=9}]"})
    say(battle, "action = 'tune', changes = ['type.gun." + change + "']");
  const Fought fought = play(battle, 1);
  EXPECT_EQ(fought.of(EventKind::command, "tune").size(), 3U);
  EXPECT_EQ(fought.of(EventKind::refuse).size(), 0U);
}

}  // namespace
}  // namespace volley::test
