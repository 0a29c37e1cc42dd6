// volley bench live: how well the bridge keeps time under load.
#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "hil/lateness_report.hpp"
#include "hil/live.hpp"
#include "hil/panel/client.hpp"
#include "host/bench/benches.hpp"
#include "host/bench/steady_raid.hpp"

namespace volley::bench {
namespace {

constexpr int live_bench_rate = 60;

struct LiveFigures {
  hil::LiveReport live;
  hil::Lateness bare;                   ///< Of a loop that only sleeps, at the same rate.
  std::uint64_t least_projectiles = 0;  ///< The fewest threats in flight at any measured tick.
  std::uint64_t lines_received = 0;
  std::uint64_t commands = 0;
  /// The most ticks that ended between the sending of a datagram and the sight of its effect, counting
  /// the tick that showed it.
  std::uint32_t command_ticks = 0;
};

/// Flips one unit's hold-fire switch over UDP, and counts the ticks until the battle shows it.
class SwitchFlipper {
 public:
  SwitchFlipper(int port, Id unit)
      : unit_(unit), thread_([this, port](const std::stop_token& stop) { work(stop, port); }) {}

  /// Call it after each step.
  void see(const Battle& battle, LiveFigures& result) {
    const std::lock_guard lock(mutex_);
    ++tick_;
    result.lines_received = lines_;
    if (!sent_at_) return;
    result.command_ticks = std::max(result.command_ticks, tick_ - *sent_at_);
    if (battle.commands().empty() || battle.units()[unit_ - 1].hold_fire != holding_) return;
    ++result.commands;
    sent_at_.reset();
  }

 private:
  void work(const std::stop_token& stop, int port) {
    std::vector<std::string> everything(hil::topic_count);
    for (std::size_t i = 0; i < hil::topic_count; ++i)
      everything[i] = fmt::format("SUB {}", name_of(static_cast<hil::Topic>(i)));
    hil::Client client({}, port, "bench", everything);
    while (!stop.stop_requested()) {
      // The rest is no multiple of a tick, so the flips fall at every phase of one.
      std::this_thread::sleep_for(std::chrono::milliseconds(47));
      const std::size_t lines = client.receive({}).size();
      if (client.joined() && decide_to_flip(lines))
        client.send(fmt::format("SET HOLD_FIRE {:d} #{}", holding_, unit_));
    }
  }

  bool decide_to_flip(std::size_t lines) {
    const std::lock_guard lock(mutex_);
    lines_ += lines;
    if (sent_at_) return false;
    holding_ = !holding_;
    sent_at_ = tick_;
    return true;
  }

  Id unit_;
  std::mutex mutex_;
  std::uint32_t tick_ = 0;
  std::optional<std::uint32_t> sent_at_;
  bool holding_ = false;
  std::uint64_t lines_ = 0;
  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

/// The same schedule as a turn of the battle, whose first tick is due at once.
void sleep_through(int ticks, int tick_rate, hil::Lateness& lateness) {
  hil::Time due = hil::Clock::now();
  for (int i = 0; i < ticks; ++i) {
    std::this_thread::sleep_until(due);
    lateness.add(hil::Clock::now() - due);
    due += std::chrono::round<hil::Clock::duration>(hil::Seconds(1.0 / tick_rate));
  }
}

/// One whose switch leaves the defence as busy as it was.
Id unit_to_switch(const Battle& battle) {
  const hil::Picture picture = hil::Observer(battle, {}).picture();
  for (const hil::OwnUnit& unit : picture.units) {
    if (unit.view.radar_range == 0) return unit.view.id;
  }
  throw std::invalid_argument("the benchmark's player has no unit without a radar");
}

/// Plays a battle in real time from where it stands, going back there whenever it ends, with a UDP device on
/// loopback that subscribes to everything and flips a switch. It takes turns with the bare loop, so that both
/// meet the same noise, until each has had `seconds`. The player needs a unit that has no radar.
LiveFigures play_live(Battle& battle, double seconds) {
  const Snapshot start = battle.snapshot();
  const int tick_rate = battle.scenario().tick_rate();
  hil::Live live(battle, {.udp = 0});
  SwitchFlipper flipper(live.udp_port(), unit_to_switch(battle));
  LiveFigures result{.least_projectiles = std::numeric_limits<std::uint64_t>::max()};
  int left = std::max(1, static_cast<int>(seconds * tick_rate));
  const auto after_step = [&] {
    --left;
    flipper.see(battle, result);
    result.least_projectiles = std::min(result.least_projectiles, battle.threats().in_flight);
  };
  while (left > 0) {
    if (battle.done()) battle.restore(start);
    const int turn = std::min({left, tick_rate, static_cast<int>(battle.scenario().ticks() - battle.tick())});
    sleep_through(turn, tick_rate, result.bare);
    live.run(after_step, [&left, until = left - turn] { return left <= until; });
  }
  result.live = live.report();
  return result;
}

}  // namespace

void bench_live(const LiveBenchOptions& options) {
  fmt::print(stderr, "measuring for {:g} s\n", 2 * options.seconds);
  const Scenario raid = steady_raid(options.projectiles);
  Battle battle(
      Scenario::restore(raid.resolved(), raid.terrain(), {fmt::format("tick_rate={}", live_bench_rate)}),
      options.engine);
  while (battle.time() < steady_raid_warm_up) battle.step();
  const LiveFigures result = play_live(battle, options.seconds);
  const double ratio = result.live.lateness.quantile(0.99) / result.bare.quantile(0.99);
  if (options.json) {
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

}  // namespace volley::bench
