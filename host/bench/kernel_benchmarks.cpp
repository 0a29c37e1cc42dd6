// For tuning: the flight kernel and the drill's whole tick on every back end that can run here.
#include <benchmark/benchmark.h>

#include "kernels/check/drill.hpp"

namespace {

void time_drill(benchmark::State& state, const std::string& name, bool whole_tick) {
  volley::kernels::Tasks alone;
  const auto backend = volley::kernels::make_backend(name, alone);
  volley::kernels::Drill drill(*backend, {static_cast<std::uint32_t>(state.range(0)), 1, true});
  while (state.KeepRunning()) {
    if (whole_tick) {
      drill.step();
    } else {
      backend->fly(drill.scene());
      backend->wait();
    }
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

}  // namespace

int main(int argc, char** argv) {
  for (const std::string& name : volley::kernels::available_backends()) {
    for (const bool whole_tick : {false, true}) {
      // Five seconds of flight, in which nothing lands.
      benchmark::RegisterBenchmark(((whole_tick ? "tick/" : "fly/") + name).c_str(), time_drill, name,
                                   whole_tick)
          ->Arg(1000)
          ->Arg(100'000)
          ->Iterations(150);
    }
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
