#include "host/record/recording.hpp"

#include <map>

#include "host/record/csv.hpp"
#include "host/record/replay.hpp"
#include "host/record/store/column.hpp"
#include "host/record/study_file.hpp"
#include "tests/record/recorded.hpp"

namespace volley::test {
namespace {

std::optional<record::Divergence> replay_file(const std::string& path, const std::string& backend = "simd") {
  const record::Recording recording(path);
  Battle battle = record::starting_battle(recording, on(backend));
  return record::replay(recording, battle);
}

void hold_fire_for_a_while(Battle& battle) {
  if (battle.tick() == 40) battle.command({.action = Action::hold_fire});
  if (battle.tick() == 55) battle.command({.action = Action::weapons_free});
  if (battle.tick() == 55) {
    battle.command({.action = Action::spawn, .unit = "</script>é", .name = "depot", .to = Place{10, 20}});
  }
}

TEST(Recording, WatchedRecordedOrNeitherGiveOneHash) {
  const Scenario scenario = Scenario::parse(short_raid);
  Battle neither(scenario, {.backend = "simd", .threads = 1, .events = false});
  while (!neither.done()) neither.step();

  Battle watched(scenario, on("simd"));
  std::size_t seen = 0;
  while (!watched.done()) {
    watched.step();
    seen += watched.projectiles().id.size() + watched.units().size() + watched.network("blue").tracks.size();
    static_cast<void>(watched.summary());
  }
  ASSERT_GT(seen, 0U);

  const Scratch scratch;
  EXPECT_EQ(watched.state_hash(), neither.state_hash());
  EXPECT_EQ(record_battle(scenario, scratch.path("a.h5")).state_hash, neither.state_hash());
  EXPECT_EQ(record_battle(scenario, scratch.path("b.h5"), {.frame_rate = 1000, .paced = true}).state_hash,
            neither.state_hash());
}

TEST(Recording, HoldsEveryEventAndTheSummary) {
  // Enough shots for the events and projectiles to fill several chunks.
  const Scenario scenario = Scenario::parse(short_raid, {"raid.wave.count=9000", "raid.wave.interval=0"});
  const Fought fought = fight(scenario);
  const Scratch scratch;
  record_battle(scenario, scratch.path("r.h5"), {.frame_rate = 1});
  EXPECT_EQ(scratch.names(), std::vector<std::string>{"r.h5"});

  const record::Recording recording(scratch.path("r.h5"));
  const auto fields = [](const Event& e) {
    return std::tuple(e.time, e.tick, e.kind, e.team, e.weapon, e.id, e.other, e.unit, e.position, e.value,
                      std::string(e.reason));
  };
  std::size_t next = 0;
  recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) ASSERT_TRUE(fields(event) == fields(fought.events.at(next++))) << next;
  });
  EXPECT_EQ(next, fought.events.size());
  EXPECT_GT(next, 16384U);

  const record::RecordingInfo& info = recording.info();
  EXPECT_EQ(info.ending, record::Ending::complete);
  EXPECT_EQ(info.scenario, scenario.resolved());
  EXPECT_EQ(info.weapons, scenario.weapons());
  EXPECT_EQ(info.summary.state_hash, fought.summary.state_hash);
  EXPECT_EQ(info.summary.threats.leaked_by, fought.summary.threats.leaked_by);
  EXPECT_EQ(info.summary.interceptors.fired, fought.summary.interceptors.fired);
  EXPECT_EQ(info.summary.units.at(0).health, fought.health("depot"));
  EXPECT_EQ(recording.frames().size(), 25U);
}

TEST(Recording, FramesMatchTheBattleReadInAnyOrder) {
  const Scratch scratch;
  std::vector<std::map<Id, Vec3>> truth;
  std::vector<std::array<std::string, 3>> statuses;
  record_battle(Scenario::parse(short_raid), scratch.path("r.h5"), {}, [&](Battle& battle) {
    const ProjectileColumns in = battle.projectiles();
    truth.emplace_back();
    for (std::size_t i = 0; i < in.id.size(); ++i) {
      if (in.id[i] != 0) truth.back()[in.id[i]] = {in.x[i], in.y[i], in.z[i]};
    }
    statuses.push_back(battle.network("blue").status);
  });
  const record::Recording recording(scratch.path("r.h5"));
  ASSERT_EQ(recording.frames().size(), truth.size() + 1);
  for (std::size_t tick = truth.size(); tick-- > 0;) {
    const record::Frame frame = recording.frame(tick);
    ASSERT_EQ(frame.tick, tick);
    ASSERT_EQ(frame.projectiles.size(), truth[tick].size());
    for (const record::ProjectileState& shot : frame.projectiles) {
      ASSERT_LE(distance(shot.position, truth[tick].at(shot.id)), std::sqrt(3.0F) / 128);
    }
    ASSERT_EQ(frame.units.at(1).position.y, 300);
  }
  EXPECT_GT(recording.statuses().size(), 3U);
  for (const record::RecordedStatus& status : recording.statuses()) {
    EXPECT_EQ(status.team, 0);
    if (status.tick < statuses.size()) {
      EXPECT_EQ(status.lines, statuses[status.tick]);
    }
  }
}

