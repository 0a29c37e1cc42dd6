#include "hil/session/dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "hil/picture/find_unit.hpp"
#include "hil/picture/words.hpp"

namespace volley::hil {
namespace {

/// The order can still fail after its first tick.
bool lasts(Action action) {
  return action == Action::move || action == Action::attack || action == Action::fire_support;
}

bool is_refusal_of(const Event& refusal, const Order& order) {
  // A unit finds that it has no way as it drives, so that event names no action.
  const bool no_way = std::string_view(refusal.reason) == "no_way";
  const int action = no_way ? static_cast<int>(Action::move) : static_cast<int>(refusal.value) - 1;
  return action == static_cast<int>(order.command.action) && refusal.unit == order.unit;
}

bool radars_hold_fire(const Order& order, const Battle& battle, std::uint8_t team) {
  bool any = false;
  for (const UnitView& unit : battle.units()) {
    const bool meant = order.unit == 0 ? unit.team == team : unit.id == order.unit;
    if (!meant || unit.health <= 0 || unit.radar_range <= 0) continue;
    if (!unit.hold_fire) return false;
    any = true;
  }
  return any;
}

/// What the player would not expect of an order that the battle has just taken, if anything.
std::string_view caveat_to(const Order& order, const Battle& battle, std::uint8_t team) {
  const Action action = order.command.action;
  if (action == Action::radar && order.command.on && radars_hold_fire(order, battle, team))
    return "radar_held";
  if (action != Action::hover && action != Action::move) return {};
  const UnitView* unit = find_unit(battle.units(), order.unit);
  if (unit == nullptr || unit->domain != Domain::air) return {};
  if (action == Action::hover) return unit->disabled ? "going_home" : "";
  return !unit->hold_fire && battle.statuses({&order.unit, 1}).at(0).armed ? "then_free" : "";
}

}  // namespace

void Dispatcher::before_step(Time now) {
  for (const Command& stick : std::exchange(releases_, {})) give({0, stick}, now);
  for (Order& order : exchange_.take_orders()) give(std::move(order), now);
  for (Command& centre : sticks_.centre_silent(now)) give({0, std::move(centre)}, now);
}

void Dispatcher::give(Order order, Time now) {
  const Command sent = order.command;
  try {
    hold_trigger(order);
    battle_.command(order.command);
  } catch (const InputError& error) {
    pulls_.erase(sent.unit);
    return report(order, OrderFate::refused, error.what());
  }
  // The commands that we make ourselves are no sign of life from a stick, and have nobody to answer.
  if (order.device == 0) return;
  sticks_.note(sent, now);
  if (takes_controls(sent.action)) {
    std::erase_if(given_, [&](const Given& old) { return !old.news && old.order.unit == order.unit; });
  }
  if (!order.pull) given_.push_back({std::move(order)});
}

void Dispatcher::hold_trigger(Order& order) {
  Command& command = order.command;
  const auto held = pulls_.find(command.unit);
  if (held != pulls_.end() && takes_controls(command.action)) {
    if (command.action == Action::fly && !order.pull) {
      held->second.stick = command;
      command.on = true;
      return;
    }
    report(held->second.order, OrderFate::withdrawn, "replaced");
    pulls_.erase(held);
  }
  if (!order.pull) return;
  const std::optional<TriggerView> trigger = battle_.trigger(order.unit);
  pulls_.emplace(command.unit, Pull{order, command, trigger && trigger->firing});
  command.on = true;
}

void Dispatcher::after_step() {
  if (!given_.empty()) {
    for (const Event& event : battle_.events()) {
      if (event.team != team_) continue;
      if (event.kind == EventKind::refuse && event.weapon == no_weapon) read_refusal(event);
      if (event.kind == EventKind::fire_support) read_mission(event);
    }
  }
  for (Given& given : given_) {
    if (!std::exchange(given.news, false)) continue;
    report(given.order, given.fate,
           given.reason.empty() ? caveat_to(given.order, battle_, team_) : given.reason);
  }
  std::erase_if(given_,
                [](const Given& given) { return given.finished || !lasts(given.order.command.action); });
  while (given_.size() > Exchange::most_orders) given_.pop_front();
  for (auto pull = pulls_.begin(); pull != pulls_.end();) {
    const bool over = follow(pull->second);
    if (over && !pull->second.stick.on) releases_.push_back(pull->second.stick);
    pull = over ? pulls_.erase(pull) : std::next(pull);
  }
}

void Dispatcher::read_refusal(const Event& event) {
  const auto found = std::ranges::find_if(
      given_, [&](const Given& given) { return !given.finished && is_refusal_of(event, given.order); });
  if (found == given_.end()) return;
  const bool kept =
      found->order.command.action == Action::attack && std::string_view(event.reason) == "hold_fire";
  found->fate = kept ? OrderFate::obeyed : OrderFate::refused;
  found->reason = kept ? "when_freed" : event.reason;
  found->news = true;
  found->finished = !kept;
}

void Dispatcher::read_mission(const Event& event) {
  const std::string_view reason = event.reason;
  if (reason == "spotted" || reason == "counterfire" || reason == "moving") return;
  // Calls on one point are told apart by how far each has got.
  std::string_view stage = "queued";
  if (reason == "ordered" || reason == "queue_full" || reason == "no_artillery") stage = "";
  if (reason == "complete" || reason == "abandoned") stage = "assigned";
  const auto found = std::ranges::find_if(given_, [&](const Given& given) {
    const Command& call = given.order.command;
    return call.action == Action::fire_support && given.reason == stage && call.to &&
           call.to->x == event.position.x && call.to->y == event.position.y;
  });
  if (found == given_.end()) return;
  const bool goes_on = reason == "ordered" || reason == "assigned";
  found->fate = goes_on || reason == "complete" ? OrderFate::obeyed : OrderFate::refused;
  found->reason = reason == "ordered" ? "queued" : reason == "refused" ? "masked" : reason;
  if (reason == "assigned")
    found->short_of_rounds = event.value < static_cast<float>(found->order.command.count);
  if (reason == "complete" && found->short_of_rounds) found->reason = "ran_out";
  found->news = true;
  found->finished = !goes_on;
}

bool Dispatcher::follow(Pull& pull) {
  const auto end = [&](OrderFate fate, std::string_view reason) {
    report(pull.order, fate, reason);
    return true;
  };
  const bool launched = std::ranges::any_of(battle_.events(), [&](const Event& event) {
    return event.kind == EventKind::launch && event.unit == pull.order.unit;
  });
  if (launched && !pull.behind_burst) return end(OrderFate::obeyed, {});
  const std::optional<TriggerView> trigger = battle_.trigger(pull.order.unit);
  if (!trigger) return end(OrderFate::refused, "no_pilot");
  if (trigger->obstacle != nullptr) return end(OrderFate::refused, trigger->obstacle);
  pull.behind_burst = pull.behind_burst && trigger->firing;
  if (trigger->ready_in <= 0 && !pull.behind_burst && ++pull.idle_ticks > battle_.scenario().tick_rate() + 1)
    return end(OrderFate::refused, "no_shot");
  report(pull.order, OrderFate::obeyed, "reloading");
  return false;
}

void Dispatcher::report(const Order& order, OrderFate fate, std::string_view reason) {
  if (order.device == 0) return;
  if (order.number != 0) exchange_.settle(order.number, fate, reason, battle_.tick());
  if (fate != OrderFate::refused) return;
  if (order.number == 0) exchange_.list_refused(order, reason);
  exchange_.announce({{.text = fmt::format("ERR {}", reason_words(reason)), .only_for = order.device}});
}

}  // namespace volley::hil
