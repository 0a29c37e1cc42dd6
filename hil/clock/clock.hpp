// When each tick is due, and how late it was. Neither class reads the time, so tests can supply it.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace volley::hil {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Seconds = std::chrono::duration<double>;

inline constexpr double least_speed = 0.01;
inline constexpr double greatest_speed = 1e6;

/// A histogram of delays, in constant memory.
class Lateness {
 public:
  void add(Seconds delay);
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// The delay that this share of the samples stayed within. It errs high, by at most 2% or a microsecond.
  [[nodiscard]] Seconds quantile(double share) const;
  [[nodiscard]] Seconds worst() const { return worst_; }

 private:
  std::array<std::uint64_t, 1024> buckets_{};
  std::uint64_t count_ = 0;
  Seconds worst_{0};
};

/// The catch-up rule: late ticks run back to back until they are on schedule again. A debt of more than
/// `longest_debt` is written off, which is a slip. No tick is ever skipped.
class PacedClock {
 public:
  static constexpr std::chrono::milliseconds longest_debt{250};

  PacedClock(int tick_rate, double speed);

  /// Makes the next tick due at `now`: at the start, and after a pause.
  void restart(Time now) { due_ = now; }
  /// What remains of the present wait is scaled, so changing the speed often neither stalls nor hurries it.
  void set_speed(double speed, Time now);
  [[nodiscard]] Time due() const { return due_; }
  /// Notes that the tick which was due starts at `now`, and schedules the next.
  void start_tick(Time now);

  [[nodiscard]] const Lateness& lateness() const { return lateness_; }
  [[nodiscard]] std::uint64_t slips() const { return slips_; }

 private:
  int tick_rate_;
  double speed_;
  Time due_;
  Lateness lateness_;
  std::uint64_t slips_ = 0;
};

/// A token bucket: it allows `burst` things at once, and `rate` a second in the long run.
class Allowance {
 public:
  Allowance(double rate, double burst) : rate_(rate), burst_(burst), left_(burst) {}
  bool spend(Time now);

 private:
  double rate_;
  double burst_;
  double left_;
  Time last_;
};

}  // namespace volley::hil
