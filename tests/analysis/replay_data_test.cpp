#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "analysis/report/movers.hpp"
#include "analysis/report/page.hpp"
#include "analysis/report/sampler.hpp"
#include "analysis/report/tally.hpp"
#include "analysis/story/story.hpp"
#include "tests/analysis/recorded_battle.hpp"

namespace volley::analysis {
namespace {

/// The furthest that any of a point's values lies from the path at that time.
double distance_from(const Path& path, const PathPoint& point) {
  const std::vector<PathPoint>& points = path.points();
  const auto after = std::ranges::lower_bound(points.begin() + 1, points.end() - 1, point.millisecond, {},
                                              &PathPoint::millisecond);
  const PathPoint& before = *(after - 1);
  const double share =
      1.0 * (point.millisecond - before.millisecond) / (after->millisecond - before.millisecond);
  double furthest = 0;
  for (std::size_t i = 0; i < point.values.size(); ++i) {
    const double drawn = std::lerp(before.values[i], after->values[i], share);
    furthest = std::max(furthest, std::abs(drawn - point.values[i]));
  }
  return furthest;
}

std::uint64_t total(const std::vector<std::int32_t>& bins) {
  return std::accumulate(bins.begin(), bins.end(), std::uint64_t{0});
}

TEST(ResumedReplay, CountsTheWholeBattleAndShowsWhatWasInFlight) {
  const test::Scratch scratch;
  Battle battle(Scenario::load(test::source_path("examples/raid.toml")), test::on("simd"));
  while (battle.threats().intercepted == 0 && !battle.done()) battle.step();
  const std::uint64_t fired_earlier = battle.interceptors().fired;
  test::record_to_end(battle, scratch.path("r.h5"));

  const record::Recording recording(scratch.path("r.h5"));
  const story::Cast cast(recording);
  const TeamTally tally = gather_tally(cast, story::incoming_by_team(cast)).teams.at(0);
  EXPECT_EQ(total(tally.launched), battle.threats().launched);
  EXPECT_EQ(total(tally.intercepted), battle.threats().intercepted);
  EXPECT_EQ(total(tally.expired), battle.threats().expired);
  EXPECT_EQ(total(tally.fired), battle.interceptors().fired - fired_earlier);
  const Movers movers = gather_movers(cast, {});
  ASSERT_FALSE(recording.earlier_launches().empty());
  for (const Event& launch : recording.earlier_launches()) EXPECT_NE(movers.find(launch.id), nullptr);
}

TEST(Paths, AStraightFlightNeedsOnlyItsEnds) {
  Path path;
  for (int step = 0; step <= 100; ++step) path.add({100 * step, {3.0F * step, -2.0F * step, 12, 0}}, 0.125F);
  ASSERT_EQ(path.points().size(), 2U);
  EXPECT_EQ(path.points().back().millisecond, 10'000);
}

TEST(Paths, StayWithinTheirBudgetAndTheirStatedError) {
  for (const std::size_t budget : {100'000, 2000, 300, 1}) {
    std::mt19937 random(budget);
    PathSet set(budget);
    std::vector<std::vector<PathPoint>> truths(20);
    for (std::vector<PathPoint>& truth : truths) {
      const std::size_t path = set.start();
      PathPoint point;
      std::array<float, 4> velocity{};
      for (int step = 0; step < 200; ++step) {
        point.millisecond += 50 + static_cast<int>(random() % 100);
        for (int i = 0; i < 4; ++i) point.values[i] += velocity[i] += (random() % 21) * 0.05F - 0.5F;
        truth.push_back(point);
        set.add(path, point);
      }
    }
    std::size_t points = 0;
    for (std::size_t path = 0; path < truths.size(); ++path) {
      points += set.paths()[path].points().size();
      EXPECT_EQ(set.paths()[path].points().back().values, truths[path].back().values);
      for (const PathPoint& point : truths[path]) {
        ASSERT_LE(distance_from(set.paths()[path], point), set.error() + 1e-3) << budget;
      }
    }
    EXPECT_LE(points, std::max<std::size_t>(budget, 40));
    EXPECT_EQ(set.error() == PathSet::finest, budget == 100'000);
  }
}

TEST(Sampler, KeepsScarceKindsWholeAndSpreadsTheRest) {
  Sampler sampler(105, {{0, 1000}, {1, 5}});
  std::array<int, 2> by_half{};
  std::array<int, 2> by_parity{};
  for (int thing = 0; thing < 1000; ++thing) {
    if (!sampler.take(0)) continue;
    ++by_half[thing / 500];
    ++by_parity[thing % 2];
  }
  for (const int taken : {by_half[0], by_half[1], by_parity[0], by_parity[1]}) EXPECT_NEAR(taken, 50, 3);
  for (int thing = 0; thing < 5; ++thing) EXPECT_TRUE(sampler.take(1));
}

TEST(ReplayData, TheTallyAndTheFatesAgreeWithTheSummary) {
  const test::RecordedBattle battle;
  const record::Recording recording(battle.path);
  const Summary& summary = recording.info().summary;
  ASSERT_GT(summary.threats.leaked, 0U);
  ASSERT_GT(summary.threats.intercepted, 0U);

  const story::Cast cast(recording);
  const TeamTally tally = gather_tally(cast, story::incoming_by_team(cast)).teams.at(0);
  EXPECT_EQ(total(tally.launched), summary.threats.launched);
  EXPECT_EQ(total(tally.intercepted), summary.threats.intercepted);
  EXPECT_EQ(total(tally.leaked), summary.threats.leaked);
  EXPECT_EQ(total(tally.expired), summary.threats.expired);
  EXPECT_EQ(total(tally.fired), summary.interceptors.fired);

  using story::Fate;
  const Movers movers = gather_movers(cast, {});
  std::map<Fate, std::uint64_t> fates;
  for (const Mover& mover : movers.list) fates[mover.fate] += mover.role == Role::threat ? 1 : 0;
  EXPECT_EQ(fates[Fate::impact], summary.threats.leaked);
  EXPECT_EQ(fates[Fate::intercept], summary.threats.intercepted);
  EXPECT_TRUE(movers.thinning.empty());
}

TEST(ReplayData, EveryLimitHoldsAndIsOwnedUpTo) {
  const test::RecordedBattle battle({"raid.wave.count=98", "raid.wave.interval=0.1"});
  const record::Recording recording(battle.path);
  const ReplayLimits limits{.threats = 20,
                            .interceptors = 2,
                            .path_points = 60,
                            .story_lines = 10,
                            .unit_changes = 1,
                            .statuses = 4,
                            .log_lines = 0};
  const story::Cast cast(recording);
  const Movers movers = gather_movers(cast, limits);
  const auto threats = std::ranges::count(movers.list, Role::threat, &Mover::role);
  EXPECT_GE(threats, 18);
  EXPECT_LE(threats, 20);
  EXPECT_LE(std::ranges::count(movers.list, Role::interceptor, &Mover::role), 2);

  std::vector<Id> subjects;
  subjects.reserve(movers.list.size());
  for (const Mover& mover : movers.list) subjects.push_back(mover.id);
  const std::vector<story::Story> whole = story::tell(cast, subjects);
  const std::vector<story::Story> told = story::tell(cast, subjects, limits.story_lines);
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    EXPECT_LE(told[i].lines.size(), 3U);
    EXPECT_EQ(told[i].lines.back().text, whole[i].lines.back().text);
    EXPECT_EQ(told[i].conclusion, whole[i].conclusion);
  }

  const std::string data = run_page_data(recording, limits);
  for (const char* confession :
       {" of 100 threats are shown", "interceptors are shown", "Paths are simplified", "Late changes",
        "stories are shortened", "The log has", "status is kept once"}) {
    EXPECT_NE(data.find(confession), std::string::npos) << confession;
  }
}

}  // namespace
}  // namespace volley::analysis
