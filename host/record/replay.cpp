#include "host/record/replay.hpp"

#include <span>

#include "host/record/run_layout.hpp"

namespace volley::record {
namespace {

/// Gives the battle the commands that are due, and drops them from `commands`. False if it refuses one.
bool give_commands(Battle& battle, std::span<const RecordedCommand>& commands) {
  for (; !commands.empty() && commands.front().tick == battle.tick(); commands = commands.subspan(1)) {
    try {
      battle.command(parse_command(commands.front().text));
    } catch (const InputError&) {
      return false;
    }
  }
  return true;
}

}  // namespace

Scenario restore_scenario(const std::string& path, const std::string& resolved, const Terrain& terrain) {
  try {
    return Scenario::restore(resolved, terrain);
  } catch (const InputError& error) {
    throw InputError(path + ": its scenario cannot be used: " + error.what());
  }
}

std::optional<Difference> replay(const Recording& recording, Battle& battle,
                                 const std::function<void()>& after_step) {
  constexpr std::size_t block = 4096;
  const RecordingInfo& info = recording.info();
  const std::vector<RecordedCommand> all_commands = recording.commands();
  std::span<const RecordedCommand> commands = all_commands;
  std::uint32_t earliest = 0;
  while (battle.tick() < info.ticks) {
    for (TickHashes& kept : recording.hashes(battle.tick(), block)) {
      if (battle.done()) return Difference{kept.tick, earliest, "length"};
      if (!give_commands(battle, commands)) return Difference{kept.tick, earliest, "command"};
      battle.step();
      if (after_step) after_step();
      if (event_hash(battle.events()) != kept.events) return Difference{kept.tick, earliest, "events"};
      const bool last = battle.tick() == info.ticks;
      if (!kept.state && !last) continue;
      const std::uint64_t state = battle.state_hash();
      if (state != kept.state.value_or(state) || (last && state != info.summary.state_hash)) {
        return Difference{kept.tick, earliest, "state"};
      }
      earliest = battle.tick();
    }
  }
  if (info.ticks == 0 && battle.state_hash() != info.summary.state_hash) return Difference{0, 0, "state"};
  if (info.ending == Ending::complete && !battle.done()) return Difference{info.ticks, earliest, "length"};
  return std::nullopt;
}

}  // namespace volley::record
