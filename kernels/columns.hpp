// The projectiles of many worlds, one column for each quantity. A projectile keeps its slot for life.
// Which slot it gets depends on the batch, so nothing in a result may depend on one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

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
enum class Steering : std::uint8_t {
  to_point,   ///< Flying to `aim`, or along its route.
  acquiring,  ///< The same, until its seeker sees its target.
  locked,
  searching,
  coasting,
  diving,
};

/// The `state` column: a Steering in the low byte, and these.
inline constexpr std::uint32_t steering_bits = 0xFF;
inline constexpr std::uint32_t target_is_unit = 1U << 8U;
inline constexpr std::uint32_t was_seen = 1U << 9U;
/// This bit and the next seven are set as the projectile reports each of its cues.
inline constexpr std::uint32_t first_cue_bit = 16;

/// The `wake` column: twice the next tick on which anything can happen to the projectile, plus 1 if it is
/// known that it cannot hit anything on that tick.
VOLLEY_HD constexpr std::uint32_t wake_at(std::uint32_t tick, bool clear = false) {
  return 2 * tick + (clear ? 1 : 0);
}

VOLLEY_HD std::uint32_t make_label(std::uint32_t weapon, std::uint32_t team, bool interceptor) {
  return weapon | team << 16U | (interceptor ? 1U << 24U : 0U);
}
VOLLEY_HD std::uint32_t label_team(std::uint32_t label) { return label >> 16U & 0xFFU; }

// A projectile's state. Its columns, its hash and its row in a save are all made from this list.
// clang-format off
#define VOLLEY_PROJECTILE_STATE(F) \
  F(Id, id)                /* 0 in a free slot. */ \
  F(std::uint32_t, label) \
  F(Vec3, position) \
  F(Vec3, velocity) \
  F(Vec3, acceleration)    /* A wobbling path: its base's. Other paths: none. */ \
  F(Vec3, previous)        /* The position at the start of the tick. */ \
  F(Vec3, aim)             /* What it steers for. A fuzzy path's end. */ \
  F(Vec3, aim_velocity)    /* A fuzzy path's control point. */ \
  /* augmented: the target's acceleration. line_of_sight: the launcher. diver: the weave. cruise: the target. \
     path: the start. */ \
  F(Vec3, extra) \
  /* line_of_sight: the smoothed offset. path: ticks of flight in x and phase in y. diver: phase in y. */ \
  F(Vec3, memory) \
  F(float, age)            /* Whole ticks. */ \
  F(float, deadline)       /* The age at which it destroys itself. */ \
  F(float, authority)      /* 1 while it steers, else 0. */ \
  F(float, pulse_step)     /* When its second pulse lights. */ \
  F(float, stalled)        /* Seconds spent not closing. */ \
  F(Id, target) \
  F(std::uint32_t, link)   /* cruise: its next waypoint in its world. line_of_sight: its launcher's row. */ \
  F(std::uint32_t, state)

// The columns that can be worked out again. They are never hashed or saved, and change no result.
#define VOLLEY_PROJECTILE_CACHES(F) \
  F(std::uint32_t, world) \
  F(std::uint32_t, target_index)  /* The target's slot, or its row among its world's bodies. */ \
  F(std::uint32_t, wake) \
  F(std::uint32_t, tracked)       /* During a scan, a bit for each team that holds it. */

#define VOLLEY_PROJECTILE_MEMBER(Type, name) Type name{};
#define VOLLEY_PROJECTILE_FIELD(Type, name) visit(#name, &Projectile::name);
#define VOLLEY_PROJECTILE_COLUMN(Type, name) std::conditional_t<std::is_same_v<Type, Vec3>, Triple, Type*> name{};
#define VOLLEY_PROJECTILE_POINTERS(Type, name) each_pointer(name, visit);
#define VOLLEY_PROJECTILE_WORDS(Type, name) + (std::is_same_v<Type, Vec3> ? 3 : 1)
#define VOLLEY_PROJECTILE_READ(Type, name) name[slot],
#define VOLLEY_PROJECTILE_WRITE(Type, name) put(name, slot, row.name);
// clang-format on

/// One projectile's state, out of its columns.
struct Projectile {
  VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_MEMBER)

  template <class Visitor>
  static void fields(Visitor&& visit) {
    VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_FIELD)
  }
};

struct Columns {
  VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_COLUMN)
  VOLLEY_PROJECTILE_CACHES(VOLLEY_PROJECTILE_COLUMN)
  Block* blocks = nullptr;
  std::uint32_t block_count = 0;

  /// Each is an array of 32-bit words.
  static constexpr std::size_t count =
      0 VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_WORDS) VOLLEY_PROJECTILE_CACHES(VOLLEY_PROJECTILE_WORDS);

  /// Calls `visit` with a reference to each column's pointer.
  template <class Visitor>
  void each(Visitor&& visit) {
    VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_POINTERS)
    VOLLEY_PROJECTILE_CACHES(VOLLEY_PROJECTILE_POINTERS)
  }

  [[nodiscard]] Projectile row(Slot slot) const { return {VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_READ)}; }
  void set_row(Slot slot, const Projectile& row) const { VOLLEY_PROJECTILE_STATE(VOLLEY_PROJECTILE_WRITE) }

  [[nodiscard]] VOLLEY_HD std::uint32_t slots() const { return block_count * block_size; }
  [[nodiscard]] VOLLEY_HD Steering steering(Slot slot) const {
    return static_cast<Steering>(state[slot] & steering_bits);
  }
  VOLLEY_HD void set_steering(Slot slot, Steering next) const {
    state[slot] = (state[slot] & ~steering_bits) | static_cast<std::uint32_t>(next);
  }

 private:
  template <class Column, class Visitor>
  static void each_pointer(Column& column, Visitor& visit) {
    if constexpr (std::is_same_v<Column, Triple>) {
      visit(column.x);
      visit(column.y);
      visit(column.z);
    } else {
      visit(column);
    }
  }
  static void put(const Triple& column, Slot slot, const Vec3& value) { column.set(slot, value); }
  template <class T>
  static void put(T* column, Slot slot, T value) {
    column[slot] = value;
  }
};
static_assert(sizeof(Columns) == (Columns::count + 2) * sizeof(void*),
              "Declare a column in one of the lists.");

/// A `deadline` or `pulse_step` that never comes.
inline constexpr float far_future = 1e30F;

}  // namespace volley::kernels
