// Stocks, turns and reloads.
#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

template <class List>
Index next_index(const List& list) {
  return static_cast<Index>(list.size());
}

Index arm_for(State& net, int weapon) {
  for (Index known = 0; known < net.arms.size(); ++known) {
    if (net.arms[known].weapon == weapon) return known;
  }
  net.arms.push_back({weapon});
  return next_index(net.arms) - 1;
}

void add_cell(State& net, Index site, int weapon, int full) {
  const Index arm = arm_for(net, weapon);
  Index rack = net.sites[site].racks.first;
  while (rack < net.racks.size() && net.racks[rack].arm != arm) ++rack;
  if (rack == net.racks.size()) net.racks.push_back({.site = site, .arm = arm});
  net.cells.push_back({rack, full, full});
}

const scenario::LauncherSpec& spec_of(const Cycle& cycle, const Launcher& launcher) {
  return cycle.equipment_of(cycle.net.sites[launcher.site]).launchers[launcher.entry];
}

Index rota_for(State& net, const Equipment& equipment, const Rack& rack) {
  const bool shared = rack.launchers == 1 && equipment.autonomy == scenario::Autonomy::none;
  for (Index rota = 0; shared && rota < net.rotas.size(); ++rota) {
    if (net.rotas[rota].shared_by == rack.arm) return rota;
  }
  net.rotas.push_back({.shared_by = shared ? rack.arm : nowhere});
  return next_index(net.rotas) - 1;
}

struct Loaded {
  Index launcher = nowhere;
  Index cell = nowhere;
};

/// The one that has waited longest, which is how they take turns.
Loaded readiest(const State& net, Index rack) {
  const IndexRun launchers = net.sites[net.racks[rack].site].launchers;
  Loaded best;
  for (Index number = launchers.first; number < launchers.end; ++number) {
    const Launcher& launcher = net.launchers[number];
    if (best.launcher != nowhere && net.launchers[best.launcher].ready <= launcher.ready) continue;
    for (Index cell = launcher.cells.first; cell < launcher.cells.end; ++cell) {
      if (net.cells[cell].rack == rack && net.cells[cell].rounds > 0) best = {number, cell};
    }
  }
  return best;
}

float number_at_site(const State& net, Index launcher) {
  return static_cast<float>(launcher - net.sites[net.launchers[launcher].site].launchers.first + 1);
}

void stand_by_if_empty(const Cycle& cycle, Index number) {
  Launcher& launcher = cycle.net.launchers[number];
  for (Index cell = launcher.cells.first; cell < launcher.cells.end; ++cell) {
    if (cycle.net.cells[cell].rounds > 0) return;
  }
  if (launcher.reloads > 0) launcher.reloaded = cycle.now + spec_of(cycle, launcher).reload_time;
  cycle.note(EventKind::launcher, launcher.reloads > 0 ? "standing_by" : "empty",
             cycle.net.sites[launcher.site], number_at_site(cycle.net, number));
}

void finish_reloads(const Cycle& cycle) {
  State& net = cycle.net;
  for (Index number = 0; number < net.launchers.size(); ++number) {
    Launcher& launcher = net.launchers[number];
    if (!cycle.reached(launcher.reloaded) || !net.sites[launcher.site].report.working) continue;
    launcher.reloaded = far_off;
    --launcher.reloads;
    for (Index cell = launcher.cells.first; cell < launcher.cells.end; ++cell) {
      net.cells[cell].rounds = net.cells[cell].full;
    }
    sum_racks(net, net.sites[launcher.site]);
    cycle.note(EventKind::launcher, "reloaded", net.sites[launcher.site], number_at_site(net, number));
  }
}

}  // namespace

void sum_racks(State& net, const Site& site) {
  for (Index number = site.racks.first; number < site.racks.end; ++number) {
    Rack& rack = net.racks[number];
    rack = {.site = rack.site, .arm = rack.arm, .rota = rack.rota, .offered = rack.offered};
  }
  for (Index number = site.launchers.first; number < site.launchers.end; ++number) {
    const Launcher& launcher = net.launchers[number];
    for (Index place = launcher.cells.first; place < launcher.cells.end; ++place) {
      const Cell& cell = net.cells[place];
      Rack& rack = net.racks[cell.rack];
      rack.reserve += std::int64_t{cell.full} * launcher.reloads;
      if (cell.rounds == 0) continue;
      rack.loaded += cell.rounds;
      ++rack.launchers;
      rack.ready = std::min(rack.ready, launcher.ready);
    }
  }
}

