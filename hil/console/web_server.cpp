#include "hil/console/web_server.hpp"

#include <cstdlib>
#include <filesystem>
#include <thread>

#include "hil/console/relay.hpp"

namespace volley::hil {

/// A name for a socket that only this user can reach.
class PrivateSocketPath {
 public:
  PrivateSocketPath() {
    // The whole name must fit in about 100 bytes.
    std::error_code error;
    const std::string temporary = std::filesystem::temp_directory_path(error).string();
    folder_ = (error || temporary.size() > 64 ? "/tmp" : temporary) + "/volley-XXXXXX";
    if (::mkdtemp(folder_.data()) == nullptr) {
      throw std::runtime_error("cannot make " + folder_ + ": " + std::generic_category().message(errno));
    }
  }
  PrivateSocketPath(const PrivateSocketPath&) = delete;
  PrivateSocketPath& operator=(const PrivateSocketPath&) = delete;
  ~PrivateSocketPath() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string text() const { return folder_ + "/web"; }

 private:
  std::string folder_;
};

struct WebServer::Parts {
  std::unique_ptr<Relay> relay;
  PrivateSocketPath path;
  httplib::Server server;
  std::atomic<bool> stopped = false;
  std::jthread thread;  ///< Last, so that it is joined before the rest is destroyed.
};

WebServer::WebServer(const std::string& address, int port) : parts_(std::make_unique<Parts>()) {
  parts_->relay = std::make_unique<Relay>(address, port);
  routes().new_task_queue = [] { return new httplib::ThreadPool(4); };
  routes().set_keep_alive_max_count(1);
  routes().set_address_family(AF_UNIX);
}

WebServer::~WebServer() {
  // With their connections closed, httplib's threads have nothing to wait for.
  parts_->relay.reset();
  routes().stop();
}

httplib::Server& WebServer::routes() { return parts_->server; }

void WebServer::start() {
  const std::string path = parts_->path.text();
  // The port means nothing here, but 0 would make httplib look for one.
  if (!routes().bind_to_port(path, 1)) throw std::runtime_error("cannot listen on " + path);
  parts_->thread = std::jthread([this] {
    routes().listen_after_bind();
    parts_->stopped = true;
  });
  // httplib ignores a stop() that comes before it is running.
  while (!routes().is_running() && !parts_->stopped)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  parts_->relay->start(path);
}

void WebServer::answer_held_requests() { parts_->relay->answer_held_requests(); }

int WebServer::port() const { return parts_->relay->port(); }

}  // namespace volley::hil
