#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hil/session/session.hpp"

namespace volley::hil {

/// The session of one UDP address, behind a challenge. A sender's address may be forged, so until it has
/// echoed our code it gets no stream, and at most one datagram, no larger, for each that it sends. Where
/// there is a token, it gets nothing but the challenge and is not obeyed.
class UdpPeer {
 public:
  /// Ethernet pads every shorter datagram to this size, so a reply within it amplifies nothing.
  static constexpr std::size_t padded_bytes = 18;
  static constexpr std::chrono::seconds forget_after{60};

  UdpPeer(Exchange& exchange, std::string token);

  /// Each of these returns the datagrams to send.
  std::vector<std::string> receive(std::string_view datagram, Time now);
  std::vector<std::string> update(Time now);
  std::vector<std::string> finish(Time now);

  [[nodiscard]] bool verified() const { return verified_; }
  [[nodiscard]] Time heard() const { return heard_; }
  [[nodiscard]] bool gone(Time now) const { return said_bye_ || now - heard_ > forget_after; }

 private:
  std::string check_answer(const Request& request);
  [[nodiscard]] std::string challenge() const { return "CHALLENGE " + code_ + "\n"; }
  [[nodiscard]] std::string within(std::size_t limit, const std::string& reply) const;
  std::vector<std::string> drain();

  Session session_;
  std::string token_;
  std::string code_;
  bool verified_ = false;
  bool said_bye_ = false;
  Time heard_;
};

}  // namespace volley::hil
