// Membership, failover and the hold-fire timings.
#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

bool can_schedule(const Site& site) { return site.member && site.equipment.command_post; }

void note_network(const Cycle& cycle, const char* reason) {
  cycle.note(EventKind::network, reason, cycle.net.sites[cycle.net.scheduler.master]);
}

void boot(const Cycle& cycle) {
  cycle.net.scheduler.booted = cycle.now + cycle.spec().boot_time;
  note_network(cycle, "booting");
}

void update_members(const Cycle& cycle) {
  for (Site& site : cycle.net.sites) {
    const Equipment& equipment = site.equipment;
    const bool defends = equipment.radar != nullptr || !equipment.launchers.empty() || equipment.command_post;
    const bool member = defends && site.report.working && site.report.joined && !site.alone();
    if (member != site.member) cycle.note(EventKind::network, member ? "joined" : "left", site);
    site.member = member;
  }
}

/// The scheduler stays where it is while it can, and otherwise moves to the next post with all that it knows.
void elect_master(const Cycle& cycle) {
  State& net = cycle.net;
  const Index old = net.scheduler.master;
  const auto count = static_cast<Index>(net.sites.size());
  for (Index step = 0; step < count; ++step) {
    const Index next = old == nowhere ? step : (old + step) % count;
    if (!can_schedule(net.sites[next])) continue;
    net.scheduler.master = next;
    if (next != old) note_network(cycle, "master");
    if (old == nowhere) boot(cycle);
    return;
  }
  if (old == nowhere) return;
  note_network(cycle, "stopped");
  net.scheduler = {.processes = net.scheduler.processes};
}

void update_hold(const Cycle& cycle) {
  Scheduler& scheduler = cycle.net.scheduler;
  bool holding = scheduler.master != nowhere;
  for (const Site& site : cycle.net.sites)
    holding = holding && (!can_schedule(site) || site.report.hold_fire);
  if (holding == scheduler.holding()) return;
  note_network(cycle, holding ? "holding" : "resumed");
  scheduler.holding_since = holding ? cycle.now : far_off;
  scheduler.missiles_destroyed = false;
  scheduler.restarted = false;
}

/// Returns the processes that the site gives work to.
std::uint8_t update_site(const Cycle& cycle, Site& site) {
  const Scheduler& scheduler = cycle.net.scheduler;
  const Equipment& equipment = site.equipment;
  const bool was_active = site.active();
  site.linked = site.member && scheduler.master != nowhere;
  site.local = !site.linked && site.report.working && equipment.autonomy != scenario::Autonomy::none;
  if (site.active() != was_active) cycle.net.layout_changed = true;

  const bool emitting =
      equipment.radar != nullptr && site.active() && site.report.radar_on && !site.report.hold_fire;
  if (emitting != site.emitting) cycle.note(EventKind::network, emitting ? "radar_on" : "radar_off", site);
  site.emitting = emitting;
  // While the whole network holds fire, its silent radars keep their tracks.
  if (!emitting && !(site.linked && scheduler.holding())) {
    release_holds(cycle, site, site.member && !site.linked ? "flushed" : "lost");
  }

  if (!site.active()) return 0;
  return (equipment.radar != nullptr ? radar_process : 0) |
         (equipment.launchers.empty() ? 0 : launch_process) |
         (site.linked && equipment.radar != nullptr && equipment.radar->counterfire ? counterfire_process
                                                                                    : 0);
}

void update_processes(const Cycle& cycle, std::uint8_t wanted) {
  struct Words {
    Process process;
    const char* started;
    const char* stopped;
  };
  constexpr std::array<Words, 3> words{{{radar_process, "tracking_started", "tracking_stopped"},
                                        {launch_process, "launching_started", "launching_stopped"},
                                        {counterfire_process, "counterfire_started", "counterfire_stopped"}}};
  std::uint8_t& running = cycle.net.scheduler.processes;
  for (const Words& each : words) {
    if (((running ^ wanted) & each.process) == 0) continue;
    cycle.orders.note({.reason = (wanted & each.process) != 0 ? each.started : each.stopped});
  }
  running = wanted;
}

double destroy_time(const State& net) {
  const Scheduler& scheduler = net.scheduler;
  return scheduler.missiles_destroyed ? far_off : scheduler.holding_since + net.rules.spec->hold_destroy_time;
}

double restart_time(const State& net) {
  return net.scheduler.restarted ? far_off : net.scheduler.holding_since + net.rules.spec->hold_restart_time;
}

}  // namespace

void review_sites(const Cycle& cycle) {
  update_members(cycle);
  elect_master(cycle);
  update_hold(cycle);
  std::uint8_t wanted = 0;
  for (Site& site : cycle.net.sites) wanted |= update_site(cycle, site);
  update_processes(cycle, wanted);
  check_illumination(cycle);
}

void index_layout(State& net) {
  net.layout_changed = false;
  net.asset_index.clear();
  net.widest_keep_out = 0;
  for (Index number = 0; number < net.assets.size(); ++number) {
    const Asset& asset = net.assets[number];
    if (!asset.alive) continue;
    net.asset_index.add(number, asset.position);
    net.widest_keep_out = greater(net.widest_keep_out, asset.keep_out);
  }
  net.asset_index.build();

  net.wanted_classes = 0;
  for (const Rack& rack : net.racks) {
    if (net.sites[rack.site].active()) net.wanted_classes |= net.arms[rack.arm].interceptor.classes();
  }
}

void run_timers(const Cycle& cycle) {
  Scheduler& scheduler = cycle.net.scheduler;
  if (cycle.reached(destroy_time(cycle.net))) {
    scheduler.missiles_destroyed = true;
    destroy_linked_missiles(cycle);
  }
  if (cycle.reached(restart_time(cycle.net))) {
    scheduler.restarted = true;
    note_network(cycle, "restart");
    for (Site& site : cycle.net.sites) {
      if (site.linked) release_holds(cycle, site, "flushed");
    }
    boot(cycle);
  }
  if (cycle.reached(scheduler.booted)) {
    scheduler.booted = far_off;
    note_network(cycle, "running");
  }
}

double next_timer(const State& net) {
  return std::min({destroy_time(net), restart_time(net), net.scheduler.booted});
}

bool inhibited(const State& net, const Site& site) {
  return site.report.hold_fire || (site.linked && (net.scheduler.holding() || net.scheduler.booting()));
}

}  // namespace volley::defence
