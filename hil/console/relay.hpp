#pragma once

#include <memory>
#include <string>

namespace volley::hil {

/// Stands between web clients and a server on a local socket, on a thread of its own. The server is given
/// only whole requests, and its replies are taken at once, so a client that stalls holds none of its threads.
/// A reply with the status 202 is kept back, and the request is held. Destroying it closes every connection.
class Relay {
 public:
  /// Throws std::system_error if it cannot listen there.
  Relay(const std::string& address, int port);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  void start(const std::string& server_path);
  /// Passes each held request to the server again, and waits briefly until they have their replies.
  void answer_held_requests();
  [[nodiscard]] int port() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace volley::hil
