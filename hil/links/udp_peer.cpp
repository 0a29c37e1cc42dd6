#include "hil/links/udp_peer.hpp"

#include <algorithm>
#include <random>

#include "hil/links/access.hpp"

namespace volley::hil {
namespace {

/// Seven characters, which makes the challenge's line exactly `padded_bytes` long.
std::string fresh_code() {
  constexpr std::string_view alphabet = "23456789abcdefghijkmnpqrstuvwxyz";
  std::random_device entropy;
  std::string code(7, ' ');
  for (char& letter : code) letter = alphabet[entropy() % alphabet.size()];
  return code;
}

}  // namespace

UdpPeer::UdpPeer(Exchange& exchange, std::string token)
    : session_(exchange), token_(std::move(token)), code_(fresh_code()) {}

std::vector<std::string> UdpPeer::receive(std::string_view datagram, Time now) {
  heard_ = now;
  std::string own_reply;
  for (const std::string& line : split_lines(datagram)) {
    const Request request = parse_line(line);
    if (request.verb == Verb::nothing) continue;
    if (request.verb == Verb::answer) {
      own_reply = check_answer(request);
    } else if (!verified_ && (!token_.empty() || request.verb == Verb::ping)) {
      own_reply = challenge();
    } else {
      said_bye_ = request.verb == Verb::bye;
      session_.handle(request, now);
    }
  }
  std::vector<std::string> replies = drain();
  if (!own_reply.empty()) replies.insert(replies.begin(), own_reply);
  if (verified_ || replies.empty()) return replies;
  std::string joined;
  for (const std::string& reply : replies) joined += reply;
  return {within(std::max(datagram.size(), padded_bytes), joined)};
}

std::string UdpPeer::check_answer(const Request& request) {
  if (!same_secret(request.text, code_)) return challenge();
  if (!token_.empty() && !same_secret(request.token, token_)) return "ERR wrong token\n";
  if (!verified_) session_.start_afresh();
  verified_ = true;
  return "VERIFIED\n";
}

// An error is cut short. Anything else is no use in part, so the device is told how to get all of it.
std::string UdpPeer::within(std::size_t limit, const std::string& reply) const {
  if (reply.size() <= limit) return reply;
  if (!reply.starts_with("ERR ")) return challenge();
  return reply.substr(0, std::min(reply.find('\n'), limit - 1)) + '\n';
}

std::vector<std::string> UdpPeer::update(Time now) {
  if (!verified_) return {};
  session_.update(now);
  return drain();
}

std::vector<std::string> UdpPeer::finish(Time now) {
  if (!verified_) return {};
  session_.finish(now);
  return drain();
}

std::vector<std::string> UdpPeer::drain() {
  std::vector<std::string> datagrams;
  for (std::string batch; !(batch = session_.take()).empty();) datagrams.push_back(batch);
  return datagrams;
}

}  // namespace volley::hil
