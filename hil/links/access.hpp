// Who may connect.
#pragma once

#include <string>
#include <string_view>

namespace volley::hil {

struct Access {
  std::string address = "127.0.0.1";  ///< Where the listeners bind.
  std::string token;                  ///< If set, every UDP and web client must give it.
};

/// Throws InputError unless the address is numeric, the token is well formed, and any address but
/// loopback has a token.
void check_access(const Access& access);

/// Its time does not depend on where the two differ.
bool same_secret(std::string_view given, std::string_view wanted);

/// Whether an HTTP Host header can mean this machine. No name but localhost is accepted, because anyone
/// can point a name of their own at us.
bool is_own_host(const Access& access, std::string_view host);

/// `address:port`, with brackets round an IPv6 address.
std::string endpoint_text(const std::string& address, int port);

}  // namespace volley::hil
