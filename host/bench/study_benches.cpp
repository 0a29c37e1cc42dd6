// volley bench study and volley bench record.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <optional>
#include <utility>

#include "host/bench/benches.hpp"
#include "host/bench/steady_raid.hpp"
#include "host/record/files/output_file.hpp"
#include "host/record/recorder.hpp"
#include "host/study/workers.hpp"
#include "volley/battle.hpp"

namespace volley::bench {
namespace {

constexpr std::string_view small_battle = R"(
name = "Small battle"
duration = 60
weapon.direct = { extends = "cruise", route = "direct" }
unit = [
  { name = "depot", type = "depot", position = [750, 200] },
  { name = "battery", type = "sam_battery", position = [750, 300] },
]
raid = [{ weapon = "direct", count = 8, from = [750, 1450], target = "depot", start = 1, interval = 2 }]
)";

constexpr std::string_view battle_with_aircraft = R"(
name = "Small battle with aircraft"
duration = 30
unit = [
  { name = "depot", type = "depot", position = [750, 200] },
  { type = "sam_battery", position = [750, 300] },
  { type = "tank", position = [600, 300], route = [[600, 900]] },
  { type = "fighter", position = [700, 100] },
  { type = "tank", team = "red", position = [620, 900], route = [[620, 300]] },
  { type = "striker", team = "red", position = [750, 1400], heading = 180, attack = "depot" },
  { type = "fighter", team = "red", position = [850, 1400], heading = 180 },
]
)";

class BenchFolder {
 public:
  BenchFolder() {
    if (::mkdtemp(root_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), root_);
  }
  BenchFolder(const BenchFolder&) = delete;
  BenchFolder& operator=(const BenchFolder&) = delete;
  ~BenchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const char* name) const { return root_ + "/" + name; }

 private:
  std::string root_ = std::filesystem::temp_directory_path() / "volley-bench-XXXXXX";
};

struct Timing {
  double wall = 0;
  double processor = 0;  ///< Of every thread together.
};

Timing time_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t start_clock = std::clock();
  work();
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(std::clock() - start_clock) / CLOCKS_PER_SEC};
}

/// Two ways of doing one job, timed back to back so that both meet the machine in much the same state.
using Round = std::pair<Timing, Timing>;

/// The round whose ratio of wall times is the median.
Round median_round(const std::function<Round()>& play) {
  std::array<Round, 15> rounds;
  std::generate(rounds.begin(), rounds.end(), play);
  std::sort(rounds.begin(), rounds.end(), [](const Round& a, const Round& b) {
    return a.second.wall / a.first.wall < b.second.wall / b.first.wall;
  });
  return rounds[rounds.size() / 2];
}

/// The most memory that this process has held.
std::uint64_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  std::uint64_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

/// Every thread is kept busy with a battle of its own, so that batching alone makes the difference.
std::vector<std::uint64_t> hashes_one_at_a_time(const study::StudyRequest& request,
                                                const study::Staffing& staff) {
  const Scenario scenario = Scenario::load(request.scenario);
  std::vector<std::uint64_t> hashes(request.runs);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t run = next++; run < hashes.size(); run = next++) {
      Battle battle(scenario, staff.engine, scenario.seed() + run);
      while (!battle.done()) battle.step();
      hashes[run] = battle.summary().state_hash;
    }
  };
  std::vector<std::future<void>> threads(staff.workers);
  for (auto& thread : threads) thread = std::async(std::launch::async, work);
  for (auto& thread : threads) thread.get();
  return hashes;
}

/// With no `path` it fights as `volley run` does with no outputs, so listing events counts as recording.
Summary fight_recorded(const Scenario& scenario, EngineOptions engine, const std::string& path) {
  engine.events = !path.empty();
  Battle battle(scenario, engine);
  std::optional<record::Recorder> recorder;
  if (engine.events) recorder.emplace(path, battle);
  while (!battle.done()) {
    battle.step();
    if (recorder) recorder->after_step();
  }
  if (recorder) recorder->finish();
  return battle.summary();
}

/// Times a study batched, and then one at a time. Throws if any run's hash differs.
Round compare_batching(const study::StudyRequest& request, const study::Staffing& staff) {
  std::vector<std::uint64_t> hashes;
  const Round round = median_round([&] {
    std::filesystem::remove(request.out);
    return Round{time_of([&] { study::run_study(request); }),
                 time_of([&] { hashes = hashes_one_at_a_time(request, staff); })};
  });
  record::StudyFile(request.out).each_row([&](const record::StudyRow& row) {
    if (row.state_hash != hashes.at(row.run))
      throw std::runtime_error("a batched run differs from the same run alone");
  });
  return round;
}

}  // namespace

