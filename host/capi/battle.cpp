// Making, stepping, rolling back and saving a battle.
#include "host/capi/handles.hpp"

namespace volley::capi {
namespace {

EngineOptions engine_options(const volley_battle_def& def) {
  EngineOptions options{.threads = def.threads, .events = !def.no_events};
  if (def.backend != nullptr) options.backend = def.backend;
  if (def.scheduler != nullptr) {
    using Task = std::function<void(std::uint32_t)>;
    options.scheduler = [run = def.scheduler, context = def.scheduler_context](std::uint32_t count,
                                                                               const Task& task) {
      run(
          context, count,
          [](const void* data, std::uint32_t index) { (*static_cast<const Task*>(data))(index); }, &task);
    };
  }
  return options;
}

volley_battle* new_handle(Battle battle, const volley_battle_def& def) {
  return issue(new volley_battle{
      .battle = std::move(battle),
      .events = {.limit = def.max_events > 0 ? def.max_events : VOLLEY_DEFAULT_MAX_EVENTS}});
}

}  // namespace

extern "C" VOLLEY_API volley_status volley_battle_create(const volley_scenario* scenario,
                                                         const volley_battle_def* def,
                                                         volley_battle** battle) {
  return guarded([&] {
    need(battle, "battle") = nullptr;
    const volley_battle_def given = definition(def);
    const auto seed = given.use_seed ? std::optional(given.seed) : std::nullopt;
    *battle = new_handle(Battle(held(scenario, "scenario").scenario, engine_options(given), seed), given);
  });
}

extern "C" VOLLEY_API void volley_battle_destroy(volley_battle* battle) { revoke(battle); }

extern "C" VOLLEY_API volley_status volley_battle_step(volley_battle* battle, uint32_t ticks) {
  return guarded([&] {
    volley_battle& handle = whole_battle(battle);
    handle.units.expire();
    handle.score.expire();
    handle.torn = true;
    for (std::uint32_t i = 0; i < ticks && !handle.battle.done(); ++i) {
      handle.battle.step();
      handle.events.add(handle.battle.events());
    }
    handle.torn = false;
  });
}

extern "C" VOLLEY_API volley_status volley_battle_snapshot(const volley_battle* battle,
                                                           volley_snapshot** snapshot) {
  return guarded([&] {
    need(snapshot, "snapshot") = nullptr;
    *snapshot = issue(new volley_snapshot{whole_battle(battle).battle.snapshot()});
  });
}

extern "C" VOLLEY_API volley_status volley_battle_restore(volley_battle* battle,
                                                          const volley_snapshot* snapshot) {
  return guarded([&] {
    volley_battle& handle = held(battle, "battle");
    const Snapshot& saved = held(snapshot, "snapshot").snapshot;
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
    handle.score.expire();
    handle.events.discard_from(handle.battle.tick());
  });
}

extern "C" VOLLEY_API void volley_snapshot_destroy(volley_snapshot* snapshot) { revoke(snapshot); }

extern "C" VOLLEY_API volley_status volley_battle_save(const volley_battle* battle, volley_save** save) {
  return guarded([&] {
    need(save, "save") = nullptr;
    *save = issue(new volley_save{whole_battle(battle).battle.save()});
  });
}

extern "C" VOLLEY_API volley_status volley_save_bytes(const volley_save* save, const void** bytes,
                                                      size_t* count) {
  return guarded([&] {
    const std::vector<std::byte>& kept = held(save, "save").bytes;
    need(count, "count") = kept.size();
    need(bytes, "bytes") = kept.data();
  });
}

extern "C" VOLLEY_API void volley_save_destroy(volley_save* save) { revoke(save); }

extern "C" VOLLEY_API volley_status volley_battle_load(const volley_load_def* source,
                                                       const volley_battle_def* def, volley_battle** battle) {
  return guarded([&] {
    need(battle, "battle") = nullptr;
    const volley_load_def from = definition(&need(source, "source"));
    const volley_battle_def given = definition(def);
    const auto* first = static_cast<const std::byte*>(from.bytes);
    if (from.byte_count > 0) need(first, "source->bytes");
    const std::string name = from.name != nullptr ? from.name : "the save";
    const auto duration = from.duration != 0 ? std::optional(from.duration) : std::nullopt;
    Battle loaded = Battle::load({first, from.byte_count}, engine_options(given), name, duration);
    if (given.use_seed && given.seed != loaded.seed()) {
      throw InputError(name +
                       ": its seed cannot change, because the battle has been fought so far with seed " +
                       std::to_string(loaded.seed()));
    }
    *battle = new_handle(std::move(loaded), given);
  });
}

}  // namespace volley::capi
