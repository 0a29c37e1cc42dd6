// Counts a compiled rule's stack again, without the compiler's help.
#pragma once

#include "host/scenario/doctrine.hpp"

namespace volley::test {

enum class RuleCheck : std::uint8_t { refused, sound, unsound };

inline RuleCheck check_rule(std::string_view text) {
  const std::array<std::string, 2> switches{"low", "high"};
  doctrine::Rule rule;
  try {
    rule = doctrine::compile(text, switches);
  } catch (const doctrine::RuleError& error) {
    return error.column() >= 1 && error.column() <= text.size() + 1 ? RuleCheck::refused : RuleCheck::unsound;
  }
  int depth = 0;
  for (const doctrine::Step& step : rule.condition) {
    using doctrine::Op;
    const bool pushes = step.op == Op::number || step.op == Op::input || step.op == Op::operator_switch;
    const int takes = pushes ? 0 : step.op == Op::negate || step.op == Op::invert ? 1 : 2;
    if (depth < takes || step.index >= doctrine::input_count) return RuleCheck::unsound;
    depth += 1 - takes;
    if (depth > doctrine::max_stack) return RuleCheck::unsound;
  }
  if (depth != 1 || rule.condition.size() > doctrine::max_steps || rule.acts.empty())
    return RuleCheck::unsound;
  // Running it lets a sanitizer watch the machine itself.
  static_cast<void>(rule.applies({}));
  return RuleCheck::sound;
}

}  // namespace volley::test
