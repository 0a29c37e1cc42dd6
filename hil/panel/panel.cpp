#include "hil/panel/panel.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <stdexcept>

#include "hil/panel/client.hpp"
#include "hil/panel/dashboard.hpp"
#include "hil/protocol/line.hpp"

namespace volley::hil {
namespace {

constexpr std::chrono::milliseconds panel_beat{20};

/// What has been typed, without waiting for it. Nothing at all once the input has ended.
std::optional<std::string> read_typed() {
  pollfd wanted{STDIN_FILENO, POLLIN, 0};
  if (::poll(&wanted, 1, 0) <= 0) return "";
  std::array<char, 256> bytes{};
  const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (size <= 0) return {};
  return std::string(bytes.data(), static_cast<std::size_t>(size));
}

void put_text(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write to the standard output");
  }
}

/// A line from the network, with nothing in it that a terminal would obey.
std::string harmless(const std::string& line) {
  std::string text = as_line(line);
  text.pop_back();
  return text;
}

/// The whole terminal, with keys read as they are pressed, until this is destroyed.
class FullScreen {
 public:
  FullScreen() {
    put_text("\x1b[?1049h\x1b[?25l\x1b[?7l");  // The other screen, no cursor, no wrapping.
    ::tcgetattr(STDIN_FILENO, &usual_);
    termios keys = usual_;
    keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  }
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;
  ~FullScreen() {
    std::fputs("\x1b[?7h\x1b[?25h\x1b[?1049l", stdout);
    std::fflush(stdout);
    ::tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
  }

  static std::size_t height() {
    winsize size{};
    return ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row : 24;
  }

  void draw(const std::vector<std::string>& rows) {
    std::string frame;
    for (std::size_t i = 0; i < rows.size(); ++i) frame += fmt::format("\x1b[{};1H{}\x1b[K", i + 1, rows[i]);
    if (frame != shown_) put_text(frame);
    shown_ = std::move(frame);
  }

 private:
  termios usual_{};
  std::string shown_;
};

/// Returns true if the battle ended.
bool run_dashboard(Client& client, const std::function<bool()>& stop) {
  FullScreen screen;
  Dashboard dashboard;
  while (!stop() && !dashboard.quit()) {
    for (const std::string& line : client.receive(panel_beat)) {
      if (line.starts_with("END ")) return true;
      if (dashboard.hear(harmless(line))) put_text("\a");
    }
    for (const char key : read_typed().value_or("\nq")) {
      if (const std::optional<std::string> line = dashboard.press(key)) client.send(*line);
    }
    screen.draw(dashboard.rows(client.joined(), FullScreen::height()));
  }
  return false;
}

void run_plain(Client& client, const std::string& where, const std::function<bool()>& stop) {
  LineSplitter splitter;
  Time last_joined = Clock::now();
  std::optional<Time> leave_at;
  while (!stop() && (!leave_at || Clock::now() < *leave_at)) {
    for (const std::string& line : client.receive(panel_beat)) {
      put_text(as_line(line));
      if (line.starts_with("END ")) return;
    }
    if (client.joined()) last_joined = Clock::now();
    if (Clock::now() - last_joined > std::chrono::seconds(10)) {
      throw std::runtime_error(
          fmt::format("no battle answers on UDP {}; start `volley live` with --udp", where));
    }
    if (!client.joined() || leave_at) continue;
    const std::optional<std::string> typed = read_typed();
    for (const std::string& line : splitter.feed(typed.value_or("\n"))) client.send(line);
    if (!typed) leave_at = Clock::now() + std::chrono::milliseconds(500);  // Time for the last replies.
  }
}

}  // namespace

void run_panel(const PanelOptions& options, const std::function<bool()>& stop) {
  const bool plain = options.plain || ::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0;
  Client client(options.access, options.port, "terminal",
                plain ? std::vector<std::string>() : Dashboard::subscriptions());
  if (plain) {
    run_plain(client, endpoint_text(options.access.address, options.port), stop);
  } else if (run_dashboard(client, stop)) {
    put_text("The battle is over.\n");
  }
}

}  // namespace volley::hil
