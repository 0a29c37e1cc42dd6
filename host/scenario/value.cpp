#include "host/scenario/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::scenario {

Where Where::in(std::string name, Source::Kind kind) {
  return {std::make_shared<const Source>(Source{std::move(name), kind})};
}

std::string Where::text() const {
  if (!source) return "scenario";
  return line == 0 ? source->name : fmt::format("{}:{}", source->name, line);
}

void Where::fail(const std::string& cause) const { throw InputError(text() + ": " + cause); }

Value Value::of(Kind kind, Where where) {
  Value value;
  value.kind = kind;
  value.where = std::move(where);
  return value;
}

Value Value::of_boolean(bool boolean) {
  Value value = of(Kind::boolean);
  value.integer = boolean ? 1 : 0;
  return value;
}

Value Value::of_integer(std::int64_t integer) {
  Value value = of(Kind::integer);
  value.integer = integer;
  return value;
}

Value Value::of_real(double real) {
  Value value = of(Kind::real);
  value.real = real;
  return value;
}

Value Value::of_text(std::string text, Where where) {
  Value value = of(Kind::text, std::move(where));
  value.text = std::move(text);
  return value;
}

bool Value::is_table_list() const {
  return is(Kind::list) && !items().empty() &&
         std::all_of(items_->begin(), items_->end(), [](const Value& item) { return item.is(Kind::table); });
}

std::span<const Value> Value::items() const { return items_ ? *items_ : std::span<const Value>(); }

std::vector<Value>& Value::edit_items() {
  if (!items_) {
    items_ = std::make_shared<std::vector<Value>>();
  } else if (items_.use_count() > 1) {
    items_ = std::make_shared<std::vector<Value>>(*items_);
  }
  return *items_;
}

const Value* Value::find(std::string_view name) const {
  if (!is(Kind::table)) return nullptr;
  for (const Value& item : items()) {
    if (item.key == name) return &item;
  }
  return nullptr;
}

Value* Value::edit(std::string_view name) {
  const Value* found = find(name);
  if (found == nullptr) return nullptr;
  const std::ptrdiff_t index = found - items().data();
  return &edit_items()[index];
}

Value& Value::set(std::string name, Value value) {
  value.key = std::move(name);
  if (Value* old = edit(value.key)) return *old = std::move(value);
  if (items().size() >= max_table_keys) {
    value.where.fail(fmt::format("a table may have at most {} keys", max_table_keys));
  }
  return edit_items().emplace_back(std::move(value));
}

void Value::erase(std::string_view name) {
  if (find(name) != nullptr) std::erase_if(edit_items(), [&](const Value& item) { return item.key == name; });
}

std::vector<std::string> Value::keys() const {
  std::vector<std::string> names;
  names.reserve(items().size());
  for (const Value& item : items()) names.push_back(item.key);
  return names;
}

void merge(Value& base, const Value& over, Lists lists) {
  // A table is blamed on the user's text wherever the user has had a hand in it.
  if (!over.where.is(Source::Kind::stock) || base.where.is(Source::Kind::stock)) base.where = over.where;
  for (const Value& item : over.items()) {
    Value* old = base.edit(item.key);
    if (old != nullptr && old->is(Value::Kind::table) && item.is(Value::Kind::table)) {
      merge(*old, item, lists);
    } else if (old != nullptr && lists == Lists::append_tables && old->is_table_list() &&
               item.is_table_list()) {
      std::vector<Value>& elements = old->edit_items();
      elements.insert(elements.end(), item.items().begin(), item.items().end());
    } else {
      base.set(item.key, item);
    }
  }
}

std::string path_to(const std::string& table, std::string_view key) {
  const bool plain = key.size() <= 64 && std::all_of(key.begin(), key.end(), [](char c) {
                       return c > ' ' && c < 0x7F && c != '.' && c != '=' && c != '[';
                     });
  return (table.empty() ? "" : table + ".") + (plain && !key.empty() ? std::string(key) : in_quotes(key));
}

std::string path_to(const std::string& list, const Value& element, std::size_t index) {
  const Value* name = element.find("name");
  const bool named = name != nullptr && name->is_text() && !name->text.empty();
  return path_to(list, named ? name->text : std::to_string(index + 1));
}

}  // namespace volley::scenario
