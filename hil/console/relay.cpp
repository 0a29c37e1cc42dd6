#include "hil/console/relay.hpp"

#include <strings.h>

#include <algorithm>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/post.hpp>
#include <asio/read.hpp>
#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <charconv>
#include <deque>
#include <future>
#include <optional>
#include <thread>
#include <tuple>

namespace volley::hil {
namespace {

using Tcp = asio::ip::tcp;
using Local = asio::local::stream_protocol;

constexpr std::size_t most_request_bytes = 64 << 10;
constexpr std::size_t most_clients = 256;
/// A browser opens six connections to a server, for all its tabs, and needs some for other requests.
constexpr std::ptrdiff_t most_held_each = 4;
constexpr std::chrono::seconds request_time{2};
constexpr std::chrono::seconds reply_time{8};
constexpr std::chrono::milliseconds accept_retry_time{50};

bool is_header(std::string_view line, std::string_view name) {
  return line.size() >= name.size() && ::strncasecmp(&line.front(), &name.front(), name.size()) == 0;
}

/// A request's head, as the server is to have it.
struct Head {
  /// `text` ends with its blank line.
  explicit Head(std::string_view text) {
    constexpr std::string_view length_header = "Content-Length:";
    for (text.remove_suffix(2); !text.empty();) {
      std::string_view line = text.substr(0, text.find('\n') + 1);
      text.remove_prefix(line.size());
      if (is_header(line, length_header)) {
        line.remove_prefix(line.find_first_not_of(" \t", length_header.size()));
        // A length that cannot be read counts as too long.
        std::from_chars(line.data(), line.data() + line.size(), body_size.emplace(most_request_bytes));
      } else if (!is_header(line, "Range:")) {  // A list of ranges could ask for thousands of copies.
        lines += line;
      }
    }
    // The server must not wait for more of a body than it is given.
    if (body_size) lines += "Content-Length: " + std::to_string(*body_size) + "\r\n";
    lines += "\r\n";
  }

  std::string lines;
  std::optional<std::size_t> body_size;
};

}  // namespace

class RelayedRequest;

/// What the requests share.
struct Lobby {
  Local::endpoint server;
  std::deque<std::weak_ptr<RelayedRequest>> clients;  ///< Oldest first.
  bool holds_requests = true;
};

/// Carries one request to the server, and the reply back. It lives as long as it is waiting for something.
class RelayedRequest : public std::enable_shared_from_this<RelayedRequest> {
 public:
  RelayedRequest(Tcp::socket client, const Lobby& lobby) : client_(std::move(client)), lobby_(lobby) {}

  void start() {
    std::ignore = client_.set_option(Tcp::no_delay(true), ignored_);
    address_ = client_.remote_endpoint(ignored_).address();
    close_after(request_time);
    asio::async_read_until(client_, asio::dynamic_buffer(request_, most_request_bytes), "\r\n\r\n",
                           [self = shared_from_this()](const asio::error_code& error, std::size_t size) {
                             if (error) return self->close();
                             self->read_body(size);
                           });
  }

  [[nodiscard]] bool held() const { return held_; }

  /// `witness` is kept until the reply has been sent.
  void release(std::shared_ptr<void> witness) {
    witness_ = std::move(witness);
    held_ = false;
    ask_server();
  }

  void close() {
    std::ignore = client_.shutdown(Tcp::socket::shutdown_both, ignored_);
    std::ignore = client_.close(ignored_);
    std::ignore = server_.close(ignored_);
    timer_.cancel();
    held_ = false;
  }

 private:
  void close_after(std::chrono::seconds time) {
    timer_.expires_after(time);
    timer_.async_wait([self = shared_from_this()](const asio::error_code& error) {
      if (!error) self->close();
    });
  }

  void read_body(std::size_t head_size) {
    const Head head({request_.data(), head_size});
    const std::size_t body_size = head.body_size.value_or(0);
    if (body_size > most_request_bytes - head_size) {
      reply_ = "HTTP/1.1 413 Payload Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
      return send_reply();
    }
    const std::size_t missing = body_size - std::min(body_size, request_.size() - head_size);
    request_.replace(0, head_size, head.lines);
    request_.resize(head.lines.size() + body_size);
    asio::async_read(client_, asio::buffer(request_) + (request_.size() - missing),
                     [self = shared_from_this()](const asio::error_code& error, std::size_t /*size*/) {
                       if (error) return self->close();
                       self->ask_server();
                     });
  }

