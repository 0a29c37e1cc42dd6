// --set key=value.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "host/scenario/catalogue.hpp"
#include "host/scenario/document.hpp"
#include "host/scenario/schema.hpp"
#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_text.hpp"
#include "volley/error.hpp"

namespace volley::scenario {
namespace {

using KeyParts = std::span<const std::string>;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

Where override_source(std::string_view assignment) {
  return Where::in("override " + in_quotes(assignment), Source::Kind::argument);
}

/// Takes `a."b.c"[2]=` off the front of the text, and gives a, b.c and 2.
std::vector<std::string> take_key(std::string_view& text, const Where& where) {
  std::vector<std::string> parts;
  for (char separator = '.'; separator != '=';) {
    text = trimmed(text);
    const bool quoted = text.starts_with('"') || text.starts_with('\'');
    const std::size_t end = quoted ? text.find(text[0], 1) : text.find_first_of(".=[]");
    if (end == std::string_view::npos) where.fail("write an override as key=value");
    parts.emplace_back(quoted ? text.substr(1, end - 1) : trimmed(text.substr(0, end)));
    text = trimmed(text.substr(quoted ? end + 1 : end));
    if (separator == '[' && text.starts_with(']')) text = trimmed(text.substr(1));
    if (parts.back().empty() || text.find_first_of(".=[") != 0) where.fail("write an override as key=value");
    if (parts.size() > max_nesting) where.fail(fmt::format("nested more than {} deep", max_nesting));
    separator = text[0];
    text.remove_prefix(1);
  }
  return parts;
}

/// TOML if it reads as TOML, a number or a list without its brackets if it reads as one, or else a string.
Value override_value(std::string_view text, const Where& where) {
  Value value = Value::of_text(std::string(text));
  double real = 0;
  try {
    value = parse_toml_value(text, where);
  } catch (const InputError&) {
    if (const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), real);
        error == std::errc() && stop == text.data() + text.size()) {
      value = Value::of_real(real);
    } else if (text.find(',') != std::string_view::npos) {
      try {
        value = parse_toml_value(fmt::format("[{}]", text), where);
      } catch (const InputError&) {
        value.kind = Value::Kind::text;
      }
    }
  }
  value.where = where;
  value.unquoted = !value.is(Value::Kind::text);
  if (value.unquoted) value.text = text;
  return value;
}

/// Where the part names an element, or else gives its number from 1.
std::size_t element_index(const Value& list, const std::string& part, const std::string& path,
                          const Where& where) {
  std::vector<std::string> names;
  const std::span<const Value> elements = list.items();
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const Value* name = elements[i].find("name");
    if (name == nullptr) continue;
    if (name->text == part) return i;
    names.push_back(name->text);
  }
  if (elements.empty()) where.fail(fmt::format("the scenario has no {} to change", path));
  std::size_t number = 0;
  const char* end = part.data() + part.size();
  if (std::from_chars(part.data(), end, number).ptr != end) {
    where.fail(fmt::format("no {} is named {}{}", path, in_quotes(part),
                           names.empty() ? "; give its number, from 1" : suggestion(part, names)));
  }
  if (number < 1 || number > elements.size()) {
    where.fail(fmt::format("the entries of {} are numbered from 1 to {}", path, elements.size()));
  }
  return number - 1;
}

/// `key` describes `holder`, or is null within something unknown, which is reported later.
void assign(Value& holder, const KeyShape* key, const std::string& path, KeyParts parts, const Value& value) {
  if (holder.where.is(Source::Kind::stock)) holder.where = value.where;
  holder.unquoted = false;
  const std::string& part = parts.front();
  Value* inner = nullptr;
  if (holder.is(Value::Kind::list)) {
    const std::size_t index = element_index(holder, part, path, value.where);
    inner = &holder.edit_items()[index];
  } else if (holder.is(Value::Kind::table)) {
    key = key != nullptr ? key->find(part) : nullptr;
    inner = holder.edit(part);
    if (inner == nullptr || inner->is_false()) {
      const bool list = key != nullptr && key->form == KeyShape::Form::list;
      inner = &holder.set(part, Value::of(list ? Value::Kind::list : Value::Kind::table, value.where));
    }
  } else {
    value.where.fail(fmt::format("{} is a single value, and has no {}", path, in_quotes(part)));
  }
  if (parts.size() > 1) {
    assign(*inner, key, path_to(path, part), parts.subspan(1), value);
    return;
  }
  std::string name = std::move(inner->key);
  *inner = value;
  inner->key = std::move(name);
}

/// Makes sure that the entry exists, and gives it a copy of any inherited list that the key reaches into.
void prepare_entry(Value& section, KeyParts parts, const Value& value) {
  if (parts.size() < 2)
    value.where.fail(fmt::format("name the entry and its key, as in {}.NAME.speed", parts[0]));
  if (parts.size() == 2 && !value.is(Value::Kind::table)) {
    value.where.fail(fmt::format("name the entry's key, as in {}.speed", path_to(parts[0], parts[1])));
  }
  const Value* entry = section.find(parts[1]);
  if (entry == nullptr) {
    if (parts.size() == 2 || parts[2] == "extends") return;
    value.where.fail(
        fmt::format("unknown {} {}{}", parts[0], in_quotes(parts[1]), suggestion(parts[1], section.keys())));
  }
  if (parts.size() < 4) return;
  const Value whole = flattened(section, *entry);
  const Value* inherited = &whole;
  std::size_t depth = 2;
  while (inherited != nullptr && inherited->is(Value::Kind::table) && depth + 1 < parts.size()) {
    inherited = inherited->find(parts[depth++]);
  }
  if (inherited != nullptr && inherited->is(Value::Kind::list)) {
    assign(section, nullptr, parts[0], parts.subspan(1, depth - 1), *inherited);
  }
}

}  // namespace

std::vector<std::string> numbered_key(const Value& document, std::string_view assignment) {
  const Where where = override_source(assignment);
  std::vector<std::string> parts = take_key(assignment, where);
  const Value* holder = &document;
  for (auto part = parts.begin(); part != parts.end() && holder != nullptr; ++part) {
    if (!holder->is(Value::Kind::list)) {
      holder = holder->find(*part);
      continue;
    }
    try {
      const std::size_t index = element_index(*holder, *part, "", where);
      *part = std::to_string(index + 1);
      holder = &holder->items()[index];
    } catch (const InputError&) {
      // A later override has renamed or replaced the element.
      break;
    }
  }
  return parts;
}

void apply_override(Value& document, std::string_view assignment) {
  const Where where = override_source(assignment);
  if (valid_utf8_length(assignment) < assignment.size()) where.fail("it is not valid UTF-8");
  const std::vector<std::string> parts = take_key(assignment, where);
  const Value value = override_value(trimmed(assignment), where);
  if (parts[0] == "include") where.fail("`include` cannot be overridden");
  if (is_catalogue_section(parts[0])) prepare_entry(*document.edit(parts[0]), parts, value);
  assign(document, &scenario_shape(), "", parts, value);
}

}  // namespace volley::scenario
