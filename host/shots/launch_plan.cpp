#include "host/shots/launch_plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/shots/fuzzy_shot.hpp"
#include "host/shots/route_book.hpp"
#include "host/shots/scatter.hpp"
#include "host/units/geometry.hpp"
#include "host/units/line_of_fire.hpp"
#include "kernels/random.hpp"

namespace volley::shots {
namespace {

/// Works out how one shot leaves its launcher.
class LaunchPlanner {
 public:
  LaunchPlanner(const Armoury& armoury, const state::Clock& clock, const state::LaunchOrder& order,
                RouteBook* routes)
      : armoury_(armoury),
        ground_(armoury.ground),
        clock_(clock),
        order_(order),
        routes_(routes),
        weapon_(armoury.model.weapons[static_cast<std::size_t>(order.weapon)]),
        profile_(armoury.profile(order.weapon)) {}

  /// Fills in the spawn, or returns why the launch is refused.
  const char* plan(kernels::Spawn& spawn) const {
    if (order_.detonates || (order_.piece && !weapon_.path)) return plan_piece(spawn);
    const bool aimed = !order_.piece && (!order_.direction || order_.target != 0);
    if (aimed && weapon_.range > 0 && distance(order_.from, order_.aim) > weapon_.range)
      return "out_of_range";
    if (routes_ == nullptr && !must_reach() && !minds_ground()) return nullptr;
    const kernels::Motion motion = profile_.motion;
    spawn.position = order_.from;
    spawn.aim = scattered_aim(spawn.id);
    spawn.ticks = std::ceil(order_.timeout * static_cast<float>(armoury_.model.tick_rate));
    // Following the target would undo the scatter of a shot that has no seeker.
    const bool follows = !kernels::is_homing(motion) && motion >= kernels::Motion::diver;
    spawn.target.id = follows && !(spawn.aim == order_.aim) ? 0 : order_.target;
    if (profile_.beam) return plan_beam(spawn);
    if (motion == kernels::Motion::path) return plan_path(spawn);
    if (motion == kernels::Motion::diver) spawn.phase = clock_.random(spawn.id, kernels::draw_phase);
    if (motion == kernels::Motion::cruise || kernels::is_homing(motion)) {
      if (order_.interceptor && passage({}, spawn.aim) != units::Passage::clear) return "masked";
      const bool lofts = kernels::is_homing(motion) && !order_.interceptor && minds_ground();
      if (routes_ != nullptr || lofts) plan_guided(spawn);
      return lofts && !loft(spawn) && order_.shooter != 0 ? "masked" : nullptr;
    }
    return plan_arc(spawn);
  }

 private:
  [[nodiscard]] float height_of(const Vec3& point) const { return point.z - ground_.surface(point); }

  [[nodiscard]] bool must_reach() const {
    return order_.must_reach || weapon_.out_of_reach == scenario::OutOfReach::refuse;
  }

  /// A raid with no shooter and a fixed arc is fired as it is written.
  [[nodiscard]] bool minds_ground() const {
    return !armoury_.model.terrain->heights.empty() &&
           (order_.shooter != 0 || weapon_.arc == scenario::Arc::clear);
  }

  [[nodiscard]] units::Passage passage(const Vec3& velocity, const Vec3& aim) const {
    // Firing tables are good to about a wm across the path, which is several along the ground.
    const float near = 4 + weapon_.blast_radius / 2;
    return minds_ground()
               ? units::passage_of(armoury_.model.world, ground_, weapon_, {order_.from, velocity, aim, near})
               : units::Passage::clear;
  }

  /// Shots at the ground scatter over it, and shots into the air scatter across their line.
  [[nodiscard]] Vec3 scattered_aim(Id id) const {
    const float scatter = weapon_.path ? 0 : weapon_.scatter;
    if (scatter == 0 && order_.scatter == 0) return order_.aim;
    const Vec3 offset = point_in_disc(clock_, id, kernels::draw_scatter, scatter) +
                        point_in_disc(clock_, id, kernels::draw_aim, order_.scatter);
    if (height_of(order_.aim) < 1) return ground_.locate({order_.aim.x + offset.x, order_.aim.y + offset.y});
    const Vec3 line = order_.aim - order_.from;
    const Vec3 forward = level_forward(line);
    const Vec3 right{forward.y, -forward.x, 0};
    return order_.aim + right * offset.x + cross(right, unit(line)) * offset.y;
  }

