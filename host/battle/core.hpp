#pragma once

#include "host/battle/rules.hpp"
#include "host/battle/world_state.hpp"
#include "host/units/shields.hpp"

namespace volley::battle {

/// A world's state, with the means of changing its units and shots. The rest of a world is built on this.
struct Core {
  Core(const Rules& shared, std::uint64_t seed, bool list_events)
      : rules(shared),
        log(state.clock, shared.model.tick_rate),
        forces(shared.setting, tables(), log),
        shields(forces, log),
        shots(shared.armoury, forces, state.clock, state.shots, state.shooting, state.tally, log) {
    state.clock.seed = seed;
    log.listing = list_events;
  }
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core() = default;

  [[nodiscard]] units::Tables tables() {
    return {state.clock, state.units, state.unit_names, state.waypoints, state.shots, state.tally};
  }

  /// Which tick of the scan period this is, from 0.
  [[nodiscard]] std::uint32_t beat() const { return state.clock.tick % rules.scan_ticks; }
  [[nodiscard]] bool done() const { return forces.tick() >= rules.end_tick || state.winner.has_value(); }

  /// The one unit that a command gives by id or by name, if there is one.
  [[nodiscard]] units::Unit unit_of(const Command& command) const {
    return command.id != 0 ? forces.find(command.id) : forces.find(command.unit);
  }

  const Rules& rules;
  WorldState state;
  state::EventLog log;
  units::Forces forces;
  units::Shields shields;
  shots::Shots shots;
};

/// Makes one visitor of several lambdas. A std::visit that lacks a case then fails to compile.
template <class... Cases>
struct EachCase : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
EachCase(Cases...) -> EachCase<Cases...>;

}  // namespace volley::battle