void install_launchers(State& net, const Rules& rules, const NewSite& added) {
  const Index number = next_index(net.sites) - 1;
  Site& site = net.sites[number];
  const Equipment& equipment = rules.equipment[site.type];
  site.racks.first = next_index(net.racks);
  site.launchers.first = next_index(net.launchers);
  for (Index entry = 0; entry < equipment.launchers.size(); ++entry) {
    const scenario::LauncherSpec& spec = equipment.launchers[entry];
    for (int copy = 0; copy < spec.count; ++copy) {
      const Index first = next_index(net.cells);
      add_cell(net, number, spec.weapon.index, added.rounds.value_or(spec.rounds));
      for (const scenario::CellSpec& cell : spec.mix)
        add_cell(net, number, cell.weapon.index, added.rounds.value_or(cell.rounds));
      net.launchers.push_back(
          {number, entry, {first, next_index(net.cells)}, added.reloads.value_or(spec.reloads)});
    }
  }
  site.racks.end = next_index(net.racks);
  site.launchers.end = next_index(net.launchers);
  sum_racks(net, site);
  for (Index rack = site.racks.first; rack < site.racks.end; ++rack) {
    net.racks[rack].rota = rota_for(net, equipment, net.racks[rack]);
  }
}

void count_stock(const Cycle& cycle) {
  State& net = cycle.net;
  finish_reloads(cycle);
  if (net.tracks.count() == 0) return;
  for (Rota& rota : net.rotas) rota.launchers = 0;
  for (Arm& arm : net.arms) arm.stock = 0;
  for (RackIndices& racks : cycle.work.racks) {
    racks.loaded.clear();
    racks.idle.clear();
  }
  for (Index number = 0; number < net.racks.size(); ++number) {
    Rack& rack = net.racks[number];
    const Site& site = net.sites[rack.site];
    const bool idle = !site.active() || rack.loaded == 0 || inhibited(net, site);
    // Otherwise its first rounds would go to whichever tracks were weighed next, urgent or not.
    if (idle && takes_turns(net))
      rack.offered = cycle.now + (cycle.rules.scan_ticks + 1) * double{cycle.rules.dt};
    if (!site.active()) continue;
    RackIndices& racks = cycle.work.racks[rack.arm];
    (idle ? racks.idle : racks.loaded).add(number, site.report.position);
    if (idle) continue;
    net.rotas[rack.rota].launchers += rack.launchers;
    net.arms[rack.arm].stock += rack.loaded;
  }
  for (RackIndices& racks : cycle.work.racks) {
    racks.loaded.build();
    racks.idle.build();
  }
}

double turn_of(const State& net, const Rack& rack) {
  return std::max({rack.ready, rack.offered, net.rotas[rack.rota].next});
}

int rounds_at_hand(const State& net, Index rack) { return net.cells[readiest(net, rack).cell].rounds; }

void restock(const Cycle& cycle, const Site& site, int rounds) {
  State& net = cycle.net;
  for (Index number = site.launchers.first; number < site.launchers.end; ++number) {
    const Launcher& launcher = net.launchers[number];
    // One that is standing by is about to be filled from its reserve.
    if (launcher.reloaded < far_off) continue;
    for (Index place = launcher.cells.first; place < launcher.cells.end; ++place) {
      Cell& cell = net.cells[place];
      cell.rounds += std::min(rounds, cell.full - cell.rounds);
    }
  }
  sum_racks(net, site);
}

void expend(const Cycle& cycle, Index rack, int rounds) {
  State& net = cycle.net;
  const Loaded loaded = readiest(net, rack);
  Launcher& launcher = net.launchers[loaded.launcher];
  net.cells[loaded.cell].rounds -= rounds;
  net.arms[net.racks[rack].arm].stock -= rounds;
  net.spent += rounds;
  launcher.ready = cycle.now + spec_of(cycle, launcher).interval;

  // A turn that fell between two ticks counts from when it fell, so that rounding does not slow the rate.
  Rota& rota = net.rotas[net.racks[rack].rota];
  const bool on_time = cycle.reached(rota.next) && cycle.now - rota.next < 0.99 * cycle.rules.dt;
  rota.next =
      (on_time ? rota.next : cycle.now) + spec_of(cycle, launcher).interval / std::max(rota.launchers, 1);

  stand_by_if_empty(cycle, loaded.launcher);
  sum_racks(net, net.sites[launcher.site]);
}

}  // namespace volley::defence
