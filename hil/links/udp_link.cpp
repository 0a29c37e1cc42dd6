#include <fmt/core.h>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <map>
#include <thread>

#include "hil/links/links.hpp"
#include "hil/links/udp_peer.hpp"

namespace volley::hil {
namespace {

class UdpLink final : public Link {
 public:
  UdpLink(Exchange& exchange, const Access& access, int port) : exchange_(exchange), token_(access.token) {
    try {
      const Endpoint wanted(asio::ip::make_address(access.address), static_cast<std::uint16_t>(port));
      socket_.open(wanted.protocol());
      socket_.bind(wanted);
      socket_.non_blocking(true);
      // Room for other devices' datagrams while one floods. The system may grant less.
      socket_.set_option(asio::socket_base::receive_buffer_size(1 << 20));
      port_ = socket_.local_endpoint().port();
    } catch (const std::system_error& error) {
      throw InputError(fmt::format("--udp: cannot listen on {}: {}", endpoint_text(access.address, port),
                                   error.code().message()));
    }
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }

  [[nodiscard]] int port() const override { return port_; }

 private:
  using Endpoint = asio::ip::udp::endpoint;
  static constexpr std::size_t most_peers = 64;

  void serve(const std::stop_token& stop) {
    listen();
    while (!stop.stop_requested()) {
      io_.run_for(link_beat);
      const Time now = Clock::now();
      std::erase_if(peers_, [&](const auto& entry) { return entry.second.gone(now); });
      for (auto& [address, peer] : peers_) send(peer.update(now), address);
    }
    for (auto& [address, peer] : peers_) send(peer.finish(Clock::now()), address);
  }

  void listen() {
    socket_.async_receive_from(asio::buffer(incoming_), sender_,
                               [this](const asio::error_code& error, std::size_t size) {
                                 if (!error) receive({incoming_.data(), size});
                                 listen();
                               });
  }

  void receive(std::string_view datagram) {
    if (datagram.size() == incoming_.size()) {
      // It was cut short, and the stump of its last line could pass for another line.
      const std::size_t end = datagram.find_last_of("\r\n");
      if (datagram.size() - end <= longest_line_in + 1) datagram = datagram.substr(0, end);
    }
    if (!peers_.contains(sender_) && !make_room()) return;
    UdpPeer& peer = peers_.try_emplace(sender_, exchange_, token_).first->second;
    send(peer.receive(datagram, Clock::now()), sender_);
  }

  /// Only a peer that has not answered its challenge gives up its place.
  bool make_room() {
    if (peers_.size() < most_peers) return true;
    const auto rank = [](const auto& entry) {
      return std::pair(entry.second.verified(), entry.second.heard());
    };
    const auto least = std::min_element(peers_.begin(), peers_.end(),
                                        [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    if (least->second.verified()) return false;
    peers_.erase(least);
    return true;
  }

  void send(const std::vector<std::string>& datagrams, const Endpoint& address) {
    for (const std::string& datagram : datagrams) {
      asio::error_code error;
      socket_.send_to(asio::buffer(datagram), address, 0, error);
      if (error) exchange_.count_dropped(std::count(datagram.begin(), datagram.end(), '\n'));
    }
  }

  Exchange& exchange_;
  std::string token_;
  asio::io_context io_;
  asio::ip::udp::socket socket_{io_};
  int port_ = 0;
  std::array<char, 2048> incoming_{};
  Endpoint sender_;
  std::map<Endpoint, UdpPeer> peers_;
  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

}  // namespace

std::unique_ptr<Link> open_udp(Exchange& exchange, const Access& access, int port) {
  return std::make_unique<UdpLink>(exchange, access, port);
}

}  // namespace volley::hil
