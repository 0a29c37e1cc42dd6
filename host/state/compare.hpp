#pragma once

#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "host/state/declare.hpp"
#include "kernels/hasher.hpp"
#include "volley/battle.hpp"

namespace volley::state {

/// Lists the declared fields in which two values differ. Each list of structs is a table. Its rows are paired
/// by `id` if they have one, and otherwise by their place.
class Comparison {
 public:
  explicit Comparison(std::size_t most) : most_(most) {}

  std::vector<Difference> found;

  /// Where a value is. The texts are joined only for a value that differs.
  struct Place {
    const Place* parent = nullptr;
    const char* field = nullptr;  ///< Null for a row or an item.
    std::uint64_t number = 0;
    bool is_row = false;
  };

  template <class T>
  void add(const T& ours, const T& theirs, const Place* place = nullptr) {
    if (found.size() >= most_) return;
    if constexpr (std::is_floating_point_v<T>) {
      if (kernels::bits_of(ours) != kernels::bits_of(theirs)) report(place, text_of(ours), text_of(theirs));
    } else if constexpr (Number<T> || std::is_same_v<T, std::string>) {
      if (ours != theirs) report(place, text_of(ours), text_of(theirs));
    } else if constexpr (Optional<T>) {
      if (ours && theirs) return add(*ours, *theirs, place);
      if (ours || theirs) report(place, ours ? "set" : "none", theirs ? "set" : "none");
    } else if constexpr (Array<T>) {
      add_in_order(ours, theirs, place, false);
    } else if constexpr (List<T>) {
      add_lists(rows_of(ours), rows_of(theirs), place);
    } else {
      Access::fields<T>([&](const char* name, auto member) {
        const Place field{place, name};
        add(ours.*member, theirs.*member, &field);
      });
    }
  }

  void report(const Place* place, std::string ours, std::string theirs);

 private:
  template <class T>
  static std::string text_of(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return fmt::format("{}", static_cast<int>(value));
    } else {
      return fmt::format("{}", value);
    }
  }

  void report_absence(const Place& row, bool ours) {
    report(&row, ours ? "present" : "absent", ours ? "absent" : "present");
  }

  template <class Items>
  void add_in_order(const Items& ours, const Items& theirs, const Place* place, bool are_rows) {
    for (std::size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
      const Place item{place, nullptr, i, are_rows};
      if (i < ours.size() && i < theirs.size()) {
        add(ours[i], theirs[i], &item);
      } else {
        report_absence(item, i < ours.size());
      }
    }
  }

  template <class Row>
  void add_lists(const std::vector<Row>& ours, const std::vector<Row>& theirs, const Place* place) {
    if constexpr (requires(Row row) { Id{row.id}; }) {
      const std::size_t before = found.size();
      std::map<Id, const Row*> unpaired;
      for (const Row& row : theirs) unpaired.emplace(row.id, &row);
      for (const Row& row : ours) {
        const Place here{place, nullptr, row.id, true};
        if (const auto pair = unpaired.extract(row.id)) {
          add(row, *pair.mapped(), &here);
        } else {
          report_absence(here, true);
        }
      }
      for (const auto& [id, row] : unpaired) report_absence({place, nullptr, id, true}, false);
      // The same rows in another order are another state.
      if (found.size() > before || std::ranges::equal(ours, theirs, {}, &Row::id, &Row::id)) return;
    }
    add_in_order(ours, theirs, place, !Number<Row>);
  }

  std::size_t most_;
};

}  // namespace volley::state
