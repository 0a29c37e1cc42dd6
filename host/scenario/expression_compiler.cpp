#include "host/scenario/expression_compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "host/scenario/suggest.hpp"

namespace volley::doctrine {
namespace {

constexpr std::array sort_names{"a number", "true or false", "a class", "a count"};
constexpr std::array<std::string_view, 5> keywords{"if", "then", "and", "or", "not"};
/// In the order of Op, from `less`.
constexpr std::array<std::string_view, 6> comparisons{"<", "<=", ">", ">=", "==", "!="};
constexpr const char* blanks = " \t\r\n";

bool numeral(char c) { return (c >= '0' && c <= '9') || c == '.'; }
bool letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

void require_sort(Sort wanted, Sort found, std::size_t at, std::string_view what) {
  if (found == wanted || (found == Sort::count && wanted != Sort::track_class)) return;
  throw RuleError(at + 1, fmt::format("{} must be {}, not {}", what, sort_names[static_cast<int>(wanted)],
                                      sort_names[static_cast<int>(found)]));
}

}  // namespace

std::string folded(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool is_reserved(std::string_view word) {
  return word == "true" || word == "false" || std::ranges::find(keywords, word) != keywords.end();
}

Compiler::Compiler(std::string_view text, std::string_view noun, Vocabulary vocabulary)
    : written_(text), text_(folded(text)), noun_(noun), vocabulary_(std::move(vocabulary)) {
  if (text.size() > max_text) fail(fmt::format("a {} may have at most {} characters", noun, max_text));
  advance();
}

std::vector<Step> Compiler::condition() {
  const std::size_t start = at_;
  require_sort(Sort::truth, disjunction(), start, "the condition");
  return std::move(steps_);
}

void Compiler::fail(const std::string& cause) const { throw RuleError(at_ + 1, cause); }

std::string Compiler::shown() const {
  return word_.empty() ? fmt::format("the end of the {}", noun_) : scenario::in_quotes(word_);
}

void Compiler::advance() {
  at_ = std::min(text_.find_first_not_of(blanks, at_ + word_.size()), text_.size());
  const std::string_view rest = std::string_view(text_).substr(at_);
  std::size_t size = 0;
  while (size < rest.size() && (letter(rest[size]) || numeral(rest[size]))) ++size;
  if (rest.starts_with("cm/pgm")) size = 6;
  if (size == 0) size = std::ranges::find(comparisons, rest.substr(0, 2)) != comparisons.end() ? 2 : 1;
  word_ = rest.substr(0, size);
}

bool Compiler::accept(std::string_view word) {
  if (word_ != word) return false;
  advance();
  return true;
}

void Compiler::expect(std::string_view word) {
  if (!accept(word)) fail(fmt::format("expected '{}', but found {}", word, shown()));
}

void Compiler::emit(Step step) {
  if (step.op <= Op::operator_switch) ++depth_;
  if (step.op >= Op::add) --depth_;
  if (depth_ > max_stack) fail(fmt::format("the {} needs a stack of more than {} values", noun_, max_stack));
  if (steps_.size() == max_steps) fail(fmt::format("the {} has more than {} steps", noun_, max_steps));
  steps_.push_back(step);
}

Sort Compiler::chain(Level operand, Sort sort, std::initializer_list<Operator> operators) {
  const std::size_t start = at_;
  Sort first = (this->*operand)();
  while (true) {
    const auto* found = std::find_if(operators.begin(), operators.end(),
                                     [&](const Operator& each) { return each.word == word_; });
    if (found == operators.end()) return first;
    const std::string what = fmt::format("each side of '{}'", found->word);
    require_sort(sort, first, start, what);
    advance();
    const std::size_t right = at_;
    require_sort(sort, (this->*operand)(), right, what);
    emit({found->op});
    first = sort;
  }
}

/// Every recursion passes through here, which bounds the compiler's own stack.
Sort Compiler::nested(Level level) {
  if (++nesting_ > max_nesting) fail(fmt::format("the {} is nested more than {} deep", noun_, max_nesting));
  const Sort sort = (this->*level)();
  --nesting_;
  return sort;
}

Sort Compiler::prefixed(Level level, Sort sort, Op op, std::string_view what) {
  const std::size_t start = at_;
  require_sort(sort, nested(level), start, what);
  emit({op});
  return sort;
}

Sort Compiler::disjunction() { return chain(&Compiler::conjunction, Sort::truth, {{"or", Op::either}}); }
Sort Compiler::conjunction() { return chain(&Compiler::negation, Sort::truth, {{"and", Op::both}}); }
Sort Compiler::negation() {
  if (!accept("not")) return comparison();
  return prefixed(&Compiler::negation, Sort::truth, Op::invert, "what follows 'not'");
}

Sort Compiler::comparison() {
  const std::size_t start = at_;
  const Sort left = sum();
  if (word_ == "=") fail("write '==' to compare");
  const auto* place = std::ranges::find(comparisons, word_);
  if (place == comparisons.end()) return left;
  const auto op = static_cast<Op>(static_cast<int>(Op::less) + (place - comparisons.begin()));
  if (op < Op::equal) require_sort(Sort::number, left, start, "each side of " + shown());
  const std::string what = "the right side of " + shown();
  advance();
  const std::size_t right = at_;
  require_sort(left == Sort::count ? Sort::number : left, sum(), right, what);
  emit({op});
  return Sort::truth;
}

Sort Compiler::sum() {
  return chain(&Compiler::product, Sort::number, {{"+", Op::add}, {"-", Op::subtract}});
}
Sort Compiler::product() {
  return chain(&Compiler::factor, Sort::number, {{"*", Op::multiply}, {"/", Op::divide}});
}

Sort Compiler::factor() {
  if (accept("-")) return prefixed(&Compiler::factor, Sort::number, Op::negate, "what follows '-'");
  if (accept("(")) {
    const Sort sort = nested(&Compiler::disjunction);
    expect(")");
    return sort;
  }
  const Term term = !word_.empty() && numeral(word_[0]) ? number() : name();
  emit(term.step);
  return term.sort;
}

Term Compiler::number() {
  float value = 0;
  const char* first = &text_[at_];
  const char* last = first + word_.size();
  const auto [end, error] = std::from_chars(first, last, value);
  if (error != std::errc() || end != last)
    fail(fmt::format("{} is not a number that a {} can use", shown(), noun_));
  advance();
  return {Sort::number, {Op::number, 0, value}};
}

Term Compiler::name() {
  if (accept("true")) return {Sort::truth, {Op::number, 0, 1}};
  if (accept("false")) return {Sort::truth, {Op::number, 0, 0}};
  if (word_.empty() || !letter(word_[0]) || is_reserved(word_))
    fail("expected a name or a number, but found " + shown());
  Call call{std::string(word_), at_ + 1};
  advance();
  if (accept("(")) {
    do {
      call.arguments.push_back(argument());
    } while (accept(","));
    expect(")");
  }
  return vocabulary_(call);
}

/// Text in quotes, text with its square brackets, or else all that comes before a comma or a bracket.
Argument Compiler::argument() {
  const std::string_view rest = written_.substr(at_);
  const bool quoted = word_ == "'" || word_ == "\"";
  std::size_t size = 0;
  if (quoted || word_ == "[") {
    const std::size_t last = rest.find(quoted ? rest[0] : ']', 1);
    if (last == std::string_view::npos) fail(quoted ? "this quote is not closed" : "this '[' has no ']'");
    size = last + 1;
  } else {
    size = rest.substr(0, rest.find_first_of(",()")).find_last_not_of(blanks) + 1;
  }
  if (size == 0) fail("expected a name, but found " + shown());
  Argument found{std::string(quoted ? rest.substr(1, size - 2) : rest.substr(0, size)), at_ + 1};
  word_ = std::string_view(text_).substr(at_, size);
  advance();
  return found;
}

}  // namespace volley::doctrine
