// The homing laws, seekers, decoys and designated shots.
#include <gtest/gtest.h>

#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

const std::string chase = R"(
duration = 20
type.drone = { domain = "air", speed = 40, radius = 2 }
weapon.w = { flight = "homing", speed = 150, steer_limit = 400, lift = 1, potency = 100, life = 19 }
unit = [{ name = "drone", type = "drone", position = [500, 200, 300], route = [[3000, 200, 300]] },
        { name = "other", type = "drone", position = [520, 100, 300], speed = 0 }]
raid = [{ name = "r", weapon = "w", from = [500, 900, 300], target = "drone" }]
)";

const std::string strike = R"(
duration = 25
unit = [{ name = "tank", type = "tank", position = [750, 200] }, { name = "second", type = "tank", position = [850, 200] },
        { name = "eyes", type = "infantry", team = "red", position = [700, 400] }]
raid = [{ name = "r", weapon = "designated", from = [750, 1200, 200], at = [700, 200], spotter = "eyes", start = 1 }]
)";

std::string at_time(double time, const std::string& body) {
  return "[[command]]\ntime = " + std::to_string(time) + "\n" + body + "\n";
}

std::vector<std::string> with_seeker(const std::string& on_lost) {
  return {"weapon.w.seeker.kind=heat", "weapon.w.seeker.range=1000", "weapon.w.seeker.on_lost=" + on_lost};
}

}  // namespace

TEST(Homing, EveryLawHitsACrossingTarget) {
  for (const std::string law : {"pursuit", "proportional", "augmented", "predictive", "line_of_sight"}) {
    EXPECT_EQ(fight(chase, {"weapon.w.law=" + law, "weapon.w.fuse_radius=2"}).health("drone"), 0) << law;
  }
}

TEST(Homing, TheLawsAskForWhatTheirFormulasSay) {
  const auto check = [](const std::string& law, float upward) {
    const Sample at = fly(chase, {"weapon.w.law=" + law, "weapon.w.lift=0", "weapon.w.gain=4"}).trail().at(9);
    const Vec3 r = Vec3{500 + 40 * static_cast<float>(at.time), 200, 300} - at.position;
    const Vec3 v = Vec3{40, 0, 0} - at.velocity;
    const float closing = -dot(r, v) / length(r);
    const Vec3 turn = cross(r, v) * (1 / dot(r, r));
    const Vec3 demand = cross(turn, unit(r)) * (4 * closing) + across(Vec3{0, 0, upward}, unit(r)) * 2;
    EXPECT_LT(distance(at.acceleration + Vec3{0, 0, 8.75F}, across(demand, unit(at.velocity))), 0.1) << law;
    EXPECT_GT(length(demand), 15) << law;
  };
  check("proportional", 0);
  check("predictive", 0);
  check("augmented", 8.75F);
}

TEST(Homing, ThePredictiveAndProportionalLawsFlyAlike) {
  EXPECT_EQ(digest_of(fight(chase, {"weapon.w.law=predictive"}).events),
            digest_of(fight(chase, {"weapon.w.law=proportional"}).events));
}

TEST(Homing, SignatureAndJammingScaleOnlyARadarSeekersRange) {
  // The range at which it locks on a target that hangs still, or 0.
  const auto lock_range = [](const std::string& kind, const std::string& change) {
    const auto locks = fight(R"(
duration = 8
weapon.w = { extends = "air_to_air", seeker = { kind = "radar", cone = 55, range = 400 } }
type.ghost = { domain = "air" }
unit = [{ name = "ghost", type = "ghost", position = [750, 200, 300] }]
raid = [{ weapon = "w", from = [750, 1000, 300], target = "ghost" }]
)",
                             {"weapon.w.seeker.kind=" + kind, "type.ghost." + change})
                           .of(EventKind::seeker, "locked");
    return locks.empty() ? 0 : distance(locks[0].position, {750, 200, 300});
  };
  EXPECT_NEAR(lock_range("radar", "signature=1"), 400, 10);
  EXPECT_NEAR(lock_range("radar", "signature=1.5"), 600, 10);
  EXPECT_NEAR(lock_range("radar", "jamming=3"), 100, 10);
  EXPECT_EQ(lock_range("radar", "signature=0"), 0);
  EXPECT_NEAR(lock_range("heat", "signature=0"), 400, 10);
}