TEST(Recording, LargeBattlesHaveFewerFramesByDefault) {
  const Scratch scratch;
  record_battle(Scenario::parse(short_raid, {"duration=3", "raid.wave.count=12500", "raid.wave.interval=0"}),
                scratch.path("r.h5"));
  EXPECT_EQ(record::Recording(scratch.path("r.h5")).frames().size(), 7U);
}

TEST(Recording, UnitsThinTheStateHashesAsProjectilesDo) {
  std::string crowd = "duration = 1\n";
  for (int i = 0; i < 200; ++i)
    crowd += "[[unit]]\ntype = 'depot'\nposition = [" + std::to_string(5 * i) + ", 9]\n";
  const Scratch scratch;
  record_battle(Scenario::parse(crowd), scratch.path("r.h5"), {.frame_rate = 1});
  const auto hashes = record::Recording(scratch.path("r.h5")).hashes(0, 100);
  EXPECT_EQ(std::ranges::count_if(hashes, [](const auto& tick) { return tick.state.has_value(); }), 10);
}

TEST(Recording, StandsAloneAndReplaysItsCommandsOnAnotherBackEnd) {
  const Scratch scratch;
  scratch.write("map.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n4 5 6.5\n");
  const Scenario scenario = Scenario::load(scratch.write("s.toml", short_raid), {"world.heightmap=map.asc"});
  const Summary summary = record_battle(scenario, scratch.path("r.h5"), {}, hold_fire_for_a_while);
  ASSERT_NE(summary.state_hash, fight(scenario).summary.state_hash);
  std::filesystem::remove(scratch.path("map.asc"));

  const record::Recording recording(scratch.path("r.h5"));
  EXPECT_EQ(recording.info().terrain.heights, scenario.terrain().heights);
  ASSERT_EQ(recording.commands().size(), 3U);
  EXPECT_EQ(recording.commands()[0].tick, 40U);
  EXPECT_EQ(recording.info().units.back().name, "</script>é");
  EXPECT_FALSE(replay_file(scratch.path("r.h5"), "scalar"));
}

TEST(Recording, KeepsACommandThatIsLongerThanARow) {
  const Scratch scratch;
  Command spawn{.action = Action::spawn, .unit = "far", .name = "tank", .to = Place{100, 100}};
  for (int i = 0; i < 100; ++i) spawn.route.push_back({100 + i / 3.0F, 200 + i / 7.0F, 1 + i / 9.0F});
  ASSERT_GT(format_command(spawn).size(), 2048U);
  Battle battle(Scenario::parse(short_raid), on("simd"));
  record::Recorder recorder(scratch.path("r.h5"), battle);
  battle.command(spawn);
  battle.command({.action = Action::hold_fire});
  for (; battle.tick() < 10; recorder.after_step()) battle.step();
  recorder.finish();

  const record::Recording recording(scratch.path("r.h5"));
  ASSERT_EQ(recording.commands().size(), 2U);
  EXPECT_EQ(recording.commands()[0].text, format_command(spawn));
  EXPECT_FALSE(replay_file(scratch.path("r.h5"), "scalar"));
}

TEST(Recording, OneStoppedEarlyReplaysToItsEnd) {
  const Scratch scratch;
  for (const std::uint32_t ticks : {0U, 33U}) {
    Battle battle(Scenario::parse(short_raid), on("simd"));
    record::Recorder recorder(scratch.path("r.h5"), battle, {.frame_rate = 1});
    for (; battle.tick() < ticks; recorder.after_step()) battle.step();
    recorder.finish();
    const record::Recording recording(scratch.path("r.h5"));
    EXPECT_EQ(recording.info().ending, record::Ending::stopped);
    EXPECT_EQ(recording.frames().back().tick, ticks);
    EXPECT_FALSE(replay_file(scratch.path("r.h5")));
  }
}

