#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "analysis/statistics/expectation.hpp"
#include "analysis/statistics/study_text.hpp"
#include "volley/error.hpp"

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

using Runs = std::vector<Raided>;

/// Red raids blue. Each kill takes two rounds, which cost 3 each, and each leaker does 10 damage. Each threat
/// costs 1, and red wins if any leaks.
record::StudyRow worked_row(std::uint32_t setting, const Raided& run) {
  const std::uint64_t kills = run.launched - run.leaked - run.in_flight;
  const double damage = 10.0 * run.leaked;
  return {
      .setting = setting,
      .threats = {run.launched, kills, run.leaked, 0, run.in_flight},
      .interceptors_fired = 2 * kills,
      .damage = {damage, 0},
      .destroyed = {0, 0},
      .winner = static_cast<std::uint8_t>(run.leaked > 0 ? 1 : 0),
      .teams = {{.spent = 6.0 * kills, .incoming = {run.launched, kills, run.leaked}, .damage_taken = damage},
                {.spent = 1.0 * run.launched, .damage_done = damage}},
      .details = {{record::Detail::leak, 0, static_cast<std::uint32_t>(run.reason), run.leaked}}};
}

/// One list of runs for each setting.
StudyStatistics worked_study(const std::vector<record::Sweep>& sweeps, const std::vector<Runs>& settings,
                             bool victory = false) {
  record::StudyInfo info{.sweeps = sweeps,
                         .runs_per_setting = static_cast<std::uint32_t>(settings[0].size()),
                         .teams = {"blue", "red"},
                         .player = "blue",
                         .has_victory = victory,
                         .has_raids = true};
  for (std::size_t i = 0; i < settings.size(); ++i) info.enemies.insert(info.enemies.end(), {2, 1});
  StudyTally tally(info);
  for (std::uint32_t setting = 0; setting < settings.size(); ++setting) {
    for (std::size_t seed = 0; seed < settings[setting].size(); ++seed) {
      const record::StudyRow partner = worked_row(0, settings[0][seed]);
      tally.add(worked_row(setting, settings[setting][seed]), setting > 0 ? &partner : nullptr);
    }
  }
  return tally.finish();
}

/// 100 runs against 10 threats, in which red wins the first `wins`.
Runs red_wins(std::size_t wins) {
  Runs runs(100, {10, 0});
  std::fill_n(runs.begin(), wins, Raided{10, 5});
  return runs;
}

