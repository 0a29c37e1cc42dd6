// volley balance, on battles whose answers are known.
#include "tests/study/studied.hpp"

namespace volley::test {
namespace {

/// Red spends exactly count x cost.
constexpr const char* priced_raid = R"(
duration = 0.2
weapon.shell.cost = 2.5
raid = [{ name = "wave", weapon = "shell", count = 8, from = [750, 700], at = [750, 500] }]
)";

class Balance : public Study {
 protected:
  [[nodiscard]] Outcome balance(const std::string& vary, const std::string& until) const {
    return run_volley({"balance", priced_, "--vary", vary, "--until", until, "--json"});
  }

  std::string priced_ = scratch_.write("priced.toml", priced_raid);
};

/// The number that follows a key's first appearance.
double json_number(const Outcome& outcome, const std::string& key) {
  return std::stod(outcome.out.substr(outcome.out.find('"' + key + "\":") + key.size() + 3));
}

TEST_F(Balance, FindsAWholeNumber) {
  const Outcome outcome = balance("raid.wave.count=4..60", "spent.red=102");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(outcome.out.starts_with(R"({"value":41,"low":40,"high":41,"found":true,"direction":"rising")"))
      << outcome.out;
}

TEST_F(Balance, FindsARealNumberFromWholeEnds) {
  const Outcome outcome = balance("weapon.shell.cost=1..9", "spent.red=27");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NEAR(json_number(outcome, "value"), 27.0 / 8, 1e-3);
  EXPECT_LE(json_number(outcome, "low"), 27.0 / 8);
  EXPECT_GE(json_number(outcome, "high"), 27.0 / 8);
  EXPECT_LT(json_number(outcome, "high") - json_number(outcome, "low"), 0.02);
}

TEST_F(Balance, SaysWhenTheRangeHoldsNoCrossing) {
  const Outcome outcome = balance("raid.wave.count=4..8", "spent.red=102");
  EXPECT_TRUE(fails_with(outcome, 1,
                         "No crossing was found for raid.wave.count from 4 to 8: spent.red stays below 102"));
  EXPECT_TRUE(outcome.out.starts_with(R"({"value":null,"low":null,"high":null,"found":false)"))
      << outcome.out;
}

TEST_F(Balance, RefusesABadQuestionAtOnce) {
  const std::vector<std::array<const char*, 3>> faults{
      {"raid.wave.count=4", "spent.red=1", "write a name and a range"},
      {"raid.wave.count=4..", "spent.red=1", "two different ends"},
      {"raid.wave.count=4..4", "spent.red=1", "two different ends"},
      {"raid.wave.count=9..4", "spent.red=1", "lower end"},
      {"raid.wave.count=0.5..4", "spent.red=1", "whole number"},
      {"raid.wave.cuont=4..9", "spent.red=1", "did you mean 'count'"},
      {"seed=4..9", "spent.red=1", "--vary seed"},
      {"raid.wave.count=4..9", "spent.red", "a measure and a number"},
      {"raid.wave.count=4..9", "spnet.red=1", "did you mean 'spent'"},
      {"raid.wave.count=4..9", "leak_rate.blue=50", "between 0 and 1"}};
  for (const auto& [vary, until, cause] : faults) EXPECT_TRUE(fails_with(balance(vary, until), 2, cause));
}

}  // namespace
}  // namespace volley::test
