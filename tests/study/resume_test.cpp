#include <chrono>
#include <random>
#include <thread>

#include "host/record/repair.hpp"
#include "host/study/ledger.hpp"
#include "tests/study/studied.hpp"

namespace volley::test {
namespace {

std::uint64_t saved_rows(const std::string& out) {
  const std::string path = record::store::latest_work(out);
  if (!std::filesystem::exists(path)) return 0;
  return record::StudyReader(record::store::File::open(path, record::store::Accept::any)).readable_rows();
}

TEST_F(Study, ThirtyKillsAndInterruptsAtRandomMomentsEndWithTheSameRows) {
  constexpr int runs = 150;
  const std::string expected = expected_csv(runs);
  const std::string out = scratch_.path("s.h5");
  std::vector<std::string> words =
      command("s.h5", {"--resume", "--batch", "3", "--threads", "2", "--csv", scratch_.path("s.csv")}, runs);
  words.insert(words.begin(), VOLLEY_PROGRAM);
  std::mt19937 random(5);
  std::uint64_t saved = 0;
  // The moments stretch while kills come before any work, so they suit a machine of any speed.
  unsigned span = 20'000;
  for (int stop = 0; stop < 30; ++stop) {
    Process study(words);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % span));
    study.signal(stop % 3 == 0 ? SIGINT : SIGKILL);
    const Outcome outcome = study.wait();
    ASSERT_NE(outcome.status, 2) << outcome.err;
    const std::uint64_t now_saved = saved_rows(out);
    ASSERT_GE(now_saved, saved);
    span = now_saved == saved ? std::min(span * 3 / 2, 400'000U) : span * 4 / 5;
    saved = now_saved;
    if (outcome.status != 0) continue;
    ASSERT_EQ(scratch_.read("s.csv"), expected);
    std::filesystem::remove(out);
    saved = 0;
  }
  const Outcome last = run_program(words);
  ASSERT_EQ(last.status, 0) << last.err;
  EXPECT_EQ(scratch_.read("s.csv"), expected);
  EXPECT_FALSE(std::filesystem::exists(out + ".partial"));
}

/// Deals three batches, hands in the third and the first, and dies with the second still out.
[[noreturn]] void die_with_a_batch_out(const study::StudyRequest& request) {
  const scenario::ScenarioFile file(request.scenario);
  const study::Plan plan(request, file);
  study::Ledger ledger(request, plan, {});
  const auto rows_of = [&](const std::vector<std::uint64_t>& runs) {
    std::vector<record::StudyRow> rows;
    rows.reserve(runs.size());
    for (const std::uint64_t run : runs) {
      rows.push_back({.run = run, .setting = plan.setting_of(run), .seed = plan.info().seed_of(run)});
    }
    return rows;
  };
  const std::array batches = {ledger.exchange({}, {}, 1), ledger.exchange({}, {}, 1),
                              ledger.exchange({}, {}, 1)};
  ledger.exchange(rows_of(batches[2]), {}, 1);
  ledger.exchange(rows_of(batches[0]), {}, 1);
  std::raise(SIGKILL);
  std::abort();
}

TEST_F(Study, ResumeRepeatsOnlyTheBatchThatWasOutAndSparesAnOlderFile) {
  study::StudyRequest killed = request();
  killed.batch = 4;
  scratch_.write("s.h5", "older");
  EXPECT_EXIT(die_with_a_batch_out(killed), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(scratch_.read("s.h5"), "older");
  EXPECT_EQ(record::repair(killed.out, scratch_.path("mended.h5")).kept, 8U);
  EXPECT_EQ(with_h5py(scratch_.path("mended.h5"), "print(*f['runs/run'])"), "0 1 2 3 8 9 10 11\n");

  killed.resume = true;
  study::run_study(killed);
  // The rows that were handed in have no ticks, so any that was fought again would show.
  const std::vector<record::StudyRow> rows = record::StudyFile(killed.out).rows(0, 100);
  ASSERT_EQ(rows.size(), 20U);
  for (const record::StudyRow& row : rows)
    EXPECT_EQ(row.ticks == 0, row.run < 12 && row.run / 4 != 1) << row.run;
}

TEST_F(Study, ForgettingResumeKeepsItsOwnSavedRowsAndNoOthers) {
  study::StudyRequest killed = request();
  killed.batch = 4;
  for (const bool same : {true, false}) {
    EXPECT_EXIT(die_with_a_batch_out(killed), testing::KilledBySignal(SIGKILL), "");
    EXPECT_TRUE(fails_with(run_volley(command("s.h5", {}, same ? 5 : 6)), 0,
                           same ? "8 of 20 runs are saved" : "unfinished study: --runs differs"));
    EXPECT_EQ(record::StudyFile(killed.out).rows(0, 1).front().ticks == 0, same);
  }
}

TEST_F(Study, WorkSurvivesAnotherStudyThatWasStoppedOverIt) {
  study::StudyRequest killed = request();
  killed.batch = 4;
  EXPECT_EXIT(die_with_a_batch_out(killed), testing::KilledBySignal(SIGKILL), "");
  killed.runs = 50;
  EXPECT_EXIT(die_with_a_batch_out(killed), testing::KilledBySignal(SIGKILL), "");
  EXPECT_TRUE(fails_with(run_volley(command("s.h5", {"--resume"})), 2, "Move or delete"));
  EXPECT_EQ(saved_rows(killed.out), 8U);
  EXPECT_TRUE(fails_with(run_volley(command("s.h5")), 0, "8 of 20 runs are saved"));
  EXPECT_EQ(record::StudyFile(killed.out).rows(0, 1).front().ticks, 0U);
  EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"s.h5", "s.toml"}));
}

