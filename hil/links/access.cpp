#include "hil/links/access.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "volley/error.hpp"

namespace volley::hil {
namespace {

enum class Reach { not_an_address, loopback, network };

Reach reach_of(const std::string& address) {
  if (in_addr four{}; inet_pton(AF_INET, address.c_str(), &four) == 1) {
    return ntohl(four.s_addr) >> 24U == IN_LOOPBACKNET ? Reach::loopback : Reach::network;
  }
  if (in6_addr six{}; inet_pton(AF_INET6, address.c_str(), &six) == 1) {
    return IN6_IS_ADDR_LOOPBACK(&six) ? Reach::loopback : Reach::network;
  }
  return Reach::not_an_address;
}

bool is_sound_token(std::string_view token) {
  const auto allowed = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '-' || byte == '_';
  };
  return token.size() >= 8 && token.size() <= 40 && std::all_of(token.begin(), token.end(), allowed);
}

}  // namespace

void check_access(const Access& access) {
  const Reach reach = reach_of(access.address);
  if (reach == Reach::not_an_address) {
    throw InputError(
        fmt::format("--bind {}: give a numeric address, such as 127.0.0.1 or ::1", access.address));
  }
  if (reach == Reach::network && access.token.empty()) {
    throw InputError(
        fmt::format("--bind {}: any address but loopback needs a token; give --token or set "
                    "VOLLEY_TOKEN",
                    access.address));
  }
  if (!access.token.empty() && !is_sound_token(access.token)) {
    throw InputError("the token must be 8 to 40 letters, digits, hyphens and underscores");
  }
}

bool same_secret(std::string_view given, std::string_view wanted) {
  if (given.size() != wanted.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ wanted[i]);
  return difference == 0;
}

bool is_own_host(const Access& access, std::string_view host) {
  // Any port will do, because a tunnel may give us another.
  if (const std::size_t colon = host.find_last_not_of("0123456789");
      colon != std::string_view::npos && host[colon] == ':') {
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host == "localhost") return true;
  const Reach reach = reach_of(std::string(host));
  return reach == Reach::loopback || (reach == Reach::network && reach_of(access.address) == Reach::network);
}

std::string endpoint_text(const std::string& address, int port) {
  const bool six = address.find(':') != std::string::npos;
  return six ? fmt::format("[{}]:{}", address, port) : fmt::format("{}:{}", address, port);
}

}  // namespace volley::hil
