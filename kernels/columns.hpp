// The projectiles of many worlds, one column for each quantity. A projectile keeps its slot for life.
// Which slot it gets depends on the batch, so nothing in a result may depend on one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "volley/vec3.hpp"

namespace volley::kernels {

using Slot = std::uint32_t;
inline constexpr std::uint32_t nothing = 0xFFFFFFFF;

/// Slots come in blocks that share a profile, so a kernel reads a weapon's numbers once and gathers none.
inline constexpr std::uint32_t block_size = 64;

struct Block {
  std::uint32_t profile = 0;
  std::uint32_t used = 0;  ///< One past its last live slot.
};

struct Triple {
  float* x = nullptr;
  float* y = nullptr;
  float* z = nullptr;

  VOLLEY_HD Vec3 operator[](Slot slot) const { return {x[slot], y[slot], z[slot]}; }
  VOLLEY_HD void set(Slot slot, const Vec3& value) const {
    x[slot] = value.x;
    y[slot] = value.y;
    z[slot] = value.z;
  }
};

/// What a guided shot is doing.
enum class Phase : std::uint8_t {
  to_point,   ///< Flying to `aim`, or along its route.
  acquiring,  ///< The same, until its seeker sees its target.
  locked,
  searching,
  coasting,
  diving,
};

/// The `state` column: a Phase in the low byte, and these.
inline constexpr std::uint32_t phase_bits = 0xFF;
inline constexpr std::uint32_t target_is_unit = 1U << 8U;
inline constexpr std::uint32_t was_seen = 1U << 9U;
inline constexpr std::uint32_t wakes_clear = 1U << 10U;  ///< It cannot hit anything on its `wake` tick.

VOLLEY_HD std::uint32_t make_label(std::uint32_t weapon, std::uint32_t team, bool interceptor) {
  return weapon | team << 16U | (interceptor ? 1U << 24U : 0U);
}
VOLLEY_HD std::uint32_t label_team(std::uint32_t label) { return label >> 16U & 0xFFU; }

struct Columns {
  Triple position;
  Triple velocity;
  Triple acceleration;
  Triple previous;      ///< The position at the start of the tick.
  Triple aim;           ///< What it steers for. A fuzzy path's end.
  Triple aim_velocity;  ///< A fuzzy path's control point.
  /// augmented: the target's acceleration. line_of_sight: the launcher. diver: the weave. cruise: the
  /// target. path: the start.
  Triple extra;
  /// line_of_sight: the smoothed offset. path: ticks of flight in x and phase in y. diver: phase in y.
  Triple memory;
  float* age = nullptr;         ///< Whole ticks.
  float* deadline = nullptr;    ///< The age at which it destroys itself.
  float* authority = nullptr;   ///< 1 while it steers, else 0.
  float* pulse_step = nullptr;  ///< When its second pulse lights.
  float* stalled = nullptr;     ///< Seconds spent not closing.

  Id* id = nullptr;  ///< 0 in a free slot.
  std::uint32_t* label = nullptr;
  std::uint32_t* world = nullptr;
  Id* target = nullptr;
  std::uint32_t* target_index = nullptr;  ///< The target's slot, or its place among its world's bodies.
  std::uint32_t* link = nullptr;          ///< cruise: its next waypoint. line_of_sight: the launcher's body.
  std::uint32_t* state = nullptr;
  std::uint32_t* wake = nullptr;     ///< The next tick on which anything can happen to it.
  std::uint32_t* tracked = nullptr;  ///< During a scan, a bit for each team that holds it.

  Block* blocks = nullptr;
  std::uint32_t block_count = 0;

  /// Calls `visit` with a reference to each column's pointer.
  template <class Visitor>
  void each(Visitor&& visit) {
    for (Triple* triple :
         {&position, &velocity, &acceleration, &previous, &aim, &aim_velocity, &extra, &memory}) {
      for (float** column : {&triple->x, &triple->y, &triple->z}) visit(*column);
    }
    for (float** column : {&age, &deadline, &authority, &pulse_step, &stalled}) visit(*column);
    for (std::uint32_t** column :
         {&id, &label, &world, &target, &target_index, &link, &state, &wake, &tracked}) {
      visit(*column);
    }
  }
  static constexpr std::size_t count = 38;

  [[nodiscard]] VOLLEY_HD std::uint32_t slots() const { return block_count * block_size; }
  [[nodiscard]] VOLLEY_HD Phase phase(Slot slot) const {
    return static_cast<Phase>(state[slot] & phase_bits);
  }
  VOLLEY_HD void set_phase(Slot slot, Phase next) const {
    state[slot] = (state[slot] & ~phase_bits) | static_cast<std::uint32_t>(next);
  }
};

/// A `deadline` or `pulse_step` that never comes.
inline constexpr float far_future = 1e30F;

}  // namespace volley::kernels