TEST_F(Study, ResumingAnotherStudyIsRefusedByNameAndChangesNothing) {
  study::run_study(request());
  const std::string before = scratch_.read("s.h5");
  const auto resume_with = [&](std::vector<std::string> more, int runs = 5) {
    more.emplace_back("--resume");
    return run_volley(command("s.h5", more, runs));
  };
  EXPECT_TRUE(
      fails_with(resume_with({"--set", "raid.wave.spread=61"}), 2, "the scenario differs under [[raid]]"));
  EXPECT_TRUE(fails_with(resume_with({"--sweep", "raid.wave.start=1,2"}), 2, "--sweep differs"));
  EXPECT_TRUE(fails_with(resume_with({}, 6), 2, "--runs differs"));
  EXPECT_TRUE(fails_with(resume_with({"--shard", "1/2"}), 2, "--shard differs"));
  EXPECT_TRUE(scratch_.read("s.h5") == before);
  EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"s.h5", "s.toml"}));

  scratch_.write("s.toml", std::string("# Comments and layout change nothing.\n") + short_raid);
  EXPECT_TRUE(fails_with(resume_with({}), 0, "20 of 20 runs are saved"));
}

TEST_F(Study, AStopThatSavedNothingCanBeResumedOverAnOlderStudy) {
  const std::string expected = expected_csv(2);
  study::StudyRequest older = request();
  older.runs = 1;
  study::StudyRequest newer = request();
  newer.runs = 2;
  const auto stop_at = [](const char* step) {
    return study::StudyHooks{.preparing = [step](std::string_view now, auto done, auto /*total*/) {
      if (now.starts_with(step) && done == 2) throw study::Stopped("");
    }};
  };
  const study::StudyHooks fighting{
      .progress = [](auto /*done*/, auto /*total*/) { throw study::Stopped(""); }};
  for (const study::StudyHooks& hooks : {stop_at("Loading"), stop_at("Storing"), fighting}) {
    study::run_study(older);
    const std::string before = scratch_.read("s.h5");
    for (const bool resume : {false, true}) {
      newer.resume = resume;
      EXPECT_THROW(study::run_study(newer, hooks), study::Stopped);
      EXPECT_TRUE(scratch_.read("s.h5") == before);
    }
    study::run_study(newer);
    EXPECT_EQ(csv_of("s.h5"), expected);
    EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"s.h5", "s.toml"}));
  }
}

TEST_F(Study, AFullDiskStopsItAndResumeKeepsWhatWasSaved) {
  const std::string expected = expected_csv(30);
  const std::vector<std::string> words = command("s.h5", {"--resume", "--batch", "1", "--threads", "2"}, 30);
  EXPECT_TRUE(fails_with(run_volley_with_room(90, words), 1, "s.h5: cannot write: File too large"));
  EXPECT_GT(saved_rows(scratch_.path("s.h5")), 0U);
  ASSERT_EQ(run_volley(words).status, 0);
  EXPECT_EQ(csv_of("s.h5"), expected);
}

}  // namespace
}  // namespace volley::test
