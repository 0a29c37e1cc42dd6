#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "host/scenario/command_fields.hpp"
#include "host/scenario/reader.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

void check_world(const WorldSpec& world) {
  const std::size_t points = world.waypoints.empty() ? 8 : world.waypoints.size();
  if (points > 1024) world.origin.fail("waypoints", "there may be at most 1024");
  for (const std::vector<int>& leg : world.legs) {
    if (leg.size() != 2)
      world.origin.fail("legs", "each leg must be a pair of waypoint numbers, such as [1, 2]");
    if (leg[0] == leg[1]) world.origin.fail("legs", fmt::format("a leg joins waypoint {} to itself", leg[0]));
    if (const int last = std::max(leg[0], leg[1]); static_cast<std::size_t>(last) > points) {
      world.origin.fail("legs", fmt::format("there is no waypoint {}; there are {}", last, points));
    }
  }
}

/// Explicit steps overshoot once drag takes much of a shot's speed within one of them.
void check_stiffness(const Weapon& weapon, const Model& model) {
  if (weapon.drag == 0 || model.world.atmosphere == Atmosphere::none) return;
  const float push =
      std::max({weapon.boost_thrust, weapon.sustain_thrust, weapon.pulse_thrust}) + model.world.gravity;
  const float fastest = std::max(weapon.speed, std::sqrt(push / weapon.drag));
  constexpr float sub_steps = 4;
  constexpr float greatest_share = 0.5F;
  const float least_rate = weapon.drag * fastest / (sub_steps * greatest_share);
  if (least_rate <= static_cast<float>(model.tick_rate)) return;
  weapon.origin.fail("drag",
                     fmt::format("{} at {:.0f} wm/s is too much for {} ticks a second to follow; lower the "
                                 "drag or the speed, or raise tick_rate to {:.0f}",
                                 weapon.drag, fastest, model.tick_rate, std::ceil(least_rate)));
}

void check_weapon(const Weapon& weapon, const Model& model) {
  if (!weapon.path) {
    if (weapon.flight == Flight::cruise && weapon.speed == 0) {
      weapon.origin.fail("speed", "a cruise missile needs a speed above 0");
    }
    check_stiffness(weapon, model);
  } else if (weapon.speed == 0 && weapon.path->base == PathBase::ballistic) {
    weapon.origin.fail("speed", "a ballistic path needs a launch speed above 0");
  } else if (weapon.speed == 0 && weapon.path->flight_time == 0) {
    weapon.origin.fail("speed", "a path needs a speed above 0, or a path.flight_time");
  }
}

void check_unit(const UnitSpec& unit, const Model& model) {
  if (!unit.team) unit.origin.fail("team", "must not be empty");
  const UnitType& type = model.types[unit.type.index];
  if (!unit.route.empty() && !unit.speed && type.speed == 0 && type.domain != Domain::air) {
    unit.origin.fail("route", fmt::format("a {} cannot move; give the unit a `speed`", type.name));
  }
}

void require_one_of(const Origin& origin, const char* first, bool has_first, const char* second,
                    bool has_second) {
  if (has_first && has_second) origin.fail(second, fmt::format("give `{}` or `{}`, not both", first, second));
  if (!has_first && !has_second) origin.fail("", fmt::format("needs `{}` or `{}`", first, second));
}

/// How many times a raid starts before the battle ends. One that is on call is taken to be called at once.
std::int64_t starts_of(const RaidSpec& raid, const Model& model) {
  if (!raid.every) {
    if (raid.times) raid.origin.fail("times", "needs `every`, the seconds from one start to the next");
    return 1;
  }
  if (*raid.every * model.tick_rate < 1 - 1e-6)
    raid.origin.fail("every", fmt::format("is less than a tick, which is 1/{} s", model.tick_rate));
  const double seconds = std::max(0.0, model.duration - (raid.on_call ? 0 : raid.start));
  const auto starts = static_cast<std::int64_t>(std::ceil(seconds / *raid.every));
  return raid.times ? std::min<std::int64_t>(starts, *raid.times) : starts;
}

void check_raids(const Model& model) {
  std::int64_t total = 0;
  for (const RaidSpec& raid : model.raid) {
    if (!raid.team) raid.origin.fail("team", "must not be empty");
    require_one_of(raid.origin, "from", raid.from.has_value(), "shooter", static_cast<bool>(raid.shooter));
    require_one_of(raid.origin, "target", static_cast<bool>(raid.target), "at", raid.at.has_value());
    if (raid.shooter && model.unit[raid.shooter.index].team.index != raid.team.index) {
      raid.origin.fail("team", fmt::format("its shooter {} is on the team {}; leave `team` out to use that",
                                           in_quotes(raid.shooter.name),
                                           in_quotes(model.unit[raid.shooter.index].team.name)));
    }
    total += raid.count * starts_of(raid, model);
    if (total > max_projectiles) {
      raid.origin.fail("count", fmt::format("brings the raids to {} projectiles, past the limit of {}", total,
                                            max_projectiles));
    }
  }
}

bool adds_no_units(const Command& command) { return command.count == spawns_none; }

void check_scripted(const Model& model, Command command, const Origin& origin) {
  if (adds_no_units(command)) command.count = 1;
  check_command(model, command, origin);
}

void check_trigger(const TriggerSpec& trigger, const Model& model) {
  if (trigger.times && !trigger.every)
    trigger.origin.fail("times", "needs `every`, the least seconds between firings");
  for (std::size_t i = 0; i < trigger.orders.size(); ++i) {
    const Origin& origin = trigger.commands[i].origin;
    check_scripted(model, trigger.orders[i], origin);
    if (const std::string fault = defence_command_fault(model, trigger.orders[i]); !fault.empty())
      origin.fail("name", fault);
  }
}

}  // namespace

void check_model(Model& model) {
  if (!model.player) model.origin.fail("player", "must not be empty");
  check_world(model.world);
  for (const Weapon& weapon : model.weapons) check_weapon(weapon, model);
  for (const UnitSpec& unit : model.unit) check_unit(unit, model);
  check_raids(model);
  for (const TimedCommand& timed : model.commands) check_scripted(model, timed.command, timed.origin);
  std::erase_if(model.commands, [](const TimedCommand& timed) { return adds_no_units(timed.command); });
  for (TriggerSpec& trigger : model.trigger) {
    check_trigger(trigger, model);
    std::erase_if(trigger.orders, adds_no_units);
  }
}

}  // namespace volley::scenario
