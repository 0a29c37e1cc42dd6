#pragma once

#include <deque>
#include <string>
#include <vector>

#include "hil/picture/picture.hpp"

namespace volley::hil {

struct Order {
  DeviceId device = 0;
  Command command;
  Id unit = 0;               ///< The one that the command names.
  bool pull = false;         ///< The trigger has been pulled since the last tick, even if it is up again.
  std::uint32_t number = 0;  ///< In the order book. A stick's movements have none.
};

/// Waiting for the next tick, obeyed, refused, or taken back or replaced before it was given.
enum class OrderFate : std::uint8_t { waiting, obeyed, refused, withdrawn };

const char* name_of(OrderFate fate);

struct OrderReport {
  Order order;
  double time = 0;  ///< When it was sent.
  OrderFate fate = OrderFate::waiting;
  std::string reason;      ///< Why it was refused, or how one that was obeyed stands.
  std::uint32_t tick = 0;  ///< Of the first picture that shows its effect.
};

/// What became of the latest orders, from every device.
class OrderBook {
 public:
  static constexpr std::size_t most_kept = 100;

  /// Lists an order as waiting, and returns its number.
  std::uint32_t add(const Order& order, double time);
  /// Lists one that never joined the queue.
  void add_refused(const Order& order, double time, std::string reason);
  /// Does nothing for an order that is no longer kept.
  void settle(std::uint32_t number, OrderFate fate, std::string reason, std::uint32_t tick = 0);
  /// Newest first, as they stood at a picture's tick, so that none is obeyed before its effect shows.
  [[nodiscard]] std::vector<OrderReport> reports(std::uint32_t tick) const;

 private:
  std::deque<OrderReport> reports_;  ///< Newest first.
  std::uint32_t last_number_ = 0;
};

}  // namespace volley::hil
