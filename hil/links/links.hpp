// The ways in and out. Each link runs on threads of its own, and shares nothing but the Exchange, so a
// fault in one cannot slow another. Opening one throws InputError if it cannot be had.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "hil/links/access.hpp"
#include "hil/picture/briefing.hpp"
#include "hil/session/exchange.hpp"

namespace volley::hil {

/// Takes a message for the person at the terminal. It is called from the links' threads.
using Log = std::function<void(const std::string&)>;

/// How often a link looks for something to send or for a moved stick.
inline constexpr std::chrono::milliseconds link_beat{10};
/// How often it looks for a device that was unplugged.
inline constexpr std::chrono::milliseconds replug_beat{250};

/// Destroying a link tells its devices that the battle is over, and waits for them only briefly.
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  /// The port that a listener is bound to.
  [[nodiscard]] virtual int port() const { return 0; }
};

struct JoystickMap;

std::unique_ptr<Link> open_serial(Exchange& exchange, const std::string& path, const Log& log);
/// Port 0 takes any that is free.
std::unique_ptr<Link> open_udp(Exchange& exchange, const Access& access, int port);
std::unique_ptr<Link> open_console(Exchange& exchange, const Scenario& scenario, const Briefing& briefing,
                                   const Access& access, int port);
std::unique_ptr<Link> open_joysticks(Exchange& exchange, const std::vector<JoystickMap>& maps,
                                     const Log& log);

}  // namespace volley::hil
