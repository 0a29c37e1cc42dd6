// Shares a large network's scanning over the ticks of the scan period, so that no tick bears it all.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

/// A network with more sites than this takes turns. A smaller one gains more by resting between scans.
constexpr std::size_t most_sites_together = 48;

}  // namespace

bool takes_turns(const State& net) { return net.sites.size() > most_sites_together; }

std::uint32_t beat_of(const State& net, const Rules& rules, Index site) {
  // Steps of the golden ratio spread evenly, even when every third or fourth site is of one type.
  const std::uint32_t fraction = site * 0x9E3779B9U;
  return takes_turns(net) ? static_cast<std::uint32_t>(std::uint64_t{fraction} * rules.scan_ticks >> 32U) : 0;
}

void list_scanning_sites(const Cycle& cycle) {
  cycle.work.scanning.clear();
  for (Index site = 0; site < cycle.net.sites.size(); ++site) {
    if (beat_of(cycle.net, cycle.rules, site) == cycle.work.beat) cycle.work.scanning.push_back(site);
  }
}

void list_due_tracks(const Cycle& cycle) {
  State& net = cycle.net;
  Workspace& work = cycle.work;
  work.due.clear();
  work.is_due.assign(net.tracks.size(), false);
  for (const Index site : work.scanning) {
    for (const Hold& hold : net.sites[site].holds) {
      if (work.is_due[hold.slot] || net.tracks.targets()[hold.slot] != hold.target) continue;
      Track& track = net.tracks[hold.slot];
      if (track.seen != cycle.now && !cycle.period_since(track.assessed)) continue;
      track.assessed = cycle.now;
      work.is_due[hold.slot] = true;
      work.due.push_back(hold.slot);
    }
  }
}

void renew_entries(const Cycle& cycle, std::vector<Priority>& list, std::span<const Priority> fresh) {
  Workspace& work = cycle.work;
  std::erase_if(list, [&](const Priority& old) { return old.beat == work.beat || work.is_due[old.slot]; });
  // Merging from the back needs no second list.
  std::size_t kept = list.size();
  list.resize(kept + fresh.size());
  for (std::size_t left = fresh.size(); left > 0;) {
    Priority& place = list[kept + left - 1];
    place = kept > 0 && fresh[left - 1] < list[kept - 1] ? list[--kept] : fresh[--left];
  }
}

}  // namespace volley::defence
