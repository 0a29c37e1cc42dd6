#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

const std::string workshop = on_range(R"(
type.truck = { auras = [{ kind = "repair", radius = 30, amount = 10 }] }
type.gun = { hit_points = 400, slots = [{ weapon = "slug", ammo = 2, range = 300, pause = 0.2 }] }
type.post = { hit_points = 1e6 }
unit = [{ name = "truck", type = "truck", position = [500, 500], health = 60 }, { name = "in", type = "gun", position = [529, 500], health = 40 },
        { name = "out", type = "gun", position = [469, 500], health = 40 },
        { name = "foe", type = "post", team = "red", position = [500, 520], health = 60 }]
)");

TEST(Auras, RepairGivesPointsEachSecondToFriendsWithinTheRadius) {
  // Eleven whole seconds pass before the last tick: 110 of 400 points.
  const Fought fought = fight(workshop);
  EXPECT_FLOAT_EQ(fought.health("in"), 67.5F);
  EXPECT_EQ(fought.health("out"), 40);
  EXPECT_EQ(fought.health("truck"), 60);
  EXPECT_LT(fought.health("foe"), 60);
  EXPECT_EQ(fight(workshop, {"type.truck.auras.1.itself=true"}).health("truck"), 100);
  EXPECT_EQ(fight(workshop, {"unit.truck.health=40"}).health("in"), 40);
}

TEST(Auras, ARepairedUnitFightsAgain) {
  // It passes 50% at 5 s, and looks for a target within a second.
  const std::vector<Event> launches = fight(workshop).of(EventKind::launch);
  ASSERT_EQ(launches.size(), 2U);
  EXPECT_NEAR(launches[0].time, 5.5, 0.51);
}

TEST(Auras, ResupplyGivesSlotsTheirRoundsAtItsRate) {
  const Fought fought = fight(
      workshop, {"type.truck.auras.1.kind=resupply", "type.truck.auras.1.amount=0.5", "unit.in.health=100"});
  // Its own two, and one at each of 2, 4, 6, 8 and 10 s.
  EXPECT_EQ(fought.of(EventKind::launch).size(), 7U);
}

TEST(Auras, ResupplyFillsLaunchersAndArtillery) {
  const std::string text = R"(
duration = 90
weapon.cruise.route = "direct"
type.truck = { auras = [{ kind = "resupply", radius = 50, amount = 1 }] }
type.howitzer = { artillery = { weapon = "shell", rounds = 2, salvo = 2, lay_time = 0, reload_time = 3 } }
unit = [{ name = "truck", type = "truck", position = [750, 280] }, { name = "sam", type = "short_range_sam", position = [750, 300], rounds = 1, reloads = 0 },
        { type = "howitzer", position = [760, 280] }]
raid = [{ weapon = "cruise", count = 4, interval = 10, from = [750, 1200], target = "sam" }]
command = [{ time = 1, action = "fire_support", to = [300, 300] }, { time = 20, action = "fire_support", to = [300, 700] }]
)";
  const auto fired = [&](const std::string& place) {
    const Fought fought = fight(text, {"unit.truck.position=" + place});
    return std::pair(fought.summary.interceptors.fired, fought.summary.threats.launched - 4);
  };
  EXPECT_EQ(fired("[100,100]"), std::pair(std::uint64_t{1}, std::uint64_t{2}));
  EXPECT_GE(fired("[750,280]").first, 4U);
  EXPECT_EQ(fired("[750,280]").second, 4U);
}

TEST(Auras, JamDividesTheRangeAtWhichARadarSeesAFriend) {
  const std::string text = on_range(R"(
type.jammer = { auras = [{ kind = "jam", radius = 2000, amount = 3 }] }
type.mast = { extends = "short_range_sam", radar = { range = 800, arc = 360, channels = 1 } }
unit = [{ type = "mast", position = [500, 100] }, { name = "jammer", type = "jammer", team = "red", position = [900, 900] },
        { type = "balloon", team = "red", position = [500, 1100, 50], route = [[500, 100]], speed = 80 }]
)");
  const auto first_seen_at = [&](const std::vector<std::string>& changes) {
    return fight(text, changes).of(EventKind::track, "new").at(0).position.y - 100;
  };
  // It flies 40 wm between scans.
  EXPECT_NEAR(first_seen_at({}), 180, 20.1);
  EXPECT_NEAR(first_seen_at({"unit.jammer.health=10"}), 780, 20.1);
}

}  // namespace
}  // namespace volley::test