Mean mean_of(const std::vector<std::pair<double, int>>& repeats) {
  Mean mean;
  for (const auto& [value, times] : repeats) {
    for (int i = 0; i < times; ++i) mean.add(value);
  }
  return mean;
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

TEST(Estimate, AChanceHasWilsonsInterval) {
  // The roots of (k / n - p)^2 = 1.96^2 p (1 - p) / n.
  expect_estimate(mean_of({{1, 81}, {0, 182}}).as_chance(), 0.30798, 0.25529, 0.36621);
  expect_estimate(mean_of({{0, 20}}).as_chance(), 0, 0, 0.16113);
  expect_estimate(mean_of({{1, 20}}).as_chance(), 1, 0.83887, 1);
}

TEST(Estimate, RunsThatAgreeDoNotMakeItCertain) {
  expect_estimate(mean_of({{0.5, 20}}).between(0, 1), 0.5, 0.5 - 0.16113 / 2, 0.5 + 0.16113 / 2);
  EXPECT_TRUE(std::isnan(mean_of({{200, 20}}).as_amount().low));
}

TEST(Estimate, AnAmountsIntervalKeepsToWhatTheRunsGave) {
  // Two units have only 200 hit points to lose, and Student's interval would run to 212.6.
  expect_estimate(mean_of({{200, 9}, {100, 1}}).as_amount(), 190, 167.37843, 200);
  EXPECT_TRUE(std::isnan(mean_of({{200, 4}, {100, 1}}).as_amount().high));
}

TEST(Estimate, AShareCoversARareDisaster) {
  // Most of these studies of 20 runs never see the one run in 30 in which everything leaks.
  std::mt19937 random(1);
  int covered = 0;
  for (int study = 0; study < 400; ++study) {
    Mean mean;
    for (int run = 0; run < 20; ++run) mean.add(random() % 30 == 0 ? 1 : 0);
    covered += mean.between(0, 1).low <= 1.0 / 30 && 1.0 / 30 <= mean.between(0, 1).high ? 1 : 0;
  }
  EXPECT_GE(covered, 380);
}

TEST(Statistics, EachRunCountsOnceWhateverItsSize) {
  const StudyStatistics study = worked_study({}, {{{10, 10}, {990, 0}, {0, 0}}});
  const SettingStatistics& setting = study.settings[0];
  EXPECT_EQ(setting.runs, 3U);
  expect_estimate(setting.leak_rate, 0.5, 0, 1);
  EXPECT_EQ(setting.values[study.measure("rounds_per_kill", 0)].mean, 2);
  EXPECT_NEAR(setting.values[study.measure("damage_taken", 0)].mean, 100.0 / 3, 1e-9);
  EXPECT_NEAR(setting.values[study.measure("exchange", 0)].mean, 1000.0 / (6 * 990), 1e-9);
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
  const StudyStatistics study = worked_study({{"k", {"a", "b"}}}, {red_wins(45), red_wins(55)}, true);
  const std::size_t wins = study.measure("win_rate", 1);
  EXPECT_LT(study.settings[1].values[wins].low, study.settings[0].values[wins].high);
  // Ten of the 100 differences are 1, so the half-width is 1.9842 * sqrt(9 / 99 / 100).
  expect_estimate(study.settings[1].changes[wins], 0.1, 0.04017, 0.15983);
  expect_says(study_answer(study), "Seed by seed, k = b changes win_rate.blue by -10 (-16 to -4) points.");
  expect_says(study_answer(worked_study({{"k", {"a", "b"}}}, {red_wins(45), red_wins(46)}, true)),
              "which could be chance");
}

TEST(Saturation, ClaimsNothingBetweenTheSizesTried) {
  // A straight line from 32 to 128 would cross at 64, but the curve may rise anywhere between them.
  const auto found = find_saturation(
      {{128, {0.6, 0.55, 0.65}, 2}, {8, {0, 0, 0.04}, 0}, {32, {0, 0, 0.04}, 1}, {512, {0.9, 0.85, 0.95}, 3}},
      0.2);
  EXPECT_EQ(found->setting, 2U);
  EXPECT_EQ(saturation_text(*found), "between 32 and 128");
  EXPECT_EQ(saturation_text(*find_saturation({{40, {0.1, 0.05, 0.15}}, {41, {0.3, 0.25, 0.35}}}, 0.2)), "41");
}

TEST(Saturation, IgnoresAnEarlyBlipAndAdmitsWhatIsUnsure) {
  EXPECT_EQ(find_saturation({{1, {0.3}}, {10, {0.1}}, {20, {0.3}}}, 0.2)->under, 10);
  EXPECT_EQ(saturation_text(*find_saturation({{8, {0, 0, 0.1}}, {64, {0.19, 0.1, 0.3}}}, 0.2)),
            "over 64 (with so few runs, over 8)");
  EXPECT_EQ(saturation_text(*find_saturation({{0, {}}, {8, {0.3, 0.2, 0.4}}, {64, {0.9}}}, 0.2)),
            "8 or fewer");
  EXPECT_EQ(saturation_text(*find_saturation({{10, {0.1, 0, 0.25}}, {20, {0.3, 0.25, 0.35}}}, 0.2)),
            "between 10 and 20 (with so few runs, 20 or fewer)");
  EXPECT_FALSE(find_saturation({{0, {}}}, 0.2));
}

TEST(StudyText, SaysHowBigARaidSwampsTheDefenceAndWhy) {
  const StudyStatistics study =
      worked_study({{"raid.wave.count", {"1_000", "500"}}},
                   {Runs(20, {1000, 400, LeakReason::no_stock}), Runs(20, {500, 0})});
  EXPECT_EQ(
      study_text(study),
      "raid.wave.count  runs  leak_rate.blue    change            damage_taken.blue  rounds_per_kill  chief "
      "reason\n"
      "1_000            20    40% (34% to 50%)  -                 4000               2                "
      "no_stock 100%\n"
      "500              20    0% (0% to 16%)    -40 (-50 to -17)  0                  2                -\n\n"
      "A raid of between 500 and 1000 swamps blue's defence: at 1_000, 40% of the threats leak, and 100% of "
      "the "
      "leakers found the launchers out of interceptors.\n"
      "Swamped means that 20% or more leak; 'volley balance' finds the size more closely.\n"
      "Brackets hold 95% intervals over runs. A change is from the first setting, seed by seed.\n");
}

TEST(StudyText, LeadsWithWinsAndCostWhereThereIsVictory) {
  // Blue spends 60 in each of its 70 wins and 30 in each loss, and red 10 in every run.
  EXPECT_EQ(
      study_answer(worked_study({}, {red_wins(30)}, true)),
      "On average, blue wins 70% (60% to 78%) of the runs, red wins 30% (22% to 40%); for each 1 that blue "
      "spends or loses, its enemies spend or lose 0.196 (0.186 to 0.207).");
}

TEST(StudyText, AdmitsTiesAndCallsNoRaidThatAVictoryCutShortHarmless) {
  const StudyStatistics study =
      worked_study({{"raid.wave.count", {"1", "2", "3"}}}, {red_wins(0), red_wins(0), red_wins(1)}, true);
  EXPECT_TRUE(study.saturations.empty());
  expect_says(study_answer(study), "best with raid.wave.count = 1 (level with 1 more)");
  expect_says(study_answer(study), "The difference could be chance.");
}

TEST(StudyText, GivesTheWeakestAndStrongestOfOtherSettings) {
  const StudyStatistics study =
      worked_study({{"raid.wave.count", {"10", "20"}}, {"k", {"x", "y"}}},
                   {{{10, 0}}, {{10, 0}}, {{20, 1}}, {{20, 8, LeakReason::too_late}}});
  ASSERT_EQ(study.saturations.size(), 2U);
  expect_says(study_answer(study),
              "With k = y, a raid of between 10 and 20 (with so few runs, any size) swamps blue's defence");
  expect_says(study_answer(study),
              "With k = x, no raid tried swamps blue's defence in these few runs: at 20, the largest, 5%");
}

TEST(Expectations, HoldTheMeanOfEverySettingAndIncludeTheirEnds) {
  const StudyStatistics study = worked_study({{"k", {"a", "b"}}}, {red_wins(40), red_wins(60)}, true);
  const auto unmet = [&](const std::string& text) {
    const std::vector expectations{parse_expectation(text, study.info)};
    return unmet_text(study, check_expectations(study, expectations));
  };
  for (const char* text : {"win_rate.red=0.4..0.6", "win_rate = 0.4 ..", "change.win_rate.blue=-0.2..-0.2"})
    EXPECT_EQ(unmet(text), "") << text;
  EXPECT_EQ(unmet("win_rate.red=..0.5"),
            "--expect win_rate.red=..0.5 is not met: with k = b, it is 0.6 (0.502 to 0.691)");
  expect_says(unmet("leak_rate.red=0..1"), "has no value");
  for (const char* text : {"", "win_rate.red", "win_rate.red=0.5", "win_rate.red=..", "win_rate.red=0.6..0.4",
                           "win_rate.red=40..60", "win_rate.red=nan..1", "win_rate.green=0..1", "wins=0..1",
                           "change.exchange.red=0..1", "=0..1"}) {
    EXPECT_THROW(unmet(text), InputError) << text;
  }
}

TEST(StudyText, CopesWithNoRaidSize) {
  expect_says(study_answer(worked_study({}, {{{4, 1}, {4, 1}}})), "On average, 25% of the threats leak");
  expect_says(study_answer(worked_study({}, {{{0, 0}}})), "No team takes any damage");
  const std::vector<record::Sweep> words{{"raid.wave.weapon", {"shell", "cruise"}}};
  expect_says(study_answer(worked_study(words, {{{4, 3}}, {{4, 0}}})), "best with raid.wave.weapon = cruise");
  expect_says(study_answer(worked_study(words, {{{4, 0}}, {{4, 0}}})),
              "In every setting, nothing leaks through blue's defence.");
}

TEST(StudyText, WarnsOfMissingRunsAndUnfinishedRaids) {
  const std::string text = study_text(worked_study({{"k", {"1", "2"}}}, {{{10, 0, {}, 3}}, {}}));
  expect_says(text, "holds 1 of the study's 2 runs");
  expect_says(text, "Up to 30% of a setting's threats were still in flight");
  expect_says(text, "gives no intervals");
}

}  // namespace
}  // namespace volley::analysis
