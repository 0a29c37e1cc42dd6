// A scenario as written: a tree of values that each remember where they came from.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace volley::scenario {

inline constexpr std::size_t max_nesting = 32;
inline constexpr std::size_t max_table_keys = 8192;

struct Source {
  enum class Kind : std::uint8_t { file, stock, argument };
  std::string name;  ///< A file's path, or an override's own text.
  Kind kind = Kind::file;
};

struct Where {
  std::shared_ptr<const Source> source;
  std::uint32_t line = 0;  ///< From 1, or 0 for the whole source.

  static Where in(std::string name, Source::Kind kind = Source::Kind::file);
  [[nodiscard]] bool is(Source::Kind kind) const { return source && source->kind == kind; }
  /// Such as "raid.toml:12".
  [[nodiscard]] std::string text() const;
  /// Throws InputError.
  [[noreturn]] void fail(const std::string& cause) const;
};

/// Copies share their items until one of them is edited, so the stock catalogue is never duplicated.
class Value {
 public:
  enum class Kind : std::uint8_t { boolean, integer, real, text, date, list, table };

  Kind kind = Kind::table;
  /// An override that reads as some other kind, but whose `text` will do where a string is wanted.
  bool unquoted = false;
  std::int64_t integer = 0;  ///< Also a boolean.
  double real = 0;
  std::string text;
  std::string key;  ///< Its name in the table that holds it.
  Where where;

  static Value of(Kind kind, Where where = {});
  static Value of_boolean(bool boolean);
  static Value of_integer(std::int64_t integer);
  static Value of_real(double real);
  static Value of_text(std::string text, Where where = {});

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_text() const { return is(Kind::text) || unquoted; }
  [[nodiscard]] bool is_false() const { return is(Kind::boolean) && integer == 0; }
  /// A list that is not empty and holds only tables.
  [[nodiscard]] bool is_table_list() const;

  /// A list's elements, or a table's values in the order written.
  [[nodiscard]] std::span<const Value> items() const;
  std::vector<Value>& edit_items();

  /// Null unless this is a table with that key.
  [[nodiscard]] const Value* find(std::string_view name) const;
  Value* edit(std::string_view name);
  Value& set(std::string name, Value value);
  void erase(std::string_view name);
  [[nodiscard]] std::vector<std::string> keys() const;

 private:
  std::shared_ptr<std::vector<Value>> items_;
};

enum class Lists : std::uint8_t { replace, append_tables };

/// Lays `over` on `base`. Tables merge key by key, and for anything else `over` wins.
void merge(Value& base, const Value& over, Lists lists);

/// A key within a table's path, as `--set` spells it.
std::string path_to(const std::string& table, std::string_view key);
/// The path of a list's element: by its name if it has one, or else by its number from 1.
std::string path_to(const std::string& list, const Value& element, std::size_t index);

}  // namespace volley::scenario
