// Pilots and gunners do what a player would expect.
#include <gtest/gtest.h>

#include <set>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

TEST(Sense, AParkedHelicopterIsAGroundTarget) {
  const Sortie fought("duration = 10\n" + red("heli", "helicopter", "750, 750", "hold_fire = true") +
                      blue("tank", "tank", "710, 750"));
  EXPECT_FALSE(fought.shots("tank", "tank_gun").empty());
  EXPECT_TRUE(fought.shots("tank", "rifle").empty());
}

TEST(Sense, NoRadarSeekerIsFiredAtWhatHasNoEcho) {
  const std::string toml = "duration = 30\ntype.ghost = { extends = 'transport', signature = 0 }\n" +
                           blue("hunter", "fighter", "750, 100") +
                           red("ghost", "ghost", "750, 1400, 120", "heading = 180\nroute = [[750, 0]]");
  EXPECT_TRUE(Sortie(toml).shots("hunter", "air_to_air").empty());
  EXPECT_FALSE(Sortie(toml, {"type.ghost.signature=1"}).shots("hunter", "air_to_air").empty());
}

TEST(Sense, AHelicopterKeepsItsHeightAndStandsOff) {
  const Sortie fought(
      "duration = 80\ntype.helicopter.aircraft = { cruise_height = 12, attack_height = 12, clearance = 4 "
      "}\n" +
      blue("battery", "sam_battery", "750, 200") + red("h", "helicopter", "750, 1400", "heading = 180"));
  for (const UnitView& seen : fought.track("h")) {
    ASSERT_LT(height_of(seen), 13);
    ASSERT_GT(level_distance(seen.position, {750, 200, 0}), 140);
  }
  EXPECT_LE(fought.health("battery"), 50);
  EXPECT_EQ(fought.health("h"), 100);
}

TEST(Sense, NobodyQueuesForAGroundTarget) {
  std::string toml =
      "duration = 20\ntype.fort = { radius = 10, mitigation = 89.9 }\n" + blue("fort", "fort", "750, 200");
  for (int i = 0; i < 10; ++i)
    toml +=
        red("h" + std::to_string(i), "helicopter", std::to_string(650 + 20 * i) + ", 650", "heading = 180");
  std::set<Id> shooters;
  for (const Event& launch : fight(toml).of(EventKind::launch)) shooters.insert(launch.unit);
  EXPECT_EQ(shooters.size(), 10U);
}

TEST(Sense, AnAceSurvivesGroundFireFarMoreOftenThanARookie) {
  constexpr int seeds = 20;
  const auto survivors = [](const std::string& skill) {
    const Scenario scenario = Scenario::parse(
        "duration = 60\n" + blue("battery", "sam_battery", "750, 200") +
        red("h", "fighter", "750, 1500", "heading = 180\nroute = [[750, -500]]\nskill = '" + skill + "'"));
    std::vector<volley::Run> runs;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) runs.push_back({scenario, seed});
    Batch batch(runs, on("simd"));
    while (!batch.done()) batch.step();
    int count = 0;
    for (std::size_t run = 0; run < seeds; ++run) count += batch.summary(run).units[1].health > 0 ? 1 : 0;
    return count;
  };
  EXPECT_GE(survivors("ace"), survivors("rookie") + seeds * 15 / 100);
}

TEST(Sense, TheDepotStrikeIsAFightThatSomeStrikersSurvive) {
  const Sortie fought(Scenario::load(source_path("scenarios/depot_strike.toml")));
  EXPECT_GT(fought.summary.interceptors.fired, 0U);
  EXPECT_GE(std::ranges::count_if(
                fought.summary.units,
                [](const UnitSummary& unit) { return unit.type == "striker" && unit.health > 50; }),
            1);
}

TEST(Sense, APilotThatIsTooNearForItsMissilesDrawsOffAndFires) {
  for (const std::string type : {"fighter", "helicopter"}) {
    const Sortie fought(
        "duration = 60\n" + blue("it", "archer", "750, 750, 100") + red("mark", "balloon", "750, 780, 100") +
        practice_types() + "[type.archer]\nextends = '" + type +
        "'\nslots = [{ weapon = 'heat_seeker', ammo = 2, range = 300, least_range = 100, cone = 25 }]\n");
    EXPECT_LE(fought.health("mark"), 50) << type;
  }
}

TEST(Sense, AHomingShotIsLoftedOverAHillOrRefused) {
  const auto hill = [](float, float y) { return greater(0.0F, 45 - magnitude(y - 750)); };
  const auto raid_of = [&](const std::string& weapon) {
    return fight(on_ground("duration = 30\n" + blue("it", "depot", "750, 500") +
                               red("mark", "depot", "750, 1000") +
                               "[[raid]]\nshooter = 'it'\ntarget = 'mark'\nweapon = '" + weapon + "'\n",
                           hill));
  };
  EXPECT_EQ(raid_of("designated").health("mark"), 0);
  EXPECT_EQ(raid_of("beam_rider").of(EventKind::refuse, "masked").size(), 1U);
}

}  // namespace
}  // namespace volley::test
