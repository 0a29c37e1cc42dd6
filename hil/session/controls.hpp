#pragma once

#include <map>
#include <string>

#include "hil/session/exchange.hpp"

namespace volley::hil {

/// One device's controls. Every request from outside passes through here, which holds it to the player's
/// own units.
class Controls {
 public:
  explicit Controls(Exchange& exchange) : exchange_(exchange), device_(exchange.enrol()) {}

  /// Passes on a command or a change of pace. Returns the reason if it is refused, or else nothing.
  std::string obey(const Request& request, Time now);
  [[nodiscard]] DeviceId device() const { return device_; }

 private:
  std::string submit(Command command, Time now);
  std::string queue(Order& order, Time now);
  bool is_new_pull(const Order& order, Time now);

  Exchange& exchange_;
  DeviceId device_;
  Allowance calls_{2, 10};       ///< For raids and fire support: a stuck button must not fill the sky.
  Allowance refusals_{2, 20};    ///< Nor must a stream of bad orders fill the order book.
  std::map<Id, Time> triggers_;  ///< When each trigger that is down was last heard.
};

}  // namespace volley::hil
