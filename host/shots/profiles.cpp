#include "host/shots/profiles.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/columns.hpp"

namespace volley::shots {
namespace {

kernels::Motion motion_of(scenario::Law law) {
  switch (law) {
    case scenario::Law::pursuit:
      return kernels::Motion::pursuit;
    case scenario::Law::augmented:
      return kernels::Motion::augmented;
    case scenario::Law::line_of_sight:
      return kernels::Motion::line_of_sight;
    case scenario::Law::proportional:
    case scenario::Law::predictive:
      break;
  }
  return kernels::Motion::proportional;
}

kernels::Motion motion_of(const scenario::Weapon& weapon) {
  using kernels::Motion;
  if (weapon.path) return Motion::path;
  if (weapon.flight == scenario::Flight::beam) return Motion::arc;
  if (weapon.flight == scenario::Flight::cruise) return Motion::cruise;
  if (weapon.flight == scenario::Flight::homing) return motion_of(weapon.law);
  if (weapon.flight == scenario::Flight::ballistic && weapon.steer_limit > 0) return Motion::diver;
  const bool powered =
      weapon.boost_thrust * weapon.boost_time + weapon.sustain_thrust * weapon.sustain_time > 0;
  return powered ? Motion::powered_arc : Motion::arc;
}

void set_burns(kernels::Profile& p, const scenario::Weapon& weapon, float steps_per_second) {
  if (p.motion == kernels::Motion::cruise) return;
  p.sustain_thrust = weapon.sustain_time > 0 ? weapon.sustain_thrust : 0;
  p.boost_thrust = weapon.boost_time > 0 ? weapon.boost_thrust : p.sustain_thrust;
  p.boost_end_step = weapon.boost_time * steps_per_second;
  p.sustain_end_step = (weapon.boost_time + weapon.sustain_time) * steps_per_second;
  p.pulse_thrust = weapon.pulse_thrust;
  p.pulse_steps = weapon.pulse_time * steps_per_second;
  p.pulse_before = weapon.pulse_before;
}

void set_steering(kernels::Profile& p, const scenario::Weapon& weapon) {
  p.gain = weapon.gain;
  p.steer_limit = weapon.steer_limit;
  p.steer_per_density = 1 / weapon.steer_density;
  p.steer_floor = weapon.steer_floor;
  p.turn_drag = weapon.turn_drag;
  p.lift = p.motion == kernels::Motion::cruise ? 1 : weapon.lift;
  // The laws turn a shot only feebly when its target is far off its nose, and one that must be quick, or that
  // always starts so, cannot wait for that. Others keep the loft, which carries them over the ground nearby.
  if (weapon.interceptor || weapon.vertical_launch || weapon.least_elevation > 45)
    p.lined_up = cos_degrees(25);
  p.give_up = weapon.give_up;
  p.cruise_speed = weapon.speed;
  p.cruise_height = weapon.cruise_height;
  p.climb_height = weapon.climb_height;
  p.weave = weapon.weave;
  p.weave_period = weapon.weave_period;
}

void set_seeker(kernels::Profile& p, const scenario::SeekerSpec& seeker, float tick_rate) {
  using scenario::SeekerKind;
  if (seeker.kind != SeekerKind::none) {
    p.seeker = seeker.kind == SeekerKind::emitter ? kernels::Seeker::emitter : kernels::Seeker::optical;
  }
  p.when_lost = static_cast<kernels::WhenLost>(seeker.on_lost);
  p.cone_cosine = cos_degrees(seeker.cone);
  p.seeker_range = seeker.range;
  p.by_echo = seeker.kind == SeekerKind::radar;
  p.decoy_chance =
      seeker.kind == SeekerKind::heat || seeker.kind == SeekerKind::radar ? seeker.decoy_chance : 0;
  p.search_ticks = std::ceil(seeker.search_time * tick_rate);
}

void set_cues(kernels::Profile& p, const scenario::Weapon& weapon, float tick_rate) {
  using scenario::Moment;
  using When = kernels::Cue::When;
  static_assert(scenario::max_effects <= kernels::most_cues);
  for (const scenario::EffectSpec& effect : weapon.effects) {
    kernels::Cue& cue = p.cues[p.cue_count++];
    if (effect.on == Moment::time) cue = {When::time, effect.after * tick_rate};
    if (effect.on == Moment::near) cue = {When::near, effect.within_};
    if (effect.on == Moment::apex) cue = {When::apex};
  }
}

// These enums are converted by number.
static_assert(static_cast<int>(scenario::ThreatClass::none) ==
              static_cast<int>(kernels::TargetClass::unseen));
static_assert(static_cast<int>(scenario::OnLost::self_destruct) ==
              static_cast<int>(kernels::WhenLost::self_destruct));
static_assert(static_cast<int>(scenario::PathWobble::helix) == static_cast<int>(WobbleShape::helix));

}  // namespace

kernels::Profile make_profile(const scenario::Model& model, const scenario::Weapon& weapon) {
  const auto tick_rate = static_cast<float>(model.tick_rate);
  kernels::Profile p;
  p.motion = motion_of(weapon);
  p.target_class = static_cast<kernels::TargetClass>(weapon.threat_class);
  p.dt = 1 / tick_rate;
  p.gravity = model.world.gravity;
  p.air = model.world.atmosphere == scenario::Atmosphere::none ? 0 : 1;
  p.sea_level = model.world.sea_level;
  p.drag = weapon.drag;
  p.life_ticks = static_cast<float>(std::max(1U, model.tick_at(weapon.life)));
  p.plan_ticks = static_cast<std::uint32_t>(std::max(1, model.tick_rate / 3));
  p.radius = weapon.radius;
  p.fuse_radius = weapon.fuse_radius;
  p.visibility = weapon.signature / (1 + weapon.jamming);
  set_cues(p, weapon, tick_rate);
  if (weapon.flight == scenario::Flight::beam) {
    p.beam = true;
    p.gravity = p.drag = 0;
    p.life_ticks = 1;
    return p;
  }
  // Only a homing shot has a seeker to search with.
  if (weapon.seeker.on_lost == scenario::OnLost::self_destruct)
    p.when_lost = kernels::WhenLost::self_destruct;
  if (const auto& path = weapon.path) {
    p.life_ticks = kernels::far_future;
    p.over_hills = !model.terrain->heights.empty();
    p.lowest_surface = p.over_hills ? p.sea_level : std::max(p.sea_level, 0.0F);
    p.wobble = {static_cast<WobbleShape>(path->wobble),
                path->amplitude,
                path->wavelength,
                path->plane,
                path->short_range,
                path->start_falloff,
                path->end_falloff,
                path->cutoff};
    return p;
  }
  set_burns(p, weapon, tick_rate * kernels::sub_steps);
  if (kernels::is_guided(p.motion)) set_steering(p, weapon);
  if (kernels::is_homing(p.motion)) set_seeker(p, weapon.seeker, tick_rate);
  return p;
}

}  // namespace volley::shots
