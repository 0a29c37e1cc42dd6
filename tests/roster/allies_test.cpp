#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

TEST(Allies, NoGunnerPilotNetworkSpotterOrChargerTakesOneForAnEnemy) {
  const std::string text = R"(
duration = 30
type.sapper = { speed = 10, contact_weapon = "shell" }
type.scout = { spotter = {}, artillery = { weapon = "shell" } }
unit = [{ type = "tank", position = [500, 500] }, { type = "tank", team = "green", position = [560, 500] },
        { type = "sam_battery", position = [750, 200] }, { type = "fighter", position = [700, 400, 200] },
        { type = "fighter", team = "green", position = [750, 1000, 200], heading = 180 },
        { type = "scout", position = [400, 400] }, { type = "sapper", team = "green", position = [300, 500] }]
raid = [{ weapon = "ballistic_short", team = "green", from = [750, 1400], at = [760, 210] }]
)";
  EXPECT_GT(fight(text).of(EventKind::launch).size(), 10U);
  const Fought allied = fight(text, {"allies=[['blue','green']]"});
  EXPECT_EQ(allied.of(EventKind::launch).size(), 1U);
  EXPECT_TRUE(allied.of(EventKind::track).empty());
  EXPECT_TRUE(allied.of(EventKind::damage).empty());
}

TEST(Allies, ShotsPassThroughThemAndTheirShieldsAndAurasHelpThem) {
  const Fought fought = fight(on_range(R"(
allies = [["red", "green"]]
type.dome = { extends = "balloon", shield = { radius = 20, strength = 100 }, auras = [{ kind = "repair", radius = 90, amount = 5 }] }
unit = [{ name = "ally", type = "dome", team = "green", position = [450, 500, 50] }, { name = "foe", type = "balloon", position = [500, 500, 50] },
        { name = "hurt", type = "balloon", team = "red", position = [450, 550, 50], health = 70 }]
raid = [{ weapon = "slug", from = [400, 500, 50], target = "foe" }]
)"));
  EXPECT_EQ(fought.health("ally") + fought.health("hurt"), 200);
  EXPECT_EQ(fought.health("foe"), 60);
}

TEST(Allies, ANetworkCountsThemAmongWhatItDefends) {
  const std::string text = R"(
duration = 60
teams = ["green"]
unit = [{ type = "counterfire_radar", position = [650, 200] }, { name = "town", type = "depot", team = "green", position = [850, 400] },
        { type = "command_radar", position = [600, 200] }]
raid = [{ weapon = "mortar", from = [750, 900], target = "town" }]
)";
  EXPECT_TRUE(fight(text).of(EventKind::counterfire, "warning").empty());
  EXPECT_EQ(fight(text, {"allies=[['blue','green']]"}).of(EventKind::counterfire, "warning").at(0).unit, 2U);
}

TEST(Allies, AnOrderToAttackOneIsRefused) {
  const std::string units = R"(allies = [["blue", "green"]]
unit = [{ name = "a", type = "tank", position = [1, 1] }, { name = "b", type = "tank", team = "green", position = [50, 1] }]
)";
  EXPECT_EQ(
      fight(on_range(units + R"(command = [{ time = 1, action = "attack", unit = "a", target = "b" }])"))
          .of(EventKind::refuse, "friend")
          .size(),
      1U);
  EXPECT_TRUE(refused([&] { Scenario::parse(on_range(units), {"unit.a.attack=b"}); }, {"'b' is an ally"}));
}

}  // namespace
}  // namespace volley::test
