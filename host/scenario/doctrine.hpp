// Doctrine rules: conditions on a track, with what to do about it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/scenario/expression.hpp"

namespace volley::doctrine {

inline constexpr std::size_t max_rules = 256;
inline constexpr std::size_t max_switches = 32;

/// What a rule can read. Truths are 0 and 1, and a class is its place in the launch order.
enum class Input : std::uint8_t {
  track_class,
  speed,
  height,
  range,
  tll,
  tof,
  shots,
  sdt,
  threatens,
  weaving,
  radar_hunter,
  stock,
  stock_illuminated,
  stock_active,
  reserve,
  tracks,
  free_channels,
  time,
};
inline constexpr std::size_t input_count = static_cast<std::size_t>(Input::time) + 1;

struct Inputs {
  std::array<float, input_count> values{};
  std::uint32_t switches = 0;  ///< Bit n is switch n.

  float& operator[](Input input) { return values[static_cast<std::size_t>(input)]; }
};

enum class Act : std::uint8_t {
  hold,
  engage,
  shoot_look_shoot,
  ripple,
  salvo,
  prefer_active,
  prefer_illuminated,
};

struct Rule {
  std::vector<Step> condition;
  std::vector<Act> acts;

  [[nodiscard]] bool applies(const Inputs& inputs) const {
    return holds(condition, inputs.values, inputs.switches);
  }
};

/// Compiles `if CONDITION then ACTION, ...`. Throws RuleError.
Rule compile(std::string_view text, std::span<const std::string> switches);

/// Why a switch cannot have this name; empty if it can.
std::string switch_name_fault(std::string_view name);

}  // namespace volley::doctrine
