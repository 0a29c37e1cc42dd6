#include <algorithm>

#include "host/capi/handles.hpp"
#include "host/scenario/model.hpp"

namespace volley::capi {
namespace {

Place place_at(const volley_vec3& position, bool on_ground) {
  return {position.x, position.y, on_ground ? std::nullopt : std::optional(position.z)};
}

std::string unit_to_place(volley_battle& handle, const volley_place_def& def) {
  if ((def.name == nullptr) == (def.id == 0)) {
    throw Fault(VOLLEY_BAD_ARGUMENT, "give one of `def->name` and `def->id`");
  }
  if (def.name != nullptr) return def.name;

  const std::span<const volley_unit> units = handle.units.of(handle.battle);
  const auto unit = std::ranges::lower_bound(units, def.id, {}, &volley_unit::id);
  if (unit != units.end() && unit->id == def.id) return unit->name;

  const std::string id = std::to_string(def.id);
  const std::span<const Id> projectiles = handle.battle.projectiles().id;
  if (std::ranges::find(projectiles, def.id) == projectiles.end()) {
    throw InputError("place: no unit has the id " + id);
  }
  throw Fault(VOLLEY_REFUSED, "place: " + id + " is a projectile, and only the engine moves projectiles");
}

}  // namespace

extern "C" volley_status volley_battle_command(volley_battle* battle, const char* command) {
  return guarded([&] {
    volley_battle& handle = whole_battle(battle);
    const Command parsed = parse_command(&need(command, "command"));
    if (const std::string fault = scenario::stray_key_fault(parsed); !fault.empty()) throw InputError(fault);
    handle.battle.command(parsed);
  });
}

extern "C" volley_status volley_battle_spawn(volley_battle* battle, const volley_spawn_def* def) {
  return guarded([&] {
    const volley_spawn_def given = definition(def);
    whole_battle(battle).battle.command({.action = Action::spawn,
                                         .unit = &need(given.name, "def->name"),
                                         .team = given.team != nullptr ? given.team : "",
                                         .name = &need(given.type, "def->type"),
                                         .to = place_at(given.position, given.on_ground),
                                         .heading = given.heading});
  });
}

extern "C" volley_status volley_battle_place(volley_battle* battle, const volley_place_def* def) {
  return guarded([&] {
    volley_battle& handle = whole_battle(battle);
    const volley_place_def given = definition(def);
    handle.battle.command({.action = Action::place,
                           .unit = unit_to_place(handle, given),
                           .to = place_at(given.position, given.on_ground),
                           .velocity = from_c(given.velocity),
                           .heading = given.heading});
  });
}

}  // namespace volley::capi
