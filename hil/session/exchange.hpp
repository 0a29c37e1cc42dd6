#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "hil/clock/clock.hpp"
#include "hil/session/order_book.hpp"

namespace volley::hil {

/// What the devices have asked of the clock.
struct Pace {
  double speed = 1;
  bool paused = false;
  std::uint32_t steps = 0;  ///< Ticks still to run while paused.

  bool operator==(const Pace&) const = default;
};

/// The only state that the tick's thread shares with the devices' threads. Every queue is bounded, and
/// nothing but copying is done under the lock, so no device can hold up the tick.
class Exchange {
 public:
  static constexpr std::size_t most_orders_each = 64;
  static constexpr std::size_t most_orders = 1024;
  static constexpr std::size_t most_notices = 1024;

  Exchange(Picture first, Pace pace);

  // For devices.
  DeviceId enrol() { return ++devices_; }
  [[nodiscard]] std::shared_ptr<const Picture> picture() const;
  /// The number that the next notice will take.
  [[nodiscard]] std::uint64_t next_notice() const;
  /// The notices from `cursor` on, which it moves past them. Those no longer kept count as dropped.
  std::vector<Notice> notices_from(std::uint64_t& cursor);
  /// Queues an order for the next tick, in place of the device's earlier setting of the same control.
  /// Returns why it cannot, or else null.
  const char* submit(Order order);
  /// Takes back one of a device's orders. False unless it is still waiting.
  bool cancel(DeviceId device, std::uint32_t number);
  /// Lists an order that was refused before it had a number.
  void list_refused(const Order& order, std::string_view reason);
  /// Newest first, as they stood at a picture's tick.
  [[nodiscard]] std::vector<OrderReport> order_reports(std::uint32_t tick) const;
  /// How long it is since the tick's thread last came round its loop, which it does even while paused.
  [[nodiscard]] Seconds silence(Time now) const { return now - heartbeat_.load(); }
  void set_speed(double speed);
  void set_paused(bool paused);
  /// Pauses, and then runs this many ticks.
  void step(std::uint32_t ticks);
  void count_dropped(std::uint64_t lines) { dropped_ += lines; }
  [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

  // For the tick.
  [[nodiscard]] Pace pace() const;
  /// Sleeps until `deadline`, or until the pace is no longer `known`.
  void wait(const Pace& known, Time deadline);
  void step_taken();
  std::vector<Order> take_orders();
  void settle(std::uint32_t number, OrderFate fate, std::string_view reason, std::uint32_t tick);
  /// Refuses the orders that are waiting, and all that come later.
  void close();
  void beat(Time now) { heartbeat_ = now; }
  void publish(Picture picture);
  void announce(std::vector<Notice> notices);

 private:
  mutable std::mutex mutex_;
  std::condition_variable pace_changed_;
  Pace pace_;
  std::shared_ptr<const Picture> picture_;
  std::vector<Order> orders_;
  OrderBook book_;
  bool closed_ = false;
  std::deque<Notice> notices_;
  std::uint64_t next_notice_ = 0;
  std::atomic<DeviceId> devices_ = 0;
  std::atomic<std::uint64_t> dropped_ = 0;
  std::atomic<Time> heartbeat_ = Clock::now();
};

}  // namespace volley::hil
