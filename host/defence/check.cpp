// The processes follow a network's indices without looking, so those of a save are checked first.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

using state::require;

bool within_or_nowhere(Index index, std::size_t size) { return index == nowhere || index < size; }

/// Sites, launchers, cells, racks and rotas must be laid out as adding those sites lays them out.
void check_layout(const State& net, const Rules& rules) {
  State built;
  for (const Site& site : net.sites) {
    require(site.type < rules.equipment.size(), "a site has no such type");
    built.sites.push_back({.type = site.type});
    install_launchers(built, rules, {});
    require(site.racks == built.sites.back().racks && site.launchers == built.sites.back().launchers &&
                site.launchers.end <= net.launchers.size(),
            "a site does not match its type");
  }
  const auto same_launcher = [](const Launcher& a, const Launcher& b) {
    return a.site == b.site && a.entry == b.entry && a.cells == b.cells;
  };
  const auto same_cell = [](const Cell& a, const Cell& b) {
    return a.rack == b.rack && a.rounds >= 0 && a.full >= 0;
  };
  const auto same_rack = [&](const Rack& a, const Rack& b) {
    return a.site == b.site && a.arm == b.arm && a.rota < net.rotas.size();
  };
  require(std::ranges::equal(net.launchers, built.launchers, same_launcher) &&
              std::ranges::equal(net.cells, built.cells, same_cell) &&
              std::ranges::equal(net.racks, built.racks, same_rack) &&
              std::ranges::equal(net.arms, built.arms, {}, &Arm::weapon, &Arm::weapon),
          "a network's launchers do not match its sites");
  built.launchers = net.launchers;
  built.cells = net.cells;
  built.racks = net.racks;
  for (const Site& site : built.sites) sum_racks(built, site);
  require(built.racks == net.racks, "a rack does not match its launchers");
}

void check_sites(const State& net, const Rules& rules) {
  require(net.by_unit.size() == net.sites.size() &&
              std::ranges::all_of(net.by_unit, [&](Index site) { return site < net.sites.size(); }),
          "a network's list of its sites is wrong");
  for (const Site& site : net.sites) {
    const scenario::RadarSpec* radar = rules.equipment[site.type].radar;
    require(radar != nullptr ? std::ssize(site.holds) <= radar->tracks : !site.emitting && site.holds.empty(),
            "a site holds more tracks than it can");
    require(std::ranges::all_of(
                site.holds, [&](const Hold& hold) { return hold.target && hold.slot < net.tracks.size(); }),
            "a radar holds no such track");
  }
  require(within_or_nowhere(net.scheduler.master, net.sites.size()) &&
              (net.scheduler.master != nowhere || (!net.scheduler.booting() && !net.scheduler.holding())),
          "a network has no such command post");
  for (const Gun& gun : net.guns) {
    require(gun.site < net.sites.size() && rules.equipment[net.sites[gun.site].type].artillery != nullptr &&
                gun.mission.rounds <= gun.rounds &&
                gun.rounds <= rules.equipment[net.sites[gun.site].type].artillery->rounds,
            "a network has no such artillery");
  }
  for (const Mission& mission : net.missions)
    require(mission.type < std::ssize(rules.equipment), "a fire mission has no such type");
}

void check_tracks(const State& net, const Rules& rules) {
  for (const Track& track : net.tracks.all()) {
    require(track.threat_class != ThreatClass::none && track.forecast.sound() &&
                track.habits.unit_type < std::ssize(rules.equipment) &&
                std::ranges::all_of(
                    track.watchers, [&](Index site) { return within_or_nowhere(site, net.sites.size()); }),
            "a track has no such class or radar");
    for (const Chance& chance : track.chances) {
      require(chance.likeliest_rack < net.racks.size() ||
                  (chance.likeliest_rack == nowhere && chance.loaded() < 0),
              "a track has no such rack");
      require(chance.last_weapon >= 0 && chance.last_weapon < std::ssize(rules.weapons),
              "a track has no such weapon");
    }
  }
  State::ByClass unanswered{};
  for (const Track& track : net.tracks.all()) {
    if (track.target && track.unanswered) ++unanswered.at(static_cast<std::size_t>(track.threat_class));
  }
  require(unanswered == net.unanswered, "a network has miscounted its tracks");
  for (const Asset& asset : net.assets)
    require(length(asset.position) + magnitude(asset.keep_out) < 1e9F, "a network defends no such place");
  const auto queued = [&](const Priority& entry) { return entry.slot < net.tracks.size(); };
  require(std::ranges::all_of(net.queue, queued) && std::ranges::all_of(net.waiting, queued),
          "a network's queue has no such track");
  for (const Missile& missile : net.missiles) {
    require(missile.rack < net.racks.size() && within_or_nowhere(missile.radar, net.sites.size()) &&
                (missile.link != LinkState::illuminated || missile.radar != nowhere),
            "a missile has no such rack or radar");
  }
}

}  // namespace

void check_network(const State& net, const Rules& rules) {
  check_layout(net, rules);
  check_sites(net, rules);
  check_tracks(net, rules);
}

}  // namespace volley::defence
