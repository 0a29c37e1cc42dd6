// Cost, and results by team.
#include <gtest/gtest.h>

#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

/// A gun puts three darts, of 40 hit points each, on a hut that starts with 90.
constexpr const char* darts = R"(
duration = 20
weapon.dart = { speed = 80, potency = 40, cost = 2.5 }
type.hut = { cost = 70, radius = 6 }
type.gun = { cost = 11 }
unit = [{ name = "hut", type = "hut", position = [500, 500], health = 90 },
        { name = "gun", type = "gun", position = [500, 700], team = "red" }]
raid = [{ name = "fire", weapon = "dart", count = 3, interval = 1, shooter = "gun", target = "hut" }]
)";

TEST(Score, CountsCostAndOnlyTheDamageThatWasDone) {
  const Summary summary = fight(darts, {"raid.fire.count=4"}).summary;
  ASSERT_EQ(summary.teams.size(), 2U);
  const TeamSummary& blue = summary.teams[0];
  const TeamSummary& red = summary.teams[1];
  EXPECT_EQ(summary.winner, "");
  EXPECT_EQ(blue.name + " " + red.name, "blue red");
  EXPECT_EQ(std::tuple(red.spent, red.lost, red.damage_done, red.damage_taken), std::tuple(10, 0, 90, 0));
  EXPECT_EQ(std::tuple(blue.spent, blue.lost, blue.damage_done, blue.damage_taken), std::tuple(0, 70, 0, 90));
  EXPECT_EQ(std::tuple(blue.incoming.launched, blue.incoming.leaked, red.incoming.launched),
            std::tuple(4U, 4U, 0U));

  ASSERT_EQ(summary.weapons.size(), 1U);
  const WeaponSummary& dart = summary.weapons[0];
  EXPECT_EQ(std::tuple(dart.team, dart.name, dart.launched, dart.damage, dart.kills),
            std::tuple("red", "dart", 4U, 90, 1U));
  ASSERT_EQ(summary.types.size(), 2U);
  const TypeSummary& hut = summary.types[0];
  const TypeSummary& gun = summary.types[1];
  EXPECT_EQ(std::tuple(hut.team, hut.name, hut.destroyed, hut.damage, hut.kills),
            std::tuple("blue", "hut", 1U, 0, 0U));
  EXPECT_EQ(std::tuple(gun.team, gun.name, gun.destroyed, gun.damage, gun.kills),
            std::tuple("red", "gun", 0U, 90, 1U));
}

TEST(Score, AShotThatRadarsIgnoreIsNotIncoming) {
  const Summary summary = fight(darts, {"weapon.dart.threat_class=none"}).summary;
  EXPECT_EQ(summary.threats.leaked, 3U);
  EXPECT_EQ(summary.teams[0].incoming.launched + summary.teams[0].incoming.leaked, 0U);
  EXPECT_EQ(summary.teams[1].damage_done, 90);
}

TEST(Score, HurtingOnesOwnSideEarnsNothing) {
  const Summary summary = fight(darts, {"unit.hut.team=red"}).summary;
  const TeamSummary& red = summary.teams[1];
  EXPECT_EQ(std::tuple(red.lost, red.damage_done, red.damage_taken, red.incoming.launched),
            std::tuple(70, 0, 90, 0U));
  EXPECT_EQ(summary.weapons.at(0).kills, 0U);
}

TEST(Score, WithThreeTeamsAThreatIsIncomingForItsTargetsTeam) {
  const auto leaks = [](std::vector<std::string> overrides) {
    overrides.emplace_back("teams=['green']");
    const Summary summary = fight(darts, overrides).summary;
    return std::pair(summary.teams[0].incoming.leaked, summary.teams[2].incoming.leaked);
  };
  EXPECT_EQ(leaks({}), std::pair(3UL, 0UL));
  EXPECT_EQ(leaks({"raid.fire.target=", "raid.fire.at=[500,500]"}), std::pair(3UL, 3UL));
  EXPECT_EQ(leaks({"raid.fire.target=", "raid.fire.at=[500,500]", "allies=[['red','green']]"}),
            std::pair(3UL, 0UL));
}

TEST(Score, AShotAtItsOwnTeamThreatensNoOther) {
  const Summary summary = fight(darts, {"unit.hut.team=red"}).summary;
  EXPECT_EQ(summary.threats.leaked, 3U);
  for (const TeamSummary& team : summary.teams) EXPECT_EQ(team.incoming.launched, 0U) << team.name;
}

TEST(Score, ADefendersIncomingThreatsMatchTheEnemysEvents) {
  const Fought fought = fight(Scenario::load(source_path("examples/raid.toml")));
  const auto count = [&](EventKind kind) {
    return static_cast<std::uint64_t>(std::ranges::count(fought.of(kind), 1, &Event::team));
  };
  const IncomingCounts& incoming = fought.summary.teams[0].incoming;
  EXPECT_GT(incoming.intercepted, 0U);
  EXPECT_EQ(incoming.launched, count(EventKind::launch));
  EXPECT_EQ(incoming.intercepted, count(EventKind::intercept));
  EXPECT_EQ(incoming.leaked, count(EventKind::impact));
  EXPECT_EQ(fought.summary.teams[1].incoming.launched, 0U);
}

}  // namespace
}  // namespace volley::test
