// Launching a projectile, and giving it orders.
#include <algorithm>
#include <cmath>
#include <utility>

#include "host/world/field_state.hpp"
#include "host/world/fuzzy_shot.hpp"
#include "host/world/scatter.hpp"
#include "kernels/random.hpp"

namespace volley::world {
namespace {

/// Ids are 32 bits, and the last of them are kept for units.
constexpr Id last_shot_id = 0xFFF00000;

/// Works out how one shot leaves its launcher.
class Launcher {
 public:
  Launcher(FieldState& state, const LaunchOrder& order)
      : state_(state),
        field_(state),
        order_(order),
        weapon_(field_.model().weapons[static_cast<std::size_t>(order.weapon)]),
        entry_(state.armoury->weapons[static_cast<std::size_t>(order.weapon)]) {}

  /// Fills in the spawn, or returns why the launch is refused.
  const char* plan(kernels::Spawn& spawn) {
    if (state_.threats.in_flight + state_.interceptors.in_flight >= scenario::max_projectiles ||
        spawn.id >= last_shot_id) {
      return "limit";
    }
    const bool aimed = !order_.direction || order_.target != 0;
    if (aimed && weapon_.range > 0 && distance(order_.from, order_.aim) > weapon_.range)
      return "out_of_range";
    const kernels::Motion motion = entry_.profile.motion;
    spawn.position = order_.from;
    spawn.aim = scattered_aim(spawn.id);
    spawn.ticks = std::ceil(order_.timeout * static_cast<float>(field_.model().tick_rate));
    // Following the target would undo the scatter of a shot that has no seeker.
    const bool follows = !kernels::is_homing(motion) && motion >= kernels::Motion::diver;
    spawn.target.id = follows && !(spawn.aim == order_.aim) ? 0 : order_.target;
    if (motion == kernels::Motion::path) return plan_path(spawn);
    if (motion == kernels::Motion::diver) spawn.phase = field_.random(spawn.id, kernels::draw_phase);
    if (motion == kernels::Motion::cruise || kernels::is_homing(motion)) {
      plan_guided(spawn);
      return nullptr;
    }
    return plan_arc(spawn);
  }

 private:
  [[nodiscard]] float height_of(const Vec3& point) const { return point.z - field_.ground().surface(point); }

  /// Shots at the ground scatter over it, and shots into the air scatter across their line.
  [[nodiscard]] Vec3 scattered_aim(Id id) const {
    const float scatter = weapon_.path ? 0 : weapon_.scatter;
    if (scatter == 0 && order_.scatter == 0) return order_.aim;
    const Vec3 offset = point_in_disc(field_, id, kernels::draw_scatter, scatter) +
                        point_in_disc(field_, id, kernels::draw_aim, order_.scatter);
    if (height_of(order_.aim) < 1) return field_.locate({order_.aim.x + offset.x, order_.aim.y + offset.y});
    const Vec3 line = order_.aim - order_.from;
    const Vec3 forward = level_forward(line);
    const Vec3 right{forward.y, -forward.x, 0};
    return order_.aim + right * offset.x + cross(right, unit(line)) * offset.y;
  }

  [[nodiscard]] Vec3 fixed_launch(const kernels::Spawn& spawn, float speed) const {
    const Vec3 error = (spawn.aim - order_.aim) * (1 / std::max(distance(order_.from, order_.aim), 1.0F));
    return unit(unit(*order_.direction) + error) * speed + order_.carrier_velocity;
  }

  const char* plan_path(kernels::Spawn& spawn) const {
    const auto shot = plan_fuzzy_shot(field_.model(), field_.ground(), weapon_, order_.from, spawn.aim,
                                      order_.serial, field_.random(spawn.id, kernels::draw_phase));
    if (!shot) return "out_of_reach";
    if (shot->falls_short) spawn.target.id = 0;
    spawn.velocity = shot->path.control;
    spawn.aim = shot->path.to;
    spawn.phase = shot->path.phase;
    spawn.ticks = bounded(shot->time * static_cast<float>(field_.model().tick_rate), 1e-3F, 1e7F);
    return nullptr;
  }

