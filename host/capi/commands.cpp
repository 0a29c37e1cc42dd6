#include "host/battle/inbox.hpp"
#include "host/capi/handles.hpp"
#include "host/scenario/model.hpp"

namespace volley::capi {
namespace {

Place place_at(const volley_vec3& position, bool on_ground) {
  return {position.x, position.y, on_ground ? std::nullopt : std::optional(position.z)};
}

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

std::optional<std::uint64_t> tag_from(std::uint64_t tag) {
  return tag != 0 ? std::optional(tag) : std::nullopt;
}

Command spawn_of(const volley_spawn_def& def) {
  return {.action = Action::spawn,
          .unit = text_of(def.name),
          .team = text_of(def.team),
          .name = &need(def.type, "def->type"),
          .to = place_at(def.position, def.on_ground),
          .heading = def.heading,
          .issuer = text_of(def.issuer),
          .tag = tag_from(def.tag)};
}

/// Like guarded(), but a command that addresses a projectile has a status of its own.
template <class Work>
volley_status commanded(const Work& work) {
  return guarded([&] {
    try {
      work();
    } catch (const battle::NotAUnit& error) {
      throw Fault(VOLLEY_REFUSED, error.what());
    }
  });
}

}  // namespace

extern "C" VOLLEY_API volley_status volley_battle_command(volley_battle* battle, const char* command) {
  return commanded([&] {
    volley_battle& handle = whole_battle(battle);
    const Command parsed = parse_command(&need(command, "command"));
    if (const std::string fault = scenario::stray_key_fault(parsed); !fault.empty()) throw InputError(fault);
    handle.battle.command(parsed);
  });
}

extern "C" VOLLEY_API volley_status volley_battle_spawn(volley_battle* battle, const volley_spawn_def* def) {
  return guarded([&] {
    const volley_spawn_def given = definition(def);
    need(given.name, "def->name");
    whole_battle(battle).battle.command(spawn_of(given));
  });
}

extern "C" VOLLEY_API volley_status volley_battle_spawn_unit(volley_battle* battle,
                                                             const volley_spawn_def* def, volley_id* id) {
  return guarded([&] {
    need(id, "id") = 0;
    *id = whole_battle(battle).battle.spawn(spawn_of(definition(def)));
  });
}

extern "C" VOLLEY_API volley_status volley_battle_fire(volley_battle* battle, const volley_fire_def* def,
                                                       volley_id* id) {
  return commanded([&] {
    need(id, "id") = 0;
    const volley_fire_def given = definition(def);
    *id = whole_battle(battle).battle.fire(
        {.name = &need(given.weapon, "def->weapon"),
         .to = given.target == 0 ? std::optional(place_at(given.position, given.on_ground)) : std::nullopt,
         .id = given.shooter,
         .target_id = given.target,
         .issuer = text_of(given.issuer),
         .tag = tag_from(given.tag)});
  });
}

extern "C" VOLLEY_API volley_status volley_battle_place(volley_battle* battle, const volley_place_def* def) {
  return commanded([&] {
    volley_battle& handle = whole_battle(battle);
    const volley_place_def given = definition(def);
    if ((given.name == nullptr) == (given.id == 0))
      throw Fault(VOLLEY_BAD_ARGUMENT, "give one of `def->name` and `def->id`");
    handle.battle.command({.action = Action::place,
                           .unit = text_of(given.name),
                           .to = place_at(given.position, given.on_ground),
                           .velocity = from_c(given.velocity),
                           .heading = given.heading,
                           .id = given.id});
  });
}

extern "C" VOLLEY_API volley_status volley_battle_place_many(volley_battle* battle,
                                                             const volley_place_many_def* def) {
  return commanded([&] {
    volley_battle& handle = whole_battle(battle);
    const volley_place_many_def given = definition(def);
    if (given.count == 0) return;
    need(given.ids, "def->ids");
    need(given.positions, "def->positions");
    std::vector<Placement> placements(given.count);
    for (std::size_t i = 0; i < given.count; ++i) {
      placements[i] = {given.ids[i], from_c(given.positions[i]),
                       given.velocities != nullptr ? from_c(given.velocities[i]) : Vec3{},
                       given.headings != nullptr ? given.headings[i] : 0, given.on_ground};
    }
    handle.battle.place(placements);
  });
}

}  // namespace volley::capi
