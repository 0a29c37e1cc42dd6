// Read-only views of a battle's true state, for drawing and recording.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "volley/export.h"
#include "volley/vec3.hpp"

namespace volley {

/// The engine's own columns, not a copy. Row i is a live projectile where id[i] is not 0. A projectile
/// keeps its row for life, but rows mean nothing else. Valid until the next step or restore.
struct ProjectileColumns {
  std::span<const Id> id;
  std::span<const float> x, y, z;
  std::span<const float> vx, vy, vz;
  std::span<const float> ax, ay, az;
  std::span<const std::uint32_t> label;  ///< Read it with the three functions below.
};

constexpr std::uint16_t weapon_of(std::uint32_t label) { return static_cast<std::uint16_t>(label); }
constexpr std::uint8_t team_of(std::uint32_t label) { return static_cast<std::uint8_t>(label >> 16U); }
constexpr bool is_interceptor(std::uint32_t label) { return (label >> 24U & 1U) != 0; }

/// Turns a model whose nose is +y and whose top is +z.
struct Quaternion {
  float w = 1;
  float x = 0;
  float y = 0;
  float z = 0;
};

/// How to draw a projectile: along its velocity, nose up a little when it needs lift. `heading` settles
/// the roll of one that flies straight up or down.
VOLLEY_API Quaternion orientation(Vec3 velocity, Vec3 acceleration, float gravity = 8.75F, float heading = 0);

enum class Domain : std::uint8_t { ground, sea, air };

struct UnitView {
  Id id = 0;
  std::string_view name;  ///< Valid until the next step or restore.
  std::uint16_t type = 0;
  std::uint8_t team = 0;
  Domain domain = Domain::ground;
  Vec3 position;
  Vec3 velocity;
  float heading = 0;
  float health = 100;
  float ground_height = 0;  ///< Of the ground or sea beneath it.
  bool present = true;      ///< False once it has left the battle.
  bool hold_fire = false;
  bool helicopter = false;
  bool radar_on = false;
  float radar_range = 0;  ///< 0 with no radar.
  float radar_arc = 0;    ///< Degrees searched, centred on the heading.
  bool disabled = false;  ///< It is alive, but too badly hurt to act.
  bool stunned = false;
  float hit_points = 100;   ///< At full health.
  float shield = 0;         ///< The share of its shield's strength that is left, or 0 while that is down.
  float shield_radius = 0;  ///< 0 with no shield.
  std::uint64_t tag = 0;    ///< The game's own number for it.
};

enum class Holder : std::uint8_t { slot, launcher, artillery };

/// The rounds in one of a unit's slots, in all its launchers of one weapon, or in its artillery.
struct Ammunition {
  Holder holder = Holder::slot;
  std::uint16_t weapon = 0;  ///< 0xFFFF in an empty slot.
  std::int64_t rounds = 0;
  std::int64_t full = 0;
  std::int64_t reserve = 0;  ///< Waiting to be loaded into launchers.
};

/// The first thing that a straight line meets.
struct RayHit {
  Vec3 position;
  float fraction = 0;  ///< Of the way along the line.
  Id unit = 0;         ///< 0 for the ground or the sea.
};

}  // namespace volley