  void ask_server() {
    if (!client_.is_open()) return;
    close_after(reply_time);
    asio::error_code refused;
    // This blocks only while the server's short queue is full, where a connect that could not block would
    // fail.
    std::ignore = server_.connect(lobby_.server, refused);
    if (refused) return close();
    reply_.clear();
    // The server may answer a bad request without reading it all.
    asio::async_write(
        server_, asio::buffer(request_),
        [self = shared_from_this()](const asio::error_code& /*error*/, std::size_t /*size*/) {});
    asio::async_read(server_, asio::dynamic_buffer(reply_),
                     [self = shared_from_this()](const asio::error_code& /*end*/, std::size_t /*size*/) {
                       self->take_reply();
                     });
  }

  void take_reply() {
    std::ignore = server_.close(ignored_);
    if (!reply_.starts_with("HTTP/1.1 202") || witness_) return send_reply();
    // The others were released while the server had this one.
    if (!lobby_.holds_requests) return release(std::make_shared<bool>());
    const auto is_neighbour = [&](const std::weak_ptr<RelayedRequest>& client) {
      const std::shared_ptr<RelayedRequest> other = client.lock();
      return other && other->held_ && other->address_ == address_;
    };
    if (std::ranges::count_if(lobby_.clients, is_neighbour) >= most_held_each) return send_reply();
    held_ = true;
    timer_.cancel();
    // The client has nothing more to say, so the socket is readable only once it has gone.
    client_.async_wait(Tcp::socket::wait_read,
                       [self = shared_from_this()](const asio::error_code& /*error*/) { self->close(); });
  }

  void send_reply() {
    asio::async_write(client_, asio::buffer(reply_),
                      [self = shared_from_this()](const asio::error_code& /*error*/, std::size_t /*size*/) {
                        self->close();
                      });
  }

  Tcp::socket client_;
  const Lobby& lobby_;
  asio::ip::address address_;
  Local::socket server_{client_.get_executor()};
  asio::steady_timer timer_{client_.get_executor()};
  std::string request_;
  std::string reply_;
  bool held_ = false;
  std::shared_ptr<void> witness_;
  asio::error_code ignored_;
};

class Relay::Listener {
 public:
  explicit Listener(const Tcp::endpoint& outside)
      : acceptor_(io_, outside), port_(acceptor_.local_endpoint().port()) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { io_.stop(); }

  void start(const std::string& server_path) {
    lobby_.server = Local::endpoint(server_path);
    accept();
    thread_ = std::jthread([this] { io_.run(); });
  }

  void answer_held_requests() {
    // The promise is broken, which ends the wait, when the last request lets go of it.
    auto witness = std::make_shared<std::promise<void>>();
    const std::future<void> answered = witness->get_future();
    asio::post(io_, [this, witness = std::move(witness)] {
      lobby_.holds_requests = false;
      for (const std::weak_ptr<RelayedRequest>& client : lobby_.clients) {
        if (const auto request = client.lock(); request && request->held()) request->release(witness);
      }
    });
    answered.wait_for(std::chrono::seconds(1));
  }

  [[nodiscard]] int port() const { return port_; }

 private:
  void accept() {
    acceptor_.async_accept([this](const asio::error_code& error, Tcp::socket client) {
      if (!error) admit(std::move(client));
      // A failure usually means that no descriptor is free, and trying again at once would spin.
      pause_.expires_after(error ? accept_retry_time : std::chrono::milliseconds(0));
      pause_.async_wait([this](const asio::error_code& /*error*/) { accept(); });
    });
  }

  void admit(Tcp::socket client) {
    std::erase_if(lobby_.clients, [](const std::weak_ptr<RelayedRequest>& old) { return old.expired(); });
    if (lobby_.clients.size() == most_clients) {
      // A good client is done in a moment, so the oldest is one that has stalled.
      auto oldest = std::ranges::find_if(lobby_.clients, [](const auto& old) { return !old.lock()->held(); });
      if (oldest == lobby_.clients.end()) oldest = lobby_.clients.begin();
      oldest->lock()->close();
      lobby_.clients.erase(oldest);
    }
    const auto request = std::make_shared<RelayedRequest>(std::move(client), lobby_);
    lobby_.clients.push_back(request);
    request->start();
  }

  Lobby lobby_;
  asio::io_context io_;
  Tcp::acceptor acceptor_;
  int port_;
  asio::steady_timer pause_{io_};
  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

Relay::Relay(const std::string& address, int port)
    : listener_(std::make_unique<Listener>(
          Tcp::endpoint(asio::ip::make_address(address), static_cast<std::uint16_t>(port)))) {}
Relay::~Relay() = default;

void Relay::start(const std::string& server_path) { listener_->start(server_path); }
void Relay::answer_held_requests() { listener_->answer_held_requests(); }
int Relay::port() const { return listener_->port(); }

}  // namespace volley::hil
