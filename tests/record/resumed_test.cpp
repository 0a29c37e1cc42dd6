// Recordings that begin part way through a battle.
#include <set>

#include "host/record/recording.hpp"
#include "host/record/replay.hpp"
#include "tests/record/recorded.hpp"

namespace volley::test {
namespace {

class ResumedRecording : public testing::Test {
 protected:
  void SetUp() override {
    const std::string save = scratch_.path("s.vsave");
    output({"run", scratch_.write("s.toml", short_raid), "--save-at", "6", "--save", save, "--out", whole_});
    output({"resume", save, "--out", rest_});
    std::filesystem::remove(save);
  }

  static std::string output(const std::vector<std::string>& arguments) {
    const Outcome outcome = run_volley(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  Scratch scratch_;
  std::string whole_ = scratch_.path("whole.h5");
  std::string rest_ = scratch_.path("rest.h5");
};

TEST_F(ResumedRecording, HoldsTheRestOfTheBattleAndReplaysAlone) {
  const record::Recording whole(whole_);
  const record::Recording rest(rest_);
  EXPECT_EQ(rest.frames().front().tick, 60U);
  EXPECT_EQ(rest.info().summary.state_hash, whole.info().summary.state_hash);
  EXPECT_EQ(rest.info().summary.rules_hash, Scenario::load(scratch_.path("s.toml")).rules_hash());
  EXPECT_EQ(rest.hashes(100, 1).at(0).state, whole.hashes(100, 1).at(0).state);
  const std::string again = scratch_.path("again.h5");
  EXPECT_NE(output({"replay", rest_, "--backend", "scalar", "--out", again}).find("all 180 recorded"),
            std::string::npos);
  output({"replay", again});

  with_h5py(rest_, "f['save'][40] ^= 1", "r+");
  EXPECT_TRUE(fails_with(run_volley({"replay", rest_}), 2, rest_ + ": the save that it starts from"));
}

TEST_F(ResumedRecording, IsRepairedWithItsSave) {
  with_h5py(rest_, "f.attrs.modify('ending', b'unfinished')\nf.attrs.modify('saved_frames', 31)", "r+");
  const std::string mended = scratch_.path("mended.h5");
  EXPECT_TRUE(output({"repair", rest_, "--out", mended}).starts_with("Saved 30 ticks"));
  output({"replay", mended});
}

TEST_F(ResumedRecording, ExplainsAndExportsWhatWasAlreadyInFlight) {
  const std::vector<Event> flying = record::Recording(rest_).earlier_launches();
  ASSERT_FALSE(flying.empty());
  const std::string id = std::to_string(flying.front().id);
  const std::string told = output({"explain", rest_, "--threat", id});
  const std::string whole = output({"explain", whole_, "--threat", id});
  EXPECT_NE(told.find("already in flight"), std::string::npos) << told;
  EXPECT_TRUE(told.ends_with(whole.substr(whole.rfind('\n', whole.size() - 2)))) << told;

  // Every object that the export moves or removes must have been named first.
  std::istringstream lines(output({"export", rest_, "--format", "acmi", "--out", "-"}));
  std::set<std::string> named;
  for (std::string line; std::getline(lines, line);) {
    const std::string object = line.substr(0, line.find(','));
    if (line.find(",Name=") != std::string::npos) named.insert(object);
    if (line.find(",T=") != std::string::npos) {
      ASSERT_TRUE(named.contains(object)) << line;
    }
  }
  EXPECT_GT(named.size(), flying.size());
  EXPECT_NE(output({"report", rest_, "--out", "-"}).find(R"("start":6000)"), std::string::npos);
}

TEST(RecordingUnderWay, ReplaysACommandThatWaitedInItsSaveOnlyOnce) {
  const Scratch scratch;
  Battle battle(Scenario::parse(short_raid), on("simd"));
  while (battle.tick() < 20) battle.step();
  battle.command({.action = Action::spawn, .unit = "before", .name = "depot", .to = Place{10, 20}});
  record::Recorder recorder(scratch.path("r.h5"), battle);
  battle.command({.action = Action::spawn, .unit = "after", .name = "depot", .to = Place{30, 20}});
  for (; battle.tick() < 30; recorder.after_step()) battle.step();
  recorder.finish();

  const record::Recording recording(scratch.path("r.h5"));
  EXPECT_EQ(recording.commands().size(), 2U);
  Battle again = record::starting_battle(recording, on("scalar"));
  EXPECT_FALSE(record::replay(recording, again));
  EXPECT_EQ(again.state_hash(), battle.state_hash());
}

}  // namespace
}  // namespace volley::test
