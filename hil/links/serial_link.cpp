#include <fmt/core.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/serial_port.hpp>
#include <asio/write.hpp>
#include <thread>

#include "hil/links/links.hpp"
#include "hil/session/session.hpp"

namespace volley::hil {
namespace {

class SerialLink final : public Link {
 public:
  SerialLink(Exchange& exchange, std::string path, Log log)
      : session_(exchange), path_(std::move(path)), log_(std::move(log)) {
    if (const std::string fault = open(); !fault.empty()) {
      throw InputError(fmt::format("--serial {}: {}", path_, fault));
    }
    log_(fmt::format("serial: {} is open at 115200 baud", path_));
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }

 private:
  void serve(const std::stop_token& stop) {
    const auto keep_running = asio::make_work_guard(io_);
    while (!stop.stop_requested()) {
      io_.run_for(link_beat);
      if (!port_.is_open()) reopen();
      session_.update(Clock::now());
      write();
    }
    say_goodbye();
  }

  /// Returns why it cannot, or else nothing.
  std::string open() {
    using Port = asio::serial_port;
    asio::error_code error;
    std::ignore = port_.open(path_, error);
    if (error) return error.value() == ENOTTY ? "not a serial port" : error.message();
    if (::flock(port_.native_handle(), LOCK_EX | LOCK_NB) != 0) error = asio::error::already_open;
    const auto set = [&](const auto& option) {
      if (!error) std::ignore = port_.set_option(option, error);
    };
    set(Port::baud_rate(115200));
    set(Port::stop_bits(Port::stop_bits::one));
    set(Port::flow_control(Port::flow_control::none));
    if (error) {
      close();
      return error == asio::error::already_open ? "already in use" : error.message();
    }
    read();
    return {};
  }

  void close() {
    // Closing a port would otherwise wait for its output to drain.
    if (unsent() > 0) ::tcflush(port_.native_handle(), TCOFLUSH);
    asio::error_code ignored;
    std::ignore = port_.close(ignored);
  }

  int unsent() {
    int bytes = 0;
    return ::ioctl(port_.native_handle(), TIOCOUTQ, &bytes) == 0 ? bytes : 0;
  }

  void lose() {
    if (!port_.is_open()) return;
    close();
    session_.hang_up();
    splitter_.clear();
    next_try_ = Clock::now() + replug_beat;
    log_(fmt::format("serial: {} is unplugged; waiting for it", path_));
  }

  void reopen() {
    if (Clock::now() < next_try_) return;
    next_try_ = Clock::now() + replug_beat;
    if (open().empty()) log_(fmt::format("serial: {} is open again", path_));
  }

  void read() {
    port_.async_read_some(asio::buffer(incoming_), [this](const asio::error_code& error, std::size_t size) {
      if (error || !port_.is_open()) return lose();
      for (const std::string& line : splitter_.feed({incoming_.data(), size})) {
        session_.handle(parse_line(line), Clock::now());
      }
      write();
      // USB and pseudo-terminals ignore the baud rate. Resting makes a flood wait in the sender's buffer,
      // which loses nothing and leaves the processor to the battle.
      if (size > incoming_.size() / 2) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      read();
    });
  }

  void write() {
    if (!port_.is_open() || !outgoing_.empty()) return;
    outgoing_ = session_.take();
    if (outgoing_.empty()) return;
    asio::async_write(port_, asio::buffer(outgoing_), [this](const asio::error_code& error, std::size_t) {
      outgoing_.clear();
      if (error) return lose();
      write();
    });
  }

  void say_goodbye() {
    if (!port_.is_open()) return;
    session_.finish(Clock::now());
    write();
    const Time give_up = Clock::now() + std::chrono::milliseconds(500);
    while (port_.is_open() && (!outgoing_.empty() || unsent() > 0) && Clock::now() < give_up) {
      io_.run_for(link_beat);
    }
    close();
  }

  asio::io_context io_;
  asio::serial_port port_{io_};
  Session session_;
  LineSplitter splitter_;
  std::string path_;
  Log log_;
  std::array<char, 2048> incoming_{};
  std::string outgoing_;  ///< Empty unless a write is under way.
  Time next_try_;
  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

}  // namespace

std::unique_ptr<Link> open_serial(Exchange& exchange, const std::string& path, const Log& log) {
  return std::make_unique<SerialLink>(exchange, path, log);
}

}  // namespace volley::hil