TEST(Homing, ASearchingSeekerPassesOverWhatItCannotSeeOrHurt) {
  const auto locks = [](const std::string& change) {
    return fight(R"(
duration = 5
type.first = { domain = "air" }
type.second = { domain = "air" }
unit = [{ name = "first", type = "first", position = [750, 200, 300] }, { type = "second", position = [800, 200, 300] }]
raid = [{ weapon = "air_to_air", from = [750, 1000, 300], target = "first" }]
command = [{ time = 1, action = "destroy", unit = "first" }]
)",
                 {"type.second." + change})
        .of(EventKind::seeker, "locked")
        .size();
  };
  EXPECT_EQ(locks("signature=1"), 2U);
  EXPECT_EQ(locks("signature=0"), 1U);
  EXPECT_EQ(locks("mitigation=100"), 1U);
}

TEST(Homing, ALineOfSightShotRidesTheLine) {
  for (const Flown flown = fly(chase, {"weapon.w.law=line_of_sight"}); const Sample& at : flown.trail()) {
    const Vec3 line = unit(Vec3{40 * static_cast<float>(at.time), -700, 0});
    ASSERT_LT(length(across(at.position - Vec3{500, 900, 300}, line)), 1) << at.time;
  }
}

TEST(Homing, SteeringFadesInThinAirDownToItsFloorAndTurningCostsSpeed) {
  const auto turning = [](const std::string& height, const std::string& floor) {
    const Sample at =
        fly(chase,
            {"duration=0.1", "world.gravity=0", "weapon.w.steer_limit=10", "weapon.w.steer_floor=" + floor,
             "weapon.w.turn_drag=0.2", "raid.r.from=[500,900," + height + "]",
             "unit.drone.position=[500,200," + height + "]", "unit.drone.route=[[3000,200]]"})
            .trail()
            .back();
    const float sideways = length(across(at.acceleration, unit(at.velocity)));
    EXPECT_NEAR(dot(at.acceleration, unit(at.velocity)), -0.2 * sideways, 0.01);
    return sideways;
  };
  EXPECT_NEAR(turning("300", "0"), 10, 0.01);
  EXPECT_NEAR(turning("2500", "0"), 10 * (0.040084 / 1.225) / 0.3, 0.01);
  EXPECT_NEAR(turning("2500", "0.5"), 5, 0.01);
}

TEST(Homing, TheSecondPulseLightsNearTheEnd) {
  const Flown flown = fly(chase, {"unit.drone.speed=0", "weapon.w.pulse_thrust=30", "weapon.w.pulse_time=0.5",
                                  "weapon.w.pulse_before=2"});
  EXPECT_NEAR(length(flown.trail().at(75).velocity), 150, 0.1);
  EXPECT_NEAR(length(flown.trail().back().velocity), 165, 0.1);
}

TEST(Homing, ATargetInsideTheTurningCircleEndsInAHitOrATimelyExpiry) {
  for (const std::string law : {"pursuit", "proportional", "augmented", "predictive", "line_of_sight"}) {
    const Fought fought =
        fight(chase, {"weapon.w.law=" + law, "weapon.w.vertical_launch=true", "weapon.w.steer_limit=150",
                      "unit.drone.speed=0", "raid.r.from=[500,290,300]"});
    EXPECT_EQ(fought.summary.threats.in_flight, 0U) << law;
    EXPECT_LT(fought.events.back().time, 10) << law;
  }
}

TEST(Homing, ShotsInFlightKeepTheirTargetWhenTheirLauncherTakesAnother) {
  const Fought fought = fight(R"(
duration = 20
unit = [{ name = "a", type = "tank", position = [600, 200] }, { name = "b", type = "tank", position = [900, 200] },
        { name = "gun", type = "tank", team = "red", position = [750, 600] }]
raid = [{ weapon = "beam_rider", shooter = "gun", target = "a" }, { weapon = "beam_rider", shooter = "gun", target = "b", start = 1 }]
)");
  const auto launches = fought.of(EventKind::launch);
  const auto impacts = fought.of(EventKind::impact);
  ASSERT_EQ(impacts.size(), 2U);
  for (std::size_t i = 0; i < 2; ++i) EXPECT_EQ(impacts[i].other, launches[i].other);
}