  [[nodiscard]] Vec3 fixed_launch(const kernels::Spawn& spawn, float speed) const {
    const Vec3 error = (spawn.aim - order_.aim) * (1 / std::max(distance(order_.from, order_.aim), 1.0F));
    return unit(unit(*order_.direction) + error) * speed + order_.carrier_velocity;
  }

  /// A beam covers its range in one tick.
  [[nodiscard]] float launch_speed() const {
    return profile_.beam ? weapon_.range * static_cast<float>(armoury_.model.tick_rate) : weapon_.speed;
  }

  /// Also for a shot that goes off at once, and so needs only to be somewhere.
  const char* plan_piece(kernels::Spawn& spawn) const {
    spawn.position = order_.from;
    spawn.aim = scattered_aim(spawn.id);
    spawn.velocity = order_.direction.value_or(Vec3{0, 0, 1}) * launch_speed() + order_.carrier_velocity;
    if (order_.piece && (spawn.aim == order_.aim || kernels::is_homing(profile_.motion)))
      spawn.target.id = order_.target;
    if (weapon_.path) spawn.ticks = 1;
    return nullptr;
  }

  const char* plan_beam(kernels::Spawn& spawn) const {
    // Along the ground it would graze every bump.
    const auto lifted = [&](const Vec3& point) {
      return units::raised(point, height_of(point) < 0.05F ? 1 : 0);
    };
    spawn.position = lifted(order_.from);
    if (order_.shooter != 0 && !order_.direction && !ground_.in_sight(spawn.position, lifted(order_.aim)))
      return "masked";
    spawn.velocity = unit(order_.direction.value_or(spawn.aim - spawn.position)) * launch_speed();
    if (spawn.target.id != 0) spawn.aim = spawn.aim - order_.aim;
    return nullptr;
  }

  const char* plan_path(kernels::Spawn& spawn) const {
    const auto shot = plan_fuzzy_shot(armoury_.model, ground_, weapon_, order_.from, spawn.aim, order_.serial,
                                      clock_.random(spawn.id, kernels::draw_phase));
    if (!shot) return "out_of_reach";
    if (shot->falls_short && order_.must_reach) return "out_of_reach";
    if (shot->falls_short) spawn.target.id = 0;
    spawn.velocity = shot->path.control;
    spawn.aim = shot->path.to;
    spawn.phase = shot->path.phase;
    spawn.ticks = bounded(shot->time * static_cast<float>(armoury_.model.tick_rate), 1e-3F, 1e7F);
    return nullptr;
  }

  const char* plan_arc(kernels::Spawn& spawn) const {
    if (order_.direction) {
      spawn.velocity = fixed_launch(spawn, weapon_.speed);
    } else if (weapon_.speed == 0 && profile_.motion == kernels::Motion::arc) {
      spawn.velocity = order_.shooter != 0 ? order_.carrier_velocity : release_velocity(spawn.aim);
    } else {
      return solve_arc(spawn);
    }
    return nullptr;
  }

  const char* solve_arc(kernels::Spawn& spawn) const {
    Solution arc = arc_to(spawn.aim);
    // Scatter may have put the aim where no arc gets to.
    if (!(spawn.aim == order_.aim) && (arc.masked || (!arc.velocity && order_.must_reach))) {
      spawn.aim = order_.aim;
      arc = arc_to(spawn.aim);
    }
    if (arc.masked) return "masked";
    if (!arc.velocity && must_reach()) return "out_of_reach";
    spawn.velocity =
        arc.velocity.value_or(unit(level_forward(spawn.aim - order_.from) + Vec3{0, 0, 1}) * weapon_.speed);
    return nullptr;
  }

  struct Solution {
    std::optional<Vec3> velocity;  ///< Empty if the point is out of reach, or masked.
    bool masked = false;
  };

  [[nodiscard]] Solution arc_to(const Vec3& aim) const {
    const auto first = armoury_.aim(order_.weapon, weapon_.arc == scenario::Arc::high, order_.from, aim);
    if (!first || passage(*first, aim) != units::Passage::masked) return {first};
    if (weapon_.arc != scenario::Arc::clear || order_.interceptor) return {.masked = true};
    const auto high = armoury_.aim(order_.weapon, true, order_.from, aim);
    return high && passage(*high, aim) == units::Passage::clear ? Solution{high} : Solution{.masked = true};
  }

