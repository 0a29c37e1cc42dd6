// Usage: volley_battle_check BACKEND SCENARIOS SCRATCH SECONDS. run.sh supplies them.
#include <fmt/core.h>

#include <cstdio>

#include "host/bench/gpu_check/checks.hpp"
#include "kernels/cpu/thread_team.hpp"

int main(int argc, char** argv) {
  using namespace volley::bench;
  try {
    if (argc != 5)
      throw std::invalid_argument("usage: volley_battle_check BACKEND SCENARIOS SCRATCH SECONDS");
    // Each line shows as it is found, even through a pipe.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const Stopwatch watch;
    const GpuCheck check{argv[1], argv[2], argv[3]};
    const double seconds = std::stod(argv[4]);
    compare_battles(check);
    compare_study(check, "scalar", 200);
    fmt::print("\nBeside simd on all {} cores\n", volley::kernels::workers_for(0));
    compare_study(check, "simd", 4096);
    time_salvos(check, seconds - watch.seconds());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\nFAILED: %s\n", error.what());
    return 1;
  }
}
