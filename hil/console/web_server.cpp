#include "hil/console/web_server.hpp"

#include <poll.h>

#include "hil/clock/clock.hpp"

namespace volley::hil {
namespace {

constexpr std::size_t most_request_bytes = 64 << 10;
constexpr std::chrono::seconds request_time{2};
constexpr std::chrono::seconds connection_time{10};
constexpr int stop_check_milliseconds = 50;

class LimitedConnection final : public httplib::Stream {
 public:
  /// `listener` turns invalid when the server stops.
  LimitedConnection(socket_t socket, const std::atomic<socket_t>& listener)
      : socket_(socket), listener_(listener) {}
  LimitedConnection(const LimitedConnection&) = delete;
  LimitedConnection& operator=(const LimitedConnection&) = delete;
  ~LimitedConnection() override {
    ::shutdown(socket_, SHUT_RDWR);
    ::close(socket_);
  }

  [[nodiscard]] bool is_readable() const override { return !unread_.empty() || await(POLLIN, request_time); }
  [[nodiscard]] bool is_writable() const override { return await(POLLOUT, connection_time); }

  // httplib reads headers a byte at a time.
  ssize_t read(char* bytes, std::size_t size) override {
    if (unread_.empty()) {
      if (received_ >= most_request_bytes || !is_readable()) return -1;
      const ssize_t count = ::recv(socket_, block_.data(), block_.size(), MSG_DONTWAIT);
      if (count <= 0) return count;
      unread_ = {block_.data(), static_cast<std::size_t>(count)};
      received_ += unread_.size();
    }
    const std::size_t count = unread_.copy(bytes, size);
    unread_.remove_prefix(count);
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    return is_writable() ? ::send(socket_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL) : -1;
  }

  // No route looks at addresses.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_; }

 private:
  /// Once the server has stopped, only what needs no waiting goes ahead.
  [[nodiscard]] bool await(short event, std::chrono::seconds limit) const {
    while (Clock::now() < opened_ + limit) {
      const bool stopped = listener_ == INVALID_SOCKET;
      pollfd watch{socket_, event, 0};
      if (::poll(&watch, 1, stopped ? 0 : stop_check_milliseconds) > 0) return true;
      if (stopped) break;
    }
    return false;
  }

  socket_t socket_;
  const std::atomic<socket_t>& listener_;
  Time opened_ = Clock::now();
  std::array<char, 4096> block_{};
  std::string_view unread_;
  std::size_t received_ = 0;
};

}  // namespace

bool WebServer::process_and_close_socket(socket_t socket) {
  LimitedConnection connection(socket, svr_sock_);
  bool closed = false;
  // A list of ranges could ask for thousands of copies of a reply.
  return process_request(connection, true, closed, [](httplib::Request& request) { request.ranges.clear(); });
}

}  // namespace volley::hil
