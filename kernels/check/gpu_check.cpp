// Checks that a back end, cuda unless another is named, gives the scalar back end's bits, then times it.
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <exception>
#include <string>

#include "kernels/check/drill.hpp"
#include "kernels/cpu/thread_team.hpp"

namespace volley::kernels {
namespace {

bool agrees_with_scalar(const std::string& name, const Drill::Setup& setup, int ticks) {
  ThreadTeam team(0);
  const auto reference = make_backend("scalar", team);
  const auto tested = make_backend(name, team);
  Drill expected(*reference, setup);
  Drill actual(*tested, setup);
  for (int tick = 0; tick < ticks; ++tick) {
    expected.step();
    actual.step();
    if (expected.hash() == actual.hash()) continue;
    std::printf("FAILED: %u projectiles in %u worlds first differ from scalar at tick %d\n",
                setup.projectiles, setup.worlds, tick);
    return false;
  }
  std::printf("%u projectiles in %u worlds: equal to scalar on all %d ticks, ending at %016" PRIx64 "\n",
              setup.projectiles, setup.worlds, ticks, actual.hash());
  return true;
}

struct Timing {
  double fly = 0;
  double tick = 0;
};

Timing milliseconds(const std::string& name, int threads, std::uint32_t projectiles) {
  constexpr int ticks = 15;
  ThreadTeam team(threads);
  const auto backend = make_backend(name, team);
  Drill drill(*backend, {projectiles, 1, true});
  drill.step();
  const auto mean = [&](const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; ++tick) work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() /
           ticks;
  };
  return {mean([&] {
            backend->fly(drill.scene());
            backend->wait();
          }),
          mean([&] { drill.step(); })};
}

int check(const std::string& name) {
  if (!agrees_with_scalar(name, {300, 1}, 620) || !agrees_with_scalar(name, {20'000, 7}, 620)) return 1;
  std::printf("\nMilliseconds a tick, against scalar on one thread:\n%12s %9s %9s %9s %9s\n", "projectiles",
              "flight", "speed-up", "whole", "speed-up");
  for (const std::uint32_t projectiles : {10'000U, 100'000U, 1'000'000U}) {
    const Timing slow = milliseconds("scalar", 1, projectiles);
    const Timing fast = milliseconds(name, 0, projectiles);
    std::printf("%12u %9.3f %8.1fx %9.3f %8.1fx\n", projectiles, fast.fly, slow.fly / fast.fly, fast.tick,
                slow.tick / fast.tick);
  }
  return 0;
}

}  // namespace
}  // namespace volley::kernels

int main(int argc, char** argv) {
  try {
    return volley::kernels::check(argc > 1 ? argv[1] : "cuda");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "volley_gpu_check: %s\n", error.what());
    return 1;
  }
}
