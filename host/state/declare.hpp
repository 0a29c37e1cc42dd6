// How state is declared. Hashes, snapshots, saves and comparisons all walk these declarations, so a field
// cannot be left out of any of them.
//
//   struct Mark {
//     VOLLEY_STATE(Mark,
//       (Id, target),
//       (std::uint32_t, tick, never))   // A third value is the default.
//   };
//
// A field is a number, an enum, a string, another declared struct, or an array, optional or list of those.
// Anything else, such as a pointer, fails to compile. So does a member that is written outside the macro.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "volley/vec3.hpp"

// clang-format off
// VOLLEY_EACH(F, (a, b), (c, d)) becomes F(a, b) F(c, d), for up to 64 groups.
#define VOLLEY_EACH(F, ...) __VA_OPT__(VOLLEY_RESCAN64(VOLLEY_EACH_STEP(F, __VA_ARGS__)))
#define VOLLEY_EACH_STEP(F, first, ...) F first __VA_OPT__(VOLLEY_EACH_AGAIN VOLLEY_PARENS (F, __VA_ARGS__))
#define VOLLEY_EACH_AGAIN() VOLLEY_EACH_STEP
#define VOLLEY_PARENS ()
#define VOLLEY_RESCAN64(...) VOLLEY_RESCAN16(VOLLEY_RESCAN16(VOLLEY_RESCAN16(VOLLEY_RESCAN16(__VA_ARGS__))))
#define VOLLEY_RESCAN16(...) VOLLEY_RESCAN4(VOLLEY_RESCAN4(VOLLEY_RESCAN4(__VA_ARGS__)))
#define VOLLEY_RESCAN4(...) VOLLEY_RESCAN1(VOLLEY_RESCAN1(VOLLEY_RESCAN1(__VA_ARGS__)))
#define VOLLEY_RESCAN1(...) __VA_ARGS__

#define VOLLEY_STATE_MEMBER(Type, name, ...) Type name{__VA_ARGS__};
#define VOLLEY_STATE_FIELD(Type, name, ...) visit(#name, &Declared::name);
#define VOLLEY_STATE_FIRST_NAME(Type, name, ...) name##_is_declared
#define VOLLEY_STATE_NEXT_NAME(Type, name, ...) , name##_is_declared

/// Lists the fields of a struct whose members are already there. The structured binding compiles only if the
/// list has as many fields as the struct has members.
#define VOLLEY_STATE_FIELDS(Name, first, ...) \
  template <class Visitor> \
  static void fields(Visitor&& visit) { \
    using Declared = Name; \
    VOLLEY_EACH(VOLLEY_STATE_FIELD, first __VA_OPT__(,) __VA_ARGS__) \
  } \
  [[maybe_unused]] static void every_member_is_declared(const Name& self) { \
    [[maybe_unused]] const auto& [VOLLEY_STATE_FIRST_NAME first VOLLEY_EACH(VOLLEY_STATE_NEXT_NAME, __VA_ARGS__)] = self; \
  }

#define VOLLEY_STATE(Name, ...) \
  VOLLEY_EACH(VOLLEY_STATE_MEMBER, __VA_ARGS__) \
  VOLLEY_STATE_FIELDS(Name, __VA_ARGS__) \
  friend struct ::volley::state::Access;

/// For a struct of the public API. Use it in namespace volley::state.
#define VOLLEY_STATE_OF(Name, ...) \
  template <> \
  struct Public<Name> { VOLLEY_STATE_FIELDS(Name, __VA_ARGS__) };

/// An enum that state may hold. A save is checked against its number of values.
#define VOLLEY_STATE_ENUM(Name, ...) \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  constexpr std::string_view choice_names(Name) { return #__VA_ARGS__; }
// clang-format on

namespace volley::state {

/// A tick that does not come, and a row that is not there.
inline constexpr std::uint32_t never = 0xFFFFFFFF;
inline constexpr std::uint32_t no_row = 0xFFFFFFFF;

/// A save holds what no battle could.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool sound, const char* what) {
  if (!sound) throw Fault(std::string("it is damaged: ") + what);
}

template <class T>
struct Public;
VOLLEY_STATE_OF(Vec3, (float, x), (float, y), (float, z))

/// Reaches declarations, even private ones.
struct Access {
  /// Calls visit(name, pointer to member) for each field of T.
  template <class T, class Visitor>
  static void fields(Visitor&& visit) {
    if constexpr (requires { sizeof(Public<T>); }) {
      Public<T>::fields(visit);
    } else {
      T::fields(visit);
    }
  }
};

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Array = requires { std::tuple_size<T>::value; };

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

/// A vector, a string, or a table of rows with a layout of its own. Such a table has `value_type`, `size()`,
/// `each(visit)` to read its rows in order, and `assign(rows)` to replace them.
template <class T>
concept List = !Array<T> && !Optional<T> && requires(const T& list) {
  typename T::value_type;
  list.size();
};

template <List T, class Visitor>
void each_row(const T& list, Visitor&& visit) {
  if constexpr (requires { list.begin(); }) {
    for (const auto& row : list) visit(row);
  } else {
    list.each(visit);
  }
}

template <List T>
std::vector<typename T::value_type> rows_of(const T& list) {
  std::vector<typename T::value_type> rows;
  rows.reserve(list.size());
  each_row(list, [&](const auto& row) { rows.push_back(row); });
  return rows;
}

template <List T>
void set_rows(T& list, std::vector<typename T::value_type> rows) {
  if constexpr (std::is_same_v<T, std::string>) {
    list.assign(rows.begin(), rows.end());
  } else if constexpr (std::is_same_v<T, decltype(rows)>) {
    list = std::move(rows);
  } else {
    list.assign(rows);
  }
}

}  // namespace volley::state
