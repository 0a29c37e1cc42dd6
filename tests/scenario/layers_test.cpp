// Defaults, extends, include and overrides: how the value of a key comes about.
#include "tests/scenario/reading.hpp"

namespace volley::test {
namespace {

testing::AssertionResult override_refused(const std::string& assignment, const std::string& cause) {
  return refused([&] { Scenario::parse(little_raid, {assignment}); },
                 {"override '" + assignment + "'", cause});
}

}  // namespace

TEST(Defaults, OnlyTheDurationIsRequired) {
  const Scenario scenario = Scenario::parse("duration = 2.5", {}, "folder/quiet day.toml");
  EXPECT_EQ(scenario.name(), "quiet day");
  EXPECT_EQ(scenario.ticks(), 75U);
  EXPECT_EQ(scenario.width(), 1500);
  EXPECT_EQ(scenario.player(), "blue");
  EXPECT_EQ(scenario.teams(), (std::vector<std::string>{"blue", "red"}));
  EXPECT_TRUE(scenario.terrain().heights.empty());
  const std::vector<std::string> weapons = scenario.weapons();
  EXPECT_TRUE(std::is_sorted(weapons.begin(), weapons.end()));
}

TEST(Defaults, ARaidIsOfItsShootersTeam) {
  const std::string text = R"(duration = 1
    unit = [{ name = "gun", type = "tank", position = [0, 0] }]
    raid = [{ weapon = "shell", shooter = "gun", at = [9, 9] }, { weapon = "shell", from = [0, 0], at = [9, 9] }])";
  EXPECT_EQ(Scenario::parse(text).model().raid[0].team.name, "blue");
  EXPECT_EQ(Scenario::parse(text).model().raid[1].team.name, "red");
  EXPECT_EQ(Scenario::parse(text, {"unit.gun.team=amber"}).model().raid[0].team.index, 2);
  const std::string resolved = Scenario::parse(text).resolved();
  EXPECT_EQ(Scenario::parse(resolved, {"unit.gun.team=red"}).model().raid[0].team.name, "red");
  EXPECT_TRUE(refused([&] { Scenario::parse(text, {"raid.1.team=red"}); },
                      {"raid.raid_1.team", "its shooter 'gun' is on the team 'blue'"}));
}

TEST(Defaults, NamesAreNumberedAndLinked) {
  const Scenario scenario = Scenario::parse(R"(duration = 1
    unit = [{ type = "tank", position = [0, 0], team = "zulu" }, { type = "tank", position = [0, 0], team = "amber" },
            { name = "tank_2", type = "depot", position = [0, 0] }]
    raid = [{ weapon = "shell", shooter = "tank_3", target = "tank_2" }])");
  const scenario::Model& model = scenario.model();
  EXPECT_EQ(model.teams, (std::vector<std::string>{"blue", "red", "amber", "zulu"}));
  EXPECT_EQ(model.unit[0].name, "tank_1");
  EXPECT_EQ(model.unit[0].team.index, 3);
  EXPECT_EQ(model.types[model.unit[2].type.index].name, "depot");
  EXPECT_EQ(model.raid[0].name, "raid_1");
  EXPECT_EQ(model.raid[0].team.index, 2);
  EXPECT_EQ(model.raid[0].shooter.index, 1);
  EXPECT_EQ(model.raid[0].target.index, 2);
  EXPECT_FALSE(model.raid[0].spotter);
}

TEST(Defaults, AWeaponMayHaveOnlyAPath) {
  const Scenario scenario =
      Scenario::parse("duration = 1\n[weapon.w.path]\nbase = 'ballistic'\nwobble = 'helix'");
  EXPECT_EQ(weapon_in(scenario, "w").path->base, scenario::PathBase::ballistic);
  EXPECT_EQ(weapon_in(scenario, "w").path->wobble, scenario::PathWobble::helix);
}

TEST(Extends, MergesTablesDownAChainInAnyOrder) {
  const Scenario scenario = Scenario::parse(R"(duration = 1
    weapon.c = { extends = "b", seeker.range = 33, path = false }
    weapon.b = { extends = "a", speed = 22, seeker.cone = 22 }
    weapon.a = { speed = 11, life = 11, seeker = { cone = 11, range = 11, search_time = 11 }, path.phase = 11 })");
  const scenario::Weapon& c = weapon_in(scenario, "c");
  EXPECT_EQ(c.life, 11);
  EXPECT_EQ(c.speed, 22);
  EXPECT_EQ(c.seeker.search_time, 11);
  EXPECT_EQ(c.seeker.cone, 22);
  EXPECT_EQ(c.seeker.range, 33);
  EXPECT_FALSE(c.path);
  EXPECT_EQ(weapon_in(scenario, "b").path->phase, 11);
  EXPECT_EQ(weapon_in(scenario, "a").seeker.cone, 11);
}

