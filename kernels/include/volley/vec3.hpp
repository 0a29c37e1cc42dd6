// Vectors and angles that give the same bits on every machine. Compile with -ffp-contract=off.
// Axes: x east, y north, z up. Headings are degrees clockwise from north.
#pragma once

#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define VOLLEY_HD __host__ __device__ inline
#define VOLLEY_LANE __host__ __device__ __forceinline__
#elif defined(__GNUC__)
#define VOLLEY_HD inline
#define VOLLEY_LANE inline __attribute__((always_inline))
#else
#define VOLLEY_HD inline
#define VOLLEY_LANE inline
#endif

namespace volley {

/// Names a unit or a projectile within one battle. Ids are never reused, and 0 names nothing.
using Id = std::uint32_t;

VOLLEY_LANE float root(float a) { return ::sqrtf(a); }
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
// These instructions give the same bits as the portable pair. g++ turns that pair into hard-to-predict
// branches.
VOLLEY_LANE float lesser(float a, float b) {
  __asm__("%vminss {%1, %d0|%d0, %1}" : "+x"(a) : "xm"(b));
  return a;
}
VOLLEY_LANE float greater(float a, float b) {
  __asm__("%vmaxss {%1, %d0|%d0, %1}" : "+x"(a) : "xm"(b));
  return a;
}
#else
VOLLEY_LANE float lesser(float a, float b) { return a < b ? a : b; }
VOLLEY_LANE float greater(float a, float b) { return a > b ? a : b; }
#endif
VOLLEY_LANE float choose(bool when, float yes, float no) { return when ? yes : no; }
VOLLEY_LANE float magnitude(float a) { return ::fabsf(a); }

#include "volley/lanes/vec3.inl"

#include "volley/lanes/sine.inl"

using Vec3 = Vector<float>;

VOLLEY_HD bool operator==(const Vec3& a, const Vec3& b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
VOLLEY_HD Vec3 level(const Vec3& a) { return {a.x, a.y, 0.0F}; }
VOLLEY_HD float distance(const Vec3& a, const Vec3& b) { return length(a - b); }
VOLLEY_HD float level_distance(const Vec3& a, const Vec3& b) { return length(level(a - b)); }
VOLLEY_HD Vec3 between(const Vec3& a, const Vec3& b, float part) { return a + (b - a) * part; }

VOLLEY_HD float sin_degrees(float degrees) { return sin_turns(degrees / 360.0F); }
VOLLEY_HD float cos_degrees(float degrees) { return cos_turns(degrees / 360.0F); }

/// The angle of the point (x, y) from the x axis, from -180 to 180, within 0.001 degrees.
VOLLEY_HD float atan2_degrees(float y, float x) {
  const float large = greater(magnitude(x), magnitude(y));
  if (!(large > 0.0F)) return 0.0F;
  const float ratio = lesser(magnitude(x), magnitude(y)) / large;
  // Halving the angle brings it to where the series converges quickly.
  const float t = ratio / (1.0F + root(1.0F + ratio * ratio));
  const float tt = t * t;
  const float tail = 1.0F / 7.0F - tt * (1.0F / 9.0F - tt / 11.0F);
  float angle = 114.591559F * t * (1.0F - tt * (1.0F / 3.0F - tt * (0.2F - tt * tail)));
  if (magnitude(y) > magnitude(x)) angle = 90.0F - angle;
  if (x < 0.0F) angle = 180.0F - angle;
  return y < 0.0F ? -angle : angle;
}

/// The level unit vector that points along a heading.
VOLLEY_HD Vec3 along_heading(float degrees) { return {sin_degrees(degrees), cos_degrees(degrees), 0.0F}; }

/// The heading of a vector, from 0 to 360. A vertical one has heading 0.
VOLLEY_HD float heading_of(const Vec3& a) {
  const float degrees = atan2_degrees(a.x, a.y);
  return degrees < 0.0F ? degrees + 360.0F : degrees;
}

}  // namespace volley
