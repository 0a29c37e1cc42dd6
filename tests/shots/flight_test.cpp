// Unguided flight against closed forms, and the stock ballistic missiles against their stated feel.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

const std::string one_shot = R"(
duration = 150
weapon.w = { extends = "shell", scatter = 0 }
raid = [{ name = "r", weapon = "w", from = [750, 1400], at = [750, 200] }]
)";

Vec3 landing(const Fought& fought) { return fought.of(EventKind::impact).at(0).position; }

}  // namespace

TEST(Flight, AVacuumShellLandsWhereAndWhenTheClosedFormSays) {
  const Fought fought = fight(
      one_shot, {"world.gravity=10", "world.atmosphere=none", "weapon.w.speed=100", "raid.r.at=[750,900]"});
  EXPECT_LT(distance(landing(fought), {750, 900, 0}), 0.05);
  EXPECT_NEAR(fought.of(EventKind::impact).at(0).time, 20 * std::sin(M_PI / 12), 0.002);
}

TEST(Flight, TheIntegratorConvergesAtSecondOrder) {
  // A drop needs no aiming, so every rate starts alike. Drag, thinning air and thrust all act on it.
  const auto height_after_fall = [](int rate) {
    return fly(one_shot, {"duration=8", "tick_rate=" + std::to_string(rate), "raid.r.from=[0,0,700]",
                          "raid.r.at=[0,0,0]", "weapon.w.speed=90", "weapon.w.drag=0.012",
                          "weapon.w.boost_thrust=6", "weapon.w.boost_time=20"})
        .trail()
        .back()
        .position.z;
  };
  const float exact = height_after_fall(32);
  const double first = std::abs(height_after_fall(1) - exact);
  const double second = std::abs(height_after_fall(2) - exact);
  const double third = std::abs(height_after_fall(4) - exact);
  EXPECT_NEAR(std::log2(first / second), 2, 0.25);
  EXPECT_NEAR(std::log2(second / third), 2, 0.25);
}

TEST(Flight, AFallingBodyReachesItsTerminalSpeed) {
  const Flown flown =
      fly(one_shot, {"raid.r.from=[0,0,300]", "raid.r.at=[0,0]", "weapon.w.speed=0", "weapon.w.drag=0.05"});
  EXPECT_NEAR(-flown.trail().back().velocity.z / std::sqrt(8.75 / 0.05), 1, 0.01);
}

TEST(Flight, ABurnGivesItsExactImpulseWhereverItEnds) {
  const Flown flown =
      fly(one_shot, {"duration=3", "world.gravity=0", "world.atmosphere=none", "raid.r.from=[0,0,50]",
                     "raid.r.at=[9000,0,50]", "weapon.w.boost_thrust=50", "weapon.w.boost_time=0.777",
                     "weapon.w.sustain_thrust=10", "weapon.w.sustain_time=1.111"});
  EXPECT_NEAR(flown.trail().back().velocity.x, 130 + 50 * 0.777 + 10 * 1.111, 0.005);
}

TEST(Flight, GravityFadesWithTheInverseSquareAboveItsKnee) {
  const auto pull_at = [](const std::string& height) {
    return -fly(one_shot, {"duration=0.1", "weapon.w.speed=0", "raid.r.from=[0,0," + height + "]"})
                .trail()
                .back()
                .acceleration.z;
  };
  EXPECT_NEAR(pull_at("37000"), 8.75, 1e-4);
  EXPECT_NEAR(pull_at("74400"), 8.75 / 4, 1e-3);
}

TEST(Flight, AirIsMeasuredFromSeaLevelSoAShotFromAPlateauGoesFurther) {
  const auto reach = [](float plateau, const std::string& sea) {
    const auto ground = [=](float, float) { return plateau; };
    return 1400 -
           landing(fight(over_ground(one_shot, 2, ground, {"weapon.w.drag=0.002", "world.sea_level=" + sea})))
               .y;
  };
  EXPECT_GT(reach(400, "0"), 1.1 * reach(0, "0"));
  EXPECT_NEAR(reach(400, "400"), reach(0, "0"), 0.5);
}

TEST(Flight, BothArcsLandOnTargetsAboveAndBelowThroughAir) {
  std::mt19937 random(3);
  const auto slope = [](float x, float) { return x / 8; };
  for (int trial = 0; trial < 24; ++trial) {
    const float from = 700 + static_cast<float>(random() % 1000) / 10;
    const float to = from + (trial % 2 == 0 ? 1.0F : -1.0F) * (60 + static_cast<float>(random() % 6000) / 10);
    const std::vector<std::string> shot{
        std::string("weapon.w.extends=") + (trial % 3 == 0 ? "rocket" : "shell"),
        trial % 4 < 2 ? "weapon.w.arc=low" : "weapon.w.arc=high", "duration=50",
        "raid.r.from=[" + std::to_string(from) + ",700]", "raid.r.at=[" + std::to_string(to) + ",800]"};
    const Vec3 at = landing(fight(over_ground(one_shot, 2, slope, shot)));
    // A flat arc stretches any error along the ground.
    EXPECT_LT(distance(at, {to, 800, to / 8}), 1.5) << trial;
  }
}

