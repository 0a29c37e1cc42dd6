#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

const std::string cruise_raid = R"(
duration = 120
weapon.w = { extends = "cruise", route = "direct" }
unit = [{ name = "depot", type = "depot", position = [750, 200] }]
raid = [{ name = "r", weapon = "w", from = [750, 1400], target = "depot" }]
)";

float nearest_pass(const std::vector<Sample>& trail, const Vec3& point) {
  float least = 1e9F;
  for (const Sample& sample : trail) least = std::min(least, level_distance(sample.position, point));
  return least;
}

}  // namespace

TEST(Cruise, FollowsRollingGroundThenClimbsAndDives) {
  const auto hills = [](float, float y) { return 20 + 15 * std::sin(y / 90); };
  const Flown flown = fly(over_ground(cruise_raid, 101, hills));
  for (const Sample& at : flown.trail()) {
    if (at.position.y > 1200 || at.position.y < 650) continue;
    ASSERT_GE(at.position.z - hills(0, at.position.y), 8) << at.position.y;
    ASSERT_LE(at.position.z - hills(0, at.position.y), 15) << at.position.y;
  }
  EXPECT_NEAR(flown.peak() - hills(0, 200), 100, 6);
  EXPECT_LT(unit(flown.trail().back().velocity).z, -0.5);
  EXPECT_EQ(flown.of(EventKind::impact).at(0).other, 1U);
}

TEST(Cruise, ClimbsInTimeForARidgeOnePointWide) {
  for (const std::string kind : {"cruise", "cruise_fast"}) {
    for (const float place : {900.0F, 905.0F, 1010.0F}) {
      const auto ridge = [=](float, float y) { return y == place ? 70.0F : 0.0F; };
      const Fought fought = fight(over_ground(cruise_raid, 301, ridge, {"weapon.w.extends=" + kind}));
      EXPECT_EQ(fought.of(EventKind::impact).at(0).other, 1U) << kind << " at " << place;
    }
  }
}

TEST(Cruise, ClearsCliffsRidgesAndCragsFromAnyDistanceHeightAndBearing) {
  const std::map<std::string, std::function<float(float, float)>> grounds{
      {"cliff", [](float x, float) { return x >= 750 ? 100.0F : 0.0F; }},
      {"drop", [](float x, float) { return x < 750 ? 200.0F : 0.0F; }},
      {"ridge", [](float x, float) { return x == 750 ? 150.0F : 0.0F; }},
      {"ramp", [](float x, float) { return bounded((x - 745) * 1.5F, 0.0F, 400.0F); }},
      {"crags", [](float x, float y) { return 110 + 110 * std::sin(x / 37) * std::sin(y / 45); }}};
  // The last is reached by a route that turns to and fro at the foot of the cliff.
  const std::vector<Vec3> aims{{900, 750}, {770, 750}, {735, 750}, {850, 1300}, {1200, 300}};
  for (const auto& [name, height] : grounds) {
    std::string toml = R"(
duration = 120
world.waypoints = [[600, 700], [725, 900], [560, 1000], [735, 1100], [735, 500], [900, 480], [1100, 320]]
world.legs = [[1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [6, 7]]
)";
    std::size_t raids = 0;
    for (const std::string kind : {"cruise", "cruise_air", "cruise_fast"}) {
      for (const std::string route : {"direct", "graph"})
        toml += fmt::format("[weapon.{0}_{1}]\nextends = '{0}'\nroute = '{1}'\n", kind, route);
      for (const float x : {730.0F, 700.0F, 665.0F, 500.0F}) {
        for (const float above : {0.0F, 12.0F}) {
          for (const Vec3& aim : aims) {
            toml +=
                fmt::format("[[raid]]\nweapon = '{}_{}'\nfrom = [{}, 750, {}]\nat = [{}, {}]\n", kind,
                            aim == aims.back() ? "graph" : "direct", x, height(x, 750) + above, aim.x, aim.y);
            ++raids;
          }
        }
      }
    }
    const auto impacts = fight(over_ground(toml, 301, height)).of(EventKind::impact);
    ASSERT_EQ(impacts.size(), raids) << name;
    for (const Event& impact : impacts) {
      EXPECT_LT(level_distance(impact.position, aims[(impact.id - 1) % aims.size()]), 8)
          << name << ", raid " << impact.id;
    }
  }
}

