#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace volley::cli {

/// A progress bar with the time left, on stderr. On a terminal it is redrawn in place, and wiped at the
/// end. Anywhere else it prints a line every five seconds, so short work prints nothing.
class Progress {
 public:
  /// `already` is work that an earlier process did, which says nothing about the rate.
  Progress(std::string label, std::uint64_t total, std::uint64_t already = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { finish(); }

  /// Cheap enough to call every tick.
  void update(std::uint64_t done);
  /// Wipes the bar. Call it before printing results.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::uint64_t total_;
  std::uint64_t already_;
  bool terminal_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
};

/// Such as "[#####---------------]  25%  1:30 left", where the rest will take `seconds_left`.
std::string progress_bar(double share, double seconds_left);

}  // namespace volley::cli
