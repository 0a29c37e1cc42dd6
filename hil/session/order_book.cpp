#include "hil/session/order_book.hpp"

#include <algorithm>
#include <array>

namespace volley::hil {
namespace {

/// Orders that are further apart than this many seconds of battle are not one stream.
constexpr double stream_gap = 2;

/// A dial or a trigger sends a stream of orders, which would push all others out of the book.
bool continues(const Order& later, double time, const OrderReport& last) {
  const Order& earlier = last.order;
  const Action action = later.command.action;
  return (action == Action::face || action == Action::fly) && action == earlier.command.action &&
         time <= last.time + stream_gap && later.device == earlier.device &&
         later.command.unit == earlier.command.unit;
}

}  // namespace

const char* name_of(OrderFate fate) {
  constexpr std::array names{"waiting", "obeyed", "refused", "withdrawn"};
  return names.at(static_cast<std::size_t>(fate));
}

std::uint32_t OrderBook::add(const Order& order, double time) {
  if (!reports_.empty() && continues(order, time, reports_.front())) reports_.pop_front();
  if (reports_.size() == most_kept) {
    const auto settled = std::find_if(reports_.rbegin(), reports_.rend(),
                                      [](const OrderReport& old) { return old.fate != OrderFate::waiting; });
    reports_.erase(settled == reports_.rend() ? reports_.end() - 1 : settled.base() - 1);
  }
  reports_.push_front({order, time});
  return reports_.front().order.number = ++last_number_;
}

void OrderBook::add_refused(const Order& order, double time, std::string reason) {
  settle(add(order, time), OrderFate::refused, std::move(reason));
}

void OrderBook::settle(std::uint32_t number, OrderFate fate, std::string reason, std::uint32_t tick) {
  const auto found = std::ranges::find_if(
      reports_, [&](const OrderReport& report) { return report.order.number == number; });
  if (found == reports_.end()) return;
  if (found->fate == OrderFate::waiting) found->tick = tick;
  found->fate = fate;
  found->reason = std::move(reason);
}

std::vector<OrderReport> OrderBook::reports(std::uint32_t tick) const {
  std::vector<OrderReport> all(reports_.begin(), reports_.end());
  for (OrderReport& report : all) {
    if (report.tick <= tick) continue;
    report.fate = OrderFate::waiting;
    report.reason.clear();
  }
  return all;
}

}  // namespace volley::hil
