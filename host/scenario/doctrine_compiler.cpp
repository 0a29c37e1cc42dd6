#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "host/scenario/doctrine.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::doctrine {
namespace {

enum class Sort : std::uint8_t { number, truth, track_class };
constexpr std::array sort_names{"a number", "true or false", "a class"};

struct Term {
  std::string_view name;
  Sort sort;
  Step step;
};

constexpr Term reading(std::string_view name, Sort sort, Input input) {
  return {name, sort, {Op::input, static_cast<std::uint8_t>(input)}};
}
constexpr Term constant(std::string_view name, Sort sort, float value) {
  return {name, sort, {Op::number, 0, value}};
}

constexpr std::array terms{
    reading("class", Sort::track_class, Input::track_class),
    reading("speed", Sort::number, Input::speed),
    reading("height", Sort::number, Input::height),
    reading("range", Sort::number, Input::range),
    reading("tll", Sort::number, Input::tll),
    reading("tof", Sort::number, Input::tof),
    reading("shots", Sort::number, Input::shots),
    reading("sdt", Sort::truth, Input::sdt),
    reading("threatens", Sort::truth, Input::threatens),
    reading("weaving", Sort::truth, Input::weaving),
    reading("radar_hunter", Sort::truth, Input::radar_hunter),
    reading("stock", Sort::number, Input::stock),
    reading("stock_illuminated", Sort::number, Input::stock_illuminated),
    reading("stock_active", Sort::number, Input::stock_active),
    reading("reserve", Sort::number, Input::reserve),
    reading("tracks", Sort::number, Input::tracks),
    reading("free_channels", Sort::number, Input::free_channels),
    reading("time", Sort::number, Input::time),
    constant("tbm", Sort::track_class, 0),
    constant("ram", Sort::track_class, 1),
    constant("cm", Sort::track_class, 2),
    constant("cm/pgm", Sort::track_class, 2),
    constant("air", Sort::track_class, 3),
    constant("true", Sort::truth, 1),
    constant("false", Sort::truth, 0),
};

constexpr std::array<std::string_view, 5> keywords{"if", "then", "and", "or", "not"};
// These two are in the order of Act, and of Op from `less`.
constexpr std::array<std::string_view, 7> act_names{"hold",  "engage",        "shoot_look_shoot",  "ripple",
                                                    "salvo", "prefer_active", "prefer_illuminated"};
constexpr std::array<std::string_view, 6> comparisons{"<", "<=", ">", ">=", "==", "!="};

template <class Words>
std::optional<std::size_t> place_of(std::string_view word, const Words& words) {
  const auto found = std::find(words.begin(), words.end(), word);
  return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

const Term* term_named(std::string_view name) {
  const auto* found =
      std::find_if(terms.begin(), terms.end(), [&](const Term& term) { return term.name == name; });
  return found == terms.end() ? nullptr : found;
}

bool numeral(char c) { return (c >= '0' && c <= '9') || c == '.'; }
bool letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

/// Recursive descent, one function to a level of precedence. Each returns the sort that it leaves on the
/// stack.
class RuleCompiler {
 public:
  RuleCompiler(std::string_view text, std::span<const std::string> switches)
      : text_(folded(text)), switches_(switches) {
    if (text.size() > max_text) fail(fmt::format("a rule may have at most {} characters", max_text));
    advance();
  }

  Rule rule() {
    expect("if");
    const std::size_t start = at_;
    require(Sort::truth, disjunction(), start, "the condition");
    expect("then");
    do {
      action();
    } while (accept(",") || accept("and"));
    if (!word_.empty()) fail("expected ',' or the end of the rule, but found " + shown());
    return std::move(rule_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw RuleError(at_ + 1, cause); }
  [[nodiscard]] std::string shown() const {
    return word_.empty() ? "the end of the rule" : scenario::in_quotes(word_);
  }

  void advance() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_ + word_.size()), text_.size());
    const std::string_view rest = std::string_view(text_).substr(at_);
    std::size_t size = 0;
    while (size < rest.size() && (letter(rest[size]) || numeral(rest[size]))) ++size;
    if (rest.starts_with("cm/pgm")) size = 6;
    if (size == 0) size = place_of(rest.substr(0, 2), comparisons) ? 2 : 1;
    word_ = rest.substr(0, size);
  }

  bool accept(std::string_view word) {
    if (word_ != word) return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail(fmt::format("expected '{}', but found {}", word, shown()));
  }

  static void require(Sort wanted, Sort found, std::size_t at, std::string_view what) {
    if (found == wanted) return;
    throw RuleError(at + 1, fmt::format("{} must be {}, not {}", what, sort_names[static_cast<int>(wanted)],
                                        sort_names[static_cast<int>(found)]));
  }

  void emit(Step step) {
    if (step.op <= Op::operator_switch) ++depth_;
    if (step.op >= Op::add) --depth_;
    if (depth_ > max_stack) fail(fmt::format("the rule needs a stack of more than {} values", max_stack));
    if (rule_.condition.size() == max_steps) fail(fmt::format("the rule has more than {} steps", max_steps));
    rule_.condition.push_back(step);
  }

  using Level = Sort (RuleCompiler::*)();
  struct Operator {
    std::string_view word;
    Op op;
  };

