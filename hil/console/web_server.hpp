#pragma once

#include <httplib.h>

namespace volley::hil {

/// An httplib server that no client can hold. httplib times each read but not the whole request, and takes
/// any number of headers. Here a request is limited in time and size, and stop() ends those under way.
///
/// A connection carries one request, so the unread body of a refused one cannot pass for another.
class WebServer final : public httplib::Server {
 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace volley::hil
