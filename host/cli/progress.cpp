#include "host/cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

namespace volley::cli {
namespace {

constexpr std::chrono::milliseconds redraw_period{100};
constexpr std::chrono::milliseconds log_period{5000};

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string progress_bar(double share, double seconds_left) {
  constexpr int cells = 20;
  share = std::clamp(share, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(share * cells), '#');
  std::string bar = fmt::format("[{:-<{}}] {:3}%", filled, cells, static_cast<int>(share * 100));
  if (!(seconds_left >= 0 && seconds_left < 1e9)) return bar;
  const auto left = static_cast<int>(std::ceil(seconds_left));
  if (left < 3600) return fmt::format("{}  {}:{:02} left", bar, left / 60, left % 60);
  return fmt::format("{}  {}:{:02}:{:02} left", bar, left / 3600, left / 60 % 60, left % 60);
}

Progress::Progress(std::string label, std::uint64_t total, std::uint64_t already)
    : label_(std::move(label)),
      total_(std::max<std::uint64_t>(total, 1)),
      already_(already),
      terminal_(::isatty(STDERR_FILENO) == 1),
      next_(terminal_ ? start_ : start_ + log_period) {}

void Progress::update(std::uint64_t done) {
  const Clock::time_point now = Clock::now();
  if (now < next_) return;
  next_ = now + (terminal_ ? redraw_period : log_period);

  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const auto finished = static_cast<double>(done);
  const auto total = static_cast<double>(total_);
  const double left =
      done > already_ ? elapsed * (total - finished) / static_cast<double>(done - already_) : -1;
  const std::string bar = progress_bar(finished / total, left);
  if (!terminal_) {
    std::fprintf(stderr, "%s %s\n", label_.c_str(), bar.c_str());
    return;
  }
  // A line that wraps cannot be redrawn in place.
  const bool label_fits = label_.size() + 1 + bar.size() < terminal_columns();
  std::fprintf(stderr, "\r%s%s\x1b[K", label_fits ? (label_ + " ").c_str() : "", bar.c_str());
  drawn_ = true;
}

void Progress::finish() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace volley::cli
