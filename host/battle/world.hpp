#pragma once

#include <vector>

#include "host/air/air_forces.hpp"
#include "host/battle/defence_link.hpp"
#include "host/world/commands.hpp"
#include "host/world/field_state.hpp"
#include "host/world/resolve.hpp"
#include "host/world/sensing.hpp"

namespace volley::battle {

/// One battle's state on the host, with the rules that act on it. A value: a copy is a snapshot.
class World final : public world::LeakJudge {
 public:
  World(world::Armoury& armoury, std::uint64_t seed, bool list_events);

  [[nodiscard]] bool done() const { return state.tick >= end_tick_; }
  [[nodiscard]] bool scan_due() const { return state.tick == next_scan_; }
  /// Nothing but its projectiles can change in this tick, so the stages before flight may pass it by.
  [[nodiscard]] bool resting() const { return state.tick < rest_until_; }

  void queue(const Command& command);
  /// Obeys the scenario's commands that are due, then the queued ones.
  void obey_commands();
  void plan_scan(std::uint32_t number, kernels::Sweep& sweep);
  void finish_scan(const kernels::Sweep& sweep, std::span<const kernels::Contact> contacts);
  void decide();
  /// Returns whether the bodies have changed.
  bool move();
  /// The damage stage, which ends the tick. It adds the slots of the shots that have ended to `freed`.
  void settle(std::span<const kernels::Note> notes, std::vector<kernels::Slot>& freed) {
    if (!notes.empty() || !state.doomed.empty() || !state.outcomes.empty()) {
      world::resolve(state, notes, *this, freed);
      if (!state.outcomes.empty()) rest_until_ = 0;
    }
    ++state.tick;
  }

  [[nodiscard]] LeakReason verdict(Id threat, std::uint8_t owner, bool seen) const override;
  [[nodiscard]] NetworkView network(std::uint8_t team);
  [[nodiscard]] std::uint32_t end_probe() const { return scan_.end_probe(); }
  [[nodiscard]] std::span<const Command> obeyed() const { return obeyed_; }
  /// `projectiles` is the sum that the back end gives for this world.
  [[nodiscard]] std::uint64_t hash(std::uint64_t projectiles) const;

  world::FieldState state;

 private:
  void obey(const Command& command);
  [[nodiscard]] std::uint32_t next_work() const;

  std::uint32_t end_tick_;
  std::uint32_t next_scan_ = 0;
  std::uint32_t rest_until_ = 0;
  std::size_t next_command_ = 0;
  air::AirForces air_;
  DefenceLink defence_;
  std::vector<Command> queued_;
  world::QueuedSpawns queued_spawns_;
  std::vector<Command> obeyed_;
  world::Scan scan_;
};

}  // namespace volley::battle
