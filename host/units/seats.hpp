#pragma once

#include <vector>

#include "host/units/field.hpp"

namespace volley::units {

/// Finds a unit's gunner or pilot in the list of them all. One who leaves is replaced by the last, so the
/// list has no gaps and no particular order. `Crew` has `id` and `row`.
template <class Crew>
class Seats {
 public:
  explicit Seats(std::vector<Crew>& crews) : all(crews) {}

  /// Its place in the list, or no_row.
  [[nodiscard]] std::uint32_t place_of(Row row) const { return row < places_.size() ? places_[row] : no_row; }
  /// Null if the unit has none.
  [[nodiscard]] Crew* find(Row row) const { return place_of(row) != no_row ? &all[places_[row]] : nullptr; }

  Crew& add(const Crew& crew) {
    note(crew.row, all.size());
    return all.emplace_back(crew);
  }

  void remove(Row row) {
    const std::uint32_t place = places_[row];
    all[place] = all.back();
    places_[all[place].row] = place;
    places_[row] = no_row;
    all.pop_back();
  }

  /// After the list has been filled in from outside. Throws state::Fault if it does not match the units.
  void rebuild(const Field& field) {
    places_.clear();
    for (std::size_t place = 0; place < all.size(); ++place) {
      const Row row = all[place].row;
      state::require(row < field.rows() && field.unit(row).id() == all[place].id && field.unit(row).alive() &&
                         place_of(row) == no_row,
                     "a gunner or pilot has no unit");
      note(row, place);
    }
  }

  std::vector<Crew>& all;

 private:
  void note(Row row, std::size_t place) {
    if (row >= places_.size()) places_.resize(row + 1, no_row);
    places_[row] = static_cast<std::uint32_t>(place);
  }

  std::vector<std::uint32_t> places_;
};

}  // namespace volley::units
