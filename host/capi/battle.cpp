// Making, stepping and rolling back a battle.
#include "host/capi/handles.hpp"

namespace volley::capi {

extern "C" volley_status volley_battle_create(const volley_scenario* scenario, const volley_battle_def* def,
                                              volley_battle** battle) {
  return guarded([&] {
    need(battle, "battle") = nullptr;
    const volley_battle_def given = definition(def);
    EngineOptions options{.threads = given.threads, .events = !given.no_events};
    if (given.backend != nullptr) options.backend = given.backend;
    const auto seed = given.use_seed ? std::optional(given.seed) : std::nullopt;
    *battle = new volley_battle{
        .battle = Battle(need(scenario, "scenario").scenario, options, seed),
        .events = {.limit = given.max_events > 0 ? given.max_events : VOLLEY_DEFAULT_MAX_EVENTS}};
  });
}

extern "C" void volley_battle_destroy(volley_battle* battle) { delete battle; }

extern "C" volley_status volley_battle_step(volley_battle* battle, uint32_t ticks) {
  return guarded([&] {
    volley_battle& handle = whole_battle(battle);
    handle.units.expire();
    handle.torn = true;
    for (std::uint32_t i = 0; i < ticks && !handle.battle.done(); ++i) {
      handle.battle.step();
      handle.events.add(handle.battle.events());
    }
    handle.torn = false;
  });
}

extern "C" volley_status volley_battle_snapshot(const volley_battle* battle, volley_snapshot** snapshot) {
  return guarded([&] {
    need(snapshot, "snapshot") = nullptr;
    *snapshot = new volley_snapshot{whole_battle(battle).battle.snapshot()};
  });
}

extern "C" volley_status volley_battle_restore(volley_battle* battle, const volley_snapshot* snapshot) {
  return guarded([&] {
    volley_battle& handle = need(battle, "battle");
    const Snapshot& saved = need(snapshot, "snapshot").snapshot;
    try {
      handle.battle.restore(saved);
    } catch (const InputError&) {
      throw;  // A foreign snapshot is refused before anything changes.
    } catch (...) {
      handle.torn = true;
      throw;
    }
    handle.torn = false;
    handle.units.expire();
    handle.events.discard_from(handle.battle.tick());
  });
}

extern "C" void volley_snapshot_destroy(volley_snapshot* snapshot) { delete snapshot; }

}  // namespace volley::capi