TEST(Cruise, ASalvoSplitsBetweenEqualRoutesRoundTheRing) {
  const Flown flown = fly(cruise_raid, {"weapon.w.route=graph", "raid.r.count=4"});
  int east = 0;
  int west = 0;
  for (const auto& [id, trail] : flown.trails) {
    east += nearest_pass(trail, {1500, 1500}) < 40 && nearest_pass(trail, {1500, 750}) < 40 &&
                    nearest_pass(trail, {1500, 0}) < 40
                ? 1
                : 0;
    west += nearest_pass(trail, {0, 1500}) < 40 && nearest_pass(trail, {0, 750}) < 40 &&
                    nearest_pass(trail, {0, 0}) < 40
                ? 1
                : 0;
    // The launcher faces the first leg, which leads away from the target.
    EXPECT_GT(trail.front().velocity.y, 30);
  }
  EXPECT_EQ(east, 2);
  EXPECT_EQ(west, 2);
  EXPECT_EQ(flown.health("depot"), 0);
}

TEST(Cruise, TakesTheShortestWayOverAScenariosOwnGraph) {
  const Flown flown =
      fly(cruise_raid, {"weapon.w.route=graph", "raid.r.count=2",
                        "world.waypoints=[[750,1300],[200,800],[900,1000],[900,600],[750,300]]",
                        "world.legs=[[1,2],[2,5],[1,3],[3,4],[4,5]]"});
  for (const auto& [id, trail] : flown.trails) EXPECT_LT(nearest_pass(trail, {900, 1000}), 30);
  EXPECT_EQ(flown.health("depot"), 0);
}

TEST(Cruise, HitsTargetsOnEveryBearingFromTheLastWaypointOrTheLauncher) {
  const std::string scattered = R"(
duration = 120
raid = [{ name = "r", weapon = "mortar", count = 150, from = [750, 300], at = [750, 0], scatter = 150 }]
weapon.mortar.scatter = 0
)";
  // The same ids draw the same aim points, which the mortars mark.
  std::map<Id, Vec3> marks;
  for (const Event& impact : fight(scattered).of(EventKind::impact)) marks[impact.id] = impact.position;
  for (const std::string kind : {"cruise", "cruise_fast"}) {
    for (const std::string from : {"[1400,1400]", "[790,20]"}) {
      const auto impacts =
          fight(scattered, {"raid.r.weapon=" + kind, "raid.r.from=" + from}).of(EventKind::impact);
      ASSERT_EQ(impacts.size(), 150U) << kind << from;
      for (const Event& impact : impacts)
        ASSERT_LT(distance(impact.position, marks.at(impact.id)), 8) << kind << from;
    }
  }
}

TEST(Cruise, DestroysItselfWhenItsTargetDiesIfItsDefinitionSaysSo) {
  const std::string dies = cruise_raid + "command = [{ time = 5, unit = 'depot', action = 'destroy' }]";
  EXPECT_EQ(fight(dies, {"weapon.w.seeker.on_lost=self_destruct"})
                .of(EventKind::self_destruct, "target_lost")
                .size(),
            1U);
  EXPECT_EQ(fight(dies).of(EventKind::seeker, "target_gone").size(), 1U);
}

TEST(Cruise, EveryStockKindHitsFromNearAndFar) {
  for (const std::string kind : {"cruise", "cruise_air", "cruise_fast"}) {
    for (const std::string from : {"[750,1400]", "[100,900,400]", "[750,350]", "[760,230,150]"}) {
      EXPECT_LT(fight(cruise_raid, {"weapon.w.extends=" + kind, "raid.r.from=" + from}).health("depot"), 50)
          << kind << from;
    }
  }
  EXPECT_GT(length(fly(cruise_raid, {"weapon.w.extends=cruise_fast"}).trail().at(100).velocity), 60);
}

}  // namespace volley::test
