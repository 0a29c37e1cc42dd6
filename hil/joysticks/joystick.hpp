#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hil/clock/clock.hpp"
#include "hil/joysticks/joystick_map.hpp"

namespace volley::hil {

/// A value for each of a map's axes and buttons, in its order.
struct JoystickReading {
  std::vector<std::int16_t> axes;
  std::vector<bool> buttons;
};

/// Turns the readings of one plugged-in device into requests. It knows nothing of SDL.
class Joystick {
 public:
  /// A stick held off centre is sent this often, to show that it is still there.
  static constexpr std::chrono::milliseconds repeat_every{100};

  explicit Joystick(const JoystickMap& map) : map_(map) {}
  std::vector<Request> update(const JoystickReading& reading, Time now);

 private:
  void read_buttons(const JoystickReading& reading, std::vector<Request>& requests) const;
  [[nodiscard]] std::optional<double> position(const JoystickReading& reading, AxisControl control) const;
  [[nodiscard]] Command stick(const JoystickReading& reading) const;

  const JoystickMap& map_;
  std::optional<std::vector<bool>> buttons_;  ///< Empty before the first reading.
  std::optional<float> facing_;
  Command stick_{.on = false};  ///< As last sent. One that is never touched leaves altitude hold alone.
  Time stick_sent_;
};

}  // namespace volley::hil
