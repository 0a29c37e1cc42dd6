#include "hil/clock/clock.hpp"

#include <algorithm>
#include <cmath>

namespace volley::hil {
namespace {

// Bucket i holds the delays up to finest_delay * bucket_ratio^i.
constexpr Seconds finest_delay{1e-6};
constexpr double bucket_ratio = 1.02;

}  // namespace

void Lateness::add(Seconds delay) {
  const double place = std::ceil(std::log(std::max(delay / finest_delay, 1.0)) / std::log(bucket_ratio));
  ++buckets_[std::min(static_cast<std::size_t>(place), buckets_.size() - 1)];
  ++count_;
  worst_ = std::max(worst_, delay);
}

Seconds Lateness::quantile(double share) const {
  const double wanted = share * static_cast<double>(count_);
  std::uint64_t seen = 0;
  for (std::size_t i = 0; i + 1 < buckets_.size(); ++i) {
    seen += buckets_[i];
    if (static_cast<double>(seen) >= wanted)
      return std::min(finest_delay * std::pow(bucket_ratio, i), worst_);
  }
  return worst_;
}

PacedClock::PacedClock(int tick_rate, double speed) : tick_rate_(tick_rate), speed_(speed) {}

void PacedClock::set_speed(double speed, Time now) {
  if (speed == speed_) return;
  if (due_ > now) due_ = now + std::chrono::round<Clock::duration>((due_ - now) * (speed_ / speed));
  speed_ = speed;
}

void PacedClock::start_tick(Time now) {
  lateness_.add(now - due_);
  if (now - due_ > longest_debt) {
    due_ = now;
    ++slips_;
  }
  due_ += std::chrono::round<Clock::duration>(Seconds(1 / (tick_rate_ * speed_)));
}

bool Allowance::spend(Time now) {
  left_ = std::min(burst_, left_ + rate_ * Seconds(now - last_).count());
  last_ = now;
  if (left_ < 1) return false;
  left_ -= 1;
  return true;
}

}  // namespace volley::hil
