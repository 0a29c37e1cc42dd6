// Recordings and studies whose state hashes are of release 0.1's kind.
#include "host/record/event_match.hpp"
#include "host/record/study_layout.hpp"
#include "host/scenario/fingerprint.hpp"
#include "tests/record/recorded.hpp"

namespace volley::test {
namespace {

constexpr const char* older_kind = "state hashes are of an older kind";

void expect_replays_without_hashes(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_volley(arguments);
  EXPECT_EQ(outcome.status, 0) << arguments[1] << outcome.err;
  EXPECT_NE(outcome.out.find(older_kind), std::string::npos) << outcome.out;
}

/// Makes a file of this release look like one of release 0.1.
void age_file(const std::string& path, const char* hashes) {
  with_h5py(path, std::string("del f.attrs['state_hash_kind']\nf['") + hashes + "'][:] = 1", "r+");
}

TEST(OlderHashes, TheFixturesAreComparedWithoutThem) {
  // This one's radar follows rules from before the release, so its events really do differ.
  const Outcome run = run_volley({"replay", source_path("tests/record/fixtures/run_v1.h5")});
  EXPECT_NE(run.out.find(older_kind), std::string::npos) << run.out;
  EXPECT_TRUE(fails_with(run, 1, "the track event (firm) of id 3 now has position"));
  expect_replays_without_hashes({"replay", source_path("tests/record/fixtures/study_v1.h5"), "--run", "4"});
}

TEST(OlderHashes, TheReleasedFilesReplayAndExport) {
  const std::string folder = shared_path("released/0fde847");
  if (folder.empty()) GTEST_SKIP() << "../shared/released is absent";
  // Each matches until its first event that hangs on a rule which has changed: how a cruise missile climbs,
  // and how a gun is aimed.
  for (const auto& [name, event] :
       {std::pair("/raid", "the track event (new) of id 3 now has position"),
        std::pair("/dogfight", "the impact event (never_seen) of id 9 now has")}) {
    const std::string path = folder + name + ".h5";
    const Outcome outcome = run_volley({"replay", path});
    EXPECT_NE(outcome.out.find(older_kind), std::string::npos) << outcome.out;
    EXPECT_TRUE(fails_with(outcome, 1, event));
    EXPECT_TRUE(fails_with(outcome, 1, "the game's rules have changed since"));
    for (const char* format : {"csv", "events", "acmi"})
      EXPECT_EQ(run_volley({"export", path, "--format", format, "--out", "-"}).status, 0) << name << format;
    EXPECT_EQ(run_volley({"report", path, "--out", "-"}).status, 0) << name;
    EXPECT_EQ(run_volley({"explain", path}).status, 0) << name;
  }
  // The raid's result is still the one that the release printed.
  const std::string released = read_file(folder + "/raid.json");
  const std::size_t from = released.find(R"("threats")");
  const std::string totals = released.substr(from, released.find(R"("units")") - from);
  const Scratch scratch;
  const std::string scenario =
      scratch.write("raid.toml", record::Recording(folder + "/raid.h5").info().scenario);
  EXPECT_NE(run_volley({"run", scenario, "--json"}).out.find(totals), std::string::npos) << totals;
  expect_replays_without_hashes({"replay", folder + "/study.h5", "--run", "1"});
  EXPECT_EQ(run_volley({"export", folder + "/study.h5", "--format", "csv", "--out", "-"}).out,
            read_file(folder + "/study.csv"));
}

TEST(OlderHashes, AStudysFingerprintIsStillWorkedOutTheSameWay) {
  const record::StudyReader study(record::store::File::open(source_path("tests/record/fixtures/study_v1.h5"),
                                                            record::store::Accept::finished));
  const record::StoredScenario stored = study.header().scenario(1);
  EXPECT_EQ(scenario::fingerprint(stored.resolved, stored.terrain), study.header().fingerprints.at(1));
}

TEST(OlderHashes, ReplayNamesTheFirstEventThatDiffersAndRepairKeepsTheKind) {
  const Scratch scratch;
  const std::string path = scratch.path("r.h5");
  record_battle(Scenario::parse(short_raid), path);
  EXPECT_NE(run_volley({"replay", path, "--json"}).out.find(R"("hashes_compared":true)"), std::string::npos);
  age_file(path, "hashes/state");
  ASSERT_EQ(run_volley({"repair", path, "--out", scratch.path("copy.h5")}).status, 0);
  expect_replays_without_hashes({"replay", scratch.path("copy.h5")});

  const std::vector<Event> events = record::Recording(path).events(30, 1);
  with_h5py(path, "f['events/value'][30] = 1234.5\nf['events/value'][-1] = 7", "r+");
  const Outcome changed = run_volley({"replay", path, "--json"});
  EXPECT_TRUE(fails_with(changed, 1, older_kind));
  EXPECT_TRUE(fails_with(changed, 1, "first differs at tick " + std::to_string(events.at(0).tick) + " "));
  EXPECT_TRUE(fails_with(changed, 1, "of id " + std::to_string(events.at(0).id) + " now has value"));
  EXPECT_TRUE(fails_with(changed, 1, "not 1234.5"));
  EXPECT_NE(changed.out.find(R"("hashes_compared":false)"), std::string::npos);
}

TEST(OlderHashes, StudiesNeverMixTwoKindsOrLoseRows) {
  const Scratch scratch;
  const std::string scenario = scratch.write("s.toml", short_raid);
  const auto study = [&](const std::string& out, const std::string& shard,
                         const std::string& last = "--runs=2") {
    return run_volley({"study", scenario, "--shard", shard, "--out", out, last});
  };
  const std::string a = scratch.path("a.h5");
  const std::string b = scratch.path("b.h5");
  const std::string both = scratch.path("both.h5");
  ASSERT_EQ(study(a, "1/2").status, 0);
  ASSERT_EQ(study(b, "2/2").status, 0);
  age_file(a, "runs/state_hash");
  EXPECT_TRUE(fails_with(run_volley({"merge", a, b, "--out", both}), 2, a + " has an older kind"));
  age_file(b, "runs/state_hash");
  ASSERT_EQ(run_volley({"merge", a, b, "--out", both}).status, 0);
  expect_replays_without_hashes({"replay", both, "--run", "1"});
  with_h5py(both, "f['runs/interceptors_fired'][1] = 999", "r+");
  EXPECT_TRUE(fails_with(run_volley({"replay", both, "--run", "1"}), 1, "now ends with interceptors_fired"));

  with_h5py(a, "f.attrs.modify('ending', b'unfinished')", "r+");
  const std::string before = read_file(a);
  EXPECT_TRUE(fails_with(study(a, "1/2", "--resume"), 2, older_kind));
  EXPECT_TRUE(fails_with(study(a, "1/2"), 2, older_kind));
  EXPECT_TRUE(read_file(a) == before);
}

TEST(EventDifference, ReadsEveryFieldAndIgnoresOrder) {
  const Event first{.id = 1};
  const Event second{.kind = EventKind::impact, .id = 2};
  const std::vector both = {first, second};
  EXPECT_EQ(record::event_difference(both, std::vector{second, first}), "");
  EXPECT_EQ(record::event_difference(both, {&first, 1}), "the impact event of id 2 is not in the replay");
  EXPECT_EQ(record::event_difference(both, std::vector{first, second, first}),
            "the launch event of id 1 is not in the recording");
  const std::vector<std::pair<Event, std::string>> changes = {
      {{.time = 1, .id = 1}, "time 1, not 0"},
      {{.tick = 1, .id = 1}, "tick 1"},
      {{.team = 1, .id = 1}, "team 1"},
      {{.weapon = 1, .id = 1}, "weapon 1"},
      {{.id = 1, .other = 1}, "other 1"},
      {{.id = 1, .unit = 1}, "unit 1"},
      {{.id = 1, .position = {0, 0, 1}}, "position [0, 0, 1]"},
      {{.id = 1, .value = 1}, "value 1"},
      {{.id = 1, .reason = "lost"}, "reason 'lost'"}};
  for (const auto& [changed, words] : changes) {
    EXPECT_NE(record::event_difference(both, std::vector{changed, second}).find("now has " + words),
              std::string::npos)
        << words;
  }
}

}  // namespace
}  // namespace volley::test
