// Runs that fail or are killed, and what they leave behind.
#include <chrono>
#include <thread>

#include "host/record/recording.hpp"
#include "host/record/repair.hpp"
#include "host/record/store/file.hpp"
#include "tests/record/recorded.hpp"

namespace volley::test {
namespace {

class FailedRun : public testing::Test {
 protected:
  /// Starts a day-long battle, and kills it once its file shows that it has saved some ticks.
  void run_and_kill(const std::string& working) const {
    Process run({VOLLEY_PROGRAM, "run", scenario_, "--threads", "1", "--set", "duration=86400", "--set",
                 "raid.wave.count=800000", "--set", "raid.wave.interval=0.1", "--out", path_});
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (saved_frames(working) < 2) {
      ASSERT_LT(std::chrono::steady_clock::now(), give_up) << run.err();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    EXPECT_TRUE(fails_with(run_volley({"run", scenario_, "--out", path_}), 2, "still writing"));
    run.signal(SIGKILL);
    ASSERT_EQ(run.wait().status, 128 + SIGKILL);
  }

  static std::uint64_t saved_frames(const std::string& path) {
    try {
      return record::store::File::open(path, record::store::Accept::any).whole("saved_frames");
    } catch (const InputError&) {
      return 0;
    }
  }

  void expect_repairable(const std::string& working) const {
    const std::string before = read_file(working);
    const Outcome repaired = run_volley({"repair", path_, "--out", mended_});
    ASSERT_EQ(repaired.status, 0) << repaired.err;
    EXPECT_TRUE(read_file(working) == before);
    EXPECT_EQ(
        with_h5py(mended_,
                  "print(f.attrs['ending'].decode(), f.attrs['ticks'] == len(f['hashes/state'][:]) > 0)"),
        "repaired True\n");
    const Outcome replayed = run_volley({"replay", mended_, "--threads", "1"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
  }

  Scratch scratch_;
  std::string scenario_ = scratch_.write("s.toml", short_raid);
  std::string path_ = scratch_.path("r.h5");
  std::string mended_ = scratch_.path("mended.h5");
};

TEST_F(FailedRun, AKilledOneIsRepairedAndTheOriginalUntouched) {
  ASSERT_NO_FATAL_FAILURE(run_and_kill(path_));
  EXPECT_TRUE(fails_with(run_volley({"replay", path_}), 2, "volley repair"));
  EXPECT_TRUE(fails_with(run_volley({"repair", path_, "--out", path_}), 2, "would overwrite"));
  expect_repairable(path_);
}

TEST_F(FailedRun, AKilledOneSparesTheOlderFileAndIsRepairedByTheSameName) {
  scratch_.write("r.h5", "older");
  ASSERT_NO_FATAL_FAILURE(run_and_kill(path_ + ".partial"));
  expect_repairable(path_ + ".partial");
  EXPECT_EQ(read_file(path_), "older");
  ASSERT_EQ(run_volley({"run", scenario_, "--out", path_}).status, 0);
  EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"mended.h5", "r.h5", "s.toml"}));
}

TEST_F(FailedRun, RepairKeepsWhatComesBeforeACorruptChunk) {
  record_battle(Scenario::parse(short_raid, {"raid.wave.count=400", "raid.wave.interval=0"}), path_);
  EXPECT_TRUE(record::repair(path_, mended_).whole);
  EXPECT_EQ(record::Recording(mended_).info().ending, record::Ending::complete);

  std::string bytes = read_file(path_);
  const std::string place = with_h5py(path_, "print(f['projectiles/y'].id.get_chunk_info(2).byte_offset)");
  bytes.replace(std::stoul(place) + 100, 8, "damaged!");
  scratch_.write("r.h5", bytes);
  const record::Repaired repaired = record::repair(path_, mended_);
  EXPECT_FALSE(repaired.whole);
  // Two chunks of 16,384 rows, and 400 threats and a few interceptors in each frame.
  EXPECT_NEAR(static_cast<double>(repaired.kept), 2 * 16384 / 400.0, 3);
  EXPECT_EQ(run_volley({"replay", mended_}).status, 0);
}

TEST_F(FailedRun, AFullDiskIsAPlainErrorThatSparesTheOlderFile) {
  const std::vector<std::string> run = {
      "run", scenario_, "--set", "raid.wave.count=400", "--set", "raid.wave.interval=0", "--out", path_};
  ASSERT_EQ(run_volley(run).status, 0);
  std::string older = read_file(path_);
  const auto needed = [&] { return static_cast<int>(older.size() / 1024); };
  for (int room : {1, 8, 40, 70, needed() / 2, needed() - 2}) {
    Outcome outcome = run_volley_with_room(room, run);
    // Saves follow the wall clock and each takes some room, so a quicker run may fit. It must then be whole.
    while (outcome.status == 0) {
      ASSERT_EQ(run_volley({"replay", path_}).status, 0) << room;
      older = read_file(path_);
      ASSERT_LE(needed(), room);
      room = needed() - 2;
      outcome = run_volley_with_room(room, run);
    }
    EXPECT_TRUE(fails_with(outcome, 1, path_ + ": cannot write: File too large")) << room;
    EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
    EXPECT_TRUE(read_file(path_) == older);
    EXPECT_EQ(scratch_.names(), (std::vector<std::string>{"r.h5", "s.toml"}));
  }
}

TEST_F(FailedRun, AnAbandonedRecorderLeavesNothing) {
  Battle battle(Scenario::parse(short_raid), on("simd"));
  EXPECT_THROW(record::Recorder(scratch_.path("no/folder.h5"), battle), InputError);
  EXPECT_THROW(record::Recorder(scratch_.path(""), battle), InputError);
  {
    record::Recorder recorder(path_, battle);
    battle.step();
    recorder.after_step();
  }
  EXPECT_EQ(scratch_.names(), std::vector<std::string>{"s.toml"});
}

}  // namespace
}  // namespace volley::test
