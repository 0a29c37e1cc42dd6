// The search behind `volley balance`, on curves whose crossings are known.
#include "analysis/statistics/crossing.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace volley::analysis {
namespace {

using Draw = std::function<double(double value, double uniform)>;

Crossing search_curve(const CrossingQuestion& question, const Draw& draw, std::uint32_t seed = 1) {
  std::mt19937 random(seed);
  return find_crossing(question, [&](double value, std::uint32_t runs) {
    EXPECT_TRUE(value >= question.from && value <= question.to) << value;
    EXPECT_TRUE(!question.whole || value == std::floor(value)) << value;
    std::vector<Observation> seen(runs);
    for (Observation& one : seen) one.top = draw(value, (static_cast<double>(random()) + 0.5) / 0x1p32);
    return seen;
  });
}

/// A win whose chance is a half at `middle`, and 73% one `width` further on.
Draw logistic_wins(double middle, double width) {
  return [=](double value, double uniform) {
    return uniform < 1 / (1 + std::exp((middle - value) / width)) ? 1 : 0;
  };
}

struct KnownCurve {
  CrossingQuestion question;
  Draw draw;
  double truth;
  double widest;  ///< The mean interval must be narrower, so that coverage cannot be bought with width.
};

TEST(Crossing, IntervalsCoverKnownCrossingsInFewRuns) {
  const std::vector<KnownCurve> curves{
      {{4, 150, true}, logistic_wins(41, 5), 41, 9},
      {{4, 150, true}, logistic_wins(97.4, -20), 97.4, 32},
      {{0, 1, false, Scale::chance, 0.2}, [](double p, double u) { return u < p ? 1 : 0; }, 0.2, 0.25},
      // A skewed amount, whose mean is 1000 / value.
      {{1, 50, false, Scale::points, 80},
       [](double x, double u) { return -1000 / x * std::log(u); },
       12.5,
       8}};
  constexpr std::uint32_t searches = 100;
  for (const auto& [question, draw, truth, widest] : curves) {
    std::uint32_t covered = 0;
    double width = 0;
    double error = 0;
    std::uint64_t runs = 0;
    for (std::uint32_t seed = 0; seed < searches; ++seed) {
      const Crossing found = search_curve(question, draw, seed);
      const auto [value, low, high] = found.value;
      ASSERT_TRUE(low <= value && value <= high) << truth << " with seed " << seed;
      covered += low <= truth && truth <= high ? 1 : 0;
      width += (high - low) / searches;
      error += std::abs(value - truth) / searches;
      runs += found.runs;
    }
    EXPECT_GE(covered, 95U) << truth;
    EXPECT_LT(width, widest) << truth;
    EXPECT_LT(error, widest / 6) << truth;
    // A grid of 100 values with as many runs at each would take 20,000.
    EXPECT_LT(runs / searches, 2500U) << truth;
  }
}

TEST(Crossing, AStepIsFoundToOneWholeNumberOrAThousandthOfTheRange) {
  const Crossing whole = search_curve({4, 150, true}, [](double x, double /*u*/) { return x < 41 ? 1 : 0; });
  EXPECT_FALSE(whole.rising);
  EXPECT_EQ(whole.value.mean, 41);
  EXPECT_EQ(whole.value.low, 40);
  EXPECT_EQ(whole.value.high, 41);
  EXPECT_LT(whole.runs, 250U);

  const Crossing real =
      search_curve({-3, 7, false, Scale::amount, 2}, [](double x, double /*u*/) { return x * x * x; });
  EXPECT_TRUE(real.rising);
  EXPECT_LE(real.value.low, std::cbrt(2));
  EXPECT_GE(real.value.high, std::cbrt(2));
  EXPECT_LE(real.value.high - real.value.low, 0.0201);
}

TEST(Crossing, SaysWhenTheRangeHoldsNoneOrMayNot) {
  const Crossing none = search_curve({4, 20, true}, logistic_wins(41, 5));
  EXPECT_TRUE(std::isnan(none.value.mean));
  EXPECT_TRUE(none.certain);

  const Crossing level = search_curve({4, 20, true}, [](double /*x*/, double u) { return u < 0.5 ? 1 : 0; });
  EXPECT_FALSE(level.certain);
  EXPECT_TRUE(std::isnan(level.value.low) && std::isnan(level.value.high));
}

TEST(Crossing, FindsTheFirstOfAHumpsTwoAndSaysSo) {
  const Crossing hump =
      search_curve({0, 100, true}, [](double x, double /*u*/) { return x >= 30 && x < 60 ? 1 : 0; });
  EXPECT_EQ(hump.value.high, 30);
  EXPECT_TRUE(hump.turns);
}

}  // namespace
}  // namespace volley::analysis
