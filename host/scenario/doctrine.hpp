// Doctrine rules, and the stack machine that runs them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace volley::doctrine {

inline constexpr std::size_t max_text = 2000;
inline constexpr std::size_t max_steps = 128;
inline constexpr int max_stack = 16;
inline constexpr int max_nesting = 16;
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

enum class Op : std::uint8_t {
  // These push one value.
  number,
  input,
  operator_switch,
  // These replace one.
  negate,
  invert,
  // These replace two with one.
  add,
  subtract,
  multiply,
  divide,
  less,
  at_most,
  more,
  at_least,
  equal,
  unequal,
  both,
  either,
};

struct Step {
  Op op = Op::number;
  std::uint8_t index = 0;
  float number = 0;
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

/// The machine has no jump, so a rule ends after its steps. compile() has counted the stack at each of
/// them: it never empties early, never passes max_stack, and ends with one truth.
struct Rule {
  std::vector<Step> condition;
  std::vector<Act> acts;

  [[nodiscard]] bool applies(const Inputs& inputs) const;
};

class RuleError : public std::runtime_error {
 public:
  RuleError(std::size_t column, const std::string& cause) : std::runtime_error(cause), column_(column) {}
  /// Counted from 1, within the rule's text.
  [[nodiscard]] std::size_t column() const { return column_; }

 private:
  std::size_t column_;
};

/// Compiles `if CONDITION then ACTION, ...`. Throws RuleError.
Rule compile(std::string_view text, std::span<const std::string> switches);

/// Rules and switch names ignore letter case, and are compared in this form.
std::string folded(std::string_view text);

/// Why a switch cannot have this name; empty if it can.
std::string switch_name_fault(std::string_view name);

}  // namespace volley::doctrine
