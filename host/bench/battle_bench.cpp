// volley bench battle: whole battles through the public API, timed as a game would meet them.
#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "host/bench/battle_scenes.hpp"
#include "host/bench/benches.hpp"
#include "volley/battle.hpp"

namespace volley::bench {
namespace {

/// One battle's ticks after its warm-up.
struct Fight {
  int size = 0;
  int threads = 0;
  std::size_t ticks = 0;
  double mean_ms = 0;
  double p99_ms = 0;
  double worst_ms = 0;
  std::array<double, stage_count> stages_ms{};  ///< Means for one tick.
  std::size_t units = 0;
  std::size_t units_left = 0;  ///< Present and not destroyed at the end.
  double mean_live = 0;        ///< Projectiles in flight.
  std::uint64_t launches = 0;
  std::uint64_t state_hash = 0;
  std::string backend;
  int tick_rate = 0;

  /// How many times faster than real time it runs.
  [[nodiscard]] double margin() const { return 1e3 / tick_rate / mean_ms; }
};

/// A scene at one size. Where only one thread is wanted, `all` is a copy of `one`.
struct FightPair {
  Fight one;
  Fight all;

  [[nodiscard]] double thread_gain() const { return one.mean_ms / all.mean_ms; }
};

struct SceneFigures {
  const BattleScene* scene;
  FightPair small;
  FightPair large;

  [[nodiscard]] double growth_on_one() const { return large.one.mean_ms / small.one.mean_ms; }
  [[nodiscard]] double growth_on_all() const { return large.all.mean_ms / small.all.mean_ms; }
  [[nodiscard]] std::vector<Fight> fights() const {
    if (small.all.threads == 1) return {small.one, large.one};
    return {small.one, small.all, large.one, large.all};
  }
};

int cores_allowed() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t launches_in(const Battle& battle) {
  return battle.threats().launched + battle.interceptors().fired;
}

/// A battle that is timed a few ticks at a time.
class TimedBattle {
 public:
  TimedBattle(const BattleScene& scene, int size, const Scenario& scenario, const EngineOptions& engine)
      : size_(size), threads_(engine.threads), tick_rate_(scenario.tick_rate()), battle_(scenario, engine) {
    while (battle_.time() < scene.warm_up) battle_.step();
    costs_before_ = battle_.costs();
    launches_before_ = launches_in(battle_);
    times_.reserve(scenario.ticks());
  }

  [[nodiscard]] bool done() const { return battle_.done(); }

  void take_turn() {
    for (int tick = 0; tick < ticks_in_a_turn && !done(); ++tick) {
      const auto start = std::chrono::steady_clock::now();
      battle_.step();
      times_.push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
      live_ += battle_.threats().in_flight + battle_.interceptors().in_flight;
    }
  }

  [[nodiscard]] Fight figures() const;

 private:
  static constexpr int ticks_in_a_turn = 90;

