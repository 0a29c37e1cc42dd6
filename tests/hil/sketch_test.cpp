// The example sketch's own machine code, on an emulated ATmega328P whose UART is a pseudo-terminal.
#include <gtest/gtest.h>

#ifdef VOLLEY_FIRMWARE

#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "tests/hil/devices.hpp"

namespace volley::test {
namespace {

class Uno {
 public:
  /// The sketch's lamps, as bits of port B.
  enum Lamp { hold = 0, track = 1, launch = 2, link = 5 };

  Uno(const std::string& port, bool switch_closed) : wire_(port) {
    avr_init(avr_);
    avr_->frequency = 16'000'000;
    avr_->vcc = avr_->avcc = avr_->aref = 5000;
    std::string code = read_file(VOLLEY_FIRMWARE);
    avr_loadcode(avr_, reinterpret_cast<std::uint8_t*>(code.data()), code.size(), 0);
    std::uint32_t flags = 0;  // No echo on the console, and no sleeping.
    avr_ioctl(avr_, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    const auto transmit = [](avr_irq_t* /*irq*/, std::uint32_t byte, void* self) {
      static_cast<Uno*>(self)->wire_.send(std::string(1, static_cast<char>(byte)));
    };
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), transmit, this);
    set_switch(switch_closed);
  }
  Uno(const Uno&) = delete;
  Uno& operator=(const Uno&) = delete;
  ~Uno() { avr_terminate(avr_); }

  void set_switch(bool closed) {
    avr_ioport_external_t pull{.name = 'D', .mask = 1U << 2U, .value = closed ? 0U : 1U << 2U};
    avr_ioctl(avr_, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &pull);
    avr_raise_irq(avr_io_getirq(avr_, AVR_IOCTL_IOPORT_GETIRQ('D'), 2), closed ? 0 : 1);
  }

  void set_dial(std::uint32_t millivolts) {
    avr_raise_irq(avr_io_getirq(avr_, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0), millivolts);
  }

  bool lit(Lamp lamp) {
    avr_ioport_state_t state{};
    avr_ioctl(avr_, AVR_IOCTL_IOPORT_GETSTATE('B'), &state);
    return ((state.port & state.ddr) >> lamp & 1U) != 0;
  }

  bool run_until(const std::function<bool()>& condition) {
    const auto run_a_little = [&] {
      incoming_ += wire_.read();
      for (int i = 0; i < 20; ++i) run_for_one_byte();
      return condition();
    };
    return eventually(run_a_little, 0);
  }

 private:
  avr_irq_t* uart(int line) { return avr_io_getirq(avr_, AVR_IOCTL_UART_GETIRQ('0'), line); }

  // simavr's UART takes about twice as long over a byte as a real one, and would overflow at the full rate.
  void run_for_one_byte() {
    if (!incoming_.empty()) {
      avr_raise_irq(uart(UART_IRQ_INPUT), static_cast<std::uint8_t>(incoming_[0]));
      incoming_.erase(0, 1);
    }
    for (const avr_cycle_count_t until = avr_->cycle + 3200; avr_->cycle < until;) {
      if (avr_run(avr_) != cpu_Running) throw std::runtime_error("the sketch has stopped");
    }
  }

#ifdef __SANITIZE_ADDRESS__
  __lsan::ScopedDisabler simavr_leaks_;
#endif
  Wire wire_;
  avr_t* avr_ = avr_make_mcu_by_name("atmega328p");
  std::string incoming_;
};

TEST(Sketch, HoldsFireAndLightsALampOnALaunch) {
  const Scratch scratch;
  const std::string port = scratch.path("uno");
  std::optional<Uno> uno(std::in_place, port, true);
  const Playing playing({.serial = {port}, .udp = 0, .pace = {.speed = 5}});
  Wire umpire(SOCK_DGRAM, playing.udp());
  umpire.answer_challenge();
  umpire.greet();

  ASSERT_TRUE(uno->run_until([&] { return uno->lit(Uno::link) && uno->lit(Uno::hold); }));
  EXPECT_TRUE(playing.battery().hold_fire);
  // A raid that the battery would fire on comes and goes.
  umpire.send("RAID wave\nSET SPEED 100\n");
  umpire.settle();
  ASSERT_TRUE(playing.runs_on(1800));
  EXPECT_EQ(playing.interceptors_fired(), 0);
  EXPECT_FALSE(uno->lit(Uno::launch));
  umpire.send("SET SPEED 10\n");

  uno->set_switch(false);
  ASSERT_TRUE(uno->run_until([&] { return !uno->lit(Uno::hold); }));
  umpire.send("RAID wave\n");
  EXPECT_TRUE(uno->run_until([&] { return uno->lit(Uno::track); }));
  EXPECT_TRUE(uno->run_until([&] { return uno->lit(Uno::launch); }));
  EXPECT_GT(playing.interceptors_fired(), 0);

  uno->set_dial(1250);
  EXPECT_TRUE(uno->run_until([&] { return std::abs(playing.battery().heading - 90) <= 1; }));

  // Unplugged, switched while it is off, and plugged in again.
  uno.emplace(port, true);
  EXPECT_TRUE(uno->run_until([&] { return uno->lit(Uno::link) && uno->lit(Uno::hold); }));
}

}  // namespace
}  // namespace volley::test

#else

TEST(Sketch, HoldsFireAndLightsALampOnALaunch) {
  GTEST_SKIP() << "needs gcc-avr, avr-libc, arduino-core-avr and libsimavr-dev when CMake is run";
}

#endif