  Sort chain(Level operand, Sort sort, std::initializer_list<Operator> operators) {
    const std::size_t start = at_;
    const Sort first = (this->*operand)();
    while (true) {
      const auto* found = std::find_if(operators.begin(), operators.end(),
                                       [&](const Operator& each) { return each.word == word_; });
      if (found == operators.end()) return first;
      const std::string what = fmt::format("each side of '{}'", found->word);
      require(sort, first, start, what);
      advance();
      const std::size_t right = at_;
      require(sort, (this->*operand)(), right, what);
      emit({found->op});
    }
  }

  /// Every recursion passes through here, which bounds the compiler's own stack.
  Sort nested(Level level) {
    if (++nesting_ > max_nesting) fail(fmt::format("the rule is nested more than {} deep", max_nesting));
    const Sort sort = (this->*level)();
    --nesting_;
    return sort;
  }

  Sort prefixed(Level level, Sort sort, Op op, std::string_view what) {
    const std::size_t start = at_;
    require(sort, nested(level), start, what);
    emit({op});
    return sort;
  }

  Sort disjunction() { return chain(&RuleCompiler::conjunction, Sort::truth, {{"or", Op::either}}); }
  Sort conjunction() { return chain(&RuleCompiler::negation, Sort::truth, {{"and", Op::both}}); }
  Sort negation() {
    if (!accept("not")) return comparison();
    return prefixed(&RuleCompiler::negation, Sort::truth, Op::invert, "what follows 'not'");
  }

  Sort comparison() {
    const std::size_t start = at_;
    const Sort left = sum();
    if (word_ == "=") fail("write '==' to compare");
    const auto place = place_of(word_, comparisons);
    if (!place) return left;
    const auto op = static_cast<Op>(static_cast<std::size_t>(Op::less) + *place);
    if (op < Op::equal) require(Sort::number, left, start, "each side of " + shown());
    const std::string what = "the right side of " + shown();
    advance();
    const std::size_t right = at_;
    require(left, sum(), right, what);
    emit({op});
    return Sort::truth;
  }

  Sort sum() { return chain(&RuleCompiler::product, Sort::number, {{"+", Op::add}, {"-", Op::subtract}}); }
  Sort product() {
    return chain(&RuleCompiler::factor, Sort::number, {{"*", Op::multiply}, {"/", Op::divide}});
  }

  Sort factor() {
    if (accept("-")) return prefixed(&RuleCompiler::factor, Sort::number, Op::negate, "what follows '-'");
    if (accept("(")) {
      const Sort sort = nested(&RuleCompiler::disjunction);
      expect(")");
      return sort;
    }
    const Term term = !word_.empty() && numeral(word_[0]) ? number() : name();
    emit(term.step);
    advance();
    return term.sort;
  }

  [[nodiscard]] Term number() const {
    float value = 0;
    const char* first = &text_[at_];
    const char* last = first + word_.size();
    const auto [end, error] = std::from_chars(first, last, value);
    if (error != std::errc() || end != last) fail(shown() + " is not a number that a rule can use");
    return constant({}, Sort::number, value);
  }

  [[nodiscard]] Term name() const {
    if (word_.empty() || !letter(word_[0]) || place_of(word_, keywords)) {
      fail("expected a name or a number, but found " + shown());
    }
    if (const Term* term = term_named(word_)) return *term;
    if (const auto place = place_of(word_, switches_)) {
      return {{}, Sort::truth, {Op::operator_switch, static_cast<std::uint8_t>(*place)}};
    }
    if (word_ == "unk" || word_ == "nct") fail("UNK and NCT tracks are never engaged, so no rule sees one");
    std::vector<std::string> known(switches_.begin(), switches_.end());
    for (const Term& term : terms) known.emplace_back(term.name);
    fail(shown() + " is neither an input nor one of defence.switches" + scenario::suggestion(word_, known));
  }

  void action() {
    const auto place = place_of(word_, act_names);
    if (!place) {
      fail("expected an action, but found " + shown() +
           scenario::suggestion(word_, {act_names.begin(), act_names.end()}));
    }
    if (settled(static_cast<Act>(*place))) fail(shown() + " repeats or contradicts an earlier action");
    rule_.acts.push_back(static_cast<Act>(*place));
    advance();
  }

  /// An action that settles the same question is already in the rule.
  [[nodiscard]] bool settled(Act act) const {
    const auto question = [](Act each) { return each <= Act::engage ? 0 : each <= Act::salvo ? 1 : 2; };
    return std::any_of(rule_.acts.begin(), rule_.acts.end(),
                       [&](Act earlier) { return question(earlier) == question(act); });
  }

  std::string text_;
  std::span<const std::string> switches_;
  std::string_view word_;  ///< Empty at the end.
  std::size_t at_ = 0;
  int depth_ = 0;
  int nesting_ = 0;
  Rule rule_;
};

}  // namespace

std::string folded(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

Rule compile(std::string_view text, std::span<const std::string> switches) {
  return RuleCompiler(text, switches).rule();
}

std::string switch_name_fault(std::string_view name) {
  const auto allowed = [](char c) { return letter(c) || (numeral(c) && c != '.'); };
  if (name.empty() || name.size() > 32 || !letter(name[0]) ||
      !std::all_of(name.begin(), name.end(), allowed)) {
    return "it must be at most 32 lower-case letters, digits and underscores, and start with a letter";
  }
  if (term_named(name) != nullptr || place_of(name, keywords)) return "rules already use that word";
  return {};
}

}  // namespace volley::doctrine