  /// A bomb with no aircraft is let go at the level speed that would carry it to its aim in a vacuum.
  [[nodiscard]] Vec3 release_velocity(const Vec3& aim) const {
    const float drop = order_.from.z - aim.z;
    return drop > 1 ? level(aim - order_.from) * root(profile_.gravity / (2 * drop)) : Vec3{};
  }

  void plan_guided(kernels::Spawn& spawn) const {
    const bool cruises = profile_.motion == kernels::Motion::cruise;
    const Vec3 first_leg = (cruises ? choose_route(spawn) : spawn.aim) - order_.from;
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

  /// Raises a homing shot's launch until its curve clears the ground, as far as its law and seeker allow.
  /// Returns whether it will get there.
  bool loft(kernels::Spawn& spawn) const {
    constexpr float step = 6;
    constexpr float margin = 4;
    const Vec3 aim = spawn.aim + Vec3{0, 0, 1};
    const Vec3 offset = aim - spawn.position;
    const auto clear = [&](const Vec3& velocity) {
      return units::passage_of(armoury_.model.world, ground_, weapon_, {spawn.position, velocity, aim}) ==
             units::Passage::clear;
    };
    if (weapon_.vertical_launch) return clear(spawn.velocity);
    const Vec3 forward = level_forward(spawn.velocity);
    const auto at = [&](float degrees) {
      return units::raised(forward * cos_degrees(degrees), sin_degrees(degrees));
    };
    const float natural = atan2_degrees(spawn.velocity.z, length(level(spawn.velocity)));
    // A law turns the nose back only while its gain times the squared cosine of the lead is well over 1.
    constexpr float least_pull = 1.5F;
    const float steerable = atan2_degrees(root(weapon_.gain - least_pull), root(least_pull));
    const float widest = weapon_.seeker.kind == scenario::SeekerKind::none
                             ? steerable
                             : lesser(weapon_.seeker.cone - 15, steerable);
    const float steepest = lesser(atan2_degrees(offset.z, length(level(offset))) + widest, 85.0F);
    for (int steps = 0; steps == 0 || natural + step * static_cast<float>(steps) <= steepest; ++steps) {
      const float elevation = natural + step * static_cast<float>(steps);
      if (!clear(at(elevation - margin))) continue;
      if (steps > 0) spawn.velocity = at(elevation) * length(spawn.velocity);
      return true;
    }
    return clear({});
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
           !ground_.in_sight(from, from + at(elevation - weapon_.least_elevation / 2) * run)) {
      elevation += 5;
    }
    return at(elevation);
  }

  /// Returns the first point that the missile will make for.
  Vec3 choose_route(kernels::Spawn& spawn) const {
    if (weapon_.route == scenario::Route::direct) return spawn.aim;
    spawn.link = routes_->choose(order_.from, spawn.aim, order_.serial);
    const float turn_radius = weapon_.speed * weapon_.speed / std::max(weapon_.steer_limit, 1.0F);
    for (std::uint32_t next = spawn.link; routes_->waypoints()[next].valid; ++next) {
      const Vec3 point{routes_->waypoints()[next].x, routes_->waypoints()[next].y, 0};
      if (level_distance(point, order_.from) > turn_radius) return {point.x, point.y, order_.from.z};
    }
    return spawn.aim;
  }

  const Armoury& armoury_;
  const scenario::Ground& ground_;
  const state::Clock& clock_;
  const state::LaunchOrder& order_;
  RouteBook* routes_;
  const scenario::Weapon& weapon_;
  const kernels::Profile& profile_;
};

}  // namespace

const char* plan_launch(const Armoury& armoury, const state::Clock& clock, std::uint64_t in_flight,
                        const state::LaunchOrder& order, RouteBook* routes, kernels::Spawn& spawn) {
  if (in_flight >= scenario::max_projectiles || clock.next_id >= last_shot_id) return "limit";
  spawn.id = clock.next_id;
  spawn.label = kernels::make_label(static_cast<std::uint32_t>(order.weapon), order.team, order.interceptor);
  return LaunchPlanner(armoury, clock, order, routes).plan(spawn);
}

}  // namespace volley::shots
