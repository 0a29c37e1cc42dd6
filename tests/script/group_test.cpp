// A [[unit]] entry with a count.
#include "tests/script/scripted.hpp"

namespace volley::test {
namespace {

constexpr const char* army =
    R"(unit = [{ name = "a", type = "cart", position = [500, 500], count = 5, spacing = 10 }]
)";

std::string formed(const std::vector<std::string>& overrides) { return places_in(after(army, 0, overrides)); }

TEST(Groups, StandInTheirFormation) {
  EXPECT_EQ(formed({}), "a_1 490 500, a_2 500 500, a_3 510 500, a_4 490 490, a_5 500 490");
  EXPECT_EQ(formed({"unit.a.width=2"}), "a_1 495 500, a_2 505 500, a_3 495 490, a_4 505 490, a_5 495 480");
  EXPECT_EQ(formed({"unit.a.formation=wedge"}),
            "a_1 500 500, a_2 490 490, a_3 510 490, a_4 480 480, a_5 520 480");
  EXPECT_EQ(formed({"unit.a.formation=column", "unit.a.count=2", "unit.a.heading=90"}),
            "a_1 500 500, a_2 490 500");
  EXPECT_EQ(formed({"unit.a.formation=line", "unit.a.count=2", "unit.a.spacing=false"}),
            "a_1 496 500, a_2 504 500");
  // A hexagon's radius is its side.
  EXPECT_EQ(formed({"unit.a.formation=ring", "unit.a.count=6", "unit.a.spacing=100"}),
            "a_1 500 600, a_2 587 550, a_3 587 450, a_4 500 400, a_5 413 450, a_6 413 550");
  EXPECT_EQ(formed({"unit.a.formation=ring", "unit.a.count=1"}), "a_1 500 500");
  EXPECT_EQ(formed({"unit.a.count=0"}), "");
}

TEST(Groups, KeepTheirShapeOnARouteAndUnderOrders) {
  EXPECT_EQ(places_in(after(army, 100, {"unit.a.count=2", "unit.a.route=[[530, 540]]"})),
            "a_1 525 540, a_2 535 540");
  EXPECT_EQ(places_in(after(army, 100,
                            {"unit.a.count=3",
                             "command=[{ action = 'destroy', unit = 'a_3' }, { action = 'move', unit = 'a', "
                             "to = [530, 540] }]"})),
            "a_1 525 540, a_2 535 540, a_3 495 490");
}

constexpr const char* duel = R"(
unit = [{ name = "huts", type = "cart", position = [500, 500], count = 3, formation = "line", spacing = 50 },
        { name = "guns", type = "cart", team = "green", position = [500, 700], count = 2 }]
raid = [{ weapon = "dart", count = 2, shooter = "guns", target = "huts", every = 5, times = 2 }]
victory = [{ team = "green", when = 'destroyed(blue) and destroyed(huts)' }]
)";

TEST(Groups, TakeTurnsInARaid) {
  const Fought fought = fight(scripted(duel));
  std::vector<std::pair<Id, Id>> shots;
  for (const Event& launch : fought.of(EventKind::launch)) shots.emplace_back(launch.unit, launch.other);
  EXPECT_EQ(shots, (std::vector<std::pair<Id, Id>>{{4, 1}, {5, 2}, {4, 3}, {5, 1}}));
  EXPECT_EQ(fought.summary.teams[2].spent, 8);
}

TEST(Groups, MayBeEmpty) {
  EXPECT_EQ(fight(scripted(duel), {"unit.guns.count=0"}).events.size(), 0U);
  const Summary walkover = fight(scripted(duel), {"unit.huts.count=0"}).summary;
  EXPECT_EQ(std::pair(walkover.winner, walkover.ticks), std::pair(std::string("green"), 1U));
  const Fought told =
      fight(scripted(army), {"unit.a.count=0", "command=[{ action = 'hold_fire', unit = 'a' }]"});
  EXPECT_EQ(told.of(EventKind::refuse, "no_such_unit").size(), 1U);
}

TEST(Groups, NameTheirMembersInOtherUnitsKeys) {
  const Scenario scenario = Scenario::parse(scripted(R"(
unit = [{ name = "huts", type = "depot", position = [500, 500], count = 2 },
        { name = "jets", type = "fighter", team = "red", position = [9, 9], count = 3, leader = "jets", attack = "huts" }])"));
  std::vector<std::pair<int, int>> links;
  for (const scenario::UnitSpec& unit : scenario.model().unit)
    links.emplace_back(unit.leader.index, unit.attack.index);
  EXPECT_EQ(links, (std::vector<std::pair<int, int>>{{-1, -1}, {-1, -1}, {-1, 0}, {2, 1}, {2, 0}}));
}

TEST(Groups, FaultsAreRefusedAtLoad) {
  const auto is_refused = [](const std::string& keys, const std::string& cause) {
    return script_refused(
        "unit = [{ name = 'a', type = 'cart', position = [1, 1], count = 5 },\n{ type = 'cart', position = "
        "[1, 1], " +
            keys + " }]",
        {"s.toml:6", cause});
  };
  EXPECT_TRUE(is_refused("name = 'a_2'", "duplicate name: 'a_2'"));
  EXPECT_TRUE(is_refused("name = 'a'", "duplicate name: 'a'"));
  EXPECT_TRUE(is_refused("count = 99996", "100001, past the limit"));
  EXPECT_TRUE(is_refused("formation = 'ring'", "without a `count`"));
  EXPECT_TRUE(is_refused("count = 2, formation = 'line', width = 2", "unless the formation is a grid"));
  EXPECT_TRUE(is_refused("count = 2, attack = 'a_6'", "unknown unit 'a_6'"));
}

}  // namespace
}  // namespace volley::test
