#pragma once

#include "host/state/unit_table.hpp"
#include "host/units/type_rules.hpp"
#include "volley/event.hpp"

namespace volley::units {

using state::Driver;
using state::never;
using state::no_row;

/// A unit's place in the columns.
using Row = std::uint32_t;

/// Names one row of the units' columns, or none. It has a function for each column, such as position(), and
/// stays valid when other units are spawned.
template <class Table>
struct UnitHandle : state::UnitCells<Table> {
  const TypeRules* rules = nullptr;

  explicit operator bool() const { return rules != nullptr; }
  operator UnitHandle<const state::UnitTable>() const
    requires(!std::is_const_v<Table>)
  {
    return {{this->table, this->row}, rules};
  }

  [[nodiscard]] const scenario::UnitType& spec() const { return *rules->spec; }
  [[nodiscard]] const scenario::AircraftSpec& aircraft() const { return *rules->spec->aircraft; }
  [[nodiscard]] Domain domain() const { return rules->domain; }
  [[nodiscard]] float radius() const { return rules->radius; }

  /// A bit for each team that it fights.
  [[nodiscard]] std::uint32_t enemies() const { return rules->model->enemies_of(this->team()); }
  [[nodiscard]] bool fights(std::uint8_t other_team) const { return (enemies() >> other_team & 1U) != 0; }
  /// A percentage of its hit points.
  [[nodiscard]] float points_of(float percent) const {
    return static_cast<float>(double{percent} * spec().hit_points / 100);
  }
  [[nodiscard]] float percent_of(float amount) const {
    return static_cast<float>(double{amount} * 100 / spec().hit_points);
  }
  /// The share of a radar's range at which it is seen.
  [[nodiscard]] float echo() const {
    return this->cover() == 0 ? rules->echo : spec().signature / (1 + spec().jamming + this->cover());
  }

  /// It can be hit.
  [[nodiscard]] bool alive() const { return this->present() && this->health() > 0; }
  /// It is in the fight. Any other unit is out of the fight, and nobody chooses to fire at it.
  [[nodiscard]] bool working() const { return this->present() && this->health() > rules->disabled_at; }
  /// It can act just now.
  [[nodiscard]] bool active() const { return working() && !this->stunned(); }
  [[nodiscard]] bool shielded() const { return working() && this->shield() > 0 && !this->shield_down(); }
  [[nodiscard]] float shield_share() const {
    return shielded() ? this->shield() / spec().shield->strength : 0;
  }
  [[nodiscard]] scenario::Toughness toughness() const {
    if (!rules->tough) return {};
    return {this->points() - points_of(rules->disabled_at), shielded() ? this->shield() : 0};
  }
  [[nodiscard]] bool aloft() const { return domain() == Domain::air && !this->landed(); }
  /// What sort of target it is. An aircraft that has landed is a ground target.
  [[nodiscard]] Sort sort() const { return this->landed() ? Sort::ground : rules->sort; }
  [[nodiscard]] bool on_route() const { return this->leg() < this->legs(); }
};

using Unit = UnitHandle<const state::UnitTable>;
/// Only Forces hands these out.
using MutableUnit = UnitHandle<state::UnitTable>;

/// An event about a unit, where it is now.
inline Event event_about(const Unit& unit, EventKind kind, const char* reason, Id other = 0,
                         float value = 0) {
  return {.kind = kind,
          .team = unit.team(),
          .id = unit.id(),
          .other = other,
          .position = unit.position(),
          .value = value,
          .reason = reason};
}

/// The event for an order or a launch that a unit will not carry out.
inline Event refusal_by(const Unit& unit, const char* reason, Id target = 0) {
  return {.kind = EventKind::refuse,
          .team = unit.team(),
          .other = target,
          .unit = unit.id(),
          .position = unit.position(),
          .reason = reason};
}

/// The `value` of the event that refuses a command.
inline float number_in_events(Action action) { return static_cast<float>(static_cast<int>(action) + 1); }

inline Event refusal_of(Action action, const Unit& unit, const char* reason, Id target = 0) {
  Event refusal = refusal_by(unit, reason, target);
  refusal.value = number_in_events(action);
  return refusal;
}

/// Why a unit is out of the fight, or null if it is not.
inline const char* plight_of(const Unit& unit) {
  if (!unit.present()) return "left_battle";
  if (!unit.alive()) return "destroyed";
  return unit.working() ? nullptr : "disabled";
}

/// Why a unit cannot act just now, or null if it can.
inline const char* hindrance_of(const Unit& unit) {
  return unit.working() && unit.stunned() ? "stunned" : plight_of(unit);
}

}  // namespace volley::units