  const char* plan_arc(kernels::Spawn& spawn) const {
    if (order_.direction) {
      spawn.velocity = fixed_launch(spawn, weapon_.speed);
    } else if (weapon_.speed == 0 && entry_.profile.motion == kernels::Motion::arc) {
      spawn.velocity = order_.shooter != 0 ? order_.carrier_velocity : release_velocity(spawn.aim);
    } else if (const auto velocity = solve_arc(spawn.aim)) {
      spawn.velocity = *velocity;
    } else if (weapon_.out_of_reach == scenario::OutOfReach::refuse) {
      return "out_of_reach";
    } else {
      spawn.velocity = unit(level_forward(spawn.aim - order_.from) + Vec3{0, 0, 1}) * weapon_.speed;
    }
    return nullptr;
  }

  [[nodiscard]] std::optional<Vec3> solve_arc(const Vec3& aim) const {
    const bool high = weapon_.arc == scenario::Arc::high ||
                      (weapon_.arc == scenario::Arc::clear && !order_.interceptor && !low_arc_is_clear(aim));
    return (high ? entry_.high : entry_.low).aim(order_.from, aim);
  }

  /// Judged on chords of the arc in a vacuum at the weapon's greatest speed, which lie under the real one.
  [[nodiscard]] bool low_arc_is_clear(const Vec3& aim) const {
    if (field_.model().terrain->heights.empty()) return true;
    const float speed = weapon_.speed + weapon_.boost_thrust * weapon_.boost_time +
                        weapon_.sustain_thrust * weapon_.sustain_time;
    const FuzzyPath arc =
        ballistic_path(order_.from, vacuum_arc(order_.from, aim, speed, entry_.profile.gravity, false));
    Vec3 last = order_.from;
    for (const float t : {0.15F, 0.5F, 0.85F, 0.995F}) {
      const Vec3 next = fuzzy_point(arc, {}, t);
      if (!field_.ground().in_sight(std::exchange(last, next), next)) return false;
    }
    return true;
  }

  /// A bomb with no aircraft is let go at the level speed that would carry it to its aim in a vacuum.
  [[nodiscard]] Vec3 release_velocity(const Vec3& aim) const {
    const float drop = order_.from.z - aim.z;
    return drop > 1 ? level(aim - order_.from) * root(entry_.profile.gravity / (2 * drop)) : Vec3{};
  }

  void plan_guided(kernels::Spawn& spawn) const {
    const bool cruises = entry_.profile.motion == kernels::Motion::cruise;
    const Vec3 first_leg = (cruises ? choose_route(spawn) : spawn.aim) - order_.from;
    if (entry_.profile.motion == kernels::Motion::line_of_sight) {
      const Unit* shooter = field_.find(order_.shooter);
      if (shooter != nullptr) spawn.link = static_cast<std::uint32_t>(shooter - state_.units.data());
    }
    const float speed = std::max(weapon_.speed, 1.0F);
    const Vec3 carried = cruises ? Vec3{} : order_.carrier_velocity;
    const float height = height_of(order_.from);
    if (height < 1) spawn.position.z += 1 - std::max(height, 0.0F);
    if (order_.direction) {
      spawn.velocity = fixed_launch(spawn, speed) - order_.carrier_velocity + carried;
    } else if (weapon_.vertical_launch) {
      spawn.velocity = Vec3{0, 0, speed} + carried;
    } else if (height < 8) {
      spawn.velocity = rail_direction(spawn.position, first_leg) * speed + carried;
    } else {
      spawn.velocity =
          (cruises || first_leg == Vec3{} ? level_forward(first_leg) : unit(first_leg)) * speed + carried;
    }
  }

  /// Toward the aim, but raised as far as it takes to clear the ground nearby.
  [[nodiscard]] Vec3 rail_direction(const Vec3& from, const Vec3& toward) const {
    const Vec3 forward = level_forward(toward);
    const float run = std::min(length(toward), 60.0F);
    const auto at = [&](float degrees) {
      return forward * cos_degrees(degrees) + Vec3{0, 0, sin_degrees(degrees)};
    };
    float elevation = std::max(weapon_.least_elevation, atan2_degrees(toward.z, length(level(toward))));
    while (elevation < 80 &&
           !field_.ground().in_sight(from, from + at(elevation - weapon_.least_elevation / 2) * run)) {
      elevation += 5;
    }
    return at(elevation);
  }