TEST(Extends, AStockNameChangesThatEntryAndItsChildrenInThisScenarioOnly) {
  const Scenario stock = Scenario::parse("duration = 1");
  for (const std::string extends : {"", "extends = 'cruise'"}) {
    const Scenario scenario = Scenario::parse("duration = 1\n[weapon.cruise]\nlife = 77\n" + extends);
    EXPECT_EQ(weapon_in(scenario, "cruise").life, 77);
    EXPECT_EQ(weapon_in(scenario, "cruise").flight, scenario::Flight::cruise);
    EXPECT_EQ(weapon_in(scenario, "cruise_fast").life, 77);
  }
  EXPECT_EQ(Scenario::parse("duration = 1").resolved(), stock.resolved());
}

TEST(Extends, AStockNameThatExtendsAnotherIsReplaced) {
  const Scenario scenario = Scenario::parse("duration = 1\nweapon.bomb.extends = 'shell'");
  EXPECT_EQ(weapon_in(scenario, "bomb").speed, weapon_in(scenario, "shell").speed);
}

TEST(Extends, CyclesAndLongChainsAreRefused) {
  EXPECT_TRUE(text_refused("weapon.a.extends = 'b'\nweapon.b.extends = 'a'",
                           {"s.toml:3", "cycle", "'a' -> 'b' -> 'a'"}));
  EXPECT_TRUE(text_refused("weapon.a.extends = 'a'", {"s.toml:2", "cycle"}));
  EXPECT_TRUE(text_refused("weapon.shell.extends = 'mortar'", {"s.toml:2", "cycle"}));
  std::string chain = "weapon.w0 = {}\n";
  for (int i = 1; i < 70; ++i)
    chain += "weapon.w" + std::to_string(i) + ".extends = 'w" + std::to_string(i - 1) + "'\n";
  EXPECT_TRUE(text_refused(chain, {"at most 64"}));
}

