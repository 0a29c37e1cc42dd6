#include "host/cli/bench/engine_benches.hpp"

#include <memory>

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
    if (wanted == "simd" || kernels::same_name(wanted, name)) return name;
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

}  // namespace

void add_engine_benches(CommandLine bench) {
  add_engine_bench(bench.subcommand("flight", "The flight kernel against a plain Eigen loop"), bench_flight);
  add_engine_bench(bench.subcommand("tick", "A defended battle's whole tick against its flight kernel"),
                   bench_tick);
}

}  // namespace volley::cli
