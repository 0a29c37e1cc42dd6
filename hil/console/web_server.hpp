#pragma once

#include <httplib.h>

#include <memory>
#include <string>

namespace volley::hil {

/// An httplib server that no client can hold. httplib times each read but not the whole request, and takes
/// any number of headers. So it listens on a socket in a private folder, and clients reach it through a relay
/// that limits a request in time and size, and does all the waiting.
///
/// A connection carries one request, so the unread body of a refused one cannot pass for another.
class WebServer {
 public:
  /// A handler that gives this status has its request held, and run again by answer_held_requests().
  static constexpr int hold_status = 202;

  /// Throws std::system_error if it cannot listen there. Port 0 takes any that is free.
  WebServer(const std::string& address, int port);
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  /// Ends the requests that are under way.
  ~WebServer();

  /// Takes the handlers and their settings, before start().
  [[nodiscard]] httplib::Server& routes();
  void start();
  /// Waits, for a second at most, until they have their replies. No request is held after this.
  void answer_held_requests();
  [[nodiscard]] int port() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace volley::hil
