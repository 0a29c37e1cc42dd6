// The one file that includes toml++.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_screen.hpp"
#include "host/scenario/toml_text.hpp"

namespace volley::scenario {
namespace {

Value plain_value(const toml::node& node) {
  if (const auto* boolean = node.as_boolean()) return Value::of_boolean(boolean->get());
  if (const auto* integer = node.as_integer()) return Value::of_integer(integer->get());
  if (const auto* real = node.as_floating_point()) return Value::of_real(real->get());
  if (const auto* text = node.as_string()) return Value::of_text(text->get());
  if (node.is_array()) return Value::of(Value::Kind::list);
  return Value::of(node.is_table() ? Value::Kind::table : Value::Kind::date);
}

Value converted(const toml::node& node, const Where& source) {
  Value value = plain_value(node);
  value.where = line_of(source, std::max<std::size_t>(node.source().begin.line, 1));
  if (const toml::array* array = node.as_array()) {
    std::vector<Value>& items = value.edit_items();
    items.reserve(array->size());
    for (const toml::node& element : *array) items.push_back(converted(element, source));
  } else if (const toml::table* table = node.as_table()) {
    if (table->size() > max_table_keys) {
      value.where.fail(fmt::format("a table may have at most {} keys", max_table_keys));
    }
    std::vector<Value>& items = value.edit_items();
    items.reserve(table->size());
    for (const auto& [key, element] : *table) items.emplace_back(converted(element, source)).key = key.str();
    std::stable_sort(items.begin(), items.end(),
                     [](const Value& a, const Value& b) { return a.where.line < b.where.line; });
  }
  return value;
}

/// What toml++ says, and the line that it says it of.
std::string syntax_fault(const toml::parse_error& error, std::string_view text) {
  for (std::size_t line = 1; line < error.source().begin.line; ++line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  std::string cause = fmt::format("not valid TOML: {}", error.description());
  if (cause.find("escape") != std::string::npos)
    cause += " (write a Windows path with / or in single quotes)";
  return line.empty() ? cause : cause + ", in " + in_quotes(line);
}

}  // namespace

Value parse_toml(std::string_view text, const Where& source, TomlTally* tally) {
  screen_toml(text, source, tally);
  try {
    return converted(toml::parse(text), source);
  } catch (const toml::parse_error& error) {
    line_of(source, std::max<std::size_t>(error.source().begin.line, 1)).fail(syntax_fault(error, text));
  }
}

Value parse_toml_value(std::string_view text, const Where& source) {
  if (valid_utf8_length(text) < text.size()) source.fail("it is not valid UTF-8");
  const Value table = parse_toml("value = " + std::string(text), source);
  if (table.items().size() != 1) source.fail("it holds more than one value");
  return table.items().front();
}

}  // namespace volley::scenario
