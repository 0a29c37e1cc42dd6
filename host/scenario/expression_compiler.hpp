#pragma once

#include <functional>
#include <initializer_list>
#include <vector>

#include "host/scenario/expression.hpp"

namespace volley::doctrine {

/// A `count` serves as a number, and as a truth that holds unless it is 0.
enum class Sort : std::uint8_t { number, truth, track_class, count };

/// The step that pushes a value, and what sort of value it is.
struct Term {
  Sort sort = Sort::number;
  Step step;
};

/// As it was written, since the names of units have a letter case. Quotes are taken off.
struct Argument {
  std::string text;
  std::size_t column = 0;
};

/// A name in an expression, with any arguments in brackets after it.
struct Call {
  std::string name;  ///< In lower case.
  std::size_t column = 0;
  std::vector<Argument> arguments;
};

/// Says what a name means. It throws RuleError for one that it does not know.
using Vocabulary = std::function<Term(const Call&)>;

/// Whether a word, in lower case, belongs to the language itself.
bool is_reserved(std::string_view word);

/// Recursive descent, one function to a level of precedence. Every function throws RuleError.
class Compiler {
 public:
  /// `noun` is what errors call the text.
  Compiler(std::string_view text, std::string_view noun, Vocabulary vocabulary);
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;
  ~Compiler() = default;

  /// Reads as much as makes one truth. Call it once.
  std::vector<Step> condition();

  /// The next word, in lower case. It is empty at the end.
  [[nodiscard]] std::string_view word() const { return word_; }
  /// That word, for an error message.
  [[nodiscard]] std::string shown() const;
  void advance();
  bool accept(std::string_view word);
  void expect(std::string_view word);
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  using Level = Sort (Compiler::*)();
  struct Operator {
    std::string_view word;
    Op op;
  };

  void emit(Step step);
  Sort chain(Level operand, Sort sort, std::initializer_list<Operator> operators);
  Sort nested(Level level);
  Sort prefixed(Level level, Sort sort, Op op, std::string_view what);
  // Each of these returns the sort that it leaves on the stack.
  Sort disjunction();
  Sort conjunction();
  Sort negation();
  Sort comparison();
  Sort sum();
  Sort product();
  Sort factor();
  Term number();
  Term name();
  Argument argument();

  std::string_view written_;
  std::string text_;  ///< The same, in lower case.
  std::string_view noun_;
  Vocabulary vocabulary_;
  std::string_view word_;
  std::size_t at_ = 0;
  int depth_ = 0;
  int nesting_ = 0;
  std::vector<Step> steps_;
};

}  // namespace volley::doctrine
