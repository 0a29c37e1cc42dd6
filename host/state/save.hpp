// Turns a declared value into a save's records and back. Each field has one record, named by its path, such
// as `units[].position.x`, which holds its value for every row in turn. A list's own record holds its
// lengths.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "host/state/declare.hpp"
#include "host/state/save_file.hpp"
#include "volley/summary.hpp"

namespace volley::state {

/// One field of a declaration, with the fields inside it.
struct FieldTree {
  std::string path;
  char type = 0;  ///< 0 for a struct, which has no values of its own.
  std::uint8_t width = 0;
  std::vector<FieldTree> children;

  std::vector<std::byte> written;
  std::optional<std::span<const std::byte>> unread;  ///< Empty if the save being read lacks this field.

  template <class T>
  static FieldTree of(const std::string& path) {
    FieldTree tree{.path = path};
    if constexpr (Number<T>) {
      // Processors disagree on whether a char has a sign.
      tree.type = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> && sizeof(T) > 1 ? 'i' : 'u';
      tree.width = sizeof(T);
    } else if constexpr (Array<T>) {
      tree = of<typename T::value_type>(path);
    } else if constexpr (Optional<T> || List<T>) {
      tree = of<std::uint32_t>(path);
      tree.children.push_back(of<typename T::value_type>(path + "[]"));
    } else {
      Access::fields<T>([&]<class Field, class Owner>(const char* name, Field Owner::* /*member*/) {
        tree.children.push_back(of<Field>(path.empty() ? name : path + "." + name));
      });
    }
    return tree;
  }

  [[nodiscard]] std::vector<std::byte> pack() const;
  /// Gives each field its record. Throws Fault for a record that no field takes.
  void unpack(std::span<const std::byte> bytes);
  /// Throws Fault if a record had more values than were read.
  void check_all_read() const;
  [[noreturn]] void fail(const char* cause) const;
};

template <class T>
void write_field(FieldTree& tree, const T& value) {
  if constexpr (Number<T>) {
    T plain = value;
    if constexpr (std::is_floating_point_v<T>)
      plain = std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value;
    const auto bytes = std::as_bytes(std::span(&plain, 1));
    tree.written.insert(tree.written.end(), bytes.begin(), bytes.end());
  } else if constexpr (Array<T>) {
    for (const auto& item : value) write_field(tree, item);
  } else if constexpr (Optional<T>) {
    write_field(tree, std::uint32_t{value.has_value()});
    if (value) write_field(tree.children[0], *value);
  } else if constexpr (List<T>) {
    write_field(tree, static_cast<std::uint32_t>(value.size()));
    each_row(value, [&](const auto& row) { write_field(tree.children[0], row); });
  } else {
    auto child = tree.children.begin();
    Access::fields<T>([&](const char* /*name*/, auto member) { write_field(*child++, value.*member); });
  }
}

/// Reads fields back. One that the save lacks keeps its default.
class FieldReader {
 public:
  /// Rows may take this many times the save's size in memory, which is ample even if they have gained fields.
  explicit FieldReader(std::size_t save_size) : memory_left_(std::uint64_t{16} * save_size) {}

  template <class T>
  void read(FieldTree& tree, T& value) {
    if constexpr (Number<T>) {
      if (tree.unread) value = take<T>(tree);
    } else if constexpr (Array<T>) {
      for (auto& item : value) read(tree, item);
    } else if constexpr (Optional<T>) {
      if (!tree.unread) return;
      value.reset();
      if (take<std::uint32_t>(tree) != 0) read(tree.children[0], value.emplace());
    } else if constexpr (List<T>) {
      if (!tree.unread) return;
      using Row = typename T::value_type;
      const auto count = take<std::uint32_t>(tree);
      if (count > memory_left_ / sizeof(Row)) tree.fail("has more rows than the file could hold");
      memory_left_ -= count * sizeof(Row);
      std::vector<Row> rows(count);
      for (Row& row : rows) read(tree.children[0], row);
      set_rows(value, std::move(rows));
    } else {
      auto child = tree.children.begin();
      Access::fields<T>([&](const char* /*name*/, auto member) { read(*child++, value.*member); });
    }
  }

 private:
  template <class T>
  static T take(FieldTree& tree) {
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
      static_assert(sizeof(T) == 1);
      const auto number = take<std::uint8_t>(tree);
      if (number >= values_of<T>()) tree.fail("has a value that means nothing");
      return static_cast<T>(number);
    } else {
      if (tree.unread->size() < sizeof(T)) tree.fail("has too few values");
      T value{};
      std::memcpy(&value, tree.unread->data(), sizeof value);
      tree.unread = tree.unread->subspan(sizeof value);
      if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(value)) tree.fail("is not a number");
      }
      return value;
    }
  }

  template <class T>
  static constexpr int values_of() {
    if constexpr (std::is_same_v<T, bool>) {
      return 2;
    } else if constexpr (std::is_same_v<T, LeakReason>) {
      return leak_reason_count;
    } else {
      return static_cast<int>(std::ranges::count(choice_names(T{}), ',')) + 1;
    }
  }

  std::uint64_t memory_left_;
};

template <class T>
std::vector<std::byte> to_save(const T& value) {
  FieldTree tree = FieldTree::of<T>("");
  write_field(tree, value);
  return tree.pack();
}

/// Throws Fault.
template <class T>
T from_save(std::span<const std::byte> bytes) {
  FieldTree tree = FieldTree::of<T>("");
  tree.unpack(bytes);
  T value;
  FieldReader(bytes.size()).read(tree, value);
  tree.check_all_read();
  return value;
}

}  // namespace volley::state
