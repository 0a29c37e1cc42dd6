#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <stdexcept>

#include "host/bench/benches.hpp"
#include "host/bench/eigen_flight.hpp"
#include "kernels/check/drill.hpp"

namespace volley::bench {
namespace {

/// Of this thread's own processor time, so that a busy machine favours neither side.
template <class Work>
double seconds_for(const Work& work) {
  timespec start{};
  timespec end{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  work();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) +
         1e-9 * static_cast<double>(end.tv_nsec - start.tv_nsec);
}

double median_of(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// Median nanoseconds for one projectile's tick.
struct FlightTimes {
  double kernel = 0;
  double baseline = 0;
  double memory = 0;
  double bytes = 0;  ///< Read and written by the kernel, for each projectile.
  float difference = 0;
};

/// The words that the flight kernel writes, and those that it only reads.
std::pair<std::size_t, std::size_t> words_moved(kernels::Motion motion) {
  using kernels::Motion;
  const bool rides = motion == Motion::line_of_sight;
  const bool reads_extra = rides || motion == Motion::diver || motion == Motion::augmented;
  if (!kernels::is_guided(motion)) return {13, 0};
  return {rides ? 19 : 16, 4 + (kernels::is_homing(motion) ? 1 : 0) + (reads_extra ? 3 : 0)};
}

/// Moves as many bytes as the kernel does, with the C library's best loops and no arithmetic.
double seconds_to_move(std::size_t written, std::size_t read) {
  std::vector<char> changed(written + 64, 1);
  const std::vector<char> scanned(read + 1, 1);
  std::vector<double> times(9);
  for (double& time : times) {
    time = seconds_for([&] {
      std::memmove(changed.data(), changed.data() + 64, written);
      if (std::memchr(scanned.data(), changed[written / 2] + 1, read) != nullptr)
        throw std::logic_error("memory changed");
    });
  }
  return median_of(times);
}

/// The two take turns, a few ticks at a time, so that both see the same machine and both run warm.
FlightTimes time_flight(int projectiles, const std::string& target, int rounds) {
  constexpr int ticks_a_turn = 5;
  kernels::Tasks alone;
  const auto backend = kernels::make_backend(target, alone);
  kernels::Drill drill(*backend, {static_cast<std::uint32_t>(projectiles), 1, true});
  kernels::Frame frame = drill.scene().frame();
  frame.columns = backend->view();
  double count = 0;
  std::size_t written = 0;
  std::size_t read = 0;
  for (kernels::Slot slot = 0; slot < frame.columns.slots(); ++slot) {
    if (frame.columns.id[slot] == 0) continue;
    // Divers are on their way down, and so steering, like all the other guided shots.
    frame.columns.authority[slot] = 1;
    const auto [writes, reads] = words_moved(frame.profile(slot).motion);
    count += 1;
    written += writes * sizeof(float);
    read += reads * sizeof(float);
  }
  EigenFlight baseline(frame);
  std::vector<double> kernel_times;
  std::vector<double> baseline_times;
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < ticks_a_turn; ++i)
      kernel_times.push_back(seconds_for([&] { backend->fly(drill.scene()); }));
    for (int i = 0; i < ticks_a_turn; ++i) baseline_times.push_back(seconds_for([&] { baseline.fly(); }));
  }
  const double each = 1e9 / count;
  return {median_of(kernel_times) * each, median_of(baseline_times) * each,
          seconds_to_move(written, read) * each, static_cast<double>(2 * written + read) / count,
          baseline.greatest_difference(frame.columns)};
}

}  // namespace

void bench_flight(int projectiles, const std::string& target, bool json) {
  constexpr float tolerance = 0.05F;
  const FlightTimes small = time_flight(projectiles, target, 18);
  const FlightTimes large = time_flight(10 * projectiles, target, 3);
  if (!(small.difference <= tolerance && large.difference <= tolerance)) {
    throw std::runtime_error(fmt::format("the kernel and the baseline disagree by {} and {} wm",
                                         small.difference, large.difference));
  }
  if (json) {
    fmt::print(
        R"({{"speedup":{:.2f},"backend":"{}","projectiles":{},"kernel_ns":{:.3f},"baseline_ns":{:.2f},)"
        R"("max_difference":{:.6f},"large":{{"projectiles":{},"speedup":{:.2f},"kernel_ns":{:.3f},)"
        R"("bandwidth_limit_ns":{:.3f},"bandwidth_gb_s":{:.1f}}}}})"
        "\n",
        small.baseline / small.kernel, target, projectiles, small.kernel, small.baseline, small.difference,
        10 * projectiles, large.baseline / large.kernel, large.kernel, large.memory,
        large.bytes / large.memory);
    return;
  }
  fmt::print("Flight on one thread with {}, in nanoseconds for each projectile's tick\n", target);
  fmt::print("{:>12} {:>9} {:>9} {:>9}\n", "projectiles", "Eigen", "kernel", "speed-up");
  for (const auto& [count, times] : {std::pair{projectiles, small}, std::pair{10 * projectiles, large}}) {
    fmt::print("{:>12} {:>9.2f} {:>9.2f} {:>8.1f}x\n", count, times.baseline, times.kernel,
               times.baseline / times.kernel);
  }
  fmt::print("Memory-bandwidth limit at {}: {:.2f} ns ({:.0f} bytes at {:.1f} GB/s)\n", 10 * projectiles,
             large.memory, large.bytes, large.bytes / large.memory);
  fmt::print("After 3 s of flight the two agree within {:.4f} wm\n", small.difference);
}

}  // namespace volley::bench
