// What gunners and pilots share: skill, luck, when they look, and what their eyes can see.
#pragma once

#include "host/units/field.hpp"
#include "host/units/geometry.hpp"

namespace volley::units {

/// What a random number is drawn for.
enum class Draw : state::Purpose {
  look_offset = 200,
  check_behind,
  manoeuvre,
  aim,
  decoys,
  wave,
  zone,
  parachute,
  emplacement,
  spot_missile = 250,
  dive,
};

/// Uniform from 0 up to 1.
inline float roll(const Field& field, Id entity, Draw purpose, std::uint32_t draw = 0) {
  return field.clock().random(entity, static_cast<state::Purpose>(purpose), draw);
}

/// Uniform from -1 up to 1.
inline float roll_signed(const Field& field, Id entity, Draw purpose, std::uint32_t draw = 0) {
  return 2 * roll(field, entity, purpose, draw) - 1;
}

/// Ticks since the start of a second. Different offsets spread work over the second.
inline std::uint32_t ticks_into_second(const Field& field, std::uint32_t offset) {
  return (field.tick() + offset) % static_cast<std::uint32_t>(field.model().tick_rate);
}

/// True for one tick in each second.
inline bool each_second(const Field& field, std::uint32_t offset = 0) {
  return ticks_into_second(field, offset) == 0;
}

/// True about `times` a second, or on every tick if ticks are rarer than that.
inline bool often(const Field& field, std::uint32_t offset, std::uint32_t times) {
  return ticks_into_second(field, offset) * times % static_cast<std::uint32_t>(field.model().tick_rate) <
         times;
}

/// An offset for each_second. It is random, so that a low id never means looking first.
inline std::uint32_t draw_look_offset(const Field& field, Id unit) {
  return static_cast<std::uint32_t>(roll(field, unit, Draw::look_offset) * field.model().tick_rate);
}

/// From 0 for a rookie to 1 for an ace.
inline float skill_level(scenario::Skill skill) { return static_cast<float>(skill) / 3; }

inline float by_skill(float rookie, float ace, float skill) { return rookie + (ace - rookie) * skill; }

/// The lesser of the visibility and 5 to 10 scaled nautical miles, by skill.
inline float eye_range(const scenario::WorldSpec& world, float skill) {
  constexpr float nautical_mile = 185.2F;
  return lesser(world.visibility, nautical_mile * by_skill(5, 10, skill));
}

/// If so, nothing is in plain sight of it.
bool deep_in_cloud(const Field& field, const Unit& observer);
/// Within a range, with no ground or cloud in the way.
bool in_plain_sight(const Field& field, const Unit& observer, const Unit& other, float range);
/// No ground or cloud is in the way.
bool clear_view(const Field& field, const Vec3& from, const Vec3& to);

}  // namespace volley::units
