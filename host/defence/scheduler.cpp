// Membership, failover and the hold-fire timings.
#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

bool can_schedule(const Cycle& cycle, const Site& site) {
  return site.member && cycle.equipment_of(site).command_post;
}

void note_network(const Cycle& cycle, const char* reason) {
  cycle.note(EventKind::network, reason, cycle.net.sites[cycle.net.scheduler.master]);
}

void boot(const Cycle& cycle) {
  cycle.net.scheduler.booted = cycle.now + cycle.spec().boot_time;
  note_network(cycle, "booting");
}

void update_members(const Cycle& cycle) {
  for (Site& site : cycle.net.sites) {
    const Equipment& equipment = cycle.equipment_of(site);
    const bool defends = equipment.radar != nullptr || !equipment.launchers.empty() || equipment.command_post;
    const bool member =
        defends && site.report.working && site.report.joined && !cycle.equipment_of(site).alone();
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
    if (!can_schedule(cycle, net.sites[next])) continue;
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
    holding = holding && (!can_schedule(cycle, site) || site.report.hold_fire);
  if (holding == scheduler.holding()) return;
  note_network(cycle, holding ? "holding" : "resumed");
  scheduler.holding_since = holding ? cycle.now : far_off;
  scheduler.missiles_destroyed = false;
  scheduler.restarted = false;
}

/// Returns the processes that the site gives work to.
std::uint8_t update_site(const Cycle& cycle, Site& site) {
  const Scheduler& scheduler = cycle.net.scheduler;
  const Equipment& equipment = cycle.equipment_of(site);
  site.linked = site.member && scheduler.master != nowhere;
  site.local = !site.linked && site.report.working && equipment.autonomy != scenario::Autonomy::none;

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

double destroy_time(const Cycle& cycle) {
  const State& net = cycle.net;
  const Scheduler& scheduler = net.scheduler;
  return scheduler.missiles_destroyed ? far_off
                                      : scheduler.holding_since + cycle.rules.spec->hold_destroy_time;
}

double restart_time(const Cycle& cycle) {
  const State& net = cycle.net;
  return net.scheduler.restarted ? far_off
                                 : net.scheduler.holding_since + cycle.rules.spec->hold_restart_time;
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
  State& net = cycle.net;
  net.wanted_classes = 0;
  for (const Rack& rack : net.racks) {
    if (net.sites[rack.site].active())
      net.wanted_classes |= cycle.interceptor_of(net.arms[rack.arm]).classes();
  }
}

void run_timers(const Cycle& cycle) {
  Scheduler& scheduler = cycle.net.scheduler;
  if (cycle.reached(destroy_time(cycle))) {
    scheduler.missiles_destroyed = true;
    destroy_linked_missiles(cycle);
  }
  if (cycle.reached(restart_time(cycle))) {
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

double next_timer(const Cycle& cycle) {
  const State& net = cycle.net;
  return std::min({destroy_time(cycle), restart_time(cycle), net.scheduler.booted});
}

bool inhibited(const State& net, const Site& site) {
  return site.report.hold_fire || (site.linked && (net.scheduler.holding() || net.scheduler.booting()));
}

}  // namespace volley::defence
