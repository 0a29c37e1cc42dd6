#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "host/bench/gpu_check/checks.hpp"
#include "host/scenario/model.hpp"
#include "kernels/backend.hpp"
#include "volley/battle.hpp"

namespace volley::bench {
namespace {

/// The salvo is launched over the first second, and the third is timed.
constexpr int salvo_seconds = 3;
/// On the host, with room to spare. `thrust-host` has the device's lists there too.
constexpr double host_bytes_each = 400;

/// Arcs, rockets, cruise and ballistic missiles on their way to a defended depot.
Scenario salvo_of(int projectiles) {
  std::string text = fmt::format(R"(
duration = {}
weapon.cruise.route = "direct"
unit = [{{ type = "depot", position = [750, 200] }}, {{ type = "command_radar", position = [750, 150] }},
        {{ type = "sam_battery", position = [750, 300] }}]
)",
                                 salvo_seconds);
  for (const char* weapon : {"shell", "rocket", "cruise", "ballistic_short"}) {
    text += fmt::format(
        "[[raid]]\nweapon = '{}'\ncount = {}\ninterval = {:.12f}\nfrom = [750, 1300]\nat = [750, 200]\n"
        "spread = 40\nscatter = 120\n",
        weapon, projectiles / 4, 4.0 / projectiles);
  }
  return Scenario::parse(text);
}

/// The least of what the machine has free and what this process's control group allows.
double free_host_bytes() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word && word != "MemAvailable:";) {
  }
  double bytes = 0;
  info >> bytes;
  bytes *= 1024;
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (double limit = 0; std::ifstream(path) >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

struct TimedSalvo {
  double tick_ms = 0;
  std::vector<std::uint64_t> hashes;
};

/// One battle holds only so many, so a larger salvo is a batch.
TimedSalvo time_salvo(const std::string& backend, int projectiles) {
  const Scenario scenario = salvo_of(std::min(projectiles, scenario::max_projectiles));
  std::vector<Run> runs;
  for (int left = projectiles; left > 0; left -= scenario::max_projectiles)
    runs.push_back({scenario, runs.size()});
  Batch batch(runs, {.backend = backend});
  const auto ticks = static_cast<std::uint32_t>(scenario.tick_rate());
  while (batch.tick(0) < scenario.ticks() - ticks) batch.step();
  const Stopwatch watch;
  while (!batch.done()) batch.step();
  TimedSalvo timed{1e3 * watch.seconds() / ticks, {}};
  for (std::size_t run = 0; run < runs.size(); ++run) timed.hashes.push_back(batch.state_hash(run));
  return timed;
}

}  // namespace

void time_salvos(const GpuCheck& check, double seconds) {
  const Stopwatch all;
  fmt::print("A whole tick, in ms, with equal hashes:\n{:>14}{:>14}{:>14}\n", "projectiles", "simd",
             check.backend);
  double expected_seconds = 0;
  for (const int projectiles : {1'000'000, 10'000'000, 100'000'000}) {
    fmt::print("{:>14}", projectiles);
    if (const double needed = host_bytes_each * projectiles; needed > free_host_bytes()) {
      fmt::print("  left out: it needs {:.0f} GB of the host's memory\n", needed / 1e9);
    } else if (all.seconds() + expected_seconds > seconds) {
      fmt::print("  left out: give run.sh at least {:.0f} more SECONDS\n",
                 std::ceil(all.seconds() + expected_seconds - seconds));
    } else {
      const Stopwatch one;
      try {
        const TimedSalvo tested = time_salvo(check.backend, projectiles);
        const TimedSalvo expected = time_salvo("simd", projectiles);
        if (tested.hashes != expected.hashes) throw Disagreement("the salvo's hash differs from simd's");
        fmt::print("{:>14.3f}{:>14.3f}{:>9.2f}x\n", expected.tick_ms, tested.tick_ms,
                   expected.tick_ms / tested.tick_ms);
      } catch (const kernels::OutOfDeviceMemory&) {
        fmt::print("  left out: the GPU has too little memory\n");
        return;
      }
      expected_seconds = one.seconds();
    }
    expected_seconds *= 11;
  }
}

}  // namespace volley::bench
