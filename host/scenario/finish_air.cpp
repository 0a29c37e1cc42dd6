#include <fmt/core.h>

#include <map>

#include "host/scenario/model.hpp"

namespace volley::scenario {
namespace {

void check_airframe(const UnitType& type) {
  const AircraftSpec& aircraft = *type.aircraft;
  if (type.domain != Domain::air) {
    type.origin.fail("aircraft",
                     fmt::format("type '{}' has a pilot, so it needs domain = \"air\"", type.name));
  }
  if (type.speed <= 0) {
    type.origin.fail("speed", fmt::format("aircraft '{}' needs a cruising speed above 0", type.name));
  }
  if (type.speed > aircraft.top_speed) {
    type.origin.fail("speed", fmt::format("aircraft '{}' has speed {}, above its aircraft.top_speed of {}",
                                          type.name, type.speed, aircraft.top_speed));
  }
  if (aircraft.airframe == Airframe::jet && type.speed < aircraft.least_speed) {
    type.origin.fail("speed", fmt::format("jet '{}' has speed {}, below its aircraft.least_speed of {}",
                                          type.name, type.speed, aircraft.least_speed));
  }
}

void check_slots(const Model& model, const UnitType& type) {
  if (type.slots.size() > max_slots) {
    type.origin.fail("slots", fmt::format("type '{}' has {} slots, and the limit is {}", type.name,
                                          type.slots.size(), max_slots));
  }
  for (const SlotSpec& slot : type.slots) {
    if (slot.least_range >= slot.range) {
      slot.origin.fail("least_range", fmt::format("least_range must be under the range of {}", slot.range));
    }
    if (slot.kind == SlotKind::gun && slot.weapon && model.weapons[slot.weapon.index].speed <= 0) {
      slot.origin.fail("kind", fmt::format("'{}' has no speed, so it cannot be a gun", slot.weapon.name));
    }
  }
}

bool has_a_pilot(const Model& model, const UnitSpec& unit) {
  return unit.piloted && model.types[unit.type.index].aircraft.has_value();
}

bool has_a_crew(const Model& model, const UnitSpec& unit) {
  const UnitType& type = model.types[unit.type.index];
  return has_a_pilot(model, unit) || !type.slots.empty() || type.contact_weapon;
}

void check_leader(const Model& model, const UnitSpec& unit) {
  const UnitSpec& leader = model.unit[unit.leader.index];
  const auto refuse = [&](const char* cause) {
    unit.origin.fail("leader", fmt::format("'{}' cannot lead: it {}", unit.leader.name, cause));
  };
  if (!has_a_pilot(model, leader)) refuse("has no pilot");
  if (leader.team.index != unit.team.index) refuse("is on another team");
  if (leader.leader) refuse("is itself a wingman");
}

void check_pilot_orders(const Model& model, const UnitSpec& unit) {
  if (!has_a_pilot(model, unit)) {
    const char* key = unit.leader ? "leader" : unit.home ? "home" : nullptr;
    if (key != nullptr) unit.origin.fail(key, fmt::format("'{}' is only for a unit with a pilot", key));
  }
  if (unit.attack && !has_a_crew(model, unit))
    unit.origin.fail("attack", "'attack' is only for a unit with a pilot or weapon slots");
  if (unit.leader) check_leader(model, unit);
  if (unit.attack && model.unit[unit.attack.index].team.index == unit.team.index) {
    unit.origin.fail("attack", fmt::format("'{}' is on the same team", unit.attack.name));
  }
  if (unit.attack && !model.are_enemies(model.unit[unit.attack.index].team.index, unit.team.index))
    unit.origin.fail("attack", fmt::format("'{}' is an ally", unit.attack.name));
}

/// A unit that is spawned later cannot be checked here.
void check_pilot_commands(const Model& model) {
  std::map<std::string_view, const UnitSpec*> units;
  for (const TimedCommand& timed : model.commands) {
    const Command& command = timed.command;
    const bool by_hand = command.action == Action::fly || command.action == Action::hover;
    if (!by_hand && command.action != Action::attack) continue;
    if (units.empty()) {
      for (const UnitSpec& unit : model.unit) units.emplace(unit.name, &unit);
    }
    const auto found = units.find(command.unit);
    if (found == units.end()) continue;
    if (!(by_hand ? has_a_pilot(model, *found->second) : has_a_crew(model, *found->second))) {
      timed.origin.fail("unit",
                        fmt::format("'{}' has no pilot{}", command.unit, by_hand ? "" : " or gunner"));
    }
    if (by_hand && model.types[found->second->type.index].aircraft->airframe != Airframe::helicopter) {
      timed.origin.fail("unit", fmt::format("'{}' is not a helicopter", command.unit));
    }
  }
}

void check_waves(const Model& model, const WaveSpec& waves) {
  const auto walks = [](const UnitType& type) { return type.domain == Domain::ground && type.speed > 0; };
  if (!waves.transport || !model.types[waves.transport.index].aircraft) {
    waves.origin.fail("transport", fmt::format("'{}' is not an aircraft with a pilot", waves.transport.name));
  }
  if (!waves.troop || !walks(model.types[waves.troop.index])) {
    waves.origin.fail("troop", fmt::format("'{}' is not a ground unit that can move", waves.troop.name));
  }
  if (!waves.patrol ||
      !(model.types[waves.patrol.index].aircraft || walks(model.types[waves.patrol.index]))) {
    waves.origin.fail("patrol", fmt::format("'{}' is neither an aircraft with a pilot nor a ground unit that "
                                            "can move",
                                            waves.patrol.name));
  }
}

void check_director(const Model& model, const DirectorSpec& director) {
  if (!director.team) director.origin.fail("team", "the director needs a team");
  std::vector<bool> listed(model.unit.size());
  for (const UnitRef& member : director.group) {
    if (!member) director.origin.fail("group", "a member of the group has no name");
    if (model.unit[member.index].team.index == director.team.index) {
      director.origin.fail("group", fmt::format("'{}' is on the director's own team", member.name));
    }
    if (!model.are_enemies(model.unit[member.index].team.index, director.team.index))
      director.origin.fail("group", fmt::format("'{}' is an ally of the director", member.name));
    if (listed[member.index]) director.origin.fail("group", fmt::format("'{}' is listed twice", member.name));
    listed[member.index] = true;
  }
  if (!director.exit && director.emplacement.empty() && !director.strikes) {
    director.origin.fail("exit",
                         "the director has nothing to do: give it an exit, an emplacement or strikes");
  }
  if (director.zones.at.size() > max_landing_zones) {
    director.zones.origin.fail("at", fmt::format("the limit is {} landing zones", max_landing_zones));
  }
  if (director.strikes && !director.strikes->weapon) {
    director.strikes->origin.fail("weapon", "strikes need a weapon");
  }
  check_waves(model, director.waves);
}

}  // namespace

void finish_air(Model& model) {
  for (const UnitType& type : model.types) {
    if (type.aircraft) check_airframe(type);
    check_slots(model, type);
  }
  for (const UnitSpec& unit : model.unit) check_pilot_orders(model, unit);
  check_pilot_commands(model);
  if (model.world.cloud.size() > max_clouds) {
    model.world.origin.fail("cloud", fmt::format("the limit is {} clouds", max_clouds));
  }
  if (model.director) check_director(model, *model.director);
}

}  // namespace volley::scenario