TEST(Replay, NamesTheFirstTickThatDiffers) {
  const Scratch scratch;
  const std::string path = scratch.path("r.h5");
  record_battle(Scenario::parse(short_raid), path, {}, hold_fire_for_a_while);
  const Outcome same = run_volley({"replay", path, "--json"});
  EXPECT_EQ(same.status, 0) << same.err;
  EXPECT_NE(same.out.find(R"("matches":true)"), std::string::npos);

  with_h5py(path, "f['commands/tick'][0] = 37", "r+");
  const Outcome changed = run_volley({"replay", path, "--json"});
  EXPECT_TRUE(fails_with(changed, 1, "first differs at tick 37 "));
  EXPECT_TRUE(fails_with(changed, 1, "the command event (hold_fire)"));
  EXPECT_NE(changed.out.find(R"("first_differing_tick":37,"earliest_tick":37)"), std::string::npos)
      << changed.out;
}

TEST(Replay, BoundsADifferenceThatNoEventShows) {
  const Scratch scratch;
  const std::string path = scratch.path("r.h5");
  const auto raid = [](const char* speed) {
    return Scenario::parse(short_raid, {"duration=1", "raid.wave.count=1000", "raid.wave.interval=0", speed});
  };
  record_battle(raid("weapon.direct.speed=40"), path, {.frame_rate = 1});
  Battle faster(raid("weapon.direct.speed=41"), on("simd"));
  const auto found = record::replay(record::Recording(path), faster);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->earliest, 0U);
  EXPECT_LE(found->tick, 1000U / 256);
}

TEST(Recording, PlainH5pyAndH5dumpReadIt) {
  const Scratch scratch;
  const std::string path = scratch.path("r.h5");
  const Summary summary = record_battle(Scenario::parse(short_raid), path);
  const std::string printed = with_h5py(path, R"(
f.visititems(lambda name, item: None if isinstance(item, h5py.Group) or item[:] is not None else name)
kinds = list(f['names/event_kinds'].asstr())
print(f.attrs['state_hash'], (f['events/kind'][:] == kinds.index('launch')).sum(), f['roster/name'].asstr()[1],
      f['frames/projectiles_end'][-1] == len(f['projectiles/x']), f['projectiles/x'].compression))");
  EXPECT_EQ(printed, std::to_string(summary.state_hash) + " " +
                         std::to_string(summary.threats.launched + summary.interceptors.fired) +
                         " battery True gzip\n");
  const Outcome dump = run_program({"h5dump", path});
  EXPECT_EQ(dump.status, 0) << dump.err;
  EXPECT_NE(dump.out.find("Short raid"), std::string::npos);
}

// The fixtures were written by release 0.1.0. Never make them again: add new ones for a new version.
TEST(Recording, FormatVersion1StillOpensWhole) {
  const record::Recording recording(source_path("tests/record/fixtures/run_v1.h5"));
  EXPECT_EQ(recording.info().name, "Short raid");
  EXPECT_EQ(recording.events(0, 100'000).size(), recording.event_count());
  EXPECT_EQ(recording.hashes(0, 100'000).size(), 240U);
  EXPECT_FALSE(recording.statuses().empty());
  EXPECT_TRUE(recording.commands().empty());
  for (std::size_t i = 0; i < recording.frames().size(); ++i) EXPECT_EQ(recording.frame(i).units.size(), 2U);

  const record::StudyFile study(source_path("tests/record/fixtures/study_v1.h5"));
  EXPECT_EQ(study.info().values(1), std::vector<std::string>{"12"});
  EXPECT_EQ(study.rows(0, 100).size(), 6U);
  EXPECT_NE(study.scenario(1).resolved.find("count = 12"), std::string::npos);
}

TEST(StoredText, IsCutBetweenCharacters) {
  EXPECT_EQ(record::store::Text<4>("abcd").str(), "abcd");
  EXPECT_EQ(record::store::Text<4>("abcé").str(), "abc");
}

TEST(CsvCell, KeepsTextAsTextAndNumbersAsNumbers) {
  const std::map<std::string, std::string> cells = {
      {"=1+1", "'=1+1"},      {"@A1", "'@A1"},        {"-1+1", "'-1+1"}, {" =1", "' =1"},
      {"-inf", "'-inf"},      {"-5", "-5"},           {"+1e3", "+1e3"},  {"", ""},
      {"[1,2]", "\"[1,2]\""}, {"a\"b", "\"a\"\"b\""}, {"-", "'-"},       {"a;=1", "\"a;=1\""}};
  for (const auto& [text, cell] : cells) EXPECT_EQ(record::csv_cell(text), cell);
}

}  // namespace
}  // namespace volley::test
