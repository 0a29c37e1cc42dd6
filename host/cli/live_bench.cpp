#include <fmt/core.h>

#include <memory>

#include "hil/bench.hpp"
#include "host/cli/battle_arguments.hpp"
#include "host/cli/bench/steady_raid.hpp"
#include "host/cli/live_results.hpp"

namespace volley::cli {
namespace {

constexpr int live_bench_rate = 60;

struct LiveBenchArguments {
  int projectiles = 10'000;
  double seconds = 10;
  EngineOptions engine;
  bool json = false;
};

void run_live_bench(const LiveBenchArguments& arguments) {
  fmt::print(stderr, "measuring for {:g} s\n", 2 * arguments.seconds);
  const Scenario raid = steady_raid(arguments.projectiles);
  Battle battle(
      Scenario::restore(raid.resolved(), raid.terrain(), {fmt::format("tick_rate={}", live_bench_rate)}),
      arguments.engine);
  while (battle.time() < steady_raid_warm_up) battle.step();
  const hil::BenchResult result = hil::bench_live(battle, arguments.seconds);
  const double ratio = result.live.lateness.quantile(0.99) / result.bare.quantile(0.99);
  if (arguments.json) {
    fmt::print(R"({{"projectiles":{},"tick_rate":{},"live":{},"bare":{{{}}},"p99_ratio":{:.3f},)"
               R"("commands":{},"command_ticks":{},"lines_received":{}}})"
               "\n",
               result.least_projectiles, live_bench_rate, lateness_json(result.live),
               lateness_members(result.bare), ratio, result.commands, result.command_ticks,
               result.lines_received);
    return;
  }
  fmt::print("At least {} projectiles at {} Hz, and a UDP device that was sent {} lines\n",
             result.least_projectiles, live_bench_rate, result.lines_received);
  fmt::print("  live lateness    {}\n", lateness_text(result.live));
  fmt::print("  bare sleep loop  {}\n", lateness_text(result.bare));
  fmt::print("  p99 ratio        {:.2f} (target: at most 3)\n", ratio);
  fmt::print("  command delay    at most {} ticks, over {} commands (target: at most 2)\n",
             result.command_ticks, result.commands);
}

}  // namespace

void add_live_bench(CommandLine bench) {
  const auto arguments = std::make_shared<LiveBenchArguments>();
  CommandLine command = bench.subcommand("live", "The real-time clock under load, against a bare sleep loop");
  command.option("--projectiles", arguments->projectiles, 100, 1'000'000,
                 "About how many to keep in flight; 10000 by default");
  command.option("--seconds", arguments->seconds, 0.1, 3600, "How long to measure each loop; 10 by default");
  add_engine_options(command, arguments->engine);
  command.flag("--json", arguments->json, "Print the results as JSON");
  command.action([arguments] { run_live_bench(*arguments); });
}

}  // namespace volley::cli
