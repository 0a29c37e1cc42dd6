// The language that doctrine, triggers and victory share, and the stack machine that runs it.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace volley::doctrine {

inline constexpr std::size_t max_text = 2000;
inline constexpr std::size_t max_steps = 128;
inline constexpr int max_stack = 16;
inline constexpr int max_nesting = 16;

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

/// Runs compiled steps. The machine has no jump, so it ends after the last. The compiler has counted the
/// stack at each step: it never empties early, never passes max_stack, and ends with one truth. Truths are 0
/// and 1, and bit n of `switches` is switch n.
bool holds(std::span<const Step> steps, std::span<const float> inputs, std::uint32_t switches = 0);

class RuleError : public std::runtime_error {
 public:
  RuleError(std::size_t column, const std::string& cause) : std::runtime_error(cause), column_(column) {}
  /// Counted from 1, within the rule's text.
  [[nodiscard]] std::size_t column() const { return column_; }

 private:
  std::size_t column_;
};

/// Rules and switch names ignore letter case, and are compared in this form.
std::string folded(std::string_view text);

}  // namespace volley::doctrine
