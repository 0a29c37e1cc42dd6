#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "hil/clock/clock.hpp"
#include "hil/links/access.hpp"

namespace volley::hil {

/// A device's end of a UDP link. It greets, answers the challenge and keeps the heartbeat, and starts
/// again if the battle falls silent or forgets it.
class Client {
 public:
  /// `on_joining` is sent each time that it joins: its subscriptions. Throws InputError for a bad address.
  Client(const Access& access, int port, std::string name, std::vector<std::string> on_joining);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  /// Says BYE.
  ~Client();

  void send(std::string_view line);
  /// Waits up to `timeout` for lines, and returns those that are not part of the handshake or heartbeat.
  /// Call it several times a second. Throws InputError if the token is refused.
  std::vector<std::string> receive(std::chrono::milliseconds timeout);
  [[nodiscard]] bool joined() const { return welcomed_ && verified_; }

 private:
  void keep_alive(Time now);
  bool handle_own(const std::string& line);

  struct Socket;
  std::unique_ptr<Socket> socket_;
  std::string token_;
  std::string name_;
  std::vector<std::string> on_joining_;
  bool verified_ = false;
  bool welcomed_ = false;
  Time next_beat_;
  Time heard_;
};

}  // namespace volley::hil
