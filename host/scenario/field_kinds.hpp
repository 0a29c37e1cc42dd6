// The sorts of field that the generic reader, writer and describer tell apart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "host/scenario/fields.hpp"

namespace volley::scenario {

template <class T>
concept TableField = requires(T table) { table.origin; };

template <class T>
concept ChoiceField = std::is_enum_v<T>;

template <class T>
concept OptionalField = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
concept ListField = std::is_same_v<T, std::vector<typename T::value_type>>;

template <RefKind Kind>
constexpr RefKind kind_of(const Ref<Kind>& /*ref*/) {
  return Kind;
}

template <class T>
concept RefField = requires(T ref) { kind_of(ref); };

/// "a, b, auto_" gives a, b and auto. The underscore lets an enumerator spell a C++ keyword.
std::vector<std::string> split_choices(std::string_view names);

template <ChoiceField T>
const std::vector<std::string>& choices_of() {
  static const std::vector<std::string> names = split_choices(choice_names(T{}));
  return names;
}

constexpr std::string_view noun_for(RefKind kind) {
  if (kind == RefKind::weapon) return "weapon";
  if (kind == RefKind::type) return "type";
  return kind == RefKind::unit ? "unit" : "team";
}

}  // namespace volley::scenario
