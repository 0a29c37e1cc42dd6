#include "host/scenario/schema.hpp"

#include <fmt/core.h>

#include "host/scenario/command_fields.hpp"
#include "host/scenario/model.hpp"
#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_text.hpp"
#include "host/scenario/write_fields.hpp"

namespace volley::scenario {
namespace {

template <class T>
constexpr const char* plain_noun() {
  if (std::is_same_v<T, bool>) return "true or false";
  if (std::is_integral_v<T>) return "whole number";
  if (std::is_floating_point_v<T>) return "number";
  if (std::is_same_v<T, Place>) return "[x, y] or [x, y, z]";
  if (std::is_same_v<T, Vec3>) return "[x, y, z]";
  if (std::is_same_v<T, NamedNumbers>) return "table of numbers";
  return std::is_same_v<T, Extent> ? "number or [x, y]" : "string";
}

std::string choices_in_words(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "`" : ", `") + name + "`";
  return text;
}

/// Fills in all but the shape's `info` and `initial`, which belong to the key and not to its type.
template <class T>
void describe(KeyShape& shape, const T& initial) {
  if constexpr (OptionalField<T>) {
    describe(shape, initial.value_or(typename T::value_type{}));
  } else if constexpr (ListField<T>) {
    describe(shape, typename T::value_type{});
    shape.form = KeyShape::Form::list;
    shape.holds = "list of " + shape.holds;
  } else if constexpr (TableField<T>) {
    shape.form = KeyShape::Form::table;
    shape.holds = "table";
    auto add = [&](const auto& field, const FieldInfo& info) {
      describe(shape.inner.emplace_back(KeyShape{info}), field);
    };
    T::each_field(initial, add);
    const Value defaults = table_of(initial);
    for (KeyShape& key : shape.inner) {
      if (const Value* value = defaults.find(key.info.key)) key.initial = toml_inline(*value);
    }
  } else if constexpr (ChoiceField<T>) {
    shape.holds = choices_in_words(choices_of<T>());
  } else if constexpr (RefField<T>) {
    shape.holds = std::string(noun_for(kind_of(initial))) + " name";
  } else {
    shape.holds = plain_noun<T>();
    shape.numeric = !std::is_same_v<T, bool> && !std::is_same_v<T, std::string>;
  }
}

template <class Entry>
KeyShape catalogue_shape(std::string_view key, std::string_view description) {
  KeyShape entry{{"NAME", any, description}};
  describe(entry, Entry{});
  const FieldInfo extends{"extends", any,
                          "Another entry, from which it takes every key that it does not give."};
  entry.inner.insert(entry.inner.begin(),
                     KeyShape{extends, KeyShape::Form::single, std::string(key) + " name"});
  return {
      .info = {key, any, description}, .form = KeyShape::Form::entries, .holds = "table", .inner = {entry}};
}

/// The tables that enclose the one being checked, innermost first.
struct Enclosing {
  const KeyShape& shape;
  std::string path;
  const Enclosing* outer = nullptr;
};

/// A sound key in the wrong table is as common a slip as a misspelt one.
std::string hint_for(const std::string& key, const Enclosing& here) {
  std::vector<std::string> names;
  names.reserve(here.shape.inner.size());
  for (const KeyShape& known : here.shape.inner) names.emplace_back(known.info.key);
  const std::string best = closest(key, names);
  const std::string guess = best.empty() ? "" : "; did you mean " + in_quotes(best) + "?";
  for (const Enclosing* outer = here.outer; outer != nullptr; outer = outer->outer) {
    const KeyShape* known = outer->shape.form == KeyShape::Form::entries ? nullptr : outer->shape.find(key);
    if (known == nullptr || !known->inner.empty()) continue;
    if (outer->path.empty()) return "; it belongs at the top of the file, above the first [table]" + guess;
    return fmt::format("; it belongs in {} itself{}", outer->path, guess);
  }
  for (const KeyShape& table : here.shape.inner) {
    if (table.form == KeyShape::Form::table && table.find(key) != nullptr) {
      return fmt::format("; it belongs in the table {}{}", path_to(here.path, table.info.key), guess);
    }
  }
  return suggestion(key, names);
}

void check_keys_within(const Value& value, const Enclosing& here) {
  const std::span<const Value> items = value.items();
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Value& item = items[i];
    if (value.is(Value::Kind::list)) {
      check_keys_within(item, {here.shape, path_to(here.path, item, i), here.outer});
      continue;
    }
    const KeyShape* known = here.shape.find(item.key);
    if (known == nullptr) {
      item.where.fail(fmt::format("unknown key {}{}{}", in_quotes(item.key),
                                  here.path.empty() ? "" : " in " + here.path, hint_for(item.key, here)));
    }
    // A value of the wrong form is left for the reader, which says what the form should be.
    const bool right_form =
        item.is(known->form == KeyShape::Form::list ? Value::Kind::list : Value::Kind::table);
    if (right_form && !known->inner.empty())
      check_keys_within(item, {*known, path_to(here.path, item.key), &here});
  }
}

}  // namespace

const KeyShape* KeyShape::find(std::string_view name) const {
  if (form == Form::entries) return &inner.front();
  for (const KeyShape& key : inner) {
    if (key.info.key == name) return &key;
  }
  return nullptr;
}

const KeyShape& scenario_shape() {
  static const KeyShape whole = [] {
    KeyShape top;
    describe(top, Model{});
    top.inner.push_back({{"include", any, "Files to read first, each by its path from this one."},
                         KeyShape::Form::single,
                         "string, or list of string"});
    describe(top.inner.emplace_back(KeyShape{{"command", any, "Orders, each given at a set time."}}),
             std::vector<CommandSpec>{});
    top.inner.push_back(catalogue_shape<Weapon>("weapon", "Defines a weapon, or changes a stock one."));
    top.inner.push_back(catalogue_shape<UnitType>("type", "Defines a type of unit, or changes a stock one."));
    return top;
  }();
  return whole;
}

void check_keys(const Value& value, const KeyShape& shape) { check_keys_within(value, {shape, ""}); }

}  // namespace volley::scenario
