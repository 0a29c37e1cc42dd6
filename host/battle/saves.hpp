// What a save holds, and how two battles differ.
#pragma once

#include "host/battle/engine.hpp"

// clang-format off
namespace volley::state {
VOLLEY_STATE_OF(Terrain, (_, columns), (_, rows), (_, heights))
}  // namespace volley::state

namespace volley::battle {

/// The names here, and of every field inside them, are part of the format.
struct SaveContents {
  VOLLEY_STATE(SaveContents,
    (std::string, scenario),              ///< Its resolved text.
    (Terrain, terrain),
    (std::vector<std::string>, commands), ///< Those queued for the next tick, as format_command writes them.
    (WorldState, world),
    (std::vector<kernels::Projectile>, projectiles))
};
// clang-format on

std::vector<std::byte> write_save(const SaveContents& contents);
/// Throws state::Fault.
SaveContents read_save(std::span<const std::byte> bytes);

SaveContents contents_of(Engine& engine);
/// Throws state::Fault or InputError if the contents are not those of a battle.
std::unique_ptr<Engine> engine_from(SaveContents contents, const EngineOptions& options,
                                    std::optional<double> duration);

std::vector<Difference> compare(Engine& ours, Engine& theirs, std::size_t most);

}  // namespace volley::battle
