#pragma once

#include <ranges>
#include <span>
#include <vector>

#include "host/scenario/ways.hpp"
#include "host/state/clock.hpp"
#include "host/state/shot_table.hpp"
#include "host/state/tally.hpp"
#include "host/units/unit.hpp"
#include "kernels/nearest.hpp"

namespace volley::units {

class Shields;

/// What is worked out from a scenario alone, and so is shared by all its worlds in a batch.
struct Setting {
  /// `tuned`: the model is one team's, after `tune` commands.
  explicit Setting(const scenario::Model& source, bool tuned = false);

  const scenario::Model& model;
  scenario::Ground ground;
  scenario::Ways ways;
  std::vector<TypeRules> types;
  float dt;
  float greatest_echo = 0;  ///< Of any type that flies.
  float greatest_radius = 0;
};

/// The parts of a world's state that say where its units and shots are.
struct Tables {
  state::Clock& clock;
  state::UnitTable& units;
  state::UnitNames& names;
  std::vector<Vec3>& waypoints;
  const state::ShotTable& shots;
  state::Tally& tally;
};

/// A world as gunners, pilots and the director see it. It is read-only, so any number of threads may use it.
class Field {
 public:
  [[nodiscard]] const Setting& setting() const { return setting_; }
  [[nodiscard]] const scenario::Model& model() const { return setting_.model; }
  [[nodiscard]] const scenario::Ground& ground() const { return setting_.ground; }
  [[nodiscard]] const scenario::Wayfinder& ways(std::size_t type) const { return setting_.ways.of(type); }
  /// A team's own weapons and types, which `tune` commands may have changed.
  [[nodiscard]] const Setting& setting_of(std::uint8_t team) const { return *by_team_[team]; }
  void use_setting(std::uint8_t team, const Setting& setting);
  [[nodiscard]] const scenario::Wayfinder& ways_of(const Unit& unit) const {
    return setting_of(unit.team()).ways.of(unit.type());
  }
  /// Over all teams' types.
  [[nodiscard]] float greatest_echo() const { return greatest_echo_; }
  [[nodiscard]] float greatest_radius() const { return greatest_radius_; }
  /// A place with its height filled in.
  [[nodiscard]] Vec3 locate(const Place& place) const { return ground().locate(place); }
  /// The nearest place where a unit of a type can stand, if the map has one.
  [[nodiscard]] std::optional<Vec3> footing_near(std::size_t type, const Vec3& place) const;
  /// The same, but a place on the right side of the shore is left as it is, however steep.
  [[nodiscard]] std::optional<Vec3> across_shore(std::size_t type, const Vec3& place) const {
    return ways(type).bar_at(place) == scenario::Bar::shore ? footing_near(type, place) : place;
  }

  [[nodiscard]] const state::Clock& clock() const { return tables_.clock; }
  [[nodiscard]] std::uint32_t tick() const { return tables_.clock.tick; }
  [[nodiscard]] double time() const { return static_cast<double>(tick()) / model().tick_rate; }
  [[nodiscard]] float dt() const { return setting_.dt; }

  /// How many units there have been.
  [[nodiscard]] Row rows() const { return tables_.units.size(); }
  [[nodiscard]] Unit unit(Row row) const {
    const Setting& own = tuned_ ? setting_of(tables_.units.team[row]) : setting_;
    return {{&tables_.units, row}, &own.types[tables_.units.type[row]]};
  }
  /// Names no unit if the id is not a unit's.
  [[nodiscard]] Unit find(Id id) const {
    // The scenario's own units have the first ids.
    return id - 1 < rows() && tables_.units.id[id - 1] == id ? unit(id - 1) : find_spawned(id);
  }
  /// Asks early for the memory of the columns that are read most.
  [[gnu::always_inline]] void prefetch(Row row) const {
    const state::UnitTable& table = tables_.units;
    __builtin_prefetch(&table.position[row]);
    __builtin_prefetch(&table.health[row]);
    __builtin_prefetch(&table.type[row]);
  }
  /// The unit's [[unit]] entry, or one with every default.
  [[nodiscard]] const scenario::UnitSpec& entry_of(const Unit& unit) const;
  [[nodiscard]] const std::string& name_of(Row row) const { return tables_.names[row]; }
  /// Where a leg of a unit's route ends.
  [[nodiscard]] const Vec3& waypoint(const Unit& unit, std::uint32_t leg) const {
    return unit.legs() > 1 ? tables_.waypoints[unit.first_waypoint() + leg] : unit.goal();
  }

  /// Calls `visit` with each live unit, in order of id.
  template <class Visitor>
  void each_alive(const Visitor& visit) const {
    for (const Row row : unburied_) {
      if (const Unit next = unit(row); next.alive()) visit(next);
    }
  }

  /// A target's, counting a shield that stands between it and a shooter.
  [[nodiscard]] scenario::Toughness toughness(const Unit& shooter, const Unit& target) const;
  /// The owner of the first shield that a straight shot would meet, if there is one.
  [[nodiscard]] Unit shield_between(const Unit& shooter, const Unit& target) const;
  const Shields* shields = nullptr;

  [[nodiscard]] bool in_flight(Id shot) const { return tables_.shots.find(shot) != nullptr; }

  /// A unit enters the index in the first move stage after it is spawned. Those before this row have.
  [[nodiscard]] Row indexed_rows() const { return indexed_rows_; }
  [[nodiscard]] std::span<const kernels::Body> bodies() const { return bodies_; }
  [[nodiscard]] const kernels::SpaceIndex& index() const { return index_; }
  [[nodiscard]] kernels::NearestSearch nearest(const kernels::Wanted& wanted, const Vec3& point, float radius,
                                               bool level = false) const {
    return {index_, bodies_, wanted, point, radius, level};
  }

 protected:
  Field(const Setting& setting, const Tables& tables) : setting_(setting), tables_(tables) {
    by_team_.fill(&setting);
  }

  const Setting& setting_;
  Tables tables_;
  // Caches, which Forces keeps up to date.
  std::vector<kernels::Body> bodies_;
  kernels::SpaceIndex index_;
  Row indexed_rows_ = 0;
  std::vector<Row> unburied_;  ///< In order: every live unit, and a few that have died lately.

 private:
  [[nodiscard]] Unit find_spawned(Id id) const;

  std::array<const Setting*, scenario::max_teams> by_team_{};
  bool tuned_ = false;
  float greatest_echo_ = setting_.greatest_echo;
  float greatest_radius_ = setting_.greatest_radius;
};

}  // namespace volley::units
