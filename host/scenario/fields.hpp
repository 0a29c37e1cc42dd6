// Each scenario field is declared once, as F(type, key, default, limits, "description"). That line makes
// the struct member, and tells the reader, the writer and the reference generator about it.
//
// A field's type is bool, int, std::uint64_t, float, double, std::string, Place, Vec3, Extent, NamedNumbers,
// a VOLLEY_CHOICE, a Ref, a VOLLEY_TABLE struct, or a std::optional or std::vector of one of those.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace volley::scenario {

/// The values that a number may take. For a list of numbers it applies to each.
struct Limits {
  double low = -1e7;
  double high = 1e7;
  bool required = false;

  /// The same limits, for a key that must be given.
  [[nodiscard]] constexpr Limits needed() const { return {low, high, true}; }
};
constexpr Limits within(double low, double high) { return {low, high, false}; }
inline constexpr Limits any{};

struct FieldInfo {
  std::string_view key;
  Limits limits;
  std::string_view description;
};

/// Where a table and its keys were written.
struct Origin {
  struct Places;
  std::shared_ptr<const Places> places;

  /// Whether the table has the key, and does not leave it to its default.
  [[nodiscard]] bool gives(std::string_view key) const;
  /// Throws InputError naming the file and line of `key`, or of the table where the key was not written.
  [[noreturn]] void fail(std::string_view key, const std::string& cause) const;
};

enum class RefKind : std::uint8_t { weapon, type, unit, team };

/// A name that the reader has checked and numbered. An empty name has index -1. Naming a team makes it.
template <RefKind Kind>
struct Ref {
  std::string name;
  int index = -1;

  explicit operator bool() const { return index >= 0; }
};
using WeaponRef = Ref<RefKind::weapon>;
using TypeRef = Ref<RefKind::type>;
using UnitRef = Ref<RefKind::unit>;
using TeamRef = Ref<RefKind::team>;

/// A size east and north, written as one number or two.
struct Extent {
  float x = 0;
  float y = 0;
};

struct NamedNumber {
  std::string name;
  float number = 0;
  Origin origin;  ///< Of the table that holds it.
};

/// A table of numbers under names that the user chooses.
struct NamedNumbers {
  std::vector<NamedNumber> entries;  ///< In order of name.
};

/// A trailing underscore lets a member spell a key that is a C++ keyword, or `within`.
constexpr std::string_view key_for(std::string_view member) {
  return member.ends_with('_') ? member.substr(0, member.size() - 1) : member;
}

}  // namespace volley::scenario

/// An enum that a scenario spells by its enumerators' names.
#define VOLLEY_CHOICE(Name, ...)                  \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  constexpr std::string_view choice_names(Name) { return #__VA_ARGS__; }

#define VOLLEY_DECLARE_FIELD(Type, key, initial, limits, description) Type key = initial;
#define VOLLEY_VISIT_FIELD(Type, key, initial, limits, description) \
  visit(self.key, ::volley::scenario::FieldInfo{::volley::scenario::key_for(#key), limits, description});

/// The body of a struct that is read from a TOML table.
#define VOLLEY_TABLE(FIELDS)                           \
  FIELDS(VOLLEY_DECLARE_FIELD)                         \
  ::volley::scenario::Origin origin;                   \
  template <class Self, class Visitor>                 \
  static void each_field(Self& self, Visitor& visit) { \
    FIELDS(VOLLEY_VISIT_FIELD)                         \
  }
