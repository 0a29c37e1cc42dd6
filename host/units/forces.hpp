#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "host/state/event_log.hpp"
#include "host/units/field.hpp"

namespace volley::units {

struct NumberedRow {
  Row number = 0;
  state::UnitRow values;
};

/// The units' columns as a snapshot keeps them. The dead no longer change, so snapshots share their rows.
struct PackedUnits {
  Row rows = 0;
  std::vector<NumberedRow> unburied;
  state::Archive<NumberedRow> buried;
};

/// One world's units, with all that can be done to them. It keeps the bodies and the space index in step.
class Forces final : public Field {
 public:
  Forces(const Setting& setting, const Tables& tables, state::EventLog& log)
      : Field(setting, tables), log_(log) {}

  using Field::find;
  [[nodiscard]] Unit find(const std::string& name) const;

  /// The same, even if it has been removed since.
  [[nodiscard]] Unit last_named(const std::string& name) const;
  /// A game has removed it, so its name finds nothing.
  [[nodiscard]] bool removed(Row row) const { return row < is_removed_.size() && is_removed_[row]; }
  /// Brings the names into line with the state's list of removed units.
  void note_removed(const state::Archive<Row>& list);

  /// Adds the scenario's own units.
  void deploy();
  /// Adds a unit. A name that is empty or taken gets a number. Names no unit if the battle is at its limit.
  Unit spawn(int type, std::uint8_t team, const Vec3& position, float heading, std::string_view name = {});
  void despawn(Row row, const char* reason);
  /// Takes hit points away, with no mitigation, and reports and tallies it.
  void damage(Row row, float amount, Id cause, const char* reason,
              const std::optional<state::Blame>& blame = {});
  void repair(Row row, float points);
  /// Fits a unit's hit points, shield and speed to its type, whose numbers were those of `before`.
  void refit(Row row, const scenario::UnitType& before);
  /// It does nothing for some ticks from now, or for as long as it was already going to.
  void stun(Row row, std::uint32_t ticks, Id cause);
  /// Ends the stuns that have run out.
  void recover();
  [[nodiscard]] bool any_stunned() const { return !stunned_.empty(); }
  /// Sets what auras add to a unit's jamming.
  void set_cover(Row row, float cover);
  /// Drops flares and chaff: each seeker locked on the unit takes its chance of losing it.
  void drop_decoys(Row row);
  void set_emitting(Row row, bool emitting);
  /// Puts a unit somewhere at once.
  void place(Row row, const Vec3& position);
  /// Replaces a unit's route. With no waypoints it stops. A ground unit or a ship goes round what bars it, or
  /// reports once that there is no way and goes as near as it can.
  void set_route(Row row, std::span<const Vec3> waypoints, bool loop = false);
  /// The same. An aircraft keeps its present height above the ground to a waypoint that has none.
  void set_route(Row row, std::span<const Place> places, bool loop = false);
  /// Makes for the next waypoint of a route, or the first again if it loops.
  void next_leg(const MutableUnit& unit, bool may_loop) const;

  /// For the columns that the functions above do not cover. The unit must be alive or still falling.
  MutableUnit edit(Row row);
  /// The same, but does not list the unit for the move stage. So it is for an airborne unit, which is always
  /// listed, or for a column that cannot set a unit moving. Different threads may edit different units.
  [[nodiscard]] MutableUnit edit_unlisted(Row row) const { return {{&tables_.units, row}, unit(row).rules}; }

  /// The units that have been disabled, repaired, stunned, revived, destroyed or taken out of the battle
  /// since this was cleared.
  std::vector<Row> casualties;
  bool revived = false;  ///< One of them was disabled, and is back in the fight.
  /// From now on each casualty is also added to this list, for a reader who clears it at another time.
  void copy_casualties_to(std::vector<Row>& list) { casualty_copy_ = &list; }

  /// Brings the index up to date with units that commands have placed.
  void index_placed(kernels::Tasks& tasks);
  struct Moved {
    bool changed = false;   ///< Some body is not as the kernels last saw it.
    bool surprise = false;  ///< One has done something that sleeping projectiles did not count on.
  };
  /// The move stage, after airborne units have been flown: moves the rest, and brings the bodies up to date.
  Moved move(kernels::Tasks& tasks);
  /// How many units the next move stage will look at.
  [[nodiscard]] std::size_t moving() const { return moving_.size() + stirred_.size(); }

  [[nodiscard]] PackedUnits pack() const;
  /// Replaces the units and their names with a snapshot's.
  void unpack(const PackedUnits& packed, const state::UnitNames& names);
  /// Makes every cache again, after the tables have been filled in from outside.
  void rebuild();
  /// Makes the bodies and the index again from the columns.
  void index_unburied();
  /// The same during the commands stage, after units have changed their teams or their types' numbers.
  void index_afresh();

 private:
  // The bits of `flags_`.
  static constexpr std::uint8_t listed = 1;  ///< It is in `moving_` or `stirred_`.
  static constexpr std::uint8_t placed = 2;  ///< Its body's `previous` is where it was before it was placed.
  static constexpr std::uint8_t buried = 4;  ///< It is dead and at rest, and will never change again.

  /// A unit's progress along its route during one tick.
  struct Drive {
    Row row = 0;
    Vec3 at;
    float left = 0;  ///< How far it may still go.
  };

  /// What one thread finds in the move stage.
  struct alignas(64) MoveReport {
    kernels::Movement movement;
    std::vector<Row> jumped;
    std::vector<Row> stopped;
    std::vector<Drive> barred;
    std::vector<Event> refusals;
    std::vector<Row> landed_or_lifted;
  };

  [[nodiscard]] kernels::Body body_of(const Unit& unit) const;
  [[nodiscard]] bool has_landed(const Unit& unit) const;
  void change_sort(Row row);
  void stir(Row row);
  void note_casualty(Row row);
  void move_one(Row row, MoveReport& report);
  void move_body(const MutableUnit& mover, bool goes_on, MoveReport& report);
  bool follow_route(const MutableUnit& unit, Drive& drive, bool may_search, MoveReport& report) const;
  void check_way(const MutableUnit& unit, const Drive& drive, MoveReport& report) const;
  void find_way(const MutableUnit& unit, const Vec3& at, MoveReport& report) const;
  void end_drive(const MutableUnit& unit, const Drive& drive, MoveReport& report);
  void move_barred(kernels::Tasks& tasks);
  void report_refusals();
  void list_stirred();
  void drop_stopped();

  state::EventLog& log_;
  std::unordered_map<std::string, Row> rows_by_name_;
  state::Archive<Row> removed_;
  std::vector<bool> is_removed_;
  std::vector<Row>* casualty_copy_ = nullptr;
  std::vector<std::uint8_t> flags_;
  std::vector<Row>
      moving_;  ///< In order. A unit that is not here or in `stirred_` costs the move stage nothing.
  std::vector<Row> stirred_;  ///< Those that may have been set moving since the last move stage.
  std::vector<Row> merged_;
  std::vector<Row> stunned_;
  state::Archive<NumberedRow> buried_;
  std::size_t newly_buried_ = 0;  ///< How many of them are still in `unburied_`.
  bool bodies_changed_ = false;
  bool any_placed_ = false;
  std::vector<MoveReport> reports_;
};

/// Throws state::Fault if the units of a save could not belong to its scenario.
void check_units(const Setting& setting, const Tables& tables);

}  // namespace volley::units
