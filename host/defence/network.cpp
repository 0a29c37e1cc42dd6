#include "host/defence/network.hpp"

#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

void index_assets(std::span<const Asset> assets, Workspace& work) {
  work.asset_index.clear();
  work.widest_keep_out = 0;
  for (Index number = 0; number < assets.size(); ++number) {
    work.asset_index.add(number, assets[number].position);
    work.widest_keep_out = greater(work.widest_keep_out, assets[number].keep_out);
  }
  work.asset_index.build();
}

}  // namespace

Rules::Rules(const Rulebook& book, std::vector<Equipment> by_type)
    : Rulebook(book), equipment(std::move(by_type)), interceptors(weapons.size()) {
  const auto learn = [&](const scenario::WeaponRef& weapon) {
    if (!interceptors[weapon.index]) interceptors[weapon.index].emplace(weapon.index, *this);
  };
  for (const Equipment& type : equipment) {
    for (const scenario::LauncherSpec& launcher : type.launchers) {
      learn(launcher.weapon);
      for (const scenario::CellSpec& cell : launcher.mix) learn(cell.weapon);
    }
  }
}

State Network::start(const Rules& rules) {
  State net;
  for (const std::string& name : rules.spec->switched_on)
    net.switches |= 1U << *switch_number(*rules.spec, name);
  return net;
}

void Network::check() const { check_network(net_, *rules_); }

Cycle Network::cycle_at(double now, std::span<const state::Fix> fixes) {
  if (work_.racks.size() < net_.arms.size()) work_.racks.resize(net_.arms.size());
  return {net_, *rules_, *rules_->map, team_, work_, orders, fixes, now};
}

void Network::add_site(const NewSite& added) {
  const auto number = static_cast<Index>(net_.sites.size());
  net_.sites.push_back({.unit = added.unit, .type = added.type});
  net_.by_unit.insert(std::ranges::upper_bound(net_.by_unit, added.unit, {},
                                               [&](Index site) { return net_.sites[site].unit; }),
                      number);
  install_launchers(net_, *rules_, added);
  if (const scenario::ArtillerySpec* artillery = rules_->equipment[added.type].artillery)
    net_.guns.push_back({.site = number, .rounds = artillery->rounds});
  roster_changed_ = true;
}

void Network::take_over(double now, Id unit, const State& last) {
  const Index old = last.site_at(unit);
  if (old == nowhere) return;
  const Site& was = last.sites[old];
  if (net_.site_at(unit) == nowhere) add_site({unit, was.type});
  const Index number = net_.site_at(unit);
  const Site& site = net_.sites[number];
  for (Index i = 0; i < site.launchers.end - site.launchers.first; ++i) {
    Launcher& launcher = net_.launchers[site.launchers.first + i];
    const Launcher& before = last.launchers[was.launchers.first + i];
    launcher = {launcher.site, launcher.entry, launcher.cells, before.reloads, before.ready, before.reloaded};
    for (Index j = 0; j < launcher.cells.end - launcher.cells.first; ++j) {
      Cell& cell = net_.cells[launcher.cells.first + j];
      cell = {cell.rack, last.cells[before.cells.first + j].rounds, last.cells[before.cells.first + j].full};
    }
  }
  sum_racks(net_, site);
  const Gun* old_gun = gun_at(last.guns, old);
  if (Gun* gun = gun_at(net_.guns, number); gun != nullptr && old_gun != nullptr) {
    abandon_mission(cycle_at(now), *gun);
    *gun = {.site = number, .rounds = old_gun->rounds};
  }
}

void Network::set_rounds(double now, Id unit, int rounds) {
  const Index number = net_.site_at(unit);
  if (number == nowhere) return;
  const Site& site = net_.sites[number];
  for (Index i = site.launchers.first; i < site.launchers.end; ++i) {
    Launcher& launcher = net_.launchers[i];
    for (Index cell = launcher.cells.first; cell < launcher.cells.end; ++cell) net_.cells[cell].rounds = 0;
    // An empty one reloads if it can.
    const float reload_time = rules_->equipment[site.type].launchers[launcher.entry].reload_time;
    launcher.reloaded =
        rounds == 0 && launcher.reloads > 0 ? std::min(launcher.reloaded, now + reload_time) : far_off;
  }
  if (Gun* gun = gun_at(net_.guns, number)) {
    gun->rounds = std::min(rounds, rules_->equipment[site.type].artillery->rounds);
    if (gun->rounds == 0) abandon_mission(cycle_at(now), *gun);
    gun->mission.rounds = std::min(gun->mission.rounds, gun->rounds);
  }
  restock(cycle_at(now), site, rounds);
}