TEST(Flight, AHighArcLandsOnNearTargetsAboveAndBelow) {
  const auto slope = [](float x, float) { return x / 3; };
  for (const std::string kind : {"mortar", "shell", "rocket"}) {
    for (const float to : {580.0F, 661.0F, 695.0F, 701.0F, 723.0F, 810.0F}) {
      const std::vector<std::string> shot{"weapon.w.extends=" + kind, "weapon.w.arc=high", "duration=60",
                                          "raid.r.from=[700,700]",
                                          "raid.r.at=[" + std::to_string(to) + ",700]"};
      EXPECT_LT(distance(landing(fight(over_ground(one_shot, 2, slope, shot))), {to, 700, to / 3}), 0.5)
          << kind << " to " << to;
    }
  }
}

TEST(Flight, OutOfReachAnArcFallsShortAt45DegreesOrIsRefused) {
  const std::vector<std::string> slow{"world.gravity=10", "world.atmosphere=none", "weapon.w.speed=100"};
  EXPECT_NEAR(landing(fight(one_shot, slow)).y, 400, 0.1);
  const Fought refused = fight(one_shot, {"weapon.w.speed=50", "weapon.w.out_of_reach=refuse"});
  EXPECT_EQ(refused.of(EventKind::refuse, "out_of_reach").size(), 1U);
  EXPECT_EQ(refused.summary.threats.launched, 0U);
  EXPECT_EQ(fight(one_shot, {"weapon.w.range=1199"}).of(EventKind::refuse, "out_of_range").size(), 1U);
}

TEST(Flight, AShellIsLobbedOverAHillThatWouldStopItsLowArc) {
  const auto hill = [](float, float y) { return y == 450 ? 120.0F : 0.0F; };
  EXPECT_LT(distance(landing(fight(over_ground(one_shot, 11, hill))), {750, 200, 0}), 1);
  EXPECT_GT(landing(fight(over_ground(one_shot, 11, hill, {"weapon.w.arc=low"}))).y, 450);
}

TEST(Flight, BombsAndStraightUpShotsLandWhereTheyAreAimed) {
  EXPECT_LT(distance(landing(fight(one_shot, {"weapon.w.extends=bomb", "raid.r.from=[750,500,200]"})),
                     {750, 200, 0}),
            8);
  for (const std::string kind : {"mortar", "ballistic_short", "ballistic_weaver"}) {
    EXPECT_LT(distance(landing(fight(one_shot, {"weapon.w.extends=" + kind, "raid.r.from=[750,200]"})),
                       {750, 200, 0}),
              3)
        << kind;
  }
}

TEST(Flight, ScatterFillsItsDisc) {
  const auto impacts =
      fight(one_shot, {"duration=12", "raid.r.count=400", "weapon.w.scatter=30"}).of(EventKind::impact);
  ASSERT_EQ(impacts.size(), 400U);
  int inner = 0;
  for (const Event& impact : impacts) {
    EXPECT_LT(distance(impact.position, {750, 200, 0}), 31);
    inner += distance(impact.position, {750, 200, 0}) < 15 ? 1 : 0;
  }
  EXPECT_NEAR(inner, 100, 30);
}

TEST(Flight, TheStockBallisticMissilesHaveTheirFeel) {
  const auto last_speed = [](const Flown& flown) { return length(flown.trail().back().velocity); };
  const auto speed_kept = [&](const Flown& flown) {
    return last_speed(flown) / std::sqrt(2 * 8.75 * flown.peak());
  };
  const Flown short_range = fly(one_shot, {"weapon.w.extends=ballistic_short"});
  const Flown weaver = fly(one_shot, {"weapon.w.extends=ballistic_weaver"});
  const Flown straight = fly(one_shot, {"weapon.w.extends=ballistic_weaver", "weapon.w.weave=0"});
  const Flown medium = fly(one_shot, {"weapon.w.extends=ballistic_medium", "raid.r.from=[750,6000]"});
  EXPECT_NEAR(short_range.peak(), 3500, 100);
  EXPECT_NEAR(speed_kept(short_range), 2.0 / 3, 0.04);
  EXPECT_NEAR(weaver.peak(), 4200, 120);
  EXPECT_LT(last_speed(weaver), 0.85 * last_speed(straight));
  EXPECT_GT(medium.peak(), 8000);
  EXPECT_GT(last_speed(medium), 1.5 * last_speed(short_range));
  for (const Flown* flown : {&short_range, &weaver, &medium})
    EXPECT_LT(distance(landing(*flown), {750, 200, 0}), 3);
}

TEST(Flight, OrientationFollowsTheVelocityWithItsNoseUpForLift) {
  const auto nose = [](const Quaternion& q) {
    return Vec3{2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
  };
  const Vec3 falling{0, 0, -8.75F};
  EXPECT_LT(distance(nose(orientation({30, 0, 40}, falling)), {0.6F, 0, 0.8F}), 1e-4);
  EXPECT_LT(distance(nose(orientation({0, 0, 50}, falling)), {0, 0, 1}), 1e-4);
  EXPECT_NEAR(nose(orientation({40, 0, 0}, {})).z, std::sin(3 * M_PI / 180), 1e-4);
  // Noise in a vertical launch does not spin it.
  EXPECT_NEAR(orientation({1e-4F, 0, 50}, falling).z, orientation({-1e-4F, 0, 50}, falling).z, 1e-4);
}

}  // namespace volley::test
