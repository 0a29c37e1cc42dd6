// Stand-ins for a player's hardware, and a live battle on a thread for them to talk to. Everything is on
// loopback or on a pseudo-terminal, and every wait is for a condition.
#pragma once

#include <arpa/inet.h>
#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <filesystem>
#include <mutex>
#include <thread>

#include "hil/live.hpp"
#include "tests/support/battles.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/scratch.hpp"

namespace volley::test {

/// False only if the condition is still false after far longer than a loaded machine needs.
inline bool eventually(const std::function<bool()>& condition, int rest_milliseconds = 2) {
  const hil::Time give_up = hil::Clock::now() + std::chrono::seconds(90);
  while (!condition()) {
    if (hil::Clock::now() > give_up) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(rest_milliseconds));
  }
  return true;
}

inline Scenario practice_range() { return Scenario::load(source_path("tests/hil/range.toml")); }

/// The device's end of a link.
class Wire {
 public:
  /// A socket connected to a port on loopback.
  Wire(int type, int port) : descriptor_(::socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    if (::connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      throw std::runtime_error("cannot connect");
    }
    ::fcntl(descriptor_, F_SETFL, O_NONBLOCK);
  }

  /// A pseudo-terminal, whose other end appears at `path` as a plugged-in board's port would.
  explicit Wire(std::string path)
      : descriptor_(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)), path_(std::move(path)) {
    std::array<char, 64> name{};
    if (::unlockpt(descriptor_) != 0 || ::ptsname_r(descriptor_, name.data(), name.size()) != 0) {
      throw std::runtime_error("cannot make a pseudo-terminal");
    }
    termios raw{};
    ::tcgetattr(descriptor_, &raw);
    ::cfmakeraw(&raw);
    ::tcsetattr(descriptor_, TCSANOW, &raw);
    std::filesystem::create_symlink(name.data(), path_);
  }

  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  // The path goes first, because the terminal's number may pass to another test.
  ~Wire() {
    if (!path_.empty()) ::unlink(path_.c_str());
    ::close(descriptor_);
  }

  void send(std::string_view bytes) const {
    const auto all_written = [&] {
      bytes.remove_prefix(std::max<ssize_t>(::write(descriptor_, bytes.data(), bytes.size()), 0));
      return bytes.empty();
    };
    if (!eventually(all_written, 1)) throw std::runtime_error("nothing reads this device's output");
  }

  /// Sends what fits, and returns false once the other end has closed a TCP connection.
  [[nodiscard]] bool offer(std::string_view bytes) const {
    return ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) >= 0 || errno == EAGAIN;
  }

  /// The other end of a TCP connection has neither answered nor closed it.
  [[nodiscard]] bool unanswered() const {
    char byte = 0;
    return ::recv(descriptor_, &byte, 1, MSG_PEEK) < 0 && errno == EAGAIN;
  }

  /// Whatever one read gives, without waiting.
  [[nodiscard]] std::string read() const {
    std::string bytes(4096, '\0');
    bytes.resize(std::max<ssize_t>(::read(descriptor_, bytes.data(), bytes.size()), 0));
    return bytes;
  }

  /// Skips to the next line that starts so, and returns it. A `prompt` is repeated until it comes.
  std::string await(std::string_view start, const std::string& prompt = {}) {
    std::optional<std::string> line;
    int tries = 0;
    const auto arrived = [&] {
      if (!prompt.empty() && tries++ % 100 == 0) send(prompt);
      while ((line = next_line())) {
        if (line->starts_with(start)) return true;
      }
      return false;
    };
    if (!eventually(arrived)) throw std::runtime_error("no line came that starts with " + std::string(start));
    return *line;
  }

  void greet() { await("WELCOME 1", "HELLO test\n"); }

  void answer_challenge(const std::string& token = {}) {
    await("VERIFIED", "ANSWER " + await("CHALLENGE ", "PING\n").substr(10) + " " + token + "\n");
  }

  /// Returns once the battle has read all that was sent before.
  void settle() { await("PONG ", "PING\n"); }

  std::optional<std::string> next_line() {
    if (unread_.find('\n') == std::string::npos) unread_ += read();
    const std::size_t end = unread_.find('\n');
    if (end == std::string::npos) return {};
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    return line;
  }

 private:
  int descriptor_;
  std::string path_;
  std::string unread_;
};

/// The practice range, being played.
class Playing {
 public:
  explicit Playing(hil::LiveOptions options) : battle_(practice_range(), on("simd")) {
    options.briefing.raids = {"wave", "own_seeker"};
    live_.emplace(battle_, options);
    keep_copy();
    thread_ = std::jthread([this](const std::stop_token& stop) {
      live_->run([this] { keep_copy(); }, [&] { return stop.stop_requested(); });
    });
  }

  [[nodiscard]] int udp() const { return live_->udp_port(); }
  [[nodiscard]] int web() const { return live_->web_port(); }
  [[nodiscard]] std::uint32_t tick() const { return locked(tick_); }
  [[nodiscard]] std::vector<Command> commands() const { return locked(commands_); }
  [[nodiscard]] std::uint64_t interceptors_fired() const { return locked(fired_); }
  [[nodiscard]] UnitView battery() const { return locked(units_).at(0); }
  [[nodiscard]] UnitView rotor() const { return locked(units_).at(2); }
  [[nodiscard]] UnitView enemy() const { return locked(units_).at(4); }

  [[nodiscard]] bool runs_on(std::uint32_t ticks = 10) const {
    return eventually([&, until = tick() + ticks] { return tick() >= until; });
  }

  hil::LiveReport end() {
    thread_ = {};
    const hil::LiveReport report = live_->report();
    live_.reset();
    return report;
  }

 private:
  template <class T>
  T locked(const T& member) const {
    const std::lock_guard lock(mutex_);
    return member;
  }

  void keep_copy() {
    const std::lock_guard lock(mutex_);
    tick_ = battle_.tick();
    fired_ = battle_.interceptors().fired;
    units_.assign(battle_.units().begin(), battle_.units().end());
    commands_.insert(commands_.end(), battle_.commands().begin(), battle_.commands().end());
  }

  Battle battle_;
  std::optional<hil::Live> live_;
  mutable std::mutex mutex_;
  std::uint32_t tick_ = 0;
  std::uint64_t fired_ = 0;
  std::vector<UnitView> units_;
  std::vector<Command> commands_;
  std::jthread thread_;
};

inline testing::AssertionResult has(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

}  // namespace volley::test
