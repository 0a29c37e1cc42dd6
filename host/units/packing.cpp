// The units in snapshots and saves, and making their caches again.
#include <algorithm>
#include <numeric>

#include "host/units/forces.hpp"

namespace volley::units {

PackedUnits Forces::pack() const {
  PackedUnits packed{.rows = rows(), .buried = buried_};
  packed.unburied.reserve(unburied_.size() - newly_buried_);
  for (const Row row : unburied_) {
    if (flags_[row] != buried) packed.unburied.push_back({row, tables_.units.row(row)});
  }
  return packed;
}

void Forces::unpack(const PackedUnits& packed, const state::UnitNames& names) {
  const std::size_t same_names = names.shared_with(tables_.names);
  for (std::size_t row = same_names; row < rows(); ++row) rows_by_name_.erase(tables_.names[row]);
  tables_.names = names;
  for (auto row = static_cast<Row>(same_names); row < packed.rows; ++row)
    rows_by_name_.insert_or_assign(names[row], row);

  tables_.units.resize(packed.rows);
  bodies_.resize(packed.rows);
  flags_.resize(packed.rows);
  // The units that were buried both then and now are already in place.
  for (std::size_t i = packed.buried.shared_with(buried_); i < packed.buried.size(); ++i) {
    const auto& [row, values] = packed.buried[i];
    tables_.units.set_row(row, values);
    bodies_[row] = body_of(unit(row));
    flags_[row] = buried;
  }
  buried_ = packed.buried;
  unburied_.clear();
  for (const auto& [row, values] : packed.unburied) {
    tables_.units.set_row(row, values);
    unburied_.push_back(row);
  }
  index_unburied();
}

void Forces::rebuild() {
  rows_by_name_.clear();
  for (Row row = 0; row < rows(); ++row) rows_by_name_.insert_or_assign(tables_.names[row], row);
  bodies_.resize(rows());
  flags_.resize(rows());
  buried_ = {};
  unburied_.resize(rows());
  std::iota(unburied_.begin(), unburied_.end(), 0);
  index_unburied();
}

/// A name belongs to the last unit that took it. If that one has been unpacked away, an earlier one may have
/// it back.
void Forces::note_removed(const state::Archive<Row>& list) {
  const std::size_t same = list.shared_with(removed_);
  is_removed_.resize(std::max<std::size_t>(is_removed_.size(), rows()));
  for (std::size_t i = same; i < removed_.size(); ++i) is_removed_[removed_[i]] = false;
  for (std::size_t i = same; i < list.size(); ++i) is_removed_[list[i]] = true;
  for (std::size_t i = same; i < removed_.size(); ++i) {
    if (const Row row = removed_[i]; row < rows() && !removed(row))
      rows_by_name_.insert_or_assign(name_of(row), row);
  }
  removed_ = list;
}

void Forces::index_afresh() {
  std::erase_if(unburied_, [&](Row row) { return flags_[row] == buried; });
  index_unburied();
}

/// Lists them all as moving. The next move stage finds which of them are at rest.
void Forces::index_unburied() {
  indexed_rows_ = rows();
  newly_buried_ = 0;
  casualties.clear();
  stirred_.clear();
  stunned_.clear();
  moving_ = unburied_;
  index_.clear();
  for (const Row row : unburied_) {
    bodies_[row] = body_of(unit(row));
    flags_[row] = listed;
    if (bodies_[row].alive) index_.add(row, bodies_[row]);
    if (unit(row).stunned()) stunned_.push_back(row);
  }
  kernels::Tasks alone;
  index_.update(bodies_, alone);
}

void check_units(const Setting& setting, const Tables& tables) {
  using state::require;
  const scenario::Model& model = setting.model;
  const std::size_t rows = tables.units.size();
  require(rows >= model.unit.size() && rows <= scenario::max_units && rows == tables.names.size(),
          "its units do not match its scenario");
  Id last = 0;
  for (Row row = 0; row < rows; ++row) {
    const state::UnitRow unit = tables.units.row(row);
    require(std::exchange(last, unit.id) < unit.id && unit.id < tables.clock.next_id,
            "its units are out of order");
    require(unit.entry == (row < model.unit.size() ? static_cast<int>(row) : -1) &&
                unit.type < model.types.size() && unit.team < model.teams.size(),
            "a unit has no such entry, type or team");
    const std::size_t used = std::max(unit.legs < 2 ? 0 : unit.legs, unit.waypoint_room);
    require(unit.leg <= unit.legs &&
                (used == 0 || unit.first_waypoint + std::uint64_t{used} <= tables.waypoints.size()),
            "a unit's route is missing");
  }
}

}  // namespace volley::units
