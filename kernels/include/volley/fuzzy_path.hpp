// Scripted shots that wander and still arrive exactly. Header-only: it needs no library.
// Compile with -ffp-contract=off to get the same bits as the engine.
#pragma once

#include <cmath>
#include <cstdint>

#include "volley/vec3.hpp"

namespace volley {

enum class WobbleShape : std::uint8_t { none, wave, helix };

struct Wobble {
  WobbleShape shape = WobbleShape::none;
  float amplitude = 5;
  float wavelength = 60;
  float plane = 0;          ///< Degrees by which a wave is rolled: 0 is level, 90 upright.
  float short_range = 4;    ///< A shot shorter than this many amplitudes wobbles less.
  float start_falloff = 0;  ///< Share of the flight over which the wobble grows.
  float end_falloff = 0;    ///< Share over which it dies away.
  float cutoff = 0.3F;      ///< The amplitude is also scaled by min(1, sin(pi t) / cutoff).

  bool operator==(const Wobble&) const = default;
};

#include "volley/lanes/fuzzy_point.inl"

/// A base curve. Give it to fuzzy_point with a Wobble and a t.
using FuzzyPath = FuzzyCurve<float>;

inline FuzzyPath line_path(const Vec3& from, const Vec3& to) { return {from, between(from, to, 0.5F), to}; }

/// Leaves `muzzle_angle` degrees above the straight line, and arrives at the same angle to it.
inline FuzzyPath bezier_path(const Vec3& from, const Vec3& to, float muzzle_angle) {
  const Vec3 forward = level_forward(to - from);
  const Vec3 rise = cross(Vec3{forward.y, -forward.x, 0}, to - from);
  const float tangent = sin_degrees(muzzle_angle) / cos_degrees(muzzle_angle);
  return {from, between(from, to, 0.5F) + rise * (0.5F * tangent), to};
}

/// A flight with no air.
struct VacuumArc {
  bool reaches = false;
  Vec3 velocity;  ///< At launch.
  float time = 0;
  Vec3 end;
};

/// The low or high arc between two points at a launch speed. Out of reach, it is the 45 degree shot, which
/// ends where it comes down to the target's height, or to the launcher's if it never gets so high.
inline VacuumArc vacuum_arc(const Vec3& from, const Vec3& to, float speed, float gravity, bool high) {
  const Vec3 chord = to - from;
  const double g = gravity;
  const double span_squared =
      double{chord.x} * chord.x + double{chord.y} * chord.y + double{chord.z} * chord.z;
  // The time of flight T solves (g T^2 / 2)^2 - spare T^2 + span^2 = 0.
  const double spare = double{speed} * speed - g * chord.z;
  const double discriminant = spare * spare - g * g * span_squared;
  if (spare > 0 && discriminant >= 0) {
    const double sum = spare + std::sqrt(discriminant);
    const auto time =
        static_cast<float>(std::sqrt(high && g > 0 ? 2 * sum / (g * g) : 2 * span_squared / sum));
    if (!(time > 0)) return {true, Vec3{0, 0, -speed}, 0, to};
    return {true, chord * (1 / time) + Vec3{0, 0, 0.5F * gravity * time}, time, to};
  }
  const float part = speed * 0.70710678F;
  const Vec3 forward = level_forward(chord);
  const float rise = part * part >= 2 * gravity * chord.z ? chord.z : 0;
  const float time = gravity > 0 ? (part + root(part * part - 2 * gravity * rise)) / gravity : 0;
  return {false, forward * part + Vec3{0, 0, part}, time, from + forward * (part * time) + Vec3{0, 0, rise}};
}

/// The arc as a base curve, on which t is the share of its time of flight.
inline FuzzyPath ballistic_path(const Vec3& from, const VacuumArc& arc) {
  return {from, from + arc.velocity * (0.5F * arc.time), arc.end};
}

}  // namespace volley
