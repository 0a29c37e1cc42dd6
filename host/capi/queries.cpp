// Questions about one unit, one team or the ground.
#include <cmath>

#include "host/capi/handles.hpp"

namespace volley::capi {

static_assert(VOLLEY_HOLDER_LAUNCHER == static_cast<int>(Holder::launcher));
static_assert(VOLLEY_HOLDER_ARTILLERY == static_cast<int>(Holder::artillery));

extern "C" VOLLEY_API volley_status volley_battle_ammunition(volley_battle* battle, volley_id unit,
                                                             const volley_ammunition** entries,
                                                             size_t* count) {
  return guarded([&] {
    need(count, "count") = 0;
    volley_battle& handle = whole_battle(battle);
    std::vector<volley_ammunition>& kept = handle.answers.ammunition;
    kept.clear();
    for (const auto& [holder, weapon, rounds, full, reserve] : handle.battle.ammunition(unit))
      kept.push_back({static_cast<std::uint8_t>(holder), weapon, rounds, full, reserve, {}});
    need(entries, "entries") = kept.data();
    *count = kept.size();
  });
}

extern "C" VOLLEY_API volley_status volley_battle_tag(const volley_battle* battle, volley_id id,
                                                      uint64_t* tag) {
  return guarded([&] { need(tag, "tag") = whole_battle(battle).battle.tag_of(id); });
}

extern "C" VOLLEY_API volley_status volley_battle_seen_by(volley_battle* battle, const char* team,
                                                          const volley_id** ids, size_t* count) {
  return guarded([&] {
    need(count, "count") = 0;
    volley_battle& handle = whole_battle(battle);
    handle.answers.seen = handle.battle.seen_by(&need(team, "team"));
    need(ids, "ids") = handle.answers.seen.data();
    *count = handle.answers.seen.size();
  });
}

extern "C" VOLLEY_API volley_status volley_battle_height(const volley_battle* battle, float x, float y,
                                                         float* height) {
  return guarded([&] { need(height, "height") = whole_battle(battle).battle.height_at(x, y); });
}

extern "C" VOLLEY_API volley_status volley_battle_in_sight(const volley_battle* battle, volley_vec3 from,
                                                           volley_vec3 to, bool* clear) {
  return guarded(
      [&] { need(clear, "clear") = whole_battle(battle).battle.in_sight(from_c(from), from_c(to)); });
}

extern "C" VOLLEY_API volley_status volley_battle_cast_ray(const volley_battle* battle, volley_vec3 from,
                                                           volley_vec3 to, volley_ray_hit* hit) {
  return guarded([&] {
    need(hit, "hit") = {};
    if (const std::optional<RayHit> found = whole_battle(battle).battle.cast_ray(from_c(from), from_c(to)))
      *hit = {true, to_c(found->position), found->fraction, found->unit, {}};
  });
}

extern "C" VOLLEY_API volley_status volley_battle_network(volley_battle* battle, const char* team,
                                                          volley_network* network) {
  return guarded([&] {
    need(network, "network") = {};
    volley_battle& handle = whole_battle(battle);
    Answers& kept = handle.answers;
    const NetworkView& view = kept.network = handle.battle.network(&need(team, "team"));
    kept.tracks.clear();
    kept.missiles.clear();
    kept.stocks.clear();
    kept.switches.clear();
    for (const TrackView& track : view.tracks) {
      kept.tracks.push_back({track.track_class,
                             track.id,
                             to_c(track.position),
                             to_c(track.velocity),
                             track.firm,
                             track.self_defence,
                             track.missiles,
                             track.time_to_last_launch.value_or(NAN),
                             track.time_of_fall.value_or(NAN),
                             {}});
    }
    for (const MissileView& missile : view.missiles)
      kept.missiles.push_back(
          {missile.phase, missile.id, missile.track, to_c(missile.position), missile.time_to_go, {}});
    for (const StockView& stock : view.stocks)
      kept.stocks.push_back({stock.weapon, stock.loaded, stock.reserve, {}});
    for (const auto& [name, on] : view.switches) kept.switches.push_back({name.c_str(), on});
    *network = {.state = view.state,
                .status = {view.status[0].c_str(), view.status[1].c_str(), view.status[2].c_str()},
                .tracks = kept.tracks.data(),
                .missiles = kept.missiles.data(),
                .stocks = kept.stocks.data(),
                .switches = kept.switches.data(),
                .track_count = kept.tracks.size(),
                .missile_count = kept.missiles.size(),
                .stock_count = kept.stocks.size(),
                .switch_count = kept.switches.size(),
                .hold_fire = view.hold_fire,
                .channels_in_use = view.channels_in_use,
                .channels = view.channels};
  });
}

}  // namespace volley::capi
