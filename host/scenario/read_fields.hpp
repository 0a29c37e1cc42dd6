// Fills a declared field from a value, checking its kind and its limits.
#pragma once

#include <cstdint>
#include <string>

#include "host/scenario/field_kinds.hpp"
#include "host/scenario/value.hpp"
#include "volley/command.hpp"

namespace volley::scenario {

inline constexpr std::size_t max_string_bytes = 4096;
inline constexpr std::size_t max_list_length = 10'000;
/// For the lists of tables at the top level, such as [[command]].
inline constexpr std::size_t max_top_list_length = 100'000;

/// The key that is being read.
struct Slot {
  const std::string& table;  ///< The path of the table that holds it.
  const FieldInfo& info;

  [[nodiscard]] std::string path() const { return path_to(table, info.key); }
  [[noreturn]] void fail(const Value& value, const std::string& cause) const;
  /// "must be `wanted`, not" the value.
  [[noreturn]] void want(const Value& value, const std::string& wanted) const;
};

void read_plain(bool& field, const Value& value, const Slot& slot);
void read_plain(int& field, const Value& value, const Slot& slot);
void read_plain(std::uint64_t& field, const Value& value, const Slot& slot);
void read_plain(float& field, const Value& value, const Slot& slot);
void read_plain(double& field, const Value& value, const Slot& slot);
void read_plain(std::string& field, const Value& value, const Slot& slot);
void read_plain(Place& field, const Value& value, const Slot& slot);
void read_plain(Vec3& field, const Value& value, const Slot& slot);
void read_plain(Extent& field, const Value& value, const Slot& slot);
void read_plain(NamedNumbers& field, const Value& value, const Slot& slot);
std::size_t read_choice(const std::vector<std::string>& names, const Value& value, const Slot& slot);
std::span<const Value> read_list(const Value& value, const Slot& slot, bool of_tables);

Origin origin_of(const Value& table, std::string path);
/// The value under a field's key, or null. Throws if it is required and missing.
const Value* given_value(const Value& table, const Slot& slot);

template <class T>
void read_field(T& field, const Value& value, const Slot& slot);

/// Keys that the table lacks keep their defaults.
template <TableField T>
void read_table(T& fields, const Value& table, const std::string& path) {
  fields.origin = origin_of(table, path);
  auto read = [&]<class Field>(Field& field, const FieldInfo& info) {
    const Slot slot{path, info};
    if (const Value* value = given_value(table, slot)) {
      read_field(field, *value, slot);
    } else if constexpr (TableField<Field>) {
      field.origin = origin_of(Value::of(Value::Kind::table, table.where), slot.path());
    }
  };
  T::each_field(fields, read);
}

template <class T>
void read_elements(std::vector<T>& field, const Value& value, const Slot& slot) {
  const std::span<const Value> elements = read_list(value, slot, TableField<T>);
  field.clear();
  field.reserve(elements.size());
  for (const Value& element : elements) {
    T item{};
    if constexpr (TableField<T>) {
      read_table(item, element, path_to(slot.path(), element, field.size()));
    } else {
      read_field(item, element, slot);
    }
    field.push_back(std::move(item));
  }
}

template <class T>
void read_field(T& field, const Value& value, const Slot& slot) {
  if constexpr (OptionalField<T>) {
    // TOML has no null, so `false` takes away something that was inherited.
    if (value.is_false() && !std::is_same_v<T, std::optional<bool>>) return field.reset();
    if (!field) field = typename T::value_type{};
    read_field(*field, value, slot);
  } else if constexpr (ListField<T>) {
    read_elements(field, value, slot);
  } else if constexpr (TableField<T>) {
    if (!value.is(Value::Kind::table)) slot.want(value, "a table");
    read_table(field, value, slot.path());
  } else if constexpr (ChoiceField<T>) {
    field = static_cast<T>(read_choice(choices_of<T>(), value, slot));
  } else if constexpr (RefField<T>) {
    read_plain(field.name, value, slot);
  } else {
    read_plain(field, value, slot);
  }
}

}  // namespace volley::scenario
