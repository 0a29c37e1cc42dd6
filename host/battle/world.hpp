#pragma once

#include <optional>
#include <span>
#include <vector>

#include "host/battle/auras.hpp"
#include "host/battle/commands.hpp"
#include "host/battle/opposition.hpp"
#include "host/shots/resolve.hpp"

namespace volley::battle {

/// A world's state as a snapshot keeps it.
struct WorldImage {
  WorldState state;  ///< With no rows in `units`.
  units::PackedUnits units;
  Inbox inbox;
  std::vector<Event> events;
};

/// One battle on the host: its state, and each stage of its tick that does not run in the kernels.
class World {
 public:
  /// Sets the battle up.
  World(const Rules& rules, std::uint64_t seed, bool list_events);

  [[nodiscard]] std::uint32_t tick() const { return core.state.clock.tick; }
  [[nodiscard]] bool done() const { return core.done(); }
  [[nodiscard]] bool scan_due() const { return networks_.scan_on(core.beat()); }
  /// Nothing but its projectiles can change in this tick, so the stages before flight may pass it by.
  [[nodiscard]] bool resting() const { return tick() < rest_until_; }
  /// A rough measure of the host's work for it in a tick: about one for each moving unit.
  [[nodiscard]] std::size_t weight() const;

  /// For commands from outside. It wakes the world.
  [[nodiscard]] Reception reception();
  /// Empties the lists of what the last tick did.
  void forget_last_tick();
  [[nodiscard]] std::vector<Ammunition> ammunition(const units::Unit& unit) const;
  [[nodiscard]] std::uint64_t tag_of(Id id) const;

  // The stages, in order.
  void obey_commands(kernels::Tasks& tasks);
  void plan_scan() { networks_.plan_scan(scan_.plan); }
  void add_probes(std::uint32_t number, kernels::Sweep& sweep);
  void finish_scan(const kernels::Sweep& sweep, kernels::Buckets<kernels::Reading>& readings,
                   kernels::Tasks& tasks);
  void decide(kernels::Tasks& tasks);
  void move(kernels::Tasks& tasks);
  /// The damage stage, which ends the tick. The notes are in order of time and then id.
  void settle(std::span<const kernels::Note> notes, kernels::Tasks& tasks);

  /// What the last move stage did to the bodies.
  units::Forces::Moved moved;
  /// The slots of the shots that have ended. The caller empties it.
  [[nodiscard]] std::vector<kernels::Slot>& freed() { return resolver_.freed; }
  [[nodiscard]] NetworkView network(std::uint8_t team) const { return networks_.view(team); }
  [[nodiscard]] Score score() const;
  [[nodiscard]] const Inbox& inbox() const { return commands_.inbox; }

  [[nodiscard]] WorldImage image() const;
  void restore(const WorldImage& image);
  /// Takes a state from a save. Throws state::Fault, and is then of no use, if it does not fit the scenario.
  void adopt(WorldState state);

  Core core;

 private:
  [[nodiscard]] std::uint32_t next_work() const;
  void keep_up();
  void rebuild();

  Crews crews_;
  Networks networks_;
  std::optional<Opposition> opposition_;
  Tunings tunings_;
  Auras auras_;
  Groups groups_;
  RaidSchedule raids_;
  Script script_;
  Commands commands_;
  shots::Scan scan_;
  shots::Resolver resolver_;
  std::uint32_t rest_until_ = 0;
  bool reshaped_ = false;  ///< The bodies have been made again in this tick.
  std::vector<shots::Verdict> verdicts_;
};

}  // namespace volley::battle
