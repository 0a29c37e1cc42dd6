#pragma once

#include <map>
#include <optional>
#include <string>

#include "host/world/field_state.hpp"

namespace volley::world {

/// The type of each unit, by name, that commands waiting for the next tick will add.
using QueuedSpawns = std::map<std::string, int>;

/// Throws InputError if a command cannot be obeyed after those already queued. Adds a spawn to `spawns`.
void admit_command(FieldState& state, const Command& command, QueuedSpawns& spawns);

/// Whom a command was for.
struct Addressee {
  Unit* unit = nullptr;
  std::uint8_t team = 0;
};

/// Applies the world's own part of a command. Nothing is returned if its unit does not exist.
std::optional<Addressee> apply_command(FieldState& state, const Command& command);

}  // namespace volley::world
