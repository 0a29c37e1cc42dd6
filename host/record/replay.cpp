#include "host/record/replay.hpp"

#include <algorithm>
#include <span>

#include "host/record/event_match.hpp"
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

/// The first step obeys the commands that were waiting in the recording's save, and the recording lists
/// those too. A trial step counts them, so that they are not given twice.
std::span<const RecordedCommand> without_waiting(std::span<const RecordedCommand> commands, Battle& battle) {
  if (battle.tick() == 0 || commands.empty() || commands.front().tick != battle.tick()) return commands;
  const Snapshot before = battle.snapshot();
  battle.step();
  const std::size_t waiting = battle.commands().size();
  battle.restore(before);
  return commands.subspan(std::min(waiting, commands.size()));
}

}  // namespace

Scenario restore_scenario(const std::string& path, const std::string& resolved, const Terrain& terrain) {
  try {
    return Scenario::restore(resolved, terrain);
  } catch (const InputError& error) {
    throw InputError(path + ": its scenario cannot be used: " + error.what());
  }
}

Battle starting_battle(const Recording& recording, const EngineOptions& options) {
  const RecordingInfo& info = recording.info();
  if (info.start.tick == 0)
    return Battle(restore_scenario(recording.path(), info.scenario, info.terrain), options, info.seed);
  Battle battle = Battle::load(info.start.save, options, recording.path() + ": the save that it starts from");
  if (battle.tick() != info.start.tick) {
    throw InputError(recording.path() + ": the file is damaged: /save is not of its first tick");
  }
  return battle;
}

std::optional<Divergence> replay(const Recording& recording, Battle& battle,
                                 const std::function<void()>& after_step) {
  constexpr std::size_t block = 4096;
  const RecordingInfo& info = recording.info();
  const bool compare_states = info.hash_kind == current_hash_kind;
  const std::vector<RecordedCommand> all_commands = recording.commands();
  std::span<const RecordedCommand> commands = without_waiting(all_commands, battle);
  EventsByTick recorded_events(recording);
  std::uint64_t events_matched = 0;
  std::uint32_t earliest = info.start.tick;
  while (battle.tick() < info.ticks) {
    for (TickHashes& kept : recording.hashes(battle.tick(), block)) {
      if (battle.done()) return Divergence{kept.tick, earliest, "length"};
      if (!give_commands(battle, commands)) return Divergence{kept.tick, earliest, "command"};
      battle.step();
      if (after_step) after_step();
      if (!compare_states) {
        std::string event = event_difference(recorded_events.through(kept.tick), battle.events());
        if (!event.empty()) return Divergence{kept.tick, earliest, "events", std::move(event)};
        continue;
      }
      if (event_hash(battle.events()) != kept.events) {
        const std::vector<Event> recorded = EventsByTick(recording, events_matched).through(kept.tick);
        return Divergence{kept.tick, earliest, "events", event_difference(recorded, battle.events())};
      }
      events_matched += battle.events().size();
      const bool last = battle.tick() == info.ticks;
      if (!kept.state && !last) continue;
      const std::uint64_t state = battle.state_hash();
      if (state != kept.state.value_or(state) || (last && state != info.summary.state_hash)) {
        return Divergence{kept.tick, earliest, "state"};
      }
      earliest = battle.tick();
    }
  }
  if (compare_states && info.ticks == info.start.tick && battle.state_hash() != info.summary.state_hash) {
    return Divergence{info.ticks, info.ticks, "state"};
  }
  if (info.ending == Ending::complete && !battle.done()) return Divergence{info.ticks, earliest, "length"};
  return std::nullopt;
}

}  // namespace volley::record
