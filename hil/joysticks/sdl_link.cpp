#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <thread>
#include <utility>

#include "hil/joysticks/joystick.hpp"
#include "hil/links/links.hpp"
#include "hil/session/controls.hpp"

namespace volley::hil {
namespace {

/// Keeps SDL's joystick and gamepad subsystems running.
class SdlSubsystem {
 public:
  SdlSubsystem() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");  // We have no window.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
      throw std::runtime_error(fmt::format("--joystick: SDL cannot start: {}", SDL_GetError()));
    }
    // State is polled, so a queue of events would only fill up.
    SDL_JoystickEventState(SDL_IGNORE);
    SDL_GameControllerEventState(SDL_IGNORE);
  }
  SdlSubsystem(const SdlSubsystem&) = delete;
  SdlSubsystem& operator=(const SdlSubsystem&) = delete;
  ~SdlSubsystem() { SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); }
};

/// One mapping file, and the device that it has claimed, if any.
struct Seat {
  JoystickMap map;
  Controls controls;
  std::unique_ptr<SDL_Joystick, decltype(&SDL_JoystickClose)> device{nullptr, SDL_JoystickClose};
  std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> gamepad{nullptr,
                                                                                  SDL_GameControllerClose};
  std::optional<Joystick> joystick;
  std::string last_fault;

  [[nodiscard]] JoystickReading read() const {
    JoystickReading reading;
    for (const AxisMap& axis : map.axes) {
      const auto [index, named] = axis.input;
      reading.axes.push_back(
          named ? SDL_GameControllerGetAxis(gamepad.get(), static_cast<SDL_GameControllerAxis>(index))
                : SDL_JoystickGetAxis(device.get(), index));
    }
    for (const ButtonMap& button : map.buttons) {
      const auto [index, named] = button.input;
      reading.buttons.push_back(
          (named ? SDL_GameControllerGetButton(gamepad.get(), static_cast<SDL_GameControllerButton>(index))
                 : SDL_JoystickGetButton(device.get(), index)) != 0);
    }
    return reading;
  }
};

class SdlLink final : public Link {
 public:
  SdlLink(Exchange& exchange, const std::vector<JoystickMap>& maps, Log log)
      : exchange_(exchange), log_(std::move(log)) {
    for (const JoystickMap& map : maps) {
      Seat& seat = seats_.emplace_back(Seat{map, Controls(exchange)});
      claim(seat);
      if (!seat.device)
        say(seat, fmt::format("waiting for a {}; {}", map.needs_gamepad() ? "gamepad" : "device", present()));
    }
    next_notice_ = exchange.next_notice();
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }

 private:
  void serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      SDL_LockJoysticks();
      SDL_JoystickUpdate();
      for (Seat& seat : seats_) {
        if (seat.device) {
          poll(seat);
        } else {
          claim(seat);
        }
      }
      SDL_UnlockJoysticks();
      report_refusals();
      std::this_thread::sleep_for(link_beat / 2);
    }
  }

  static std::string device_name(int index) {
    const char* name = SDL_JoystickNameForIndex(index);
    return name == nullptr ? "unnamed" : name;
  }

  static std::string present() {
    std::string names;
    for (int i = 0; i < SDL_NumJoysticks(); ++i)
      names += fmt::format("{}'{}'", i == 0 ? "" : ", ", device_name(i));
    return names.empty() ? "none is plugged in" : "these are plugged in: " + names;
  }

  void claim(Seat& seat) {
    const bool needs_gamepad = seat.map.needs_gamepad();
    for (int i = 0; i < SDL_NumJoysticks() && !seat.device; ++i) {
      const auto has_it = [id = SDL_JoystickGetDeviceInstanceID(i)](const Seat& other) {
        return other.device && SDL_JoystickInstanceID(other.device.get()) == id;
      };
      if (!seat.map.suits(device_name(i)) || std::any_of(seats_.begin(), seats_.end(), has_it)) continue;
      if (needs_gamepad && SDL_IsGameController(i) == SDL_FALSE) continue;
      seat.device.reset(SDL_JoystickOpen(i));
      if (!seat.device) continue;
      if (needs_gamepad) seat.gamepad.reset(SDL_GameControllerOpen(i));
      seat.joystick.emplace(seat.map);
      say(seat,
          fmt::format("using '{}', with {} axes and {} buttons", device_name(i),
                      SDL_JoystickNumAxes(seat.device.get()), SDL_JoystickNumButtons(seat.device.get())));
    }
  }

  // An unplugged device reads as all buttons up, which must not be taken for a moved switch.
  void poll(Seat& seat) {
    if (SDL_JoystickGetAttached(seat.device.get()) == SDL_FALSE) {
      seat.gamepad.reset();
      seat.device.reset();
      return say(seat, "unplugged; waiting for it");
    }
    const Time now = Clock::now();
    for (const Request& request : seat.joystick->update(seat.read(), now)) {
      const std::string fault = seat.controls.obey(request, now);
      if (!fault.empty()) complain(seat, "ERR " + fault);
    }
  }

  void report_refusals() {
    for (const Notice& notice : exchange_.notices_from(next_notice_)) {
      for (Seat& seat : seats_) {
        if (notice.only_for == seat.controls.device()) complain(seat, notice.text);
      }
    }
  }

  void complain(Seat& seat, const std::string& fault) {
    if (std::exchange(seat.last_fault, fault) != fault) say(seat, fault);
  }

  void say(const Seat& seat, const std::string& text) {
    log_(fmt::format("joystick: {}: {}", seat.map.path, text));
  }

  Exchange& exchange_;
  Log log_;
  SdlSubsystem sdl_;
  std::list<Seat> seats_;  ///< A list, because each joystick refers to its seat's map.
  std::uint64_t next_notice_ = 0;
  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

}  // namespace

std::unique_ptr<Link> open_joysticks(Exchange& exchange, const std::vector<JoystickMap>& maps,
                                     const Log& log) {
  return std::make_unique<SdlLink>(exchange, maps, log);
}

}  // namespace volley::hil
