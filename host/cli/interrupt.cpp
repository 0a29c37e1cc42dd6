#include "host/cli/interrupt.hpp"

#include <atomic>
#include <cstdint>
#include <ctime>
#include <stdexcept>

namespace volley::cli {
namespace {

/// When the first signal came, in milliseconds, or 0. A signal handler can reach nothing but a global.
std::atomic<std::int64_t> stop_signalled_at{0};

/// `timeout` and job schedulers signal a process and then its group, which is one request and not two.
constexpr std::int64_t echo_milliseconds = 250;

void note_stop_signal(int signal) {
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = 1 + std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (stop_signalled_at.compare_exchange_strong(first, now) || now - first < echo_milliseconds) return;
  // A terminal and its shell may each report the hang-up, and nobody is left there to be impatient.
  if (signal == SIGHUP) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Interrupt::Interrupt() {
  stop_signalled_at = 0;
  struct sigaction action{};
  action.sa_handler = note_stop_signal;
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, &old_interrupt_);
  ::sigaction(SIGTERM, &action, &old_terminate_);
  // Under `nohup` the work is meant to outlive its terminal.
  ::sigaction(SIGHUP, nullptr, &old_hang_up_);
  if (old_hang_up_.sa_handler != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);
}

Interrupt::~Interrupt() {
  ::sigaction(SIGINT, &old_interrupt_, nullptr);
  ::sigaction(SIGTERM, &old_terminate_, nullptr);
  ::sigaction(SIGHUP, &old_hang_up_, nullptr);
}

bool Interrupt::requested() const { return stop_signalled_at != 0; }

void Interrupt::check() const {
  if (requested()) throw std::runtime_error("interrupted");
}

}  // namespace volley::cli
