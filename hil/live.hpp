// A battle fought in real time, with the player's devices attached. docs/live.md describes it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hil/links/links.hpp"
#include "hil/picture/observer.hpp"
#include "hil/session/dispatcher.hpp"

namespace volley::hil {

struct LiveOptions {
  std::vector<std::string> serial;     ///< The paths of ports. No others are ever opened.
  std::optional<int> udp;              ///< A port, or 0 for any that is free.
  std::optional<int> web;              ///< Likewise.
  std::vector<std::string> joysticks;  ///< The paths of mapping files.
  Access access;
  Pace pace;
  Briefing briefing;
  Log log = [](const std::string&) {};
};

struct LiveReport {
  Lateness lateness;  ///< Of the start of each tick that the clock paced. Single steps have no due time.
  std::uint64_t slips = 0;
  std::uint64_t dropped_lines = 0;
};

/// The battle must list its events, and must outlive this. Devices can connect as soon as it is made, and
/// are told that the battle is over when it is destroyed.
class Live {
 public:
  /// Throws InputError for a device or port that cannot be opened.
  Live(Battle& battle, const LiveOptions& options);
  Live(const Live&) = delete;
  Live& operator=(const Live&) = delete;
  ~Live() { exchange_.close(); }

  /// Steps the battle on this thread until it is done or `stop` returns true, which is asked at least
  /// twenty times a second. `after_step` runs within the tick, so it must not block.
  void run(const std::function<void()>& after_step, const std::function<bool()>& stop);

  [[nodiscard]] LiveReport report() const;
  [[nodiscard]] int udp_port() const { return udp_port_; }
  [[nodiscard]] int web_port() const { return web_port_; }

 private:
  void open_links(const LiveOptions& options);
  void tick();
  void show(const Pace& pace);

  Battle& battle_;
  Observer observer_;
  Exchange exchange_;
  PacedClock clock_;
  Dispatcher dispatcher_;
  int udp_port_ = 0;
  int web_port_ = 0;
  std::vector<std::unique_ptr<Link>> links_;  ///< Last, because their threads use the exchange.
};

}  // namespace volley::hil
