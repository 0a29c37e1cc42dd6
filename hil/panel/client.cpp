#include "hil/panel/client.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "hil/protocol/line.hpp"
#include "volley/error.hpp"

namespace volley::hil {

struct Client::Socket {
  asio::io_context io;
  asio::ip::udp::socket udp{io};
};

Client::Client(const Access& access, int port, std::string name, std::vector<std::string> on_joining)
    : socket_(std::make_unique<Socket>()),
      token_(access.token),
      name_(std::move(name)),
      on_joining_(std::move(on_joining)) {
  asio::error_code error;
  const asio::ip::address address = asio::ip::make_address(access.address, error);
  if (error)
    throw InputError(fmt::format("'{}' is not a numeric address, such as 127.0.0.1", access.address));
  socket_->udp.connect({address, static_cast<std::uint16_t>(port)});
  socket_->udp.non_blocking(true);
}

Client::~Client() {
  if (joined()) send("BYE");
}

// A datagram that cannot be sent is as good as lost, and the heartbeat deals with that.
void Client::send(std::string_view line) {
  asio::error_code ignored;
  socket_->udp.send(asio::buffer(std::string(line) + '\n'), 0, ignored);
}

std::vector<std::string> Client::receive(std::chrono::milliseconds timeout) {
  keep_alive(Clock::now());
  pollfd wanted{socket_->udp.native_handle(), POLLIN, 0};
  ::poll(&wanted, 1, static_cast<int>(timeout.count()));
  std::vector<std::string> lines;
  std::array<char, 2048> datagram{};
  for (int count = 0; count < 256; ++count) {
    asio::error_code error;
    const std::size_t size = socket_->udp.receive(asio::buffer(datagram), 0, error);
    if (error) break;
    heard_ = Clock::now();
    for (std::string& line : split_lines({datagram.data(), size})) {
      if (!handle_own(line)) lines.push_back(std::move(line));
    }
  }
  return lines;
}

void Client::keep_alive(Time now) {
  if (now - heard_ > std::chrono::seconds(5)) verified_ = welcomed_ = false;
  if (now < next_beat_) return;
  next_beat_ = now + std::chrono::milliseconds(joined() ? 1000 : 250);
  // Before the challenge is answered, a PING asks for it.
  send(verified_ && !welcomed_ ? "HELLO " + name_ : "PING");
}

bool Client::handle_own(const std::string& line) {
  if (line.starts_with("CHALLENGE ")) {
    verified_ = welcomed_ = false;
    send(fmt::format("ANSWER {} {}", line.substr(line.find(' ') + 1), token_));
  } else if (line == "ERR wrong token") {
    throw InputError("the battle wants another token; give it with --token or VOLLEY_TOKEN");
  } else if (line == "VERIFIED" || line == "ERR HELLO first") {
    verified_ = true;
    welcomed_ = false;
    send("HELLO " + name_);
  } else if (line.starts_with("WELCOME ")) {
    welcomed_ = true;
    for (const std::string& first : on_joining_) send(first);
  } else {
    return line.starts_with("PONG ");
  }
  return true;
}

}  // namespace volley::hil
