// The options of `volley bench`. The benchmarks themselves are in host/bench.
#include <fmt/core.h>

#include <memory>

#include "host/bench/battle_scenes.hpp"
#include "host/bench/benches.hpp"
#include "host/cli/battle_arguments.hpp"
#include "host/cli/command_line.hpp"
#include "kernels/backend.hpp"
#include "volley/error.hpp"

namespace volley::cli {
namespace {

/// The vector back end with this name, or the widest for plain `simd`.
std::string vector_target(const std::string& wanted) {
  std::string choices = "simd";
  for (const std::string& name : kernels::available_backends()) {
    if (!name.starts_with("simd:")) continue;
    if (kernels::same_name(wanted, "simd") || kernels::same_name(wanted, name)) return name;
    choices += ", " + name;
  }
  throw InputError("--backend: this benchmark takes one of " + choices);
}

void add_engine_bench(CommandLine command, void (*measure)(int, const std::string&, bool)) {
  struct Arguments {
    int projectiles = 100'000;
    std::string backend = "simd";
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.option("--projectiles", arguments->projectiles, 1000, 500'000,
                 "Measure with this many, and with ten times as many");
  command.option("--backend", arguments->backend, "simd, or one instruction set such as simd:AVX2");
  command.flag("--json", arguments->json, "Print the figures as JSON");
  command.action([arguments, measure] {
    measure(arguments->projectiles, vector_target(arguments->backend), arguments->json);
  });
}

void add_battle_bench(CommandLine command) {
  const auto options = std::make_shared<bench::BattleBenchOptions>();
  command.option("--scene", options->scene, "Fight only one of " + bench::battle_scene_names());
  command.option("--scale", options->scale, 0.001, 4, "Multiply every size by this; 1 by default");
  add_engine_options(command, options->engine);
  command.flag("--json", options->json, "Print the figures as JSON");
  command.action([options] { bench::bench_battle(*options); });
}

void add_decide_bench(CommandLine command) {
  struct Arguments {
    int repeats = 5;
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.option("--repeats", arguments->repeats, 1, 1000, "Runs of each battle, whose mean counts");
  command.flag("--json", arguments->json, "Print JSON");
  command.action([arguments] { bench::bench_decide(arguments->repeats, arguments->json); });
}

void add_device_bench(CommandLine command) {
  const auto options = std::make_shared<bench::DeviceBenchOptions>();
  command.option("--scale", options->scale, 0.001, 10, "Multiply every size by this; 1 by default");
  command.option("--backend", options->backend, "thrust-host, the default, or cuda");
  command.flag("--json", options->json, "Print the figures as JSON");
  command.action([options] { bench::bench_device(*options); });
}

void add_sized_bench(CommandLine command, const std::string& size_option, int size,
                     void (*measure)(const bench::SizedOptions&)) {
  const auto options = std::make_shared<bench::SizedOptions>(bench::SizedOptions{.size = size});
  command.option(size_option, options->size, 1, 10'000'000, fmt::format("{} by default", size));
  add_engine_options(command, options->engine);
  command.flag("--json", options->json, "Print the result as JSON");
  command.action([options, measure] { measure(*options); });
}

void add_live_bench(CommandLine command) {
  const auto options = std::make_shared<bench::LiveBenchOptions>();
  command.option("--projectiles", options->projectiles, 100, 1'000'000,
                 "About how many to keep in flight; 10000 by default");
  command.option("--seconds", options->seconds, 0.1, 3600, "How long to measure each loop; 10 by default");
  add_engine_options(command, options->engine);
  command.flag("--json", options->json, "Print the results as JSON");
  command.action([options] { bench::bench_live(*options); });
}

}  // namespace

void add_bench_commands(CommandLine benches) {
  add_battle_bench(benches.subcommand("battle", "Whole battles at two sizes, on one thread and on all"));
  add_engine_bench(benches.subcommand("flight", "The flight kernel against a plain Eigen loop"),
                   bench::bench_flight);
  add_engine_bench(benches.subcommand("tick", "A defended battle's whole tick against its flight kernel"),
                   bench::bench_tick);
  add_decide_bench(benches.subcommand("decide", "Decision time with ten times the threats and batteries"));
  add_sized_bench(benches.subcommand("study", "Small battles batched, against the same ones one at a time"),
                  "--runs", 1000, bench::bench_study);
  add_sized_bench(benches.subcommand("record", "A large battle recorded, against the same one not recorded"),
                  "--projectiles", 100'000, bench::bench_record);
  add_device_bench(benches.subcommand(
      "device", "The GPU pipeline's launches, waits and bytes, and the host's serial share"));
  add_live_bench(benches.subcommand("live", "The real-time clock under load, against a bare sleep loop"));
}

}  // namespace volley::cli
