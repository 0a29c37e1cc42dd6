// Counter-battery radar, and the queue of missions for the team's artillery.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

/// Seconds before a unit that has been warned of an impact is warned of another.
constexpr double warning_gap = 5;

void note_mission(const Cycle& cycle, const char* reason, const Mission& mission, Id unit = 0) {
  cycle.orders.note({.kind = EventKind::fire_support,
                     .reason = reason,
                     .unit = unit,
                     .position = mission.point,
                     .value = static_cast<float>(mission.rounds)});
}

void warn_of_impact(const Cycle& cycle, const Track& track) {
  State& net = cycle.net;
  const float time = track.forecast.end();
  const Vec3 impact = track.forecast.at(time);
  cycle.work.asset_index.each_near(impact, impact, cycle.spec().threat_radius, [&](Index number) {
    const Asset& asset = cycle.work.assets[number];
    if (level_distance(asset.position, impact) > cycle.spec().threat_radius) return;
    const auto place = std::ranges::lower_bound(net.warnings, asset.unit, {}, &Warning::unit);
    if (place != net.warnings.end() && place->unit == asset.unit) return;
    net.warnings.insert(place, {asset.unit, cycle.now});
    cycle.orders.note({EventKind::counterfire, "warning", track.target, 0, asset.unit, impact, time});
  });
}

void trace_launch_point(const Cycle& cycle, const Site& radar, const Track& track) {
  const std::optional<Vec3> origin =
      trace_back(track.position, track.velocity, track.habits.drag, cycle.rules.physics, cycle.map);
  if (!origin) return;
  cycle.orders.note({EventKind::counterfire, "launch_point", track.target, 0, radar.unit, *origin});
  if (asset_near(cycle, *origin, cycle.spec().threat_radius) == nowhere) {
    call_fire(cycle, *origin, 0, "counterfire", true);
  }
}

bool able(const Site& site) { return site.report.working && !site.report.hold_fire && site.report.joined; }

/// The nearest artillery that is free and has the range.
Gun* gun_for(const Cycle& cycle, const Mission& mission) {
  Gun* best = nullptr;
  float least = 0;
  for (Gun& gun : cycle.net.guns) {
    const Site& site = cycle.net.sites[gun.site];
    if (gun.mission.rounds > 0 || gun.rounds == 0 || !cycle.reached(gun.next)) continue;
    if (!able(site) || site.report.relocating) continue;
    const float range = level_distance(site.report.position, mission.point);
    if (range > cycle.equipment_of(site).artillery->range || (best != nullptr && range >= least)) continue;
    best = &gun;
    least = range;
  }
  return best;
}

/// Returns whether the mission leaves the queue.
bool assign(const Cycle& cycle, const Mission& mission) {
  if (cycle.now > mission.called + cycle.spec().mission_life) {
    note_mission(cycle, "expired", mission);
    return true;
  }
  Gun* gun = gun_for(cycle, mission);
  if (gun == nullptr) return false;
  const Site& site = cycle.net.sites[gun->site];
  gun->mission = mission;
  gun->mission.rounds =
      std::min(mission.rounds > 0 ? mission.rounds : cycle.equipment_of(site).artillery->salvo, gun->rounds);
  gun->next = cycle.now + cycle.equipment_of(site).artillery->lay_time;
  note_mission(cycle, "assigned", gun->mission, site.unit);
  return true;
}

void work_gun(const Cycle& cycle, Gun& gun) {
  const Site& site = cycle.net.sites[gun.site];
  const scenario::ArtillerySpec& spec = *cycle.equipment_of(site).artillery;
  while (gun.mission.rounds > 0 && cycle.reached(gun.next)) {
    const Launch launch{.unit = site.unit,
                        .weapon = spec.weapon.index,
                        .from = muzzle_of(site),
                        .aim = gun.mission.point,
                        .serial = gun.fired,
                        .interceptor = false};
    if (!able(site) || cycle.orders.launch(launch) == 0) {
      note_mission(cycle, "abandoned", gun.mission, site.unit);
      gun.mission.rounds = 0;
      return;
    }
    ++gun.fired;
    --gun.rounds;
    gun.next += spec.interval;
    if (--gun.mission.rounds > 0) continue;
    gun.next = cycle.now + spec.reload_time;
    note_mission(cycle, "complete", gun.mission, site.unit);
    cycle.orders.stand_down(site.unit);
  }
}

}  // namespace

void trace_shooters(const Cycle& cycle) {
  std::erase_if(cycle.net.warnings,
                [&](const Warning& old) { return cycle.reached(old.time + warning_gap); });
  for (const Site& site : cycle.net.sites) {
    if (!site.linked || !site.emitting || !cycle.equipment_of(site).radar->counterfire) continue;
    for (const Hold& hold : site.holds) {
      Track& track = cycle.net.tracks[hold.slot];
      if (track.target != hold.target || hold.scans_missed > 0) continue;
      if (track.traced || !track.engageable() || !track.habits.falls) continue;
      track.traced = true;
      warn_of_impact(cycle, track);
      trace_launch_point(cycle, site, track);
    }
  }
}

bool takes_call(const State& net, const Rules& rules, double now, const Vec3& point) {
  const scenario::DefenceSpec& spec = *rules.spec;
  const auto covers = [&](const Mission& other) {
    return level_distance(other.point, point) <= spec.mission_spacing;
  };
  const auto covered_lately = [&](const Mission& old) {
    return old.called + spec.mission_memory > now + Cycle::slack && covers(old);
  };
  const auto in_range = [&](const Gun& gun) {
    const Site& site = net.sites[gun.site];
    return site.report.working && gun.rounds > 0 &&
           level_distance(site.report.position, point) <= rules.equipment[site.type].artillery->range;
  };
  return std::ssize(net.missions) < spec.queue_length && std::ranges::none_of(net.missions, covers) &&
         std::ranges::none_of(net.recent, covered_lately) && std::ranges::any_of(net.guns, in_range);
}

bool call_fire(const Cycle& cycle, const Vec3& point, int rounds, const char* source, bool automatic) {
  State& net = cycle.net;
  const scenario::DefenceSpec& spec = cycle.spec();
  const Mission mission{point, rounds, cycle.now};
  std::erase_if(net.recent,
                [&](const Mission& old) { return cycle.reached(old.called + spec.mission_memory); });
  if (automatic && !takes_call(net, cycle.rules, cycle.now, point)) return false;
  if (net.guns.empty() || net.missions.size() >= static_cast<std::size_t>(spec.queue_length)) {
    note_mission(cycle, net.guns.empty() ? "no_artillery" : "queue_full", mission);
    return false;
  }
  net.missions.push_back(mission);
  net.recent.push_back(mission);
  net.next_gun = cycle.now;
  note_mission(cycle, source, mission);
  return true;
}

void serve_missions(const Cycle& cycle) {
  State& net = cycle.net;
  std::size_t kept = 0;
  for (const Mission& mission : net.missions) {
    if (!assign(cycle, mission)) net.missions[kept++] = mission;
  }
  net.missions.resize(kept);
  net.next_gun = net.missions.empty() ? far_off : cycle.now + cycle.rules.scan_period;
  for (Gun& gun : net.guns) {
    work_gun(cycle, gun);
    if (gun.mission.rounds > 0) net.next_gun = std::min(net.next_gun, gun.next);
  }
}

}  // namespace volley::defence
