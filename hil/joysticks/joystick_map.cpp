#include "hil/joysticks/joystick_map.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "host/scenario/input_file.hpp"
#include "volley/error.hpp"

namespace volley::hil {
namespace {

using scenario::lower_case;
using Choices = std::span<const std::string_view>;

// In the order of SDL_GameControllerAxis, SDL_GameControllerButton and AxisControl.
constexpr std::string_view gamepad_axes[] = {"leftx",  "lefty",       "rightx",
                                             "righty", "lefttrigger", "righttrigger"};
constexpr std::string_view gamepad_buttons[] = {"a",
                                                "b",
                                                "x",
                                                "y",
                                                "back",
                                                "guide",
                                                "start",
                                                "leftstick",
                                                "rightstick",
                                                "leftshoulder",
                                                "rightshoulder",
                                                "dpup",
                                                "dpdown",
                                                "dpleft",
                                                "dpright"};
constexpr std::string_view axis_controls[] = {"forward", "sideways", "climb", "turn", "facing"};

constexpr std::size_t largest_map = 65536;
constexpr std::size_t most_dots_in_map = 1000;

std::string listed(Choices choices) {
  std::string list;
  for (const std::string_view choice : choices) list += fmt::format("{}{}", list.empty() ? "" : ", ", choice);
  return list;
}

/// One table of a mapping file.
class MapTable {
 public:
  MapTable(const toml::table& table, const std::string& path, std::initializer_list<std::string_view> keys)
      : table_(table), path_(path) {
    for (const auto& [key, node] : table) {
      if (std::find(keys.begin(), keys.end(), key.str()) != keys.end()) continue;
      fail(key.str(), fmt::format("is not a key here; use {}", listed({keys.begin(), keys.size()})));
    }
  }

  [[noreturn]] void fail(std::string_view key, std::string_view cause) const {
    const toml::node* node = table_.contains(key) ? table_.get(key) : &table_;
    throw InputError(fmt::format("{}:{}: '{}' {}", path_, node->source().begin.line, as_word(key), cause));
  }

  [[nodiscard]] std::string text(std::string_view key) const {
    if (table_.contains(key) && !table_[key].is_string()) fail(key, "must be text in quotes");
    return table_[key].value_or(std::string());
  }

  [[nodiscard]] bool flag(std::string_view key) const {
    if (table_.contains(key) && !table_[key].is_boolean()) fail(key, "must be true or false");
    return table_[key].value_or(false);
  }

  [[nodiscard]] double dead_zone(double otherwise) const {
    if (!table_.contains("dead_zone")) return otherwise;
    const double share = table_["dead_zone"].value_or(-1.0);
    if (!(share >= 0 && share <= 0.9)) fail("dead_zone", "must be a number from 0 to 0.9");
    return share;
  }

  [[nodiscard]] int choice(std::string_view key, Choices choices, std::string_view other = {}) const {
    const auto found = std::find(choices.begin(), choices.end(), lower_case(table_[key].value_or("")));
    if (found == choices.end()) fail(key, fmt::format("must be {}one of {}", other, listed(choices)));
    return static_cast<int>(found - choices.begin());
  }

  [[nodiscard]] Input input(Choices names) const {
    const std::int64_t number = table_["input"].value_exact<std::int64_t>().value_or(-1);
    if (number >= 0 && number <= 255) return {static_cast<int>(number), false};
    return {choice("input", names, "a number from 0 to 255, or "), true};
  }

  [[nodiscard]] std::optional<Request> line(std::string_view key) const {
    if (!table_.contains(key)) return {};
    Request request = parse_line(text(key));
    if (request.verb == Verb::bad) fail(key, "is not a line of the protocol: " + request.text);
    if (!request.is_control()) fail(key, "must be a line that works a control, such as \"SET HOLD_FIRE 1\"");
    return request;
  }

  [[nodiscard]] std::vector<const toml::table*> tables(std::string_view key) const {
    std::vector<const toml::table*> found;
    if (!table_.contains(key)) return found;
    if (!table_[key].is_array_of_tables()) fail(key, fmt::format("must be written as [[{}]] tables", key));
    for (const toml::node& node : *table_[key].as_array()) found.push_back(node.as_table());
    return found;
  }

 private:
  const toml::table& table_;
  const std::string& path_;
};

AxisMap read_axis(const MapTable& table, double stick_dead_zone) {
  const auto control = static_cast<AxisControl>(table.choice("control", axis_controls));
  // A dial does not spring back, so a dead zone would only put a gap in its scale.
  const double dead_zone = table.dead_zone(control == AxisControl::facing ? 0 : stick_dead_zone);
  return {table.input(gamepad_axes), control, table.flag("invert"), dead_zone};
}

ButtonMap read_button(const MapTable& table) {
  ButtonMap button{table.input(gamepad_buttons), table.flag("trigger"), table.line("press"),
                   table.line("release")};
  if (!button.trigger && !button.press && !button.release) {
    table.fail("input", "does nothing; give it press, release or trigger");
  }
  return button;
}

toml::table parse_map_text(std::string_view bytes, const std::string& path) {
  const std::string text = scenario::decode_text(std::string(bytes), scenario::Where::in(path));
  // toml++ recurses once for each part of a dotted key, with no limit of its own.
  if (text.size() > largest_map ||
      std::cmp_greater(std::count(text.begin(), text.end(), '.'), most_dots_in_map)) {
    throw InputError(
        fmt::format("{}: too large for a mapping file, whose limits are {} bytes and {} full stops", path,
                    largest_map, most_dots_in_map));
  }
  try {
    return toml::parse(text, path);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}", path, error.source().begin.line, error.description()));
  }
}

}  // namespace

double AxisMap::position(std::int16_t raw) const {
  const double travel = std::clamp(raw / 32767.0, -1.0, 1.0);
  const double beyond = std::max(std::abs(travel) - dead_zone, 0.0) / (1 - dead_zone);
  return (travel < 0) != invert ? -beyond : beyond;
}

bool JoystickMap::suits(std::string_view device_name) const {
  return lower_case(device_name).find(lower_case(device)) != std::string::npos;
}

bool JoystickMap::needs_gamepad() const {
  const auto named = [](const auto& mapping) { return mapping.input.gamepad; };
  return std::any_of(axes.begin(), axes.end(), named) || std::any_of(buttons.begin(), buttons.end(), named);
}

JoystickMap parse_joystick_map(std::string_view text, const std::string& path) {
  const toml::table root = parse_map_text(text, path);
  const MapTable top(root, path, {"device", "unit", "dead_zone", "axis", "button"});
  JoystickMap map{path, top.text("device"), top.text("unit")};
  const double dead_zone = top.dead_zone(0.1);
  for (const toml::table* table : top.tables("axis")) {
    map.axes.push_back(read_axis({*table, path, {"input", "control", "invert", "dead_zone"}}, dead_zone));
  }
  for (const toml::table* table : top.tables("button")) {
    map.buttons.push_back(read_button({*table, path, {"input", "trigger", "press", "release"}}));
  }
  if (map.axes.empty() && map.buttons.empty()) {
    throw InputError(fmt::format("{}: it maps nothing; add an [[axis]] or a [[button]]", path));
  }
  return map;
}

JoystickMap load_joystick_map(const std::string& path) {
  return parse_joystick_map(scenario::read_input(path, largest_map, {}), path);
}

}  // namespace volley::hil
