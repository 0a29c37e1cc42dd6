#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <sstream>

#include "kernels/atmosphere.hpp"
#include "kernels/hasher.hpp"
#include "kernels/random.hpp"
#include "tests/support/scratch.hpp"

namespace volley::kernels {

TEST(LesserAndGreater, GiveTheBitsOfAComparisonEvenForNaNAndSignedZeros) {
  const std::array values{-INFINITY, -1.0F, -0.0F, 0.0F, 1e-40F, 2.0F, INFINITY, NAN};
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  for (const float a : values) {
    for (const float b : values) {
      EXPECT_EQ(bits(lesser(a, b)), bits(a < b ? a : b)) << a << ", " << b;
      EXPECT_EQ(bits(greater(a, b)), bits(a > b ? a : b)) << a << ", " << b;
    }
  }
}

TEST(Angles, MatchTheCLibrary) {
  for (int i = -3000; i <= 3000; ++i) {
    const float turns = static_cast<float>(i) / 1024;
    const double radians = 2 * std::numbers::pi * turns;
    ASSERT_NEAR(sin_turns(turns), std::sin(radians), 3e-7) << turns;
    ASSERT_NEAR(cos_turns(turns), std::cos(radians), 3e-7) << turns;
    const auto x = static_cast<float>(3 * std::cos(radians * 1.01));
    const auto y = static_cast<float>(3 * std::sin(radians * 1.01));
    ASSERT_NEAR(atan2_degrees(y, x), std::atan2(y, x) * 180 / std::numbers::pi, 1e-3) << turns;
  }
}

TEST(Angles, HeadingsRunClockwiseFromNorth) {
  EXPECT_NEAR(heading_of({1, 0, 0}), 90, 1e-3);
  EXPECT_NEAR(heading_of({-1, 0, 5}), 270, 1e-3);
  EXPECT_EQ(heading_of({0, 0, 1}), 0);
  EXPECT_NEAR(along_heading(180).y, -1, 1e-6);
}

TEST(Atmosphere, IsWithinHalfAPerCentOfTheStandardTable) {
  const std::string path = test::shared_path("data/atmosphere.csv");
  if (path.empty()) GTEST_SKIP() << "../shared/data/atmosphere.csv is absent";
  std::istringstream table(test::read_file(path));
  std::string header;
  std::getline(table, header);
  int rows = 0;
  char comma = 0;
  for (float metres = 0, pressure = 0, density = 0; table >> metres >> comma >> pressure >> comma >> density;
       ++rows) {
    EXPECT_NEAR(sea_level_density * relative_density(metres / 10) / density, 1, 0.005) << metres << " m";
  }
  EXPECT_GE(rows, 9);
}

TEST(Atmosphere, ThinsAllTheWayUpAndEndsAt86Kilometres) {
  for (int height = 1; height < 8600; ++height) {
    ASSERT_LT(relative_density(static_cast<float>(height)), relative_density(static_cast<float>(height - 1)))
        << height;
  }
  EXPECT_GT(relative_density(8599), 0);
  EXPECT_EQ(relative_density(8601), 0);
  EXPECT_EQ(relative_density(1e9F), 0);
}

TEST(Random, IsUniformAndDependsOnEveryPartOfItsKey) {
  std::array<int, 10> bins{};
  for (Id id = 0; id < 20'000; ++id) ++bins.at(static_cast<std::size_t>(uniform(1, id, 5, 2) * 10));
  double chi_squared = 0;
  for (const int count : bins) chi_squared += (count - 2000.0) * (count - 2000.0) / 2000;
  EXPECT_LT(chi_squared, 27.9);  // One chance in a thousand, with nine degrees of freedom.
  for (const float other :
       {uniform(2, 1, 1, 1, 1), uniform(1 + (1ULL << 40U), 1, 1, 1, 1), uniform(1, 2, 1, 1, 1),
        uniform(1, 1, 2, 1, 1), uniform(1, 1, 1, 2, 1), uniform(1, 1, 1, 1, 2)}) {
    EXPECT_NE(other, uniform(1, 1, 1, 1, 1));
  }
}

TEST(Hasher, SeesOneBitAndOrderButNotWhichNaN) {
  const auto hash = [](float a, float b) {
    Hasher hasher;
    hasher.add(a, b);
    return hasher.value();
  };
  EXPECT_NE(hash(1, 2), hash(2, 1));
  EXPECT_NE(hash(1, 2), hash(std::nextafter(1.0F, 2.0F), 2));
  EXPECT_EQ(hash(std::nanf("1"), 2), hash(-std::nanf("2"), 2));
}

}  // namespace volley::kernels
