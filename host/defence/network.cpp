#include "host/defence/network.hpp"

#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {

Network::Network(const Rulebook& rules) {
  net_.rules = rules;
  for (const std::string& name : rules.spec->switched_on)
    net_.switches |= 1U << *switch_number(*rules.spec, name);
}

Index Network::add_site(Id unit, const Equipment& equipment, const SiteReport& report) {
  const auto number = static_cast<Index>(net_.sites.size());
  net_.sites.push_back({.unit = unit, .equipment = equipment, .report = report});
  install_launchers(net_, number);
  if (equipment.artillery != nullptr)
    net_.guns.push_back({.site = number, .rounds = equipment.artillery->rounds});
  roster_changed_ = net_.layout_changed = true;
  return number;
}

Index Network::add_asset(const Asset& asset) {
  net_.assets.push_back(asset);
  net_.warned.push_back(-far_off);
  net_.layout_changed = true;
  return static_cast<Index>(net_.assets.size() - 1);
}

void Network::report_site(Index site, const SiteReport& report) {
  SiteReport& known = net_.sites[site].report;
  if (!(known.position == report.position)) net_.layout_changed = true;
  if (known.working != report.working || known.hold_fire != report.hold_fire ||
      known.joined != report.joined || known.radar_on != report.radar_on) {
    roster_changed_ = true;
  }
  known = report;
}

void Network::report_asset(Index asset, const Vec3& position, bool alive) {
  Asset& known = net_.assets[asset];
  if (known.alive != alive || !(known.position == position)) net_.layout_changed = true;
  known.position = position;
  known.alive = alive;
}

void Network::review(const Outside& outside) {
  if (std::exchange(roster_changed_, false)) {
    review_sites(cycle_in(outside));
    set_due();
  }
  if (net_.layout_changed) index_layout(net_);
}

void Network::set_switch(const Outside& outside, std::size_t number, bool on) {
  const std::uint32_t before = net_.switches;
  net_.switches = (before & ~(1U << number)) | (on ? 1U << number : 0U);
  if (net_.switches == before) return;
  outside.orders.note({.reason = on ? "switch_on" : "switch_off", .value = static_cast<float>(number)});
}

void Network::order_fire(const Outside& outside, const Vec3& point, int rounds) {
  call_fire(cycle_in(outside), point, rounds, "ordered", false);
  set_due();
}

bool Network::spot(const Outside& outside, const Vec3& point, float safe_distance) {
  const bool called = asset_near(net_, point, safe_distance) == nowhere &&
                      call_fire(cycle_in(outside), point, 0, "spotted", true);
  set_due();
  return called;
}

const ScanRequest& Network::plan_scan(double now) {
  plan_looks(net_, now);
  return net_.request;
}

void Network::receive(const Outside& outside, std::span<const Contact> contacts) {
  read_contacts(cycle_in(outside), contacts);
  // A network that has never fired and sees nothing has no more to do.
  scan_waiting_ = net_.tracks.size() > 0 || !net_.queue.empty() || net_.spent > 0;
  if (scan_waiting_) due_ = outside.now;
}

void Network::hear(const Outside& outside, Id missile, MissileNews news, Token other) {
  hear_missile(cycle_in(outside), missile, news, other);
}

void Network::decide(const Outside& outside) {
  const Cycle cycle = cycle_in(outside);
  run_timers(cycle);
  const bool after_scan = std::exchange(scan_waiting_, false);
  if (after_scan) {
    count_stock(cycle);
    assess_tracks(cycle);
    if ((net_.scheduler.processes & counterfire_process) != 0) trace_shooters(cycle);
    guide_missiles(cycle);
  }
  link_up_missiles(cycle);
  if (after_scan || cycle.reached(net_.next_dispatch)) dispatch(cycle, after_scan);
  if (cycle.reached(net_.next_gun)) serve_missions(cycle);
  set_due();
}

void Network::set_due() {
  const double next = std::min({next_timer(net_), next_link_up(net_), net_.next_dispatch, net_.next_gun});
  due_ = scan_waiting_ ? -far_off : next - Cycle::slack;
}

std::optional<LeakReason> Network::verdict(Token threat) const {
  const Index slot = net_.tracks.slot_of(threat);
  return slot == nowhere ? std::nullopt : std::optional(net_.tracks[slot].verdict());
}

void Network::hash(kernels::Hasher& hasher) const {
  const Scheduler& scheduler = net_.scheduler;
  hasher.add(scheduler.master, scheduler.booted, scheduler.holding_since, net_.switches, net_.kills,
             net_.engaged, net_.spent);
  for (const Site& site : net_.sites) {
    hasher.add(site.report.joined, site.report.radar_on, site.holds.size(), site.channels_in_use);
  }
  for (const Launcher& launcher : net_.launchers)
    hasher.add(launcher.ready, launcher.reloaded, launcher.reloads);
  for (const Cell& cell : net_.cells) hasher.add(cell.rounds);
  for (const Track& track : net_.tracks.all()) {
    if (!track.target) continue;
    hasher.add(track.target.hash(), track.position, track.hits, track.misses, track.deadline,
               track.in_flight(), track.verdict());
  }
  for (const Missile& missile : net_.missiles) {
    hasher.add(missile.id, missile.phase, missile.target.hash(), missile.meeting);
  }
  for (const Gun& gun : net_.guns) hasher.add(gun.rounds, gun.mission.rounds, gun.next);
  for (const Mission& mission : net_.missions) hasher.add(mission.point, mission.rounds, mission.called);
}

}  // namespace volley::defence
