// Small things that the whole air module shares.
#pragma once

#include <cstdint>

#include "host/world/field.hpp"

namespace volley::air {

using world::Field;
using world::Unit;

/// A place in Field::units().
using UnitIndex = std::uint32_t;

/// What a random number is drawn for.
enum class Draw : world::Purpose {
  look_phase = 200,
  check_behind,
  manoeuvre,
  aim,
  decoys,
  wave,
  zone,
  parachute,
  emplacement,
};

/// Uniform from 0 up to 1.
inline float roll(Field field, Id entity, Draw purpose, std::uint32_t draw = 0) {
  return field.random(entity, static_cast<world::Purpose>(purpose), draw);
}

/// Uniform from -1 up to 1.
inline float roll_signed(Field field, Id entity, Draw purpose, std::uint32_t draw = 0) {
  return 2 * roll(field, entity, purpose, draw) - 1;
}

/// True for one tick in each second. Different phases spread the work over the second.
inline bool each_second(Field field, std::uint32_t phase = 0) {
  return (field.tick() + phase) % static_cast<std::uint32_t>(field.model().tick_rate) == 0;
}

/// True about `times` a second, or on every tick if ticks are rarer than that.
inline bool often(Field field, std::uint32_t phase, std::uint32_t times) {
  const auto rate = static_cast<std::uint32_t>(field.model().tick_rate);
  return (field.tick() + phase) % rate * times % rate < times;
}

/// A phase for each_second. It is random, so that a low id never means looking first.
inline std::uint32_t draw_phase(Field field, Id unit) {
  return static_cast<std::uint32_t>(roll(field, unit, Draw::look_phase) * field.model().tick_rate);
}

/// From 0 for a rookie to 1 for an ace.
inline float skill_level(scenario::Skill skill) { return static_cast<float>(skill) / 3; }

inline float by_skill(float rookie, float ace, float skill) { return rookie + (ace - rookie) * skill; }

inline UnitIndex index_of(Field field, const Unit& unit) {
  return static_cast<UnitIndex>(&unit - field.units().data());
}

inline void report(Field field, EventKind kind, const Unit& unit, const char* reason, Id other = 0,
                   float value = 0) {
  field.emit({.kind = kind,
              .team = unit.team,
              .id = unit.id,
              .other = other,
              .position = unit.position,
              .value = value,
              .reason = reason});
}

inline constexpr float radians_per_degree = 0.0174532925F;

inline Vec3 raised(const Vec3& point, float height) { return {point.x, point.y, point.z + height}; }
inline float limited(float value, float limit) { return bounded(value, -limit, limit); }

/// The same heading, from 0 up to 360.
inline float wrapped(float heading) { return heading - 360 * std::floor(heading / 360); }

/// The shorter turn from one heading to another, from -180 to 180. Clockwise is positive.
inline float turn_between(float from, float to) { return wrapped(to - from + 180) - 180; }

/// The level unit vector to the right of a heading.
inline Vec3 right_of(float heading) { return along_heading(heading + 90); }

/// `from` moved toward `to` by at most `step`.
inline Vec3 approach(const Vec3& from, const Vec3& to, float step) {
  const float gap = distance(from, to);
  return gap <= step ? to : between(from, to, step / gap);
}

/// Where a unit's eyes and guns are, and where others look and aim. Ground units stand on the surface, so
/// a sight line to their position would graze it.
inline Vec3 centre_of(const Unit& unit) {
  return raised(unit.position, unit.domain == Domain::air ? 0.1F : unit.radius / 2);
}

/// Where a unit points. A helicopter stays level, whichever way it moves.
inline Vec3 nose_of(const Unit& craft) {
  const bool along_path = craft.domain == Domain::air && !craft.helicopter && length(craft.velocity) > 1;
  return along_path ? unit(craft.velocity) : along_heading(craft.heading);
}

/// Sends a unit to one point, in place of its route.
inline void send_to(Unit& unit, const Vec3& point) {
  unit.route.assign(1, point);
  unit.leg = 0;
  unit.loop = false;
}

inline void clear_route(Unit& unit) {
  unit.route.clear();
  unit.leg = 0;
}

}  // namespace volley::air
