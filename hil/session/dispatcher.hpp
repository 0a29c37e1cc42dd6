#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "hil/session/exchange.hpp"
#include "hil/session/sticks.hpp"

namespace volley::hil {

/// Gives the devices' orders to the battle, and finds out from its events what became of each. It runs on
/// the thread that steps the battle.
class Dispatcher {
 public:
  Dispatcher(Battle& battle, Exchange& exchange, std::uint8_t team)
      : battle_(battle), exchange_(exchange), team_(team) {}

  void before_step(Time now);
  void after_step();

 private:
  /// An order that the battle has taken, and may yet refuse.
  struct Given {
    Order order;
    OrderFate fate = OrderFate::obeyed;
    std::string_view reason;
    bool news = true;              ///< The book has not been told how it stands.
    bool finished = false;         ///< No later event can be about it.
    bool short_of_rounds = false;  ///< The gun that took the mission has fewer than were asked for.
  };

  /// A pull of the trigger, which is held for the player until a round leaves. A weapon may be between
  /// bursts, or the pull may be shorter than a tick.
  struct Pull {
    Order order;
    Command stick;              ///< As the device last had it.
    bool behind_burst = false;  ///< The rounds that are leaving are an earlier pull's.
    int idle_ticks = 0;         ///< For which the weapon has been ready, and has not fired.
  };

  void give(Order order, Time now);
  void hold_trigger(Order& order);
  void read_refusal(const Event& event);
  void read_mission(const Event& event);
  /// Returns whether it is over.
  bool follow(Pull& pull);
  void report(const Order& order, OrderFate fate, std::string_view reason);

  Battle& battle_;
  Exchange& exchange_;
  std::uint8_t team_;
  Sticks sticks_;
  std::deque<Given> given_;            ///< Oldest first.
  std::map<std::string, Pull> pulls_;  ///< By the unit's name.
  std::vector<Command> releases_;      ///< Sticks whose triggers are let go in the next tick.
};

}  // namespace volley::hil
