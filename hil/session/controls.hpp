#pragma once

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

  Exchange& exchange_;
  DeviceId device_;
  Allowance calls_{2, 10};  ///< For raids and fire support: a stuck button must not fill the sky.
};

}  // namespace volley::hil
