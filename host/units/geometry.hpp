// Headings, and where on a unit things are.
#pragma once

#include "host/units/unit.hpp"

namespace volley::units {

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
  return raised(unit.position(), unit.aloft() ? 0.1F : unit.radius() / 2);
}

/// Where a unit points. A helicopter stays level, whichever way it moves.
inline Vec3 nose_of(const Unit& craft) {
  const bool along_path =
      craft.domain() == Domain::air && !craft.helicopter() && length(craft.velocity()) > 1;
  return along_path ? unit(craft.velocity()) : along_heading(craft.heading());
}

}  // namespace volley::units
