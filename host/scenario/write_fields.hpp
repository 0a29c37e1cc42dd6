// Turns a declared field into the value that reads back as it, bit for bit.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>

#include "host/scenario/field_kinds.hpp"
#include "host/scenario/value.hpp"
#include "volley/command.hpp"

namespace volley::scenario {

inline Value plain_value_of(bool field) { return Value::of_boolean(field); }
inline Value plain_value_of(int field) { return Value::of_integer(field); }
inline Value plain_value_of(std::uint64_t field) {
  return Value::of_integer(static_cast<std::int64_t>(field));
}
inline Value plain_value_of(double field) { return Value::of_real(field); }
inline Value plain_value_of(const std::string& field) { return Value::of_text(field); }

/// 0.1F gives 0.1 and not 0.10000000149011612, unless rounding twice on the way back would change it.
inline Value plain_value_of(float field) {
  std::array<char, 32> text{};
  double shortest = field;
  std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), field).ptr, shortest);
  return Value::of_real(static_cast<float>(shortest) == field ? shortest : field);
}

inline Value plain_value_of(const Place& field) {
  Value list = Value::of(Value::Kind::list);
  list.edit_items() = {plain_value_of(field.x), plain_value_of(field.y)};
  if (field.z) list.edit_items().push_back(plain_value_of(*field.z));
  return list;
}

inline Value plain_value_of(const Vec3& field) { return plain_value_of(Place{field.x, field.y, field.z}); }
inline Value plain_value_of(const Extent& field) { return plain_value_of(Place{field.x, field.y, {}}); }

inline Value plain_value_of(const NamedNumbers& field) {
  Value table;
  for (const NamedNumber& entry : field.entries)
    table.edit_items().emplace_back(plain_value_of(entry.number)).key = entry.name;
  return table;
}

template <class T>
Value value_of(const T& field);

/// Leaves out what is absent, and any default that lies outside its limits to mean "not given".
template <TableField T>
Value table_of(const T& fields) {
  Value table;
  auto write = [&]<class Field>(const Field& field, const FieldInfo& info) {
    if constexpr (OptionalField<Field>) {
      if (!field) return;
    } else if constexpr (std::is_arithmetic_v<Field> && !std::is_same_v<Field, bool>) {
      using Number = std::conditional_t<std::is_same_v<Field, float>, float, double>;
      const auto number = static_cast<Number>(field);
      if (number < static_cast<Number>(info.limits.low) || number > static_cast<Number>(info.limits.high))
        return;
    }
    table.edit_items().emplace_back(value_of(field)).key = info.key;
  };
  T::each_field(fields, write);
  return table;
}

template <class T>
Value value_of(const T& field) {
  if constexpr (OptionalField<T>) {
    return field ? value_of(*field) : Value::of_boolean(false);
  } else if constexpr (ListField<T>) {
    Value list = Value::of(Value::Kind::list);
    for (const auto& element : field) list.edit_items().push_back(value_of(element));
    return list;
  } else if constexpr (TableField<T>) {
    return table_of(field);
  } else if constexpr (ChoiceField<T>) {
    return Value::of_text(choices_of<T>().at(static_cast<std::size_t>(field)));
  } else if constexpr (RefField<T>) {
    return Value::of_text(field.name);
  } else {
    return plain_value_of(field);
  }
}

}  // namespace volley::scenario
