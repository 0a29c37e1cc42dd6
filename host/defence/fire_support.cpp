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
    const Asset& asset = cycle.net.assets[number];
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
    call_fire(cycle, {*origin, 0, cycle.now}, "counterfire", true);
  }
}

bool able(const State& net, const Site& site) {
  return site.report.working && !site.report.hold_fire && site.report.joined && !net.scheduler.holding();
}

/// It has the rounds, the range and the potency, though it may be busy.
bool fit_for(const State& net, const Rules& rules, const Gun& gun, const Mission& mission) {
  const Site& site = net.sites[gun.site];
  const scenario::ArtillerySpec& spec = *rules.equipment[site.type].artillery;
  return site.report.working && gun.rounds > 0 &&
         level_distance(site.report.position, mission.point) <= spec.range &&
         (mission.type < 0 || rules.can_hurt(spec.weapon.index, mission.type));
}

Launch round_of(const Cycle& cycle, const Gun& gun, const Vec3& point) {
  const Site& site = cycle.net.sites[gun.site];
  return {.unit = site.unit,
          .weapon = cycle.equipment_of(site).artillery->weapon.index,
          .from = muzzle_of(site),
          .aim = point,
          .serial = gun.fired,
          .interceptor = false};
}

struct GunChoice {
  Gun* best = nullptr;          ///< The nearest that is free, and whose rounds would get there.
  const Gun* unable = nullptr;  ///< One whose rounds would not.
  bool may_come = false;        ///< One is busy, moving or holding fire.
};

GunChoice gun_for(const Cycle& cycle, const Mission& mission) {
  GunChoice choice;
  float least = 0;
  for (Gun& gun : cycle.net.guns) {
    const Site& site = cycle.net.sites[gun.site];
    if (!fit_for(cycle.net, cycle.rules, gun, mission)) continue;
    if (gun.mission.rounds > 0 || !cycle.reached(gun.next) || !able(cycle.net, site) ||
        site.report.relocating) {
      choice.may_come = true;
      continue;
    }
    const float range = level_distance(site.report.position, mission.point);
    if (choice.best != nullptr && range >= least) continue;
    if (cycle.orders.refusal(round_of(cycle, gun, mission.point)) != nullptr) {
      choice.unable = &gun;
      continue;
    }
    choice.best = &gun;
    least = range;
  }
  return choice;
}

/// Returns whether the mission leaves the queue.
bool assign(const Cycle& cycle, const Mission& mission) {
  if (cycle.now > mission.called + cycle.spec().mission_life) {
    note_mission(cycle, "expired", mission);
    return true;
  }
  const auto [gun, unable, may_come] = gun_for(cycle, mission);
  if (gun == nullptr) {
    if (unable == nullptr || may_come) return false;
    // The refusal of this launch tells the player why.
    cycle.orders.launch(round_of(cycle, *unable, mission.point));
    note_mission(cycle, "refused", mission, cycle.net.sites[unable->site].unit);
    return true;
  }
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
    if (!able(cycle.net, site) || cycle.orders.launch(round_of(cycle, gun, gun.mission.point)) == 0) {
      return abandon_mission(cycle, gun);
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
  for (const Index number : cycle.work.scanning) {
    const Site& site = cycle.net.sites[number];
    if (!site.linked || !site.emitting || !cycle.equipment_of(site).radar->counterfire) continue;
    for (const Hold& hold : site.holds) {
      Track& track = cycle.net.tracks[hold.slot];
      if (track.target != hold.target || hold.scans_missed > 0) continue;
      if (track.traced || !track.engageable() || !track.habits.falls) continue;
      track.traced = true;
      track.forecast.set_time(cycle.now);
      warn_of_impact(cycle, track);
      trace_launch_point(cycle, site, track);
    }
  }
}

bool can_serve(const State& net, const Rules& rules, const Mission& mission) {
  return std::ranges::any_of(net.guns, [&](const Gun& gun) { return fit_for(net, rules, gun, mission); });
}

bool takes_call(const State& net, const Rules& rules, const Mission& mission) {
  const scenario::DefenceSpec& spec = *rules.spec;
  const auto covers = [&](const Mission& other) {
    return level_distance(other.point, mission.point) <= spec.mission_spacing;
  };
  const auto covered_lately = [&](const Mission& old) {
    return old.called + spec.mission_memory > mission.called + Cycle::slack && covers(old);
  };
  return std::ssize(net.missions) < spec.queue_length && std::ranges::none_of(net.missions, covers) &&
         std::ranges::none_of(net.recent, covered_lately) && can_serve(net, rules, mission);
}

bool call_fire(const Cycle& cycle, const Mission& mission, const char* source, bool automatic) {
  State& net = cycle.net;
  const scenario::DefenceSpec& spec = cycle.spec();
  std::erase_if(net.recent,
                [&](const Mission& old) { return cycle.reached(old.called + spec.mission_memory); });
  if (automatic && !takes_call(net, cycle.rules, mission)) return false;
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

void abandon_mission(const Cycle& cycle, Gun& gun) {
  if (gun.mission.rounds == 0) return;
  note_mission(cycle, "abandoned", gun.mission, cycle.net.sites[gun.site].unit);
  gun.mission.rounds = 0;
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