TEST(Include, JoinsListsOnceAndLetsTheIncludingFileWin) {
  const Scratch folder;
  folder.write("parts/common.toml",
               "seed = 3\ntick_rate = 10\nworld = { size = [10, 20], gravity = 5 }\n"
               "weapon.w = { speed = 1, life = 2 }\n[[unit]]\ntype = 'depot'\nposition = [0, 0]");
  folder.write("parts/left.toml",
               "include = 'common.toml'\nseed = 4\nunit = [{ type = 'tank', position = [0, 0] }]");
  folder.write("parts/right.toml", "include = '../parts/common.toml'\ntick_rate = 20\nduration = 9");
  const Scenario scenario = Scenario::load(folder.write("main.toml", R"(
    include = ['parts/left.toml', 'parts\right.toml']
    duration = 1
    world.size = [30, 40]
    weapon.w.speed = 7
    unit = [{ type = 'infantry', position = [0, 0] }])"));
  EXPECT_EQ(scenario.name(), "main");
  EXPECT_EQ(scenario.seed(), 4U);
  EXPECT_EQ(scenario.tick_rate(), 20);
  EXPECT_EQ(scenario.duration(), 1);
  EXPECT_EQ(scenario.depth(), 40);
  EXPECT_EQ(scenario.model().world.gravity, 5);
  EXPECT_EQ(weapon_in(scenario, "w").speed, 7);
  EXPECT_EQ(weapon_in(scenario, "w").life, 2);
  ASSERT_EQ(scenario.model().unit.size(), 3U);
  EXPECT_EQ(scenario.model().unit[0].name, "depot_1");
  EXPECT_EQ(scenario.model().unit[2].name, "infantry_1");
  EXPECT_EQ(scenario.model().files.size(), 4U);
}

TEST(Include, FaultsNameTheFileThatHasThem) {
  const Scratch folder;
  folder.write("typo.toml", "\n\nsede = 1");
  EXPECT_TRUE(
      file_refused(folder.write("a.toml", "duration = 1\ninclude = 'typo.toml'"), {"typo.toml:3", "'seed'"}));
  EXPECT_TRUE(file_refused(folder.write("a.toml", "\ninclude = 'tpyo.toml'"),
                           {"a.toml:2", "No such file", "'typo.toml'"}));
  EXPECT_TRUE(file_refused(folder.write("a.toml", "include = [3]"), {"a.toml:1", "path in quotes"}));
  EXPECT_TRUE(file_refused(folder.write("a.toml", "include = '.'"), {"a.toml:1", "directory"}));
  std::filesystem::create_symlink("a.toml", folder.path("link.toml"));
  EXPECT_TRUE(file_refused(folder.write("a.toml", "include = 'link.toml'"), {"a.toml:1", "include cycle"}));
  for (int i = 0; i < 20; ++i) folder.write(std::to_string(i), "include = '" + std::to_string(i + 1) + "'");
  EXPECT_TRUE(file_refused(folder.path("0"), {"at most 16 deep"}));
}

TEST(Overrides, ReachEveryKindOfKey) {
  const Scenario scenario = Scenario::parse(
      little_raid,
      {"raid.wave.count=1e2", "raid.1.weapon=cruise_fast", "raid[1].interval = .5", "world.gravity=10",
       "world.atmosphere=none", "unit.depot.position=[1,2]", "unit.tank_1.position=4,5", "world.size=99",
       "raid.wave.target=", "raid.wave.at=[7, 8, 9]", "unit.depot.hold_fire=true", "seed=5", "seed=6"});
  const scenario::Model& model = scenario.model();
  EXPECT_EQ(model.raid[0].count, 100);
  EXPECT_EQ(model.raid[0].weapon.name, "cruise_fast");
  EXPECT_EQ(model.raid[0].interval, 0.5);
  EXPECT_EQ(model.raid[0].at->z, 9);
  EXPECT_EQ(model.world.gravity, 10);
  EXPECT_EQ(model.world.atmosphere, scenario::Atmosphere::none);
  EXPECT_EQ(model.world.size.y, 99);
  EXPECT_EQ(model.unit[0].position.y, 2);
  EXPECT_TRUE(model.unit[0].hold_fire);
  EXPECT_EQ(model.unit[1].position.y, 5);
  EXPECT_FALSE(model.unit[1].position.z);
  EXPECT_EQ(model.seed, 6U);
}

TEST(Overrides, AStringIsTakenAsTyped) {
  for (const std::string name :
       {"1984", "true", "1.50", "a=b", "x # y", "2020-01-01", "[a", "1,2", "it's", "é"}) {
    EXPECT_EQ(Scenario::parse(little_raid, {"name=" + name}).name(), name);
  }
  EXPECT_EQ(Scenario::parse(little_raid, {"name=\"a b\""}).name(), "a b");
  const Scenario renamed = Scenario::parse(little_raid, {"unit.2.name=no. 2=", "unit.\"no. 2=\".heading=90"});
  EXPECT_EQ(renamed.model().unit[1].heading, 90);
}

TEST(Overrides, ChangeStockEntriesAndWhatExtendsThem) {
  const Scenario scenario = Scenario::parse(
      little_raid, {"weapon.cruise.life=9", "weapon.mine.extends=cruise", "weapon.mine.path.base=bezier"});
  EXPECT_EQ(weapon_in(scenario, "cruise_air").life, 9);
  EXPECT_EQ(weapon_in(scenario, "mine").life, 9);
  EXPECT_EQ(weapon_in(scenario, "mine").path->base, scenario::PathBase::bezier);
  EXPECT_FALSE(weapon_in(scenario, "cruise").path);
}

TEST(Overrides, ReachIntoAnInheritedListWithoutChangingTheParent) {
  const Scenario scenario = Scenario::parse(R"(duration = 1
    type.a.slots = [{ weapon = "shell", ammo = 1 }, { weapon = "bomb", ammo = 2 }]
    type.b.extends = "a")",
                                            {"type.b.slots.2.ammo=9"});
  EXPECT_EQ(named(scenario.model().types, "b").slots[1].ammo, 9);
  EXPECT_EQ(named(scenario.model().types, "b").slots[1].weapon.name, "bomb");
  EXPECT_EQ(named(scenario.model().types, "a").slots[1].ammo, 2);
}

TEST(Overrides, FaultsNameTheOverride) {
  EXPECT_TRUE(override_refused("raid.wav.count=1", "did you mean 'wave'"));
  EXPECT_TRUE(override_refused("raid.wave.cuont=1", "did you mean 'count'"));
  EXPECT_TRUE(override_refused("riad.wave.count=1", "did you mean 'raid'"));
  EXPECT_TRUE(override_refused("raid.wave.count=-1", "negative"));
  EXPECT_TRUE(override_refused("raid.wave.count=many", "whole number"));
  EXPECT_TRUE(override_refused("raid.wave.count=99999999999999999999", "past the limit"));
  EXPECT_TRUE(override_refused("raid.wave.weapon=criuse", "did you mean 'cruise'"));
  EXPECT_TRUE(override_refused("raid.0.count=1", "numbered from 1 to 1"));
  EXPECT_TRUE(override_refused("command.1.time=1", "has no command"));
  EXPECT_TRUE(override_refused("weapon.criuse.speed=1", "did you mean 'cruise'"));
  EXPECT_TRUE(override_refused("weapon.cruise.speed=0", "above 0"));
  EXPECT_TRUE(override_refused("weapon.cruise=1", "weapon.cruise.speed"));
  EXPECT_TRUE(override_refused("weapon=1", "name the entry"));
  EXPECT_TRUE(override_refused("duration=nan", "finite"));
  EXPECT_TRUE(override_refused("duration.x=1", "single value"));
  EXPECT_TRUE(override_refused("include=a.toml", "cannot be overridden"));
  for (const char* malformed : {"", "seed", "=1", "a..b=1", "'a=1"})
    EXPECT_TRUE(override_refused(malformed, "key=value"));
}

}  // namespace volley::test
