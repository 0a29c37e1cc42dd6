#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "host/bench/gpu_check/checks.hpp"
#include "host/record/recorder.hpp"
#include "host/record/replay.hpp"
#include "host/study/study.hpp"
#include "kernels/hasher.hpp"

namespace volley::bench {
namespace {

/// Each is prime, so that they fall on every part of a scan's cycle.
constexpr std::uint32_t ticks_between_readings = 7;
constexpr std::uint32_t ticks_between_rollbacks = 211;
constexpr std::uint32_t ticks_between_saves = 499;
constexpr int ticks_rolled_back = 20;

/// What a game can read from the device. The projectiles are summed, since their slots may differ.
std::uint64_t digest_of_reading(const Battle& battle) {
  const ProjectileColumns c = battle.projectiles();
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < c.id.size(); ++i) {
    if (c.id[i] == 0) continue;
    kernels::Hasher one;
    one.add(c.id[i], c.label[i], c.x[i], c.y[i], c.z[i], c.vx[i], c.vy[i], c.vz[i], c.ax[i], c.ay[i],
            c.az[i]);
    sum += one.value();
  }
  kernels::Hasher all;
  all.add(sum);
  for (const std::string& team : battle.scenario().teams()) {
    for (const MissileView& missile : battle.network(team).missiles) all.add(missile.id, missile.position);
    for (const Id seen : battle.seen_by(team)) all.add(seen);
  }
  return all.value();
}

void require_equal(bool equal, const char* what, const Battle& expected, const Battle& tested) {
  if (equal) return;
  std::string text = fmt::format("{} differs from scalar's after tick {} of '{}'", what, expected.tick(),
                                 expected.scenario().name());
  for (const Difference& d : tested.differences(expected, 5))
    text += fmt::format("\n  {} {} {}: {}, and on scalar {}", d.table, d.id, d.field, d.ours, d.theirs);
  throw Disagreement(text);
}

/// One battle on the back end is read and recorded. Another is rolled back, saved and loaded.
void compare_battle(const GpuCheck& check, const std::filesystem::path& file) {
  const Scenario scenario = Scenario::load(file);
  const EngineOptions scalar{.backend = "scalar", .threads = 1};
  const EngineOptions tested{.backend = check.backend};
  const std::string recording_path = check.scratch / "battle.h5";
  Battle expected(scenario, scalar);
  Battle recorded(scenario, tested);
  Battle broken(scenario, tested);
  record::Recorder recorder(recording_path, recorded);
  while (!expected.done()) {
    for (Battle* battle : {&expected, &recorded, &broken}) battle->step();
    recorder.after_step();
    const std::uint32_t tick = expected.tick();
    const std::uint64_t hash = expected.state_hash();
    require_equal(recorded.state_hash() == hash, "the state", expected, recorded);
    if (tick % ticks_between_readings == 0)
      require_equal(digest_of_reading(recorded) == digest_of_reading(expected), "a reading", expected,
                    recorded);
    if (tick % ticks_between_rollbacks == 0) {
      require_equal(broken.state_hash() == hash, "the state after a rollback or a load", expected, broken);
      const Snapshot snapshot = broken.snapshot();
      for (int ahead = 0; ahead < ticks_rolled_back; ++ahead) broken.step();
      broken.restore(snapshot);
    }
    if (tick % ticks_between_saves == 0) {
      const std::vector<std::byte> save = broken.save();
      require_equal(save == expected.save(), "a save", expected, broken);
      broken = Battle::load(save, tested);
    }
  }
  require_equal(broken.state_hash() == expected.state_hash(), "the state after rollbacks and loads", expected,
                broken);
  recorder.finish();

  const record::Recording recording(recording_path);
  Battle replayed = record::starting_battle(recording, scalar);
  if (const auto parted = record::replay(recording, replayed)) {
    throw Disagreement(fmt::format("the recording of '{}' differs from scalar in its {} at tick {}. {}",
                                   scenario.name(), parted->what, parted->tick, parted->event));
  }
  fmt::print("  {:<24}{:>7} ticks  {:016x}\n", file.stem().string(), expected.tick(), expected.state_hash());
}

struct Studied {
  std::vector<std::uint64_t> hashes;
  double seconds = 0;
};

Studied study_on(const GpuCheck& check, const std::string& backend, std::uint32_t runs) {
  const study::StudyRequest request{.scenario = check.scenarios / "studies/saturation.toml",
                                    .runs = runs,
                                    .out = check.scratch / "study.h5",
                                    .engine = {.backend = backend}};
  const Stopwatch watch;
  study::run_study(request);
  Studied studied{std::vector<std::uint64_t>(runs), watch.seconds()};
  record::StudyFile(request.out).each_row([&](const record::StudyRow& row) {
    studied.hashes.at(row.run) = row.state_hash;
  });
  std::filesystem::remove(request.out);
  return studied;
}

}  // namespace

void compare_battles(const GpuCheck& check) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(check.scenarios)) {
    if (entry.path().extension() == ".toml") files.insert(entry.path());
  }
  if (files.empty()) throw InputError("there is no scenario in " + check.scenarios.string());
  fmt::print("Equal to scalar on every tick, and in readings, recordings, rollbacks and saves:\n");
  for (const std::filesystem::path& file : files) compare_battle(check, file);
}

void compare_study(const GpuCheck& check, const std::string& other, std::uint32_t runs) {
  const Studied expected = study_on(check, other, runs);
  const Studied tested = study_on(check, check.backend, runs);
  const auto parted = std::ranges::mismatch(tested.hashes, expected.hashes).in1;
  if (parted != tested.hashes.end())
    throw Disagreement(
        fmt::format("run {} of a study differs from {}'s", parted - tested.hashes.begin(), other));
  fmt::print("A study of {} battles has equal hashes, in {:.2f} s on {} and {:.2f} s on {}: {:.2f}x\n", runs,
             expected.seconds, other, tested.seconds, check.backend, expected.seconds / tested.seconds);
}

}  // namespace volley::bench