void bench_study(const SizedOptions& options) {
  const BenchFolder folder;
  study::StudyRequest request{.scenario = folder.path("small.toml"),
                              .runs = static_cast<std::uint32_t>(options.size),
                              .out = folder.path("study.h5"),
                              .engine = options.engine};
  files::write_file(request.scenario, small_battle);
  const study::Staffing staff = study::staffing(options.engine, request.runs);
  const auto [batched, single] = compare_batching(request, staff);
  const std::uint64_t memory = peak_resident_bytes();
  request.runs *= 10;
  study::run_study(request);
  const std::uint64_t memory_10x = peak_resident_bytes();
  request.scenario = folder.path("aircraft.toml");
  request.runs = static_cast<std::uint32_t>(options.size);
  files::write_file(request.scenario, battle_with_aircraft);
  const auto [flown_batched, flown_single] = compare_batching(request, staff);

  const double flown_speedup = flown_single.wall / flown_batched.wall;
  const double speedup = single.wall / batched.wall;
  const double growth = static_cast<double>(memory_10x) / static_cast<double>(memory);
  if (options.json) {
    fmt::print(
        R"({{"speedup":{:.3f},"processor_speedup":{:.3f},"runs":{},"threads":{},"batched_seconds":{:.4f},"single_seconds":{:.4f},)"
        R"("peak_bytes":{},"peak_bytes_10x":{},"memory_growth_10x":{:.3f},)"
        R"("aircraft":{{"speedup":{:.3f},"batched_seconds":{:.4f},"single_seconds":{:.4f}}}}})"
        "\n",
        speedup, single.processor / batched.processor, options.size, staff.workers, batched.wall, single.wall,
        memory, memory_10x, growth, flown_speedup, flown_batched.wall, flown_single.wall);
    return;
  }
  fmt::print("{} small battles on {} threads, with equal hashes both ways\n", options.size, staff.workers);
  fmt::print("  one at a time on each thread  {:8.3f} s\n", single.wall);
  fmt::print("  batched, and written to file  {:8.3f} s   {:.2f}x\n", batched.wall, speedup);
  fmt::print("Peak memory is {:.1f} MB, and {:.1f} MB after {} runs: {:.2f}x\n", memory / 1e6,
             memory_10x / 1e6, 10 * request.runs, growth);
  fmt::print("As many with aircraft and moving units\n");
  fmt::print("  one at a time on each thread  {:8.3f} s\n", flown_single.wall);
  fmt::print("  batched, and written to file  {:8.3f} s   {:.2f}x\n", flown_batched.wall, flown_speedup);
}

void bench_record(const SizedOptions& options) {
  const BenchFolder folder;
  const std::string path = folder.path("run.h5");
  const Scenario scenario = steady_raid(options.size);
  Summary summary;
  const auto [plain, recorded] = median_round([&] {
    std::filesystem::remove(path);
    std::uint64_t recorded_hash = 0;
    Round round{time_of([&] { summary = fight_recorded(scenario, options.engine, {}); }),
                time_of([&] { recorded_hash = fight_recorded(scenario, options.engine, path).state_hash; })};
    if (recorded_hash != summary.state_hash) throw std::runtime_error("recording changed the battle");
    return round;
  });
  const double overhead = recorded.wall / plain.wall - 1;
  const double processor_overhead = recorded.processor / plain.processor - 1;
  const std::uintmax_t bytes = std::filesystem::file_size(path);
  if (options.json) {
    fmt::print(
        R"({{"overhead":{:.4f},"processor_overhead":{:.4f},"projectiles":{},"in_flight":{},"ticks":{},)"
        R"("plain_seconds":{:.4f},"recorded_seconds":{:.4f},"file_bytes":{}}})"
        "\n",
        overhead, processor_overhead, options.size, summary.threats.in_flight, summary.ticks, plain.wall,
        recorded.wall, bytes);
    return;
  }
  fmt::print("{} projectiles against a defence for {} ticks on {}, with {} in flight at the end\n",
             options.size, summary.ticks, summary.backend, summary.threats.in_flight);
  fmt::print("  not recorded  {:8.3f} s\n", plain.wall);
  fmt::print("  recorded      {:8.3f} s   {:+.1f}%, or {:+.1f}% of processor time, for {:.1f} MB\n",
             recorded.wall, 100 * overhead, 100 * processor_overhead, bytes / 1e6);
}

}  // namespace volley::bench
