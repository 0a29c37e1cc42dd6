#include <array>

#include "host/scenario/expression.hpp"

namespace volley::doctrine {
namespace {

float truth(bool value) { return value ? 1.0F : 0.0F; }

float combine(Op op, float a, float b) {
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::divide:
      return b == 0 ? 0 : a / b;
    case Op::less:
      return truth(a < b);
    case Op::at_most:
      return truth(a <= b);
    case Op::more:
      return truth(a > b);
    case Op::at_least:
      return truth(a >= b);
    case Op::equal:
      return truth(a == b);
    case Op::unequal:
      return truth(a != b);
    case Op::both:
      return truth(a != 0 && b != 0);
    default:
      return truth(a != 0 || b != 0);
  }
}

}  // namespace

bool holds(std::span<const Step> steps, std::span<const float> inputs, std::uint32_t switches) {
  std::array<float, max_stack> stack{};
  std::size_t size = 0;
  for (const Step& step : steps) {
    switch (step.op) {
      case Op::number:
        stack[size++] = step.number;
        break;
      case Op::input:
        stack[size++] = inputs[step.index];
        break;
      case Op::operator_switch:
        stack[size++] = truth((switches >> step.index & 1U) != 0);
        break;
      case Op::negate:
        stack[size - 1] = -stack[size - 1];
        break;
      case Op::invert:
        stack[size - 1] = truth(stack[size - 1] == 0);
        break;
      default:
        --size;
        stack[size - 1] = combine(step.op, stack[size - 1], stack[size]);
    }
  }
  return stack[0] != 0;
}

}  // namespace volley::doctrine
