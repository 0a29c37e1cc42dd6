#include "host/scenario/toml_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "host/scenario/read_fields.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

/// The place just after the string that opens at `start`, or where it breaks off.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool long_form = text.substr(start, 3) == triple;
  for (std::size_t at = start + (long_form ? 3 : 1); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (!long_form && (text[at] == quote || text[at] == '\n')) {
      return text[at] == quote ? at + 1 : at;
    } else if (long_form && text.substr(at, 3) == triple) {
      return std::min(text.find_first_not_of(quote, at), text.size());
    }
  }
  return text.size();
}

/// Names the character that starts the text, which may be one that cannot be seen.
std::string stray_character(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return "a no-break space";
  if (text.starts_with("\xE2\x80\x8B")) return "a zero-width space";
  if (text.starts_with("\xEF\xBB\xBF")) return "a second byte-order mark";
  std::size_t length = 1;
  while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) ++length;
  return "the character " + in_quotes(text.substr(0, length));
}

/// toml++ 3.3 recurses once for each part of a dotted key, takes on trust that a key follows a header's
/// bracket, and does not say that a stray character is a curly quote. Other faults of syntax are left to it.
class TomlScreen {
 public:
  TomlScreen(std::string_view text, const Where& source, TomlTally* tally)
      : text_(text), source_(source), tally_(tally) {}

  void scan() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (static_cast<unsigned char>(c) >= 0x80) {
        refuse(stray_character(text_.substr(at_)) +
               " may appear only in a string or comment; use plain quotes, spaces and minus signs");
      }
      take(c);
      line_start_ = c == '\n' || (line_start_ && (c == ' ' || c == '\t'));
      if (c == '"' || c == '\'') {
        at_ = end_of_string(text_, at_);
      } else {
        at_ = c == '#' ? text_.find('\n', at_) : at_ + 1;
      }
    }
  }

 private:
  struct Bracket {
    bool is_list = false;
    std::size_t start = 0;
    std::size_t entries = 0;
  };

  [[noreturn]] void refuse(const std::string& cause) const { refuse_at(at_, cause); }

  [[noreturn]] void refuse_at(std::size_t at, const std::string& cause) const {
    line_of(source_, 1 + std::count(text_.begin(), text_.begin() + at, '\n')).fail(cause);
  }

  void limit(std::size_t count, std::size_t most, const char* what) const {
    if (count > most) refuse(fmt::format("a scenario and its includes may hold at most {} {}", most, what));
  }

  void count_value() {
    if (tally_ != nullptr) limit(++tally_->values, max_values, "values");
  }

  void take(char c) {
    if (c == '[' || c == '{') open(c);
    if (c == ']' || c == '}') close();
    if (c == ',') next_entry();
    if (c == '.') dot();
    if (c == '=') end_key();
    if (c == '=' || (c == '\n' && open_.empty())) in_key_ = c == '\n';
    if (c == ',' || c == '=' || c == '\n') dots_ = 0;
    if (open_.size() > max_nesting || dots_ > max_nesting) {
      refuse(fmt::format("nested more than {} deep", max_nesting));
    }
  }

  void open(char bracket) {
    if (bracket == '[' && open_.empty() && line_start_) start_header();
    const bool is_list = bracket == '[' && !in_header_;
    open_.push_back({is_list, at_});
    in_key_ = !is_list;
    if (is_list) count_value();
  }

  void start_header() {
    const std::size_t key = text_.find_first_not_of(" \t", at_ + (text_.substr(at_, 2) == "[[" ? 2 : 1));
    const char first = key < text_.size() ? text_[key] : '\n';
    if (first > 0 && std::isalnum(first) == 0 &&
        std::string_view("_-\"'").find(first) == std::string_view::npos) {
      refuse("a table's name must follow '['");
    }
    in_header_ = true;
    keys_ = 0;
    if (tally_ != nullptr) limit(++tally_->headers, max_headers, "table headers");
  }

  void close() {
    if (open_.empty()) return;
    if (in_header_ && open_.size() == 2 && tally_ != nullptr) {
      tally_->header_names.emplace(text_.substr(open_.back().start, at_ - open_.back().start));
      limit(tally_->header_names.size(), max_header_names, "different [[names]]");
    }
    open_.pop_back();
    in_header_ = in_header_ && !open_.empty();
    in_key_ = false;
  }

  void next_entry() {
    if (open_.empty()) return;
    Bracket& inner = open_.back();
    in_key_ = !inner.is_list;
    if (!inner.is_list) return;
    if (++inner.entries > max_top_list_length) {
      refuse_at(inner.start, fmt::format("no list may have more than {} entries", max_top_list_length));
    }
    count_value();
  }

  void end_key() {
    count_value();
    std::size_t& keys = open_.empty() ? keys_ : open_.back().entries;
    if (dots_ == 0 && ++keys > max_table_keys)
      refuse(fmt::format("a table may have at most {} keys", max_table_keys));
  }

  void dot() {
    ++dots_;
    if (in_key_ && tally_ != nullptr) limit(++tally_->key_dots, max_key_dots, "dots in keys and table names");
  }

  std::string_view text_;
  const Where& source_;
  TomlTally* tally_;
  std::size_t at_ = 0;
  std::vector<Bracket> open_;
  std::size_t dots_ = 0;  ///< In this key or value.
  std::size_t keys_ = 0;  ///< Undotted ones, since the last header.
  bool line_start_ = true;
  bool in_key_ = true;
  bool in_header_ = false;
};

}  // namespace

Where line_of(const Where& source, std::size_t line) {
  return {source.source, source.is(Source::Kind::argument) ? 0 : static_cast<std::uint32_t>(line)};
}

void screen_toml(std::string_view text, const Where& source, TomlTally* tally) {
  TomlScreen(text, source, tally).scan();
}

}  // namespace volley::scenario
