// The engine's views, copied into the rows of NumPy's structured arrays. Nothing here needs the interpreter.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "volley/battle.hpp"

namespace volley::python {

/// NumPy's text of a fixed width.
using KindText = std::array<char32_t, 16>;
using ReasonText = std::array<char32_t, 32>;

// clang-format off
// Each field is F(type, name, value). The row's struct, its dtype and its filling all come from these lists.
#define VOLLEY_UNIT_ROW(F) \
  F(std::uint32_t, run, run) F(Id, id, unit.id) F(std::uint16_t, type, unit.type) F(std::uint8_t, team, unit.team) \
  F(std::uint8_t, domain, static_cast<std::uint8_t>(unit.domain)) \
  F(float, x, unit.position.x) F(float, y, unit.position.y) F(float, z, unit.position.z) \
  F(float, vx, unit.velocity.x) F(float, vy, unit.velocity.y) F(float, vz, unit.velocity.z) \
  F(float, heading, unit.heading) F(float, ground_height, unit.ground_height) \
  F(float, health, unit.health) F(float, hit_points, unit.hit_points) \
  F(float, shield, unit.shield) F(float, shield_radius, unit.shield_radius) \
  F(float, radar_range, unit.radar_range) F(float, radar_arc, unit.radar_arc) \
  F(bool, radar_on, unit.radar_on) F(bool, present, unit.present) F(bool, hold_fire, unit.hold_fire) \
  F(bool, helicopter, unit.helicopter) F(bool, disabled, unit.disabled) F(bool, stunned, unit.stunned) \
  F(std::uint64_t, tag, unit.tag)
#define VOLLEY_PROJECTILE_ROW(F) \
  F(Id, id, shots.id[i]) F(std::uint16_t, weapon, weapon_of(shots.label[i])) \
  F(std::uint8_t, team, team_of(shots.label[i])) F(bool, interceptor, is_interceptor(shots.label[i])) \
  F(float, x, shots.x[i]) F(float, y, shots.y[i]) F(float, z, shots.z[i]) \
  F(float, vx, shots.vx[i]) F(float, vy, shots.vy[i]) F(float, vz, shots.vz[i]) \
  F(float, ax, shots.ax[i]) F(float, ay, shots.ay[i]) F(float, az, shots.az[i])
#define VOLLEY_EVENT_ROW(F) \
  F(std::uint32_t, run, run) F(std::uint32_t, tick, event.tick) F(double, time, event.time) \
  F(KindText, kind, widened<KindText>(name_of(event.kind))) F(ReasonText, reason, widened<ReasonText>(event.reason)) \
  F(std::uint8_t, team, event.team) F(std::uint16_t, weapon, event.weapon) \
  F(Id, id, event.id) F(Id, other, event.other) F(Id, unit, event.unit) \
  F(float, x, event.position.x) F(float, y, event.position.y) F(float, z, event.position.z) \
  F(float, value, event.value) F(std::uint64_t, tag, event.tag) F(std::uint64_t, other_tag, event.other_tag)

#define VOLLEY_ROW_MEMBER(type, name, value) type name;
struct UnitRow { VOLLEY_UNIT_ROW(VOLLEY_ROW_MEMBER) };
struct ProjectileRow { VOLLEY_PROJECTILE_ROW(VOLLEY_ROW_MEMBER) };
struct EventRow { VOLLEY_EVENT_ROW(VOLLEY_ROW_MEMBER) };
#undef VOLLEY_ROW_MEMBER
// clang-format on

void add_rows(std::vector<UnitRow>& rows, std::span<const UnitView> units, std::uint32_t run = 0);
void add_rows(std::vector<EventRow>& rows, std::span<const Event> events, std::uint32_t run = 0);
/// The live ones.
std::vector<ProjectileRow> rows_of(const ProjectileColumns& shots);

using UnitNames = std::map<Id, std::string>;
UnitNames names_of(std::span<const UnitView> units);

}  // namespace volley::python