TEST(Seekers, WhenTheTargetDiesTheShotDoesWhatItsDefinitionSays) {
  const std::string dies = chase + at_time(1, "unit = 'drone'\naction = 'destroy'");
  const Fought ended = fight(dies, with_seeker("self_destruct"));
  const Fought flew_on = fight(dies, with_seeker("fly_on"));
  const Fought searched = fight(dies, with_seeker("search"));
  for (const Fought* fought : {&ended, &flew_on, &searched})
    EXPECT_NEAR(fought->of(EventKind::seeker, "target_gone").at(0).time, 1, 0.05);
  EXPECT_NEAR(ended.of(EventKind::self_destruct, "target_lost").at(0).time, 1, 0.05);
  EXPECT_TRUE(flew_on.of(EventKind::self_destruct).empty());
  EXPECT_EQ(flew_on.health("other"), 100);
  EXPECT_EQ(searched.health("other"), 0);
}

TEST(Seekers, ASearchTakesTheLowerIdOfTwoEquallyFarAndGivesUpOnNone) {
  const std::string text = R"(
duration = 12
type.drone = { domain = "air" }
weapon.w = { flight = "homing", speed = 150, steer_limit = 400, lift = 1, seeker = { kind = "heat", range = 900, on_lost = "search" } }
unit = [{ name = "first", type = "drone", position = [0, 0, 300] }, { type = "drone", position = [80, 0, 300] },
        { type = "drone", position = [-80, 0, 300] }]
raid = [{ weapon = "w", from = [0, 800, 300], target = "first" }]
command = [{ time = 0.2, unit = "first", action = "destroy" }]
)";
  EXPECT_EQ(fight(text).of(EventKind::seeker, "locked").at(1).other, 2U);
  EXPECT_NEAR(fight(text, {"weapon.w.seeker.cone=3"}).of(EventKind::self_destruct, "target_lost").at(0).time,
              4.2, 0.1);
}

TEST(Seekers, LockOnlyWithinTheirRange) {
  const Fought fought =
      fight(chase, {"weapon.w.seeker.kind=radar", "weapon.w.seeker.range=400", "unit.drone.speed=0"});
  EXPECT_NEAR(fought.of(EventKind::seeker, "locked").at(0).position.y, 600, 6);
}

TEST(Seekers, DecoysBreakLocksByTheirChance) {
  std::vector<std::string> salvo = with_seeker("self_destruct");
  salvo.insert(salvo.end(), {"duration=2", "raid.r.count=1000", "weapon.w.seeker.decoy_chance=0.3"});
  const Fought fought = fight(chase + at_time(1, "unit = 'drone'\naction = 'decoy'"), salvo);
  EXPECT_NEAR(static_cast<double>(fought.of(EventKind::seeker, "decoyed").size()), 300, 45);
}

TEST(Seekers, ADesignatedShotFollowsAMarkThatMovesAfterLaunch) {
  const std::string marked = strike + at_time(0, "unit = 'eyes'\naction = 'mark'\ntarget = 'tank'");
  EXPECT_LT(fight(marked, {"unit.tank.route=[[0,200]]"}).health("tank"), 10);
  const Fought switched = fight(marked + at_time(4, "unit = 'eyes'\naction = 'mark'\nto = [850, 200]"));
  EXPECT_EQ(switched.health("tank"), 100);
  EXPECT_LT(switched.health("second"), 10);
  const Fought blinded =
      fight(marked + at_time(3, "unit = 'eyes'\naction = 'destroy'"), {"unit.tank.route=[[0,200]]"});
  EXPECT_EQ(blinded.of(EventKind::seeker, "lost").size(), 1U);
  EXPECT_EQ(blinded.health("tank"), 100);
}

TEST(Seekers, AWeaverHomesOnAMovingUnit) {
  const Fought fought = fight(R"(
duration = 90
unit = [{ name = "tank", type = "tank", position = [750, 200], route = [[0, 200]] }]
raid = [{ weapon = "ballistic_weaver", from = [750, 1400], target = "tank" }]
)");
  EXPECT_LT(fought.health("tank"), 30);
}

}  // namespace volley::test
