// What `volley check` says of units and weapons that can never work.
#include <gtest/gtest.h>

#include "host/scenario/model.hpp"
#include "host/scenario/warnings.hpp"
#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

std::string warnings_of(const Scenario& scenario) {
  std::string all;
  for (const std::string& warning : scenario::warnings_for(scenario.model(), nullptr)) all += warning + "\n";
  return all;
}

std::string warnings_of(const std::string& toml) {
  return warnings_of(Scenario::parse("duration = 60\n" + toml));
}

TEST(Idlers, ALauncherNeedsAPostARadarAndChannels) {
  const std::string types = R"(
    type.tower = { radar = { range = 1200 }, launchers = [{ weapon = "sam_active" }] }
    type.rack = { launchers = [{ weapon = "sam_illuminated" }] }
    type.post = { command_post = true }
  )";
  const std::string tower = blue("tower", "tower", "0, 0");
  const std::string rack = blue("rack", "rack", "0, 0");
  const std::string post = blue("post", "post", "0, 0");
  EXPECT_EQ(warnings_of(types + tower),
            "unit 'tower' will never fire: its team has no command post, and its type has no `autonomy`\n");
  EXPECT_NE(warnings_of(types + tower + red("post", "post", "0, 0")), "");
  EXPECT_EQ(warnings_of(types + tower + post), "");
  EXPECT_EQ(warnings_of(types + tower + order(5, "later", "spawn", "name = 'post'\nto = [0, 0]")), "");
  EXPECT_EQ(warnings_of(types + rack + post),
            "unit 'rack' will never fire: its team's network has no radar to give it tracks\n");
  EXPECT_EQ(warnings_of(types + rack + post + tower),
            "unit 'rack' will never fire 'sam_illuminated': no radar has a channel to illuminate for it\n");
}

TEST(Idlers, AWeaponIsJudgedOnlyIfSomethingFiresIt) {
  const auto raid_of = [](const std::string& weapon) {
    return warnings_of("weapon.x = " + weapon +
                       "\nraid = [{ name = 'r', weapon = 'x', from = [0, 900], target = 'd' }]\n" +
                       blue("d", "depot", "0, 0"));
  };
  EXPECT_EQ(raid_of("{ flight = 'cruise' }"),
            "weapon 'x' cannot steer: it is guided, but has no steer_limit\n");
  EXPECT_EQ(raid_of("{ flight = 'homing' }"), raid_of("{ flight = 'cruise' }"));
  EXPECT_EQ(raid_of("{ flight = 'cruise', steer_limit = 5 }"),
            "weapon 'x' cannot hold its height: its steer_limit is no more than gravity\n");
  EXPECT_EQ(raid_of("{ potency = 10 }"), "raid 'r' cannot hurt 'd', whose armour stops 'x'\n");
  EXPECT_EQ(raid_of("{ range = 800 }"),
            "raid 'r' will never launch: its aim is 900 wm away, and 'x' has a range of 800\n");
  EXPECT_EQ(raid_of("{ range = 901 }"), "");
  EXPECT_EQ(warnings_of("weapon.x = { flight = 'cruise' }"), "");
}

TEST(Idlers, SpottersAndSlots) {
  EXPECT_EQ(warnings_of(blue("eyes", "spotter", "0, 0")),
            "unit 'eyes' is a spotter, but its team has no artillery to call\n");
  EXPECT_EQ(warnings_of("type.cart.slots = [{ weapon = 'bomb' }]\n" + blue("cart", "cart", "0, 0")),
            "unit 'cart' will never fire 'bomb': it is a bomb, and the unit does not fly\n");
}

TEST(Idlers, WeaponsThatAreOfNoUseWhereTheyAreCarried) {
  const auto cart_with = [](const std::string& toml) {
    return warnings_of(toml + "\n" + blue("cart", "cart", "0, 0"));
  };
  EXPECT_EQ(cart_with("weapon.x.potency = 0\ntype.cart.slots = [{ weapon = 'x' }]\nweapon.x.speed = 9"),
            "unit 'cart' will never fire 'x': it can hurt no type of unit\n");
  EXPECT_EQ(cart_with("type.cart.artillery.weapon = 'bomb'"),
            "unit 'cart' will drop 'bomb' where it stands: its artillery fires a bomb\n");
  EXPECT_EQ(cart_with("type.cart.death_weapon = 'x'\nweapon.piece = { flight = 'homing', speed = 9 }\n"
                      "weapon.x.effects = [{ on = 'impact', do = 'split', weapon = 'piece', count = 3 }]"),
            "weapon 'piece' cannot steer: it is guided, but has no steer_limit\n");
}

TEST(Idlers, ATeamHasWhatItsShotsAndItsGroupsSpawn) {
  const auto dropping = [](const std::string& type) {
    return "weapon.x = { extends = 'mortar', effects = [{ on = 'impact', do = 'spawn', type = '" + type +
           "' }] }\nraid = [{ weapon = 'x', from = [0, 300], at = [0, 0] }]\n";
  };
  EXPECT_EQ(warnings_of(dropping("sam_active")),
            "a unit of type 'sam_active' will never fire: its team has no command post, and its type has no "
            "`autonomy`\n");
  EXPECT_EQ(warnings_of(dropping("command_radar") + red("sam", "sam_active", "0, 0")), "");
  EXPECT_EQ(warnings_of(red("post", "command_radar", "0, 0") + red("pair", "tank", "9, 9", "count = 2") +
                        order(1, "sam", "spawn", "name = 'sam_active'\nfrom = 'pair'\ncount = 1")),
            "");
}

TEST(Idlers, TheExamplesHaveNone) {
  for (const std::string& name : example_names())
    EXPECT_EQ(warnings_of(Scenario::load(source_path("scenarios/" + name + ".toml"))), "") << name;
}

}  // namespace
}  // namespace volley::test
