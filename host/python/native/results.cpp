#include "host/python/native/results.hpp"

namespace volley::python {
namespace {

py::object result_class(const char* name) { return py::module_::import("volley.results").attr(name); }

/// The values are in the order of the class's fields.
template <class... Values>
py::object make(const char* name, const Values&... values) {
  return result_class(name)(values...);
}

py::object winner_of(const std::string& name) { return name.empty() ? py::none() : py::cast(name); }

py::object item_of(const UnitSummary& u) {
  return make("UnitSummary", u.name, u.team, u.type, u.health, u.starting_health, u.disabled, u.present);
}
py::object item_of(const TeamSummary& t) {
  const py::object incoming =
      make("IncomingCounts", t.incoming.launched, t.incoming.intercepted, t.incoming.leaked);
  return make("TeamSummary", t.name, t.spent, t.lost, incoming, t.damage_done, t.damage_taken);
}
py::object item_of(const WeaponSummary& w) {
  return make("WeaponSummary", w.team, w.name, w.launched, w.damage, w.kills);
}
py::object item_of(const TypeSummary& t) {
  return make("TypeSummary", t.team, t.name, t.destroyed, t.damage, t.kills);
}
py::object item_of(const TrackView& t) {
  return make("Track", t.id, t.track_class, result_of(t.position), result_of(t.velocity), t.firm,
              t.self_defence, t.missiles, t.time_to_last_launch, t.time_of_fall);
}
py::object item_of(const MissileView& m) {
  return make("Missile", m.id, m.track, result_of(m.position), m.phase, m.time_to_go);
}
py::object item_of(const StockView& s) { return make("Stock", s.weapon, s.loaded, s.reserve); }
py::object item_of(const Ammunition& a) {
  const char* holder = a.holder == Holder::slot       ? "slot"
                       : a.holder == Holder::launcher ? "launcher"
                                                      : "artillery";
  return make("Ammunition", holder, a.weapon, a.rounds, a.full, a.reserve);
}
py::object item_of(const Difference& d) {
  return make("Difference", d.table, d.id, d.field, d.ours, d.theirs, d.name);
}

template <class Item>
py::list list_of(const std::vector<Item>& items) {
  py::list list;
  for (const Item& item : items) list.append(item_of(item));
  return list;
}

}  // namespace

py::object result_of(const Vec3& vector) { return py::make_tuple(vector.x, vector.y, vector.z); }

py::object result_of(const ThreatCounts& t) {
  const py::dict leaked_by;
  for (int i = 0; i < leak_reason_count; ++i) leaked_by[name_of(static_cast<LeakReason>(i))] = t.leaked_by[i];
  return make("ThreatCounts", t.launched, t.intercepted, t.leaked, t.expired, t.in_flight, t.refused,
              leaked_by);
}

py::object result_of(const InterceptorCounts& interceptors) {
  return make("InterceptorCounts", interceptors.fired, interceptors.in_flight);
}

py::object result_of(const Score& s) {
  return make("Score", winner_of(s.winner), list_of(s.teams), list_of(s.weapons), list_of(s.types));
}

py::object result_of(const Summary& s) {
  return make("Summary", winner_of(s.winner), list_of(s.teams), list_of(s.weapons), list_of(s.types),
              s.state_hash, s.rules_hash, s.seed, s.ticks, s.backend, result_of(s.threats),
              result_of(s.interceptors), list_of(s.units));
}

py::object result_of(const Costs& costs) {
  const py::dict seconds;
  for (int i = 0; i < stage_count; ++i) seconds[py::cast(name_of(static_cast<Stage>(i)))] = costs.seconds[i];
  return make("Costs", seconds, costs.kernel_launches, costs.bytes_to_host, costs.bytes_to_device);
}

py::object result_of(const NetworkView& n) {
  const py::dict switches;
  for (const auto& [name, on] : n.switches) switches[name.c_str()] = on;
  return make("Network", n.state, n.status, list_of(n.tracks), list_of(n.missiles), list_of(n.stocks),
              switches, n.hold_fire, n.channels_in_use, n.channels);
}

py::object result_of(const RayHit& hit) {
  return make("RayHit", result_of(hit.position), hit.fraction, hit.unit);
}
py::object result_of(const std::vector<Ammunition>& stores) { return list_of(stores); }
py::object result_of(const std::vector<Difference>& differences) { return list_of(differences); }

}  // namespace volley::python
