// The field declarations as data, for finding misspelt keys and for the reference.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/scenario/fields.hpp"
#include "host/scenario/value.hpp"

namespace volley::scenario {

struct KeyShape {
  /// `entries` is a table of tables under names that the user chooses.
  enum class Form : std::uint8_t { single, table, list, entries };

  FieldInfo info;
  Form form = Form::single;
  std::string holds;            ///< In words, such as "number".
  bool numeric = false;         ///< The limits apply to it.
  std::string initial;          ///< Its default as TOML, or empty.
  std::vector<KeyShape> inner;  ///< The keys of its table, or of each table that it holds.

  /// What describes the item of that name in a table of this shape, or null.
  [[nodiscard]] const KeyShape* find(std::string_view name) const;
};

/// The top level of a scenario.
const KeyShape& scenario_shape();

/// Throws InputError, with a suggestion, for the first key at any depth that the shape lacks.
void check_keys(const Value& value, const KeyShape& shape);

/// The text of docs/reference.md.
std::string reference_markdown();

}  // namespace volley::scenario