  int size_;
  int threads_;
  int tick_rate_;
  Battle battle_;
  Costs costs_before_;
  std::uint64_t launches_before_ = 0;
  std::uint64_t live_ = 0;
  std::vector<double> times_;
};

Fight TimedBattle::figures() const {
  std::vector<double> times = times_;
  std::sort(times.begin(), times.end());
  const auto ticks = static_cast<double>(times.size());
  const Summary summary = battle_.summary();
  const std::span<const UnitView> units = battle_.units();
  const auto is_left = [](const UnitView& unit) { return unit.present && unit.health > 0; };
  Fight fight{.size = size_,
              .threads = threads_,
              .ticks = times.size(),
              .mean_ms = std::accumulate(times.begin(), times.end(), 0.0) / ticks,
              .p99_ms = times.at(static_cast<std::size_t>(std::ceil(0.99 * ticks)) - 1),
              .worst_ms = times.back(),
              .units = units.size(),
              .units_left = static_cast<std::size_t>(std::count_if(units.begin(), units.end(), is_left)),
              .mean_live = static_cast<double>(live_) / ticks,
              .launches = launches_in(battle_) - launches_before_,
              .state_hash = summary.state_hash,
              .backend = summary.backend,
              .tick_rate = tick_rate_};
  const Costs costs = battle_.costs();
  for (std::size_t i = 0; i < stage_count; ++i) {
    fight.stages_ms[i] = 1e3 * (costs.seconds[i] - costs_before_.seconds[i]) / ticks;
  }
  return fight;
}

/// The sizes and thread counts take turns, so that a machine whose speed wanders treats them alike.
SceneFigures time_scene(const BattleScene& scene, int small_size, const std::string& backend, int threads) {
  std::vector<TimedBattle> battles;
  for (const int size : {small_size, 10 * small_size}) {
    const Scenario scenario = scene.build(size);
    for (const int count : std::set{1, threads})
      battles.emplace_back(scene, size, scenario,
                           EngineOptions{.backend = backend, .threads = count, .timed = true});
  }
  while (!battles.back().done()) {
    for (TimedBattle& battle : battles) battle.take_turn();
  }
  const auto pair_of = [&](std::span<const TimedBattle> one_size) {
    const FightPair pair{one_size.front().figures(), one_size.back().figures()};
    if (pair.all.state_hash == pair.one.state_hash) return pair;
    throw std::runtime_error(
        fmt::format("{} with {} {} ends with the hash {:016x} on one thread, but {:016x} on {}", scene.name,
                    pair.one.size, scene.counts, pair.one.state_hash, pair.all.state_hash, threads));
  };
  const std::size_t half = battles.size() / 2;
  return {&scene, pair_of(std::span(battles).first(half)), pair_of(std::span(battles).last(half))};
}

void append_item(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

std::string fight_json(const BattleScene& scene, const Fight& fight) {
  std::string stages;
  for (std::size_t i = 0; i < stage_count; ++i) {
    append_item(stages, fmt::format(R"("{}":{:.6f})", name_of(static_cast<Stage>(i)), fight.stages_ms[i]));
  }
  return fmt::format(
      R"({{"name":"{}","size":{},"threads":{},"backend":"{}","warm_up_seconds":{},"ticks":{},)"
      R"("mean_ms":{:.6f},"p99_ms":{:.6f},"worst_ms":{:.6f},"times_real_time":{:.3f},"stages_ms":{{{}}},)"
      R"("units":{},"units_left":{},"mean_live":{:.1f},"launches":{},"state_hash":"{:016x}"}})",
      scene.name, fight.size, fight.threads, fight.backend, scene.warm_up, fight.ticks, fight.mean_ms,
      fight.p99_ms, fight.worst_ms, fight.margin(), stages, fight.units, fight.units_left, fight.mean_live,
      fight.launches, fight.state_hash);
}

void print_scenes_json(const std::vector<SceneFigures>& results) {
  std::string fights;
  std::string ratios;
  for (const SceneFigures& figures : results) {
    for (const Fight& fight : figures.fights()) append_item(fights, fight_json(*figures.scene, fight));
    append_item(ratios, fmt::format(R"({{"name":"{}","growth_10x":{:.3f},"growth_10x_all_threads":{:.3f},)"
                                    R"("thread_gain":[{:.3f},{:.3f}]}})",
                                    figures.scene->name, figures.growth_on_one(), figures.growth_on_all(),
                                    figures.small.thread_gain(), figures.large.thread_gain()));
  }
  fmt::print("{{\"scenes\":[{}],\"ratios\":[{}]}}\n", fights, ratios);
}

void print_scene_table(const SceneFigures& figures) {
  const BattleScene& scene = *figures.scene;
  const std::vector<Fight> fights = figures.fights();
  const auto row = [&](std::string_view name, int digits, const auto& figure) {
    fmt::print("  {:<22}", name);
    for (const Fight& fight : fights) fmt::print("{:>12.{}f}", static_cast<double>(figure(fight)), digits);
    fmt::print("\n");
  };
  fmt::print("{}: {}\nEvery one of {} ticks after a warm-up of {} s, on {}\n", scene.name, scene.about,
             fights.front().ticks, scene.warm_up, fights.back().backend);
  row(fmt::format("size, {}", scene.counts), 0, [](const Fight& f) { return f.size; });
  row("threads", 0, [](const Fight& f) { return f.threads; });
  row("units at the end", 0, [](const Fight& f) { return f.units_left; });
  row("mean live projectiles", 0, [](const Fight& f) { return f.mean_live; });
  row("launches", 0, [](const Fight& f) { return f.launches; });
  for (std::size_t i = 0; i < stage_count; ++i) {
    row(fmt::format("{}, ms", name_of(static_cast<Stage>(i))), 3,
        [i](const Fight& f) { return f.stages_ms[i]; });
  }
  row("mean tick, ms", 3, [](const Fight& f) { return f.mean_ms; });
  row("p99 tick, ms", 3, [](const Fight& f) { return f.p99_ms; });
  row("worst tick, ms", 3, [](const Fight& f) { return f.worst_ms; });
  row("p99 / mean", 2, [](const Fight& f) { return f.p99_ms / f.mean_ms; });
  row("times real time", 1, [](const Fight& f) { return f.margin(); });
  fmt::print("Ten times the {} cost {:.1f}x on one thread", scene.counts, figures.growth_on_one());
  if (const int threads = figures.large.all.threads; threads > 1) {
    fmt::print(
        ", and {:.1f}x on {}\n{} threads gain {:.2f}x at the smaller size and {:.2f}x at the larger, with "
        "equal hashes",
        figures.growth_on_all(), threads, threads, figures.small.thread_gain(), figures.large.thread_gain());
  }
  fmt::print("\n\n");
  std::fflush(stdout);
}

}  // namespace

void bench_battle(const BattleBenchOptions& options) {
  const std::span<const BattleScene> chosen =
      options.scene.empty() ? battle_scenes() : std::span(&battle_scene(options.scene), 1);
  const int threads = options.engine.threads > 0 ? options.engine.threads : cores_allowed();
  std::vector<SceneFigures> results;
  for (const BattleScene& scene : chosen) {
    // Every scene can be built with exactly a multiple of its least size.
    const auto steps = static_cast<int>(std::lround(scene.size * options.scale / least_scene_size));
    const int size = std::max(1, steps) * least_scene_size;
    results.push_back(time_scene(scene, size, options.engine.backend, threads));
    if (!options.json) print_scene_table(results.back());
  }
  if (options.json) print_scenes_json(results);
}

}  // namespace volley::bench
