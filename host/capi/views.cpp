// Reading a battle's state.
#include "host/capi/handles.hpp"

namespace volley::capi {

static_assert(VOLLEY_DOMAIN_SEA == static_cast<int>(Domain::sea));
static_assert(VOLLEY_DOMAIN_AIR == static_cast<int>(Domain::air));

std::span<const volley_unit> UnitTable::of(const Battle& battle) {
  if (current_) return units_;
  const std::span<const UnitView> views = battle.units();
  units_.resize(views.size());
  names_.resize(views.size());
  for (std::size_t i = 0; i < views.size(); ++i) {
    const UnitView& view = views[i];
    names_[i] = view.name;
    units_[i] = {.name = names_[i].c_str(),
                 .id = view.id,
                 .type = view.type,
                 .team = view.team,
                 .domain = static_cast<std::uint8_t>(view.domain),
                 .position = to_c(view.position),
                 .velocity = to_c(view.velocity),
                 .heading = view.heading,
                 .health = view.health,
                 .present = view.present,
                 .hold_fire = view.hold_fire,
                 .radar_on = view.radar_on,
                 .tag = view.tag,
                 .hit_points = view.hit_points,
                 .shield = view.shield,
                 .shield_radius = view.shield_radius,
                 .disabled = view.disabled,
                 .stunned = view.stunned};
  }
  current_ = true;
  return units_;
}

extern "C" VOLLEY_API volley_status volley_battle_units(volley_battle* battle, const volley_unit** units,
                                                        size_t* count) {
  return guarded([&] {
    need(count, "count") = 0;
    volley_battle& handle = whole_battle(battle);
    const std::span<const volley_unit> table = handle.units.of(handle.battle);
    need(units, "units") = table.data();
    *count = table.size();
  });
}

extern "C" VOLLEY_API volley_status volley_battle_columns(const volley_battle* battle,
                                                          volley_columns* columns) {
  return guarded([&] {
    need(columns, "columns") = {};
    const ProjectileColumns own = whole_battle(battle).battle.projectiles();
    *columns = {.rows = own.id.size(),
                .id = own.id.data(),
                .x = own.x.data(),
                .y = own.y.data(),
                .z = own.z.data(),
                .vx = own.vx.data(),
                .vy = own.vy.data(),
                .vz = own.vz.data(),
                .ax = own.ax.data(),
                .ay = own.ay.data(),
                .az = own.az.data(),
                .label = own.label.data()};
  });
}

extern "C" VOLLEY_API volley_status volley_battle_summary(const volley_battle* battle,
                                                          volley_summary* summary) {
  return guarded([&] {
    const volley_battle& handle = whole_battle(battle);
    const Battle& source = handle.battle;
    const ThreatCounts& threats = source.threats();
    need(summary, "summary") = {.seed = source.seed(),
                                .time = source.time(),
                                .ticks = source.tick(),
                                .done = source.done(),
                                .backend = handle.backend.c_str(),
                                .threats_launched = threats.launched,
                                .threats_intercepted = threats.intercepted,
                                .threats_leaked = threats.leaked,
                                .threats_expired = threats.expired,
                                .threats_in_flight = threats.in_flight,
                                .threats_refused = threats.refused,
                                .interceptors_fired = source.interceptors().fired,
                                .interceptors_in_flight = source.interceptors().in_flight,
                                .events_waiting = handle.events.waiting.size(),
                                .events_dropped = handle.events.dropped};
  });
}

extern "C" VOLLEY_API volley_status volley_battle_hash(const volley_battle* battle, uint64_t* hash) {
  return guarded([&] { need(hash, "hash") = whole_battle(battle).battle.state_hash(); });
}

extern "C" VOLLEY_API volley_quaternion volley_orientation(volley_vec3 velocity, volley_vec3 acceleration,
                                                           float gravity, float heading) {
  const Quaternion turn = orientation(from_c(velocity), from_c(acceleration), gravity, heading);
  return {turn.w, turn.x, turn.y, turn.z};
}

}  // namespace volley::capi
