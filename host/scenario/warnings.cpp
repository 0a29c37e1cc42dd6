#include "host/scenario/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "host/scenario/model.hpp"
#include "host/scenario/suggest.hpp"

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
    if (walks && unit.route.empty() && unit.team.index != director->team.index) names.insert(unit.name);
  };
  if (director->group.empty()) std::for_each(model.unit.begin(), model.unit.end(), add);
  for (const UnitRef& member : director->group) add(model.unit[member.index]);
  return names;
}

void warn_of_places(const Model& model, const Shores& shores, Warnings& warnings) {
  const auto warn = [&](const std::string& what, const Place& at) {
    warnings.push_back(fmt::format("{}, at [{}, {}]", what, at.x, at.y));
  };
  // With no heightmap there is no shore, and ships and vehicles go anywhere.
  const bool mapped = !model.terrain->heights.empty();
  const std::set<std::string_view> marchers = marchers_of(model);
  for (const UnitSpec& unit : model.unit) {
    const Domain domain = model.types[unit.type.index].domain;
    if (domain == Domain::air) continue;
    const Place& at = unit.position;
    if (at.x < 0 || at.y < 0 || at.x > model.world.size.x || at.y > model.world.size.y) {
      warn(fmt::format("unit {} stands off the map", in_quotes(unit.name)), at);
    } else if (mapped && shores.wet(at) != (domain == Domain::sea)) {
      warn(fmt::format("unit {} stands {}", in_quotes(unit.name),
                       domain == Domain::sea ? "on dry land" : "in water"),
           at);
    } else if (mapped) {
      Place from = at;
      for (const Place& to : marchers.contains(unit.name) ? std::vector{*model.director->exit} : unit.route) {
        if (!shores.crossed(std::exchange(from, to), to)) continue;
        warn(fmt::format("unit {} will stop at a shore, short of its goal", in_quotes(unit.name)), to);
        break;
      }
    }
  }
  if (!mapped || !model.director) return;
  for (const Place& zone : model.director->zones.at) {
    if (shores.wet(zone)) warn("a landing zone lies in water", zone);
  }
}

}  // namespace

std::vector<std::string> warnings_for(const Model& model, const Shores& shores) {
  Warnings warnings;
  warn_of_raids(model, warnings);
  if (model.tick_rate < 10) {
    warnings.emplace_back(
        "below a tick_rate of 10, shots can miss, because hits are swept along straight lines");
  }
  warn_of_commands(model, warnings);
  warn_of_places(model, shores, warnings);
  constexpr std::size_t most = 10;
  if (const std::size_t count = warnings.size(); count > most) {
    warnings.resize(most);
    warnings.push_back(fmt::format("and {} more", count - most));
  }
  return warnings;
}

}  // namespace volley::scenario
