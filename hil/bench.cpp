#include "hil/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "hil/client.hpp"

namespace volley::hil {
namespace {

/// Flips one unit's hold-fire switch over UDP, and counts the ticks until the battle shows it.
class SwitchFlipper {
 public:
  SwitchFlipper(int port, Id unit)
      : unit_(unit), thread_([this, port](const std::stop_token& stop) { work(stop, port); }) {}

  /// Call it after each step.
  void see(const Battle& battle, BenchResult& result) {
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
    std::vector<std::string> everything(topic_count);
    for (std::size_t i = 0; i < topic_count; ++i)
      everything[i] = fmt::format("SUB {}", name_of(static_cast<Topic>(i)));
    Client client({}, port, "bench", everything);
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
void sleep_through(int ticks, int tick_rate, Lateness& lateness) {
  Time due = Clock::now();
  for (int i = 0; i < ticks; ++i) {
    std::this_thread::sleep_until(due);
    lateness.add(Clock::now() - due);
    due += std::chrono::round<Clock::duration>(Seconds(1.0 / tick_rate));
  }
}

/// One whose switch leaves the defence as busy as it was.
Id unit_to_switch(const Battle& battle) {
  const Picture picture = Observer(battle, {}).picture();
  for (const OwnUnit& unit : picture.units) {
    if (unit.view.radar_range == 0) return unit.view.id;
  }
  throw std::invalid_argument("the benchmark's player has no unit without a radar");
}

}  // namespace

BenchResult bench_live(Battle& battle, double seconds) {
  const Snapshot start = battle.snapshot();
  const int tick_rate = battle.scenario().tick_rate();
  Live live(battle, {.udp = 0});
  SwitchFlipper flipper(live.udp_port(), unit_to_switch(battle));
  BenchResult result{.least_projectiles = std::numeric_limits<std::uint64_t>::max()};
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

}  // namespace volley::hil
