#pragma once

#include <cstdint>

#include "volley/fuzzy_path.hpp"

namespace volley::kernels {

inline constexpr int sub_steps = 4;
/// The cosine of 70 degrees. No homing law is used on a target that is further off the nose.
inline constexpr float widest_lead = 0.35F;

/// Each has its own instance of the flight kernel, so no lane pays for a branch that it does not take.
enum class Motion : std::uint8_t {
  arc,
  powered_arc,
  diver,  ///< A powered arc that homes, and may weave, on the way down.
  cruise,
  pursuit,
  proportional,  ///< Also the predictive law, which works out to the same formula.
  augmented,
  line_of_sight,
  path,
};

VOLLEY_HD constexpr bool is_homing(Motion motion) {
  return motion >= Motion::pursuit && motion <= Motion::line_of_sight;
}
VOLLEY_HD constexpr bool is_guided(Motion motion) {
  return motion >= Motion::diver && motion != Motion::path;
}

enum class Seeker : std::uint8_t { none, optical, emitter };
enum class WhenLost : std::uint8_t { search, fly_on, self_destruct };
/// In order of urgency.
enum class TargetClass : std::uint8_t { tbm, ram, cruise, air, unseen };

/// A moment of its flight that a projectile reports, once, so that the host can set off an effect.
struct Cue {
  enum class When : std::uint8_t { never, time, near, apex };
  When when = When::never;
  float amount = 0;  ///< Ticks of flight, or wm from its aim.

  bool operator==(const Cue&) const = default;
};
inline constexpr std::uint32_t most_cues = 8;

/// A weapon in a world: everything that is the same for all the projectiles in a block.
/// Lengths are wm and times are seconds, unless a name says ticks or steps (flight sub-steps).
struct Profile {
  Motion motion = Motion::arc;
  Seeker seeker = Seeker::none;
  WhenLost when_lost = WhenLost::fly_on;
  TargetClass target_class = TargetClass::ram;

  float dt = 1.0F / 30;
  float gravity = 8.75F;
  float air = 1;  ///< 0 in a world with no atmosphere.
  float sea_level = 0;
  float lowest_surface = 0;  ///< The sea, or a plain that has no heightmap.
  bool over_hills = false;   ///< It is a fuzzy shot, in a world that has a heightmap.

  float drag = 0;
  float boost_thrust = 0;
  float boost_end_step = 0;
  float sustain_thrust = 0;
  float sustain_end_step = 0;
  float pulse_thrust = 0;
  float pulse_steps = 0;
  float pulse_before = 0;

  float gain = 3;
  float steer_limit = 0;
  float steer_per_density = 1;
  float steer_floor = 0;
  float turn_drag = 0;
  float lift = 0;
  /// It turns straight toward a target that stands still until the cosine of the angle to it is this.
  float lined_up = widest_lead;

  float cruise_speed = 0;
  float cruise_height = 0;
  float climb_height = 0;
  float weave = 0;
  float weave_period = 4;

  float cone_cosine = -1;
  float seeker_range = 0;
  bool by_echo = false;  ///< Its seeker is a radar, so a target's echo scales that range.
  float decoy_chance = 0;
  float search_ticks = 0;
  float give_up = 2;

  float life_ticks = 9000;
  std::uint32_t plan_ticks = 8;  ///< Between a cruise missile's or a diver's decisions.
  float radius = 1;
  float fuse_radius = 0;
  float visibility = 1;  ///< Its echo, which multiplies the range of a radar or radar seeker.
  Wobble wobble;

  bool beam = false;           ///< It is an arc with no weight that covers its whole range in one tick.
  std::uint8_t cue_count = 0;  ///< One for each of its effects, even those that wait for its end.
  Cue cues[most_cues];

  bool operator==(const Profile&) const = default;
};

/// Radars rank it by when it will land, and not by when it would reach them.
VOLLEY_HD bool falls(const Profile& p) { return p.target_class <= TargetClass::ram && p.gravity > 0; }

}  // namespace volley::kernels

// clang-format off
#define VOLLEY_MOTION_CASE(name, M, call) \
  case ::volley::kernels::Motion::name: { constexpr auto M = ::volley::kernels::Motion::name; call; break; }
/// Evaluates `call` with the constant M equal to `motion`. A lambda would not inherit its caller's
/// instruction set.
#define VOLLEY_FOR_MOTION(motion, M, call) \
  switch (motion) { \
    VOLLEY_MOTION_CASE(arc, M, call) \
    VOLLEY_MOTION_CASE(powered_arc, M, call) \
    VOLLEY_MOTION_CASE(diver, M, call) \
    VOLLEY_MOTION_CASE(cruise, M, call) \
    VOLLEY_MOTION_CASE(pursuit, M, call) \
    VOLLEY_MOTION_CASE(proportional, M, call) \
    VOLLEY_MOTION_CASE(augmented, M, call) \
    VOLLEY_MOTION_CASE(line_of_sight, M, call) \
    VOLLEY_MOTION_CASE(path, M, call) \
  }
// clang-format on
