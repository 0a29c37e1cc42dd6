#include <fmt/core.h>

#include <algorithm>

#include "host/scenario/toml_text.hpp"

namespace volley::scenario {
namespace {

std::string toml_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') result += '\\';
    if (byte < 0x20 || byte == 0x7F) {
      result += fmt::format("\\u{:04X}", byte);
    } else {
      result += c;
    }
  }
  return result + '"';
}

std::string toml_key(const std::string& key) {
  const bool bare = std::all_of(key.begin(), key.end(), [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
  });
  return bare && !key.empty() ? key : toml_string(key);
}

/// The shortest text that reads back as the same number. The integer -0 would lose its sign.
std::string toml_real(double real) {
  const std::string text = fmt::format("{}", real);
  return text == "-0" ? "-0.0" : text;
}

bool takes_header(const Value& value) { return value.is(Value::Kind::table) || value.is_table_list(); }

void write_toml_table(std::string& text, const Value& table, const std::string& path,
                      const LongList& list = {}) {
  for (const Value& item : table.items()) {
    if (!takes_header(item)) text.append(toml_key(item.key)).append(" = ").append(toml_inline(item)) += '\n';
  }
  for (const Value& item : table.items()) {
    if (!takes_header(item)) continue;
    const std::string inner = (path.empty() ? "" : path + ".") + toml_key(item.key);
    if (item.is(Value::Kind::table)) {
      const bool implied =
          !item.items().empty() && std::all_of(item.items().begin(), item.items().end(), takes_header);
      if (!implied) text += "\n[" + inner + "]\n";
      write_toml_table(text, item, inner);
      continue;
    }
    const bool is_long = list.element && item.key == list.key;
    for (std::size_t i = 0; i < (is_long ? list.size : item.items().size()); ++i) {
      text += "\n[[" + inner + "]]\n";
      write_toml_table(text, is_long ? list.element(i) : item.items()[i], inner);
    }
  }
}

}  // namespace

std::string toml_inline(const Value& value) {
  if (value.is(Value::Kind::boolean)) return value.integer != 0 ? "true" : "false";
  if (value.is(Value::Kind::integer)) return std::to_string(value.integer);
  if (value.is(Value::Kind::real)) return toml_real(value.real);
  if (value.is(Value::Kind::text) || value.is(Value::Kind::date)) return toml_string(value.text);
  const bool table = value.is(Value::Kind::table);
  std::string text;
  for (const Value& item : value.items()) {
    if (!text.empty()) text += ", ";
    text += (table ? toml_key(item.key) + " = " : "") + toml_inline(item);
  }
  if (!table) return "[" + text + "]";
  return text.empty() ? "{}" : "{ " + text + " }";
}

std::string toml_document(const Value& table) { return toml_document(table, {}); }

std::string toml_document(const Value& table, const LongList& list) {
  std::string text;
  write_toml_table(text, table, "", list);
  return text;
}

}  // namespace volley::scenario