  /// Returns the first point that the missile will make for.
  Vec3 choose_route(kernels::Spawn& spawn) const {
    if (weapon_.route == scenario::Route::direct) return spawn.aim;
    spawn.link = state_.routes.choose(field_.model().world, order_.from, spawn.aim, order_.serial);
    const float turn_radius = weapon_.speed * weapon_.speed / std::max(weapon_.steer_limit, 1.0F);
    for (const Vec3& point : state_.routes[spawn.link].points) {
      if (level_distance(point, order_.from) > turn_radius) return {point.x, point.y, order_.from.z};
    }
    return spawn.aim;
  }

  FieldState& state_;
  const Field field_;
  const LaunchOrder& order_;
  const scenario::Weapon& weapon_;
  Armoury::Entry& entry_;
};

auto fix_position(std::vector<Fix>& fixes, Id shot) {
  return std::lower_bound(fixes.begin(), fixes.end(), shot,
                          [](const Fix& fix, Id id) { return fix.id < id; });
}

}  // namespace

Id Field::launch(const LaunchOrder& order) {
  FieldState& state = *state_;
  const auto weapon = static_cast<std::uint16_t>(order.weapon);
  kernels::Spawn spawn{.id = state.shots.next_id(),
                       .label = kernels::make_label(weapon, order.team, order.interceptor)};
  Event event{.team = order.team,
              .weapon = weapon,
              .other = order.target,
              .unit = order.shooter,
              .position = order.from,
              .value = static_cast<float>(order.raid + 1)};
  if (const char* refusal = Launcher(state, order).plan(spawn)) {
    if (!order.interceptor) ++state.threats.refused;
    event.kind = EventKind::refuse;
    event.reason = refusal;
    emit(event);
    return 0;
  }
  event.id = state.shots.add({.shooter = order.shooter,
                              .target = order.target,
                              .weapon = weapon,
                              .team = order.team,
                              .live = true,
                              .interceptor = order.interceptor,
                              .followed = order.followed});
  event.reason = order.interceptor ? "interceptor" : "threat";
  emit(event);
  state.spawns.push_back(spawn);
  state.greatest_visibility =
      std::max(state.greatest_visibility, state.armoury->weapons[weapon].profile.visibility);
  ++(order.interceptor ? state.interceptors.fired : state.threats.launched);
  ++(order.interceptor ? state.interceptors.in_flight : state.threats.in_flight);
  if (order.followed) state.fixes.push_back({spawn.id, spawn.position, spawn.velocity});
  if (model().weapons[weapon].seeker.kind == scenario::SeekerKind::designated) {
    state.designations.push_back({spawn.id, order.spotter});
  }
  return spawn.id;
}

void Field::steer(Id shot, const Vec3& point, float timeout) {
  ShotRecord* record = state_->shots.find(shot);
  if (record == nullptr) return;
  record->target = 0;
  state_->orders.push_back({.slot = shot,
                            .kind = kernels::Order::Kind::steer,
                            .point = point,
                            .timeout_ticks = std::ceil(timeout * static_cast<float>(model().tick_rate))});
  if (!state_->searchers.empty()) std::erase(state_->searchers, shot);
}

void Field::lock(Id shot, Id target) {
  ShotRecord* record = state_->shots.find(shot);
  if (record == nullptr) return;
  record->target = target;
  state_->orders.push_back({.slot = shot, .kind = kernels::Order::Kind::lock, .target = {target}});
  if (!state_->searchers.empty()) std::erase(state_->searchers, shot);
}

void Field::destroy(Id shot, const char* reason) { state_->doomed.push_back({shot, reason}); }

bool Field::in_flight(Id shot) const { return state_->shots.find(shot) != nullptr; }

const Fix* Field::fix(Id shot) const {
  const auto found = fix_position(state_->fixes, shot);
  return found != state_->fixes.end() && found->id == shot ? &*found : nullptr;
}

std::span<const Outcome> Field::outcomes() const { return state_->outcomes; }

void FieldState::follow(Id shot, const Vec3& position) {
  ShotRecord& record = *shots.find(shot);
  if (record.followed) return;
  record.followed = true;
  fixes.insert(fix_position(fixes, shot), {shot, position, {}});
}

}  // namespace volley::world
