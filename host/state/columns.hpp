// A table that keeps each field in an array of its own, declared as state is.
#pragma once

#include <span>
#include <vector>

#include "host/state/declare.hpp"

namespace volley::state {

template <class T>
class Column {
 public:
  T& operator[](std::size_t row) { return cells_[row].value; }
  const T& operator[](std::size_t row) const { return cells_[row].value; }
  void resize(std::size_t rows) { cells_.resize(rows); }

 private:
  /// A vector of plain bools would pack them into words, which two threads could not then write.
  struct Cell {
    T value;
  };
  std::vector<Cell> cells_;
};

}  // namespace volley::state

// clang-format off
#define VOLLEY_COLUMN_MEMBER(Type, name, ...) ::volley::state::Column<Type> name;
#define VOLLEY_COLUMN_RESIZE(Type, name, ...) name.resize(rows);
#define VOLLEY_COLUMN_READ(Type, name, ...) name[number],
#define VOLLEY_COLUMN_WRITE(Type, name, ...) name[number] = values.name;
#define VOLLEY_COLUMN_CELL(Type, name, ...) [[nodiscard]] auto& name() const { return table->name[row]; }

/// Declares a row as a struct, the table of columns, and Cells<Table>, which names one row of a table and has
/// a function for each of its fields.
#define VOLLEY_COLUMNS(Row, Table, Cells, ...) \
  struct Row { VOLLEY_STATE(Row, __VA_ARGS__) }; \
  class Table { \
   public: \
    using value_type = Row; \
    VOLLEY_EACH(VOLLEY_COLUMN_MEMBER, __VA_ARGS__) \
    [[nodiscard]] std::uint32_t size() const { return size_; } \
    void resize(std::size_t rows) { \
      size_ = static_cast<std::uint32_t>(rows); \
      VOLLEY_EACH(VOLLEY_COLUMN_RESIZE, __VA_ARGS__) \
    } \
    [[nodiscard]] Row row(std::size_t number) const { return {VOLLEY_EACH(VOLLEY_COLUMN_READ, __VA_ARGS__)}; } \
    void set_row(std::size_t number, const Row& values) { VOLLEY_EACH(VOLLEY_COLUMN_WRITE, __VA_ARGS__) } \
    template <class Visitor> \
    void each(Visitor&& visit) const { for (std::uint32_t i = 0; i < size_; ++i) visit(row(i)); } \
    void assign(std::span<const Row> rows) { \
      resize(rows.size()); \
      for (std::uint32_t i = 0; i < size_; ++i) set_row(i, rows[i]); \
    } \
   private: \
    std::uint32_t size_ = 0; \
  }; \
  template <class Columns> \
  struct Cells { \
    Columns* table = nullptr; \
    std::uint32_t row = ::volley::state::no_row; \
    VOLLEY_EACH(VOLLEY_COLUMN_CELL, __VA_ARGS__) \
  };
// clang-format on
