#include "hil/session/exchange.hpp"

#include <algorithm>
#include <utility>

namespace volley::hil {
namespace {

constexpr std::uint32_t most_steps = 100'000'000;

/// One action stands for all the positions of a control.
Action control_of(Action action) {
  if (action == Action::weapons_free) return Action::hold_fire;
  if (action == Action::leave) return Action::join;
  return action == Action::hover ? Action::fly : action;
}

bool supersedes(const Order& later, const Order& earlier) {
  const Command& a = later.command;
  const Command& b = earlier.command;
  return later.device == earlier.device && a.action != Action::fire_support &&
         control_of(a.action) == control_of(b.action) && a.unit == b.unit && a.name == b.name;
}

}  // namespace

Exchange::Exchange(Picture first, Pace pace) : pace_(pace) {
  first.speed = pace.speed;
  first.paused = pace.paused;
  publish(std::move(first));
}

std::shared_ptr<const Picture> Exchange::picture() const {
  const std::lock_guard lock(mutex_);
  return picture_;
}

std::uint64_t Exchange::next_notice() const {
  const std::lock_guard lock(mutex_);
  return next_notice_;
}

std::vector<Notice> Exchange::notices_from(std::uint64_t& cursor) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t unread = next_notice_ - std::min(std::exchange(cursor, next_notice_), next_notice_);
  const std::uint64_t kept = std::min<std::uint64_t>(unread, notices_.size());
  dropped_ += unread - kept;
  return {notices_.end() - static_cast<std::ptrdiff_t>(kept), notices_.end()};
}

const char* Exchange::submit(Order order) {
  const std::lock_guard lock(mutex_);
  if (closed_) return "the battle is over";
  const auto earlier =
      std::ranges::find_if(orders_, [&](const Order& old) { return supersedes(order, old); });
  if (earlier != orders_.end()) {
    if (earlier->pull && order.command.action == Action::fly) {
      order.pull = true;
      order.number = earlier->number;
    } else {
      book_.settle(earlier->number, OrderFate::withdrawn, "replaced");
    }
    orders_.erase(earlier);
  }
  const auto own = std::ranges::count(orders_, order.device, &Order::device);
  if (std::cmp_greater_equal(own, most_orders_each) || orders_.size() >= most_orders)
    return "too many orders";
  if (order.number == 0 && (order.pull || order.command.action != Action::fly))
    order.number = book_.add(order, picture_->time);
  orders_.push_back(std::move(order));
  return nullptr;
}

bool Exchange::cancel(DeviceId device, std::uint32_t number) {
  const std::lock_guard lock(mutex_);
  const auto meant = [&](const Order& order) { return order.device == device && order.number == number; };
  if (std::erase_if(orders_, meant) == 0) return false;
  book_.settle(number, OrderFate::withdrawn, {});
  return true;
}

void Exchange::list_refused(const Order& order, std::string_view reason) {
  const std::lock_guard lock(mutex_);
  book_.add_refused(order, picture_->time, std::string(reason));
}

std::vector<OrderReport> Exchange::order_reports(std::uint32_t tick) const {
  const std::lock_guard lock(mutex_);
  return book_.reports(tick);
}

void Exchange::settle(std::uint32_t number, OrderFate fate, std::string_view reason, std::uint32_t tick) {
  const std::lock_guard lock(mutex_);
  book_.settle(number, fate, std::string(reason), tick);
}

void Exchange::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (const Order& order : std::exchange(orders_, {}))
    book_.settle(order.number, OrderFate::refused, "battle_over");
}

void Exchange::set_speed(double speed) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(pace_.speed, speed) != speed) pace_changed_.notify_one();
}

void Exchange::set_paused(bool paused) {
  const std::lock_guard lock(mutex_);
  if (!paused) pace_.steps = 0;
  if (std::exchange(pace_.paused, paused) != paused) pace_changed_.notify_one();
}

void Exchange::step(std::uint32_t ticks) {
  const std::lock_guard lock(mutex_);
  pace_.paused = true;
  pace_.steps = std::min(pace_.steps + ticks, most_steps);
  pace_changed_.notify_one();
}

Pace Exchange::pace() const {
  const std::lock_guard lock(mutex_);
  return pace_;
}

void Exchange::wait(const Pace& known, Time deadline) {
  std::unique_lock lock(mutex_);
  pace_changed_.wait_until(lock, deadline, [&] { return pace_ != known; });
}

void Exchange::step_taken() {
  const std::lock_guard lock(mutex_);
  if (pace_.steps > 0) --pace_.steps;
}

std::vector<Order> Exchange::take_orders() {
  const std::lock_guard lock(mutex_);
  return std::exchange(orders_, {});
}

void Exchange::publish(Picture picture) {
  auto shared = std::make_shared<const Picture>(std::move(picture));
  const std::lock_guard lock(mutex_);
  picture_.swap(shared);
}

void Exchange::announce(std::vector<Notice> notices) {
  if (notices.empty()) return;
  const std::lock_guard lock(mutex_);
  for (Notice& notice : notices) {
    notices_.push_back(std::move(notice));
    if (notices_.size() > most_notices) notices_.pop_front();
  }
  next_notice_ += notices.size();
}

}  // namespace volley::hil
