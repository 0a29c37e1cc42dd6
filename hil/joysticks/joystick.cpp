#include "hil/joysticks/joystick.hpp"

#include <algorithm>
#include <cmath>

#include "hil/session/sticks.hpp"

namespace volley::hil {

std::vector<Request> Joystick::update(const JoystickReading& reading, Time now) {
  std::vector<Request> requests;
  // The stick goes first, so that a HOVER button pressed with it has the last word.
  const Command fly = stick(reading);
  const bool moved = fly.forward != stick_.forward || fly.sideways != stick_.sideways ||
                     fly.climb != stick_.climb || fly.turn != stick_.turn || fly.on != stick_.on;
  if (moved || (is_held(fly) && now - stick_sent_ >= repeat_every)) {
    requests.push_back({.verb = Verb::command, .command = fly});
    stick_ = fly;
    stick_sent_ = now;
  }
  if (const std::optional<double> dial = position(reading, AxisControl::facing)) {
    // A whole degree of travel is needed, so that a noisy dial at rest says nothing.
    if (!facing_ || std::abs(*dial * 180 - *facing_) >= 1) {
      facing_ = static_cast<float>(std::round(*dial * 180));
      requests.push_back({.verb = Verb::command,
                          .command = {.action = Action::face, .unit = map_.unit, .heading = facing_}});
    }
  }
  read_buttons(reading, requests);
  buttons_ = reading.buttons;
  return requests;
}

void Joystick::read_buttons(const JoystickReading& reading, std::vector<Request>& requests) const {
  for (std::size_t i = 0; i < map_.buttons.size(); ++i) {
    const ButtonMap& button = map_.buttons[i];
    const bool down = reading.buttons[i];
    // One with both lines is a switch, whose position is news when it is plugged in.
    const bool news = buttons_ ? down != (*buttons_)[i] : button.press && button.release;
    const std::optional<Request>& request = down ? button.press : button.release;
    if (news && request) requests.push_back(*request);
  }
}

/// The axes that work one control add up, so that two pedals or triggers can oppose each other.
std::optional<double> Joystick::position(const JoystickReading& reading, AxisControl control) const {
  std::optional<double> sum;
  for (std::size_t i = 0; i < map_.axes.size(); ++i) {
    if (map_.axes[i].control == control) sum = sum.value_or(0) + map_.axes[i].position(reading.axes[i]);
  }
  return sum ? std::optional(std::clamp(*sum, -1.0, 1.0)) : sum;
}

Command Joystick::stick(const JoystickReading& reading) const {
  // In hundredths, as on a line.
  const auto axis = [&](AxisControl control) {
    return static_cast<float>(std::lround(100 * position(reading, control).value_or(0))) / 100;
  };
  bool trigger = false;
  for (std::size_t i = 0; i < map_.buttons.size(); ++i)
    trigger |= map_.buttons[i].trigger && reading.buttons[i];
  return {.action = Action::fly,
          .unit = map_.unit,
          .on = trigger,
          .forward = axis(AxisControl::forward),
          .sideways = axis(AxisControl::sideways),
          .climb = axis(AxisControl::climb),
          .turn = axis(AxisControl::turn)};
}

}  // namespace volley::hil