void Network::report_site(Index site, const SiteReport& report) {
  SiteReport& known = net_.sites[site].report;
  if (known.working != report.working || known.hold_fire != report.hold_fire ||
      known.joined != report.joined || known.radar_on != report.radar_on) {
    roster_changed_ = true;
  }
  known = report;
}

bool Network::review(double now) {
  if (!std::exchange(roster_changed_, false)) return false;
  const Cycle cycle = cycle_at(now);
  review_sites(cycle);
  set_due(cycle);
  return true;
}

void Network::resupply(double now, Id unit, int rounds) {
  const Index site = net_.site_at(unit);
  if (site == nowhere) return;
  const Cycle cycle = cycle_at(now);
  restock(cycle, net_.sites[site], rounds);
  Gun* gun = gun_at(net_.guns, site);
  if (gun == nullptr) return;
  gun->rounds += std::min(rounds, cycle.equipment_of(net_.sites[site]).artillery->rounds - gun->rounds);
  if (net_.missions.empty()) return;
  net_.next_gun = std::min(net_.next_gun, now);
  set_due(cycle);
}

void Network::set_switch(std::size_t number, bool on) {
  const std::uint32_t before = net_.switches;
  net_.switches = (before & ~(1U << number)) | (on ? 1U << number : 0U);
  if (net_.switches == before) return;
  orders.note({.reason = on ? "switch_on" : "switch_off", .value = static_cast<float>(number)});
}

void Network::order_fire(double now, const Vec3& point, int rounds) {
  const Cycle cycle = cycle_at(now);
  call_fire(cycle, {point, rounds, now}, "ordered", false);
  set_due(cycle);
}

bool Network::takes_calls() const {
  return !net_.guns.empty() && std::ssize(net_.missions) < rules_->spec->queue_length;
}

bool Network::takes_call(double now, const Vec3& point, int type) const {
  return defence::takes_call(net_, *rules_, {point, 0, now, type});
}

void Network::spot(double now, const Vec3& point, int type) {
  const Cycle cycle = cycle_at(now);
  call_fire(cycle, {point, 0, now, type}, "spotted", true);
  set_due(cycle);
}

bool Network::scans_on(std::uint32_t beat) const { return beat == 0 || takes_turns(net_); }

std::uint32_t Network::beat_of(Index site) const { return defence::beat_of(net_, *rules_, site); }

const ScanRequest& Network::plan_scan(double now, std::uint32_t beat) {
  work_.beat = beat;
  plan_passes(cycle_at(now));
  return work_.request;
}

void Network::receive(double now, std::span<const Contact> contacts) {
  read_contacts(cycle_at(now), contacts);
  // A network that has never fired and sees nothing has no more to do.
  scan_waiting_ = net_.tracks.count() > 0 || !net_.queue.empty() || net_.spent > 0;
  if (scan_waiting_) net_.due = now;
  if (net_.tracks.count() == 0) net_.assets.clear();
}

bool Network::needs_assets() const {
  return scan_waiting_ && net_.tracks.count() > 0 &&
         (net_.assets.empty() || work_.beat == team_ % rules_->scan_ticks);
}

void Network::hear(double now, Id missile, MissileNews news, Token other) {
  hear_missile(cycle_at(now), missile, news, other);
}

void Network::assess(double now, std::span<const state::Fix> fixes) {
  const Cycle cycle = cycle_at(now, fixes);
  if (scan_waiting_ && net_.tracks.count() > 0) index_assets(net_.assets, work_);
  run_timers(cycle);
  if (scan_waiting_) {
    list_due_tracks(cycle);
    count_stock(cycle);
    assess_tracks(cycle);
    if ((net_.scheduler.processes & counterfire_process) != 0) trace_shooters(cycle);
    guide_missiles(cycle);
    if (!takes_turns(net_)) net_.assets.clear();
  }
  link_up_missiles(cycle);
}

void Network::fire(double now) {
  const Cycle cycle = cycle_at(now);
  const bool after_scan = std::exchange(scan_waiting_, false);
  // A launcher whose turn has come goes to the most urgent track that waits, whatever that track's beat.
  if (cycle.reached(net_.next_dispatch) && (!after_scan || takes_turns(net_))) dispatch(cycle, false);
  if (after_scan) dispatch(cycle, true);
  if (cycle.reached(net_.next_gun)) serve_missions(cycle);
  set_due(cycle);
}

void Network::set_due(const Cycle& cycle) {
  const double next = std::min({next_timer(cycle), next_link_up(cycle), net_.next_dispatch, net_.next_gun});
  net_.due = scan_waiting_ ? -far_off : next - Cycle::slack;
}

std::optional<LeakReason> Network::verdict(Token threat) const {
  const Index slot = net_.tracks.slot_of(threat);
  return slot == nowhere ? std::nullopt : std::optional(net_.tracks[slot].verdict());
}

}  // namespace volley::defence
