#include <fmt/core.h>
#include <malloc.h>

#include <chrono>
#include <string>
#include <utility>

#include "host/bench/benches.hpp"
#include "host/bench/steady_raid.hpp"
#include "volley/battle.hpp"

namespace volley::bench {
namespace {

/// Means for one tick.
struct TickFigures {
  double live = 0;
  double events = 0;
  double milliseconds = 0;
  std::array<double, stage_count> stage_milliseconds{};
  double launches = 0;
  double bytes_to_host = 0;
  double bytes_to_device = 0;
  double bytes_per_projectile = 0;  ///< Of the whole battle's heap, at the end.

  [[nodiscard]] double over_flight() const {
    return milliseconds / stage_milliseconds[static_cast<std::size_t>(Stage::fly)];
  }
};

double heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

double live_in(const Battle& battle) {
  return static_cast<double>(battle.threats().in_flight + battle.interceptors().in_flight);
}

/// The last seconds of a steady raid. Every tick counts as it came.
class SteadyTicks {
 public:
  SteadyTicks(int projectiles, const std::string& backend) : SteadyTicks(steady_raid(projectiles), backend) {}

  [[nodiscard]] bool done() const { return battle_.done(); }

  void take_turn() {
    // All that the heap gains meanwhile is this battle's.
    const double heap_before = heap_in_use();
    for (int tick = 0; tick < ticks_in_a_turn && !done(); ++tick) {
      const auto start = std::chrono::steady_clock::now();
      battle_.step();
      seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      live_ += live_in(battle_);
      events_ += static_cast<double>(battle_.events().size());
      ++ticks_;
    }
    heap_ += heap_in_use() - heap_before;
  }

  [[nodiscard]] TickFigures figures() const {
    const Costs after = battle_.costs();
    const auto each = [&](auto total) { return static_cast<double>(total) / ticks_; };
    TickFigures figures{.live = each(live_),
                        .events = each(events_),
                        .milliseconds = each(1e3 * seconds_),
                        .launches = each(after.kernel_launches - before_.kernel_launches),
                        .bytes_to_host = each(after.bytes_to_host - before_.bytes_to_host),
                        .bytes_to_device = each(after.bytes_to_device - before_.bytes_to_device),
                        .bytes_per_projectile = heap_ / live_in(battle_)};
    for (std::size_t i = 0; i < stage_count; ++i)
      figures.stage_milliseconds[i] = each(1e3 * (after.seconds[i] - before_.seconds[i]));
    return figures;
  }

 private:
  static constexpr int ticks_in_a_turn = 30;

  SteadyTicks(const Scenario& scenario, const std::string& backend)
      : heap_(-heap_in_use()), battle_(scenario, {.backend = backend, .threads = 1, .timed = true}) {
    while (battle_.time() < steady_raid_warm_up) battle_.step();
    heap_ += heap_in_use();
    before_ = battle_.costs();
  }

  double heap_;
  Battle battle_;
  Costs before_;
  double ticks_ = 0;
  double seconds_ = 0;
  double live_ = 0;
  double events_ = 0;
};

/// The two sizes take turns, so that both see the same machine.
std::pair<TickFigures, TickFigures> time_two_sizes(int projectiles, const std::string& target) {
  SteadyTicks small(projectiles, target);
  SteadyTicks large(10 * projectiles, target);
  while (!large.done()) {
    small.take_turn();
    large.take_turn();
  }
  return {small.figures(), large.figures()};
}

std::string size_json(const TickFigures& f) {
  std::string stages;
  for (std::size_t i = 0; i < stage_count; ++i) {
    stages += fmt::format(R"({}"{}":{:.4f})", i > 0 ? "," : "", name_of(static_cast<Stage>(i)),
                          f.stage_milliseconds[i]);
  }
  return fmt::format(
      R"({{"live":{:.0f},"tick_ms":{:.4f},"tick_over_flight":{:.2f},"bytes_per_projectile":{:.1f},"stages_ms":{{{}}}}})",
      f.live, f.milliseconds, f.over_flight(), f.bytes_per_projectile, stages);
}

std::string traffic_json(const TickFigures& f) {
  return fmt::format(
      R"({{"live":{:.0f},"events":{:.1f},"launches":{:.1f},"bytes_to_host":{:.0f},"bytes_to_device":{:.0f}}})",
      f.live, f.events, f.launches, f.bytes_to_host, f.bytes_to_device);
}

}  // namespace

void bench_tick(int projectiles, const std::string& target, bool json) {
  const auto [small, large] = time_two_sizes(projectiles, target);
  const auto [few, many] = time_two_sizes(projectiles / 10, "thrust-host");
  const double growth = large.milliseconds / small.milliseconds;
  if (json) {
    fmt::print(
        R"({{"tick_over_flight":{:.2f},"growth_10x":{:.2f},"bytes_per_projectile":{:.1f},"sizes":[{},{}],"device":[{},{}]}})"
        "\n",
        small.over_flight(), growth, large.bytes_per_projectile, size_json(small), size_json(large),
        traffic_json(few), traffic_json(many));
    return;
  }
  const auto row = [](std::string_view name, int digits, double a, double b) {
    fmt::print("  {:<22}{:>12.{}f}{:>12.{}f}\n", name, a, digits, b, digits);
  };
  fmt::print("A defended raid on one thread with {}, for each tick\n", target);
  row("live projectiles", 0, small.live, large.live);
  for (std::size_t i = 0; i < stage_count; ++i) {
    row(fmt::format("{}, ms", name_of(static_cast<Stage>(i))), 3, small.stage_milliseconds[i],
        large.stage_milliseconds[i]);
  }
  row("whole tick, ms", 3, small.milliseconds, large.milliseconds);
  row("tick / flight", 2, small.over_flight(), large.over_flight());
  row("bytes a projectile", 0, small.bytes_per_projectile, large.bytes_per_projectile);
  fmt::print(
      "Ten times the projectiles cost {:.1f} times as much\n\nThe device pipeline, through thrust-host, for "
      "each tick\n",
      growth);
  row("live projectiles", 0, few.live, many.live);
  row("events", 0, few.events, many.events);
  row("kernel launches", 1, few.launches, many.launches);
  row("bytes to the host", 0, few.bytes_to_host, many.bytes_to_host);
  row("bytes to the device", 0, few.bytes_to_device, many.bytes_to_device);
}

}  // namespace volley::bench
