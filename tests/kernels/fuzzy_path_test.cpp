#include "volley/fuzzy_path.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace volley {
namespace {

float any_number(int low, int high) {
  return static_cast<float>(*rc::gen::inRange(low * 7, high * 7 + 1)) / 7;
}

Vec3 any_point() { return {any_number(-2000, 2000), any_number(-2000, 2000), any_number(0, 500)}; }

/// One time in four the shot is vertical, and one in four it has no length.
FuzzyPath any_path(const Vec3& from, Vec3& to) {
  to = any_point();
  const int shape = *rc::gen::element(0, 1, 2, 3);
  if (shape == 0) to = from;
  if (shape == 1) to = {from.x, from.y, to.z};
  const int base = *rc::gen::element(0, 1, 2, 3);
  if (base == 0) return line_path(from, to);
  if (base == 1) return bezier_path(from, to, any_number(-80, 80));
  return ballistic_path(from, vacuum_arc(from, to, 300, 8.75F, base == 3));
}

Vec3 displacement(const FuzzyPath& path, const Wobble& wobble, float t) {
  return fuzzy_point(path, wobble, t) - fuzzy_point(path, {}, t);
}

}  // namespace

RC_GTEST_PROP(FuzzyPath, StartsAndEndsExactlyOnItsPointsAndStaysWithinItsAmplitude, ()) {
  const Vec3 from = any_point();
  Vec3 to;
  FuzzyPath path = any_path(from, to);
  path.phase = any_number(-2, 2);
  const Wobble wobble{*rc::gen::element(WobbleShape::wave, WobbleShape::helix),
                      any_number(0, 50),
                      any_number(1, 200),
                      any_number(-180, 180),
                      any_number(0, 8),
                      any_number(0, 1),
                      any_number(0, 1),
                      0.01F + any_number(0, 1)};
  RC_ASSERT(fuzzy_point(path, wobble, 0.0F) == from);
  RC_ASSERT(fuzzy_point(path, wobble, 1.0F) == to);
  for (int i = 1; i < 50; ++i)
    RC_ASSERT(length(displacement(path, wobble, static_cast<float>(i) / 50)) <= wobble.amplitude + 0.01F);
}

RC_GTEST_PROP(FuzzyPath, ItsFrameNeverFlipsOrCollapses, ()) {
  const Vec3 from = any_point();
  Vec3 to;
  const FuzzyPath path = any_path(from, to);
  RC_PRE(distance(from, to) > 1.0F);
  // A wavelength this long holds the helix on its binormal.
  const Wobble wobble{
      .shape = WobbleShape::helix, .amplitude = 10, .wavelength = 1e9F, .short_range = 0, .cutoff = 0.001F};
  Vec3 last = displacement(path, wobble, 0.005F);
  for (int i = 2; i < 200; ++i) {
    const Vec3 next = displacement(path, wobble, static_cast<float>(i) / 200);
    RC_ASSERT(std::abs(length(next) - 10) < 0.02F);
    RC_ASSERT(distance(last, next) < 1.0F);
    last = next;
  }
}

RC_GTEST_PROP(FuzzyPath, TheWobblesSpacingDoesNotDependOnRange, ()) {
  const float range = any_number(300, 3000);
  const Wobble wobble{.shape = WobbleShape::wave, .wavelength = any_number(20, 100)};
  const FuzzyPath path = line_path({}, {range, 0, 0});
  for (int half = 1; static_cast<float>(half + 1) * wobble.wavelength / 2 < range; ++half) {
    const float node = static_cast<float>(half) * wobble.wavelength / 2;
    const float before = fuzzy_point(path, wobble, (node - 0.5F) / range).y;
    const float after = fuzzy_point(path, wobble, (node + 0.5F) / range).y;
    RC_ASSERT(before * after < 0.0F);
  }
}

RC_GTEST_PROP(FuzzyPath, BothArcsReachTargetsAboveAndBelowAtTheirLaunchSpeed, (bool high)) {
  const Vec3 from = any_point();
  const Vec3 to = any_point();
  RC_PRE(distance(from, to) > 1.0F);
  const VacuumArc arc = vacuum_arc(from, to, 260, 8.75F, high);
  RC_ASSERT(arc.reaches);
  RC_ASSERT(std::abs(length(arc.velocity) - 260) < 0.01F);
  const auto thrown = [&](float time) {
    return from + arc.velocity * time - Vec3{0, 0, 8.75F / 2 * time * time};
  };
  RC_ASSERT(distance(thrown(arc.time), to) < 0.02F);
  RC_ASSERT(distance(thrown(arc.time * 0.3F), fuzzy_point(ballistic_path(from, arc), {}, 0.3F)) < 0.02F);
  RC_ASSERT((arc.time > vacuum_arc(from, to, 260, 8.75F, !high).time) == high);
}

TEST(FuzzyPath, OutOfReachItLeavesAt45DegreesAndFallsShort) {
  const VacuumArc arc = vacuum_arc({}, {0, 2000, 0}, 100, 10, false);
  EXPECT_FALSE(arc.reaches);
  EXPECT_NEAR(arc.velocity.y, arc.velocity.z, 1e-4);
  EXPECT_NEAR(distance(arc.end, {0, 1000, 0}), 0, 0.01);
}

TEST(FuzzyPath, ABezierLeavesAtItsMuzzleAngle) {
  const FuzzyPath path = bezier_path({}, {100, 0, 0}, 40);
  EXPECT_NEAR(atan2_degrees(path.control.z, path.control.x), 40, 0.01);
}

TEST(FuzzyPath, TheEnvelopeIsTheProductOfItsFactors) {
  const Wobble wobble{
      .amplitude = 10, .short_range = 4, .start_falloff = 0.2F, .end_falloff = 0.4F, .cutoff = 0.5F};
  EXPECT_NEAR(fuzzy_envelope(wobble, 100.0F, 0.5F), 10, 1e-5);
  EXPECT_NEAR(fuzzy_envelope(wobble, 10.0F, 0.5F), 2.5, 1e-5);
  EXPECT_NEAR(fuzzy_envelope(wobble, 100.0F, 0.1F), 10 * 0.5 * std::sin(0.1 * M_PI) / 0.5, 1e-4);
  EXPECT_NEAR(fuzzy_envelope(wobble, 100.0F, 0.8F), 10 * 0.5, 1e-4);
}

TEST(FuzzyPath, AWaveIsLevelUnlessItsPlaneIsRolled) {
  const FuzzyPath path = line_path({}, {0, 400, 0});
  const Vec3 flat = displacement(path, {.shape = WobbleShape::wave, .wavelength = 800}, 0.5F);
  const Vec3 upright = displacement(path, {.shape = WobbleShape::wave, .wavelength = 800, .plane = 90}, 0.5F);
  EXPECT_NEAR(distance(flat, {5, 0, 0}), 0, 1e-4);
  EXPECT_NEAR(distance(upright, {0, 0, 5}), 0, 1e-4);
}

}  // namespace volley
