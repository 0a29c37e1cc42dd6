#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "analysis/statistics/study_text.hpp"

namespace volley::analysis {
namespace {

void expect_estimate(const Estimate& estimate, double mean, double low, double high) {
  EXPECT_NEAR(estimate.mean, mean, 1e-4);
  EXPECT_NEAR(estimate.low, low, 1e-4);
  EXPECT_NEAR(estimate.high, high, 1e-4);
}

void expect_says(const std::string& text, const std::string& part) {
  EXPECT_NE(text.find(part), std::string::npos) << text;
}

struct Raided {
  std::uint64_t launched = 0;
  std::uint64_t leaked = 0;
  LeakReason reason = LeakReason::missed;
  std::uint64_t in_flight = 0;
};

/// One list of runs for each setting. Each kill takes two rounds, and each leaker costs blue 10 health.
StudyStatistics worked_study(const std::vector<record::Sweep>& sweeps,
                             const std::vector<std::vector<Raided>>& settings) {
  const auto runs = static_cast<std::uint32_t>(settings[0].size());
  StudyTally tally({.sweeps = sweeps, .runs_per_setting = runs, .teams = {"blue", "red"}, .player = "blue"});
  for (std::uint32_t setting = 0; setting < settings.size(); ++setting) {
    std::uint64_t seed = 0;
    for (const Raided& run : settings[setting]) {
      const std::uint64_t kills = run.launched - run.leaked - run.in_flight;
      record::StudyRow row{.setting = setting,
                           .seed = seed++,
                           .threats = {run.launched, kills, run.leaked, 0, run.in_flight},
                           .interceptors_fired = 2 * kills,
                           .damage = {10.0 * run.leaked, 0}};
      row.threats.leaked_by[static_cast<int>(run.reason)] = run.leaked;
      tally.add(row);
    }
  }
  return tally.statistics();
}

TEST(Estimate, StudentsTMatchesThePrintedTable) {
  const std::vector<std::pair<int, double>> table{{1, 12.706},  {2, 4.303},   {3, 3.182},
                                                  {4, 2.776},   {9, 2.262},   {30, 2.042},
                                                  {120, 1.980}, {200, 1.972}, {1000, 1.962}};
  for (const auto& [freedom, t] : table) EXPECT_NEAR(student_t95(freedom), t, 5e-4) << freedom;
  for (int freedom = 1; freedom < 300; ++freedom) EXPECT_GT(student_t95(freedom), student_t95(freedom + 1));
}

TEST(Estimate, MeanMatchesAWorkedExample) {
  Mean mean;
  EXPECT_TRUE(std::isnan(mean.estimate().mean));
  mean.add(0.1);
  EXPECT_EQ(mean.estimate().mean, 0.1);
  EXPECT_TRUE(std::isnan(mean.estimate().low));
  for (const double value : {0.2, 0.3, 0.4, 0.5}) mean.add(value);
  // The variance is 0.025, so the half-width is 2.7764 * sqrt(0.025 / 5).
  expect_estimate(mean.estimate(), 0.3, 0.10368, 0.49632);
}

TEST(Estimate, RatioMatchesAWorkedExample) {
  Ratio ratio;
  ratio.add(4, 0);
  EXPECT_TRUE(std::isnan(ratio.estimate().mean));
  ratio.add(6, 4);
  ratio.add(10, 6);
  // 20 / 10 leaves residuals of 4, -2 and -2, so the half-width is 4.3027 * sqrt(12 / 3) / (10 / 3).
  expect_estimate(ratio.estimate(), 2, -0.58159, 4.58159);
}

TEST(Statistics, EachRunCountsOnceWhateverItsSize) {
  const SettingStatistics setting = worked_study({}, {{{10, 10}, {990, 0}, {0, 0}}}).settings[0];
  EXPECT_EQ(setting.runs, 3U);
  expect_estimate(setting.leak_rate, 0.5, 0, 1);
  expect_estimate(setting.rounds_per_kill, 2, 2, 2);
  EXPECT_NEAR(setting.damage[0].mean, 100.0 / 3, 1e-9);
}

// Here a battle's 1,000 threats all leak or none does. An interval over pooled threats would be some 30
// times too narrow, and would seldom hold the true rate.
TEST(Statistics, IntervalsCoverTheTruthWhenThreatsShareTheirFate) {
  std::mt19937 random(1);
  int covered = 0;
  for (int study = 0; study < 400; ++study) {
    std::vector<Raided> runs(60);
    for (Raided& run : runs) run = {1000, random() % 10 < 4 ? 1000U : 0U};
    const Estimate rate = worked_study({}, {runs}).settings[0].leak_rate;
    covered += rate.low <= 0.4 && 0.4 <= rate.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 400.0, 0.95, 0.03);
}

TEST(Statistics, PairingCancelsWhatSeedsShare) {
  const StudyStatistics study =
      worked_study({{"k", {"a", "b"}}}, {{{10, 1}, {10, 5}, {10, 8}}, {{10, 2}, {10, 6}, {10, 9}}});
  expect_estimate(study.settings[1].leak_change, 0.1, 0.1, 0.1);
  EXPECT_GT(study.settings[1].leak_rate.high - study.settings[1].leak_rate.low, 0.9);
}

TEST(Saturation, InterpolatesTheMeanAndItsBounds) {
  const auto found =
      find_saturation({{40, {0.5, 0.4, 0.6}, 2}, {10, {0, 0, 0}, 0}, {20, {0.1, 0.05, 0.15}, 1}}, 0.2);
  ASSERT_EQ(found->kind, Saturation::Kind::within);
  expect_estimate(found->size, 25, 20 + 20 * 0.05 / 0.45, 20 + 20 * 0.15 / 0.35);
  EXPECT_EQ(found->setting, 2U);
  EXPECT_EQ(saturation_text(*found), "about 25 (22 to 29)");
}

TEST(Saturation, IgnoresAnEarlyBlipAndAdmitsWhenItIsOutOfRange) {
  EXPECT_NEAR(find_saturation({{1, {0.3}}, {10, {0.1}}, {20, {0.3}}}, 0.2)->size.mean, 15, 1e-9);
  EXPECT_EQ(saturation_text(*find_saturation({{8, {0.0}}, {64, {0.19}}}, 0.2)), "over 64");
  EXPECT_EQ(saturation_text(*find_saturation({{0, {}}, {8, {0.2}}, {64, {0.9}}}, 0.2)), "8 or fewer");
  EXPECT_EQ(saturation_text(*find_saturation({{10, {0.1, 0, 0.25}}, {20, {0.3, 0.25, 0.35}}}, 0.2)),
            "about 15 (at most 18)");
  EXPECT_FALSE(find_saturation({{0, {}}}, 0.2));
}

TEST(StudyText, SaysHowBigARaidSwampsTheDefenceAndWhy) {
  const Raided swamped{1000, 400, LeakReason::no_stock};
  const StudyStatistics study =
      worked_study({{"raid.wave.count", {"1_000", "500"}}}, {{swamped, swamped}, {{500, 0}, {500, 0}}});
  EXPECT_EQ(study_text(study),
            "raid.wave.count  runs  leak %            damage            rounds/kill       chief reason\n"
            "1_000            2     40.0 (40.0-40.0)  4000 (4000-4000)  2.00 (2.00-2.00)  no_stock 100%\n"
            "500              2     0.0 (0.0-0.0)     0 (0-0)           2.00 (2.00-2.00)  -\n\n"
            "A raid of about 750 swamps the defence: at 1_000, 40% of the threats leak, and 100% of the "
            "leakers found the launchers out of rounds.\n"
            "Swamped means that 20% or more leak. Brackets hold 95% intervals over runs.\n");
}

TEST(StudyText, GivesTheWeakestAndStrongestOfOtherSettings) {
  const StudyStatistics study =
      worked_study({{"raid.wave.count", {"10", "20"}}, {"k", {"x", "y"}}},
                   {{{10, 0}}, {{10, 0}}, {{20, 1}}, {{20, 8, LeakReason::too_late}}});
  ASSERT_EQ(study.saturations.size(), 2U);
  expect_says(study_answer(study),
              "With k = y, a raid of about 15 (too few runs to bound it) swamps the defence");
  expect_says(study_answer(study), "With k = x, no raid tried swamps the defence: at 20, the largest, 5%");
}

TEST(StudyText, CopesWithNoRaidSize) {
  expect_says(study_answer(worked_study({}, {{{4, 1}, {4, 1}}})), "On average, 25% of the threats leak");
  expect_says(study_answer(worked_study({}, {{{0, 0}}})), "No threat was launched");
  const std::vector<record::Sweep> words{{"raid.wave.weapon", {"shell", "cruise"}}};
  expect_says(study_answer(worked_study(words, {{{4, 3}}, {{4, 0}}})), "best with raid.wave.weapon = cruise");
  expect_says(study_answer(worked_study(words, {{{4, 0}}, {{4, 0}}})), "In every setting, nothing leaks.");
}

TEST(StudyText, WarnsOfMissingRunsAndUnfinishedRaids) {
  const std::string text = study_text(worked_study({{"k", {"1", "2"}}}, {{{10, 0, {}, 3}}, {}}));
  expect_says(text, "holds 1 of the study's 2 runs");
  expect_says(text, "Up to 30% of a setting's threats were still in flight");
  expect_says(text, "gives no intervals");
}

}  // namespace
}  // namespace volley::analysis
