// What a joystick's axes and buttons do. docs/live.md describes the file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hil/protocol/line.hpp"

namespace volley::hil {

/// An axis or button: by its number on the device, or by its place in SDL's standard gamepad layout.
struct Input {
  int index = 0;
  bool gamepad = false;
};

enum class AxisControl : std::uint8_t { forward, sideways, climb, turn, facing };

struct AxisMap {
  Input input;
  AxisControl control = AxisControl::forward;
  bool invert = false;
  double dead_zone = 0;

  /// From -1 to 1. It is 0 within the dead zone, and rises from there without a jump.
  [[nodiscard]] double position(std::int16_t raw) const;
};

struct ButtonMap {
  Input input;
  bool trigger = false;
  std::optional<Request> press;
  std::optional<Request> release;
};

struct JoystickMap {
  std::string path;
  std::string device;  ///< Part of the device's name, in any case. Empty takes the first that is free.
  std::string unit;    ///< The unit that the axes and the trigger work. Empty means as for a line.
  std::vector<AxisMap> axes;
  std::vector<ButtonMap> buttons;

  [[nodiscard]] bool suits(std::string_view device_name) const;
  [[nodiscard]] bool needs_gamepad() const;
};

/// Both throw InputError, naming the file, the line and the cause.
JoystickMap parse_joystick_map(std::string_view text, const std::string& path);
JoystickMap load_joystick_map(const std::string& path);

}  // namespace volley::hil
