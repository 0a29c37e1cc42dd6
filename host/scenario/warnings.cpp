#include "host/scenario/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/scenario/model.hpp"
#include "host/scenario/suggest.hpp"
#include "host/scenario/ways.hpp"

namespace volley::scenario {
namespace {

using Warnings = std::vector<std::string>;

bool too_late(const Model& model, double time) {
  return model.tick_at(time) >= model.tick_at(model.duration);
}

void warn_of_raids(const Model& model, Warnings& warnings) {
  for (const RaidSpec& raid : model.raid) {
    const double last = raid.start + raid.interval * (raid.count - 1);
    if (!raid.on_call && raid.count > 0 && too_late(model, last)) {
      warnings.push_back(fmt::format("raid {} makes its last launch at {:g} s, but the battle ends at {:g} s",
                                     in_quotes(raid.name), last, model.duration));
    }
    const Weapon& weapon = model.weapons[raid.weapon.index];
    const bool guided = !weapon.path && (weapon.flight == Flight::homing || weapon.flight == Flight::cruise);
    if (guided && weapon.steer_floor == 0 && model.world.atmosphere == Atmosphere::none) {
      warnings.push_back(
          fmt::format("raid {} cannot steer, because there is no air and its weapon has no steer_floor",
                      in_quotes(raid.name)));
    }
    if (raid.target && model.unit[raid.target.index].team.index == raid.team.index) {
      warnings.push_back(fmt::format("raid {} is aimed at {}, which is on its own team, {}",
                                     in_quotes(raid.name), in_quotes(raid.target.name),
                                     in_quotes(raid.team.name)));
    } else if (raid.target && !model.are_enemies(model.unit[raid.target.index].team.index, raid.team.index)) {
      warnings.push_back(fmt::format("raid {} is aimed at {}, which is an ally of its team, {}",
                                     in_quotes(raid.name), in_quotes(raid.target.name),
                                     in_quotes(raid.team.name)));
    }
  }
}

void warn_of_commands(const Model& model, Warnings& warnings) {
  std::set<std::string_view> fixed;
  for (const UnitSpec& unit : model.unit) {
    if (model.types[unit.type.index].domain != Domain::air && model.speed_of(unit) == 0)
      fixed.insert(unit.name);
  }
  for (const TimedCommand& timed : model.commands) {
    if (too_late(model, timed.time)) {
      warnings.push_back(fmt::format("the command '{}' is at {:g} s, but the battle ends at {:g} s",
                                     name_of(timed.command.action), timed.time, model.duration));
    } else if (timed.command.action == Action::move && fixed.contains(timed.command.unit)) {
      warnings.push_back(fmt::format("unit {} is told to move at {:g} s, but has no speed",
                                     in_quotes(timed.command.unit), timed.time));
    }
  }
}

/// The names of the units that set off for the director's exit.
std::set<std::string_view> marchers_of(const Model& model) {
  std::set<std::string_view> names;
  const auto& director = model.director;
  if (!director || !director->exit || !director->march) return names;
  const auto add = [&](const UnitSpec& unit) {
    const bool walks = model.types[unit.type.index].domain == Domain::ground && model.speed_of(unit) > 0;
    if (walks && unit.route.empty() && model.are_enemies(unit.team.index, director->team.index))
      names.insert(unit.name);
  };
  if (director->group.empty()) std::for_each(model.unit.begin(), model.unit.end(), add);
  for (const UnitRef& member : director->group) add(model.unit[member.index]);
  return names;
}

/// Where `move` commands send each unit, until it is first placed and so may be anywhere.
std::map<std::string_view, std::vector<Place>> moves_of(const Model& model) {
  std::map<std::string_view, std::vector<Place>> moves;
  std::set<std::string_view> placed;
  for (const TimedCommand& timed : model.commands) {
    const Command& command = timed.command;
    if (command.action == Action::place) placed.insert(command.unit);
    if (command.action == Action::move && command.to && !placed.contains(command.unit))
      moves[command.unit].push_back(*command.to);
  }
  return moves;
}

Vec3 level_of(const Place& place) { return {place.x, place.y, 0}; }

void warn_at(const std::string& what, const Place& at, Warnings& warnings) {
  warnings.push_back(fmt::format("{}, at [{}, {}]", what, at.x, at.y));
}

/// Warns of the first goal to which a unit has no way.
void warn_of_goals(const UnitSpec& unit, const Wayfinder& finder, const std::vector<Place>& goals,
                   Warnings& warnings) {
  Vec3 from = level_of(unit.position);
  for (const Place& place : goals) {
    const Vec3 goal = level_of(place);
    if (!finder.has_way(from, goal)) {
      const bool steep = finder.reach(finder.nearest_approach(from, goal), goal).bar == Bar::slope;
      return warn_at(fmt::format("unit {} will stop at {}, short of its goal", in_quotes(unit.name),
                                 steep ? "too steep a slope" : "a shore"),
                     place, warnings);
    }
    from = goal;
  }
}

void warn_of_places(const Model& model, const Ways* ways, Warnings& warnings) {
  const std::set<std::string_view> marchers = marchers_of(model);
  const auto moves = moves_of(model);
  for (const UnitSpec& unit : model.unit) {
    const Domain domain = model.types[unit.type.index].domain;
    if (domain == Domain::air) continue;
    const Place& at = unit.position;
    const auto stands = [&](const char* where) {
      warn_at(fmt::format("unit {} stands {}", in_quotes(unit.name), where), at, warnings);
    };
    if (at.x < 0 || at.y < 0 || at.x > model.world.size.x || at.y > model.world.size.y) {
      stands("off the map");
      continue;
    }
    if (ways == nullptr) continue;
    std::vector<Place> goals = marchers.contains(unit.name) ? std::vector{*model.director->exit} : unit.route;
    if (const auto sent = moves.find(unit.name); sent != moves.end())
      goals.insert(goals.end(), sent->second.begin(), sent->second.end());
    if (model.speed_of(unit) == 0) goals.clear();
    const Wayfinder& finder = ways->of(unit.type.index);
    switch (finder.bar_at(level_of(at))) {
      case Bar::shore:
        stands(domain == Domain::sea ? "on dry land" : "in water");
        break;
      case Bar::slope:
        if (!goals.empty()) stands("on too steep a slope");
        break;
      case Bar::none:
        warn_of_goals(unit, finder, goals, warnings);
        break;
    }
  }
  if (ways == nullptr || !model.director || !model.director->exit) return;
  const Wayfinder& troops = ways->of(model.director->waves.troop.index);
  for (const Place& zone : model.director->zones.at) {
    const Bar bar = troops.bar_at(level_of(zone));
    if (bar == Bar::shore) warn_at("a landing zone lies in water", zone, warnings);
    if (bar == Bar::slope) warn_at("a landing zone lies on too steep a slope", zone, warnings);
  }
}

}  // namespace

std::vector<std::string> warnings_for(const Model& model, const Ways* ways) {
  Warnings warnings;
  warn_of_idlers(model, warnings);
  warn_of_raids(model, warnings);
  if (model.tick_rate < 10) {
    warnings.emplace_back(
        "below a tick_rate of 10, shots can miss, because hits are swept along straight lines");
  }
  warn_of_commands(model, warnings);
  warn_of_places(model, ways, warnings);
  constexpr std::size_t most = 10;
  if (const std::size_t count = warnings.size(); count > most) {
    warnings.resize(most);
    warnings.push_back(fmt::format("and {} more", count - most));
  }
  return warnings;
}

}  // namespace volley::scenario
