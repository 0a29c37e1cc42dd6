#pragma once

#include <csignal>

namespace volley::cli {

/// While one lives, Ctrl-C, SIGTERM or the closing of the terminal asks the work to stop, so that it can tidy
/// up. A second Ctrl-C ends the process at once.
class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  [[nodiscard]] bool requested() const;
  /// Throws std::runtime_error("interrupted") once a stop is requested.
  void check() const;

 private:
  struct sigaction old_interrupt_{};
  struct sigaction old_terminate_{};
  struct sigaction old_hang_up_{};
};

}  // namespace volley::cli
