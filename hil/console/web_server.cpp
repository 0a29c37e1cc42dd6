#include "hil/console/web_server.hpp"

#include <strings.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <cstdlib>
#include <filesystem>
#include <thread>
#include <tuple>

namespace volley::hil {
namespace {

using Tcp = asio::ip::tcp;
using Local = asio::local::stream_protocol;

constexpr std::size_t most_request_bytes = 64 << 10;
constexpr std::chrono::seconds request_time{2};
constexpr std::chrono::seconds connection_time{10};
constexpr std::chrono::milliseconds accept_retry_time{50};

/// A list of ranges could ask for thousands of copies of a reply.
std::string without_ranges(std::string_view head) {
  constexpr std::string_view name = "Range:";
  std::string kept;
  while (!head.empty()) {
    const std::string_view line = head.substr(0, std::min(head.find('\n'), head.size() - 1) + 1);
    if (line.size() < name.size() || ::strncasecmp(&line.front(), &name.front(), name.size()) != 0)
      kept += line;
    head.remove_prefix(line.size());
  }
  return kept;
}

/// Carries one request to httplib, and the reply back. It lives as long as it is waiting for something.
class RelayedRequest : public std::enable_shared_from_this<RelayedRequest> {
 public:
  explicit RelayedRequest(Tcp::socket client) : client_(std::move(client)) {}

  void start(const Local::endpoint& server) {
    std::ignore = client_.set_option(Tcp::no_delay(true), ignored_);
    after(request_time, [this] {
      if (!server_.is_open()) return close();
      // httplib gives up on a body that stops coming.
      late_ = true;
      after(connection_time - request_time, [this] { close(); });
    });
    // No thread of httplib's is taken until the whole head is here.
    asio::async_read_until(
        client_, asio::dynamic_buffer(request_, most_request_bytes), "\r\n\r\n",
        [self = shared_from_this(), server](const asio::error_code& error, std::size_t size) {
          if (error) return self->close();
          self->pass_head(server, size);
        });
  }

 private:
  template <class Action>
  void after(std::chrono::seconds time, Action action) {
    timer_.expires_after(time);
    timer_.async_wait([self = shared_from_this(), action](const asio::error_code& error) {
      if (!error && self->client_.is_open()) action();
    });
  }

  void pass_head(const Local::endpoint& server, std::size_t head_size) {
    asio::error_code error;
    // This blocks only while httplib's short queue is full, where a connect that could not block would fail.
    if (client_.is_open()) std::ignore = server_.connect(server, error);
    if (error || !client_.is_open()) return close();
    received_ = request_.size();
    request_.replace(0, head_size, without_ranges({request_.data(), head_size}));
    pass_request();
    read_reply();
  }

  void pass_request() {
    asio::async_write(server_, asio::buffer(request_),
                      [self = shared_from_this()](const asio::error_code& error, std::size_t /*size*/) {
                        if (!error) self->read_request();
                      });
  }

  void read_request() {
    request_.resize(std::min<std::size_t>(most_request_bytes - received_, 4096));
    if (request_.empty()) return;
    client_.async_read_some(asio::buffer(request_),
                            [self = shared_from_this()](const asio::error_code& error, std::size_t size) {
                              // The end of the input is not passed on, or httplib would not answer.
                              if (error || self->late_) return;
                              self->received_ += size;
                              self->request_.resize(size);
                              self->pass_request();
                            });
  }

  void read_reply() {
    server_.async_read_some(asio::buffer(reply_),
                            [self = shared_from_this()](const asio::error_code& error, std::size_t size) {
                              if (error) return self->close();
                              self->pass_reply(size);
                            });
  }

  void pass_reply(std::size_t size) {
    asio::async_write(client_, asio::buffer(reply_, size),
                      [self = shared_from_this()](const asio::error_code& error, std::size_t /*size*/) {
                        if (error) return self->close();
                        self->read_reply();
                      });
  }

  void close() {
    std::ignore = client_.shutdown(Tcp::socket::shutdown_both, ignored_);
    std::ignore = client_.close(ignored_);
    std::ignore = server_.close(ignored_);
    timer_.cancel();
  }

  Tcp::socket client_;
  Local::socket server_{client_.get_executor()};
  asio::steady_timer timer_{client_.get_executor()};
  std::string request_;  ///< What has been read from the client and not yet passed on.
  std::size_t received_ = 0;
  bool late_ = false;
  std::array<char, 16 << 10> reply_{};
  asio::error_code ignored_;
};

}  // namespace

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

/// Takes clients on its own thread. Destroying it closes every connection.
class Relay {
 public:
  explicit Relay(const Tcp::endpoint& outside)
      : acceptor_(io_, outside), port_(acceptor_.local_endpoint().port()) {}
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() { io_.stop(); }

  void start(const std::string& server_path) {
    server_ = Local::endpoint(server_path);
    accept();
    thread_ = std::jthread([this] { io_.run(); });
  }

  [[nodiscard]] int port() const { return port_; }

 private:
  void accept() {
    acceptor_.async_accept([this](const asio::error_code& error, Tcp::socket client) {
      if (!error) std::make_shared<RelayedRequest>(std::move(client))->start(server_);
      // A failure usually means that no descriptor is free, and trying again at once would spin.
      pause_.expires_after(error ? accept_retry_time : std::chrono::milliseconds(0));
      pause_.async_wait([this](const asio::error_code& /*error*/) { accept(); });
    });
  }

  asio::io_context io_;
  Tcp::acceptor acceptor_;
  int port_;
  asio::steady_timer pause_{io_};
  Local::endpoint server_;
  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

struct WebServer::Parts {
  std::unique_ptr<Relay> relay;
  PrivateSocketPath path;
  httplib::Server server;
  std::atomic<bool> stopped = false;
  std::jthread thread;  ///< Last, so that it is joined before the rest is destroyed.
};

WebServer::WebServer(const std::string& address, int port) : parts_(std::make_unique<Parts>()) {
  parts_->relay = std::make_unique<Relay>(
      Tcp::endpoint(asio::ip::make_address(address), static_cast<std::uint16_t>(port)));
  routes().new_task_queue = [] { return new httplib::ThreadPool(16); };
  routes().set_keep_alive_max_count(1);
  routes().set_read_timeout(request_time);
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

int WebServer::port() const { return parts_->relay->port(); }

}  // namespace volley::hil
