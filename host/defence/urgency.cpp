// Deadlines, times to last launch, and the order in which tracks are served.
#include <algorithm>

#include "host/defence/doctrine.hpp"
#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

constexpr double weighing_gap = 2;
constexpr double time_in_hand = 8;

struct Crossing {
  float time = 0;
  Index asset = nowhere;
};

/// When a straight path first enters the cylinder that an asset's keep-out line and height enclose.
Crossing first_crossing(const Cycle& cycle, const Track& track) {
  const Forecast& forecast = track.forecast;
  Crossing first{forecast.end()};
  const float speed = greater(length(level(track.course)), 1.0F);
  const float stride = greater(cycle.work.asset_index.cell_size() / speed, forecast.end() / 32);
  for (int leg = 0; static_cast<float>(leg) * stride < first.time; ++leg) {
    const float from = static_cast<float>(leg) * stride;
    const Vec3 to = forecast.at(lesser(from + stride, forecast.end()));
    cycle.work.asset_index.each_near(forecast.at(from), to, cycle.work.widest_keep_out, [&](Index number) {
      const Asset& asset = cycle.net.assets[number];
      const Interval inside = forecast.near(asset.position, asset.keep_out, {0, first.time});
      if (inside.empty() || (inside.from == first.time && first.asset < number)) return;
      if (forecast.at(inside.from).z <= asset.position.z + asset.keep_out_height)
        first = {inside.from, number};
    });
  }
  return first;
}

/// When an arc sinks through the keep-out height at the place where it will land.
Crossing last_descent(const Cycle& cycle, const Track& track) {
  const Vec3 impact = track.forecast.at(track.forecast.end());
  const Index asset = asset_near(cycle, impact, cycle.spec().threat_radius);
  const float height = track.threat_class != ThreatClass::tbm ? cycle.spec().ram_height
                       : asset != nowhere                     ? cycle.net.assets[asset].keep_out_height
                                                              : cycle.spec().keep_out_height;
  return {track.forecast.sinks_through(impact.z + height), asset};
}

void find_deadline(const Cycle& cycle, Track& track) {
  const State& net = cycle.net;
  track.forecast.set_time(cycle.now);
  if (track.seen == cycle.now && (track.habits.weaves || !track.forecast.still_fits(track.position))) {
    track.forecast.make(cycle.now, track.position, track.course, track.habits, cycle.rules.physics,
                        cycle.map);
  }
  const Crossing crossing = track.habits.falls ? last_descent(cycle, track) : first_crossing(cycle, track);
  track.deadline = cycle.now + crossing.time;
  track.threatens = crossing.asset != nowhere;
  const Index site = track.threatens ? net.site_at(cycle.net.assets[crossing.asset].unit) : nowhere;
  track.self_defence = site != nowhere && (net.sites[site].member || net.sites[site].local);
  if (track.self_defence && !track.self_defence_told) {
    track.self_defence_told = true;
    cycle.note(EventKind::track, "self_defence", track, net.sites[site].unit);
  }
}

/// Returns the last time at which a launch would meet the track by its deadline.
double weigh_layer(const Cycle& cycle, Track& track, Layer layer) {
  Chance& chance = track.chances[layer];
  chance.any = chance.illuminated = chance.other = -far_off;
  chance.held_back = false;
  chance.weapon = std::any_of(cycle.net.arms.begin(), cycle.net.arms.end(), [&](const Arm& arm) {
    const RackIndices& racks = cycle.racks_of(arm);
    return !(racks.loaded.empty() && racks.idle.empty()) &&
           suits(cycle, cycle.interceptor_of(arm), track, layer);
  });
  double in_time = -far_off;
  Weighed likeliest{1e30F, nowhere};
  for (const Weighed& candidate : find_racks(cycle, track, layer, Readiness::any)) {
    const Interceptor& interceptor = cycle.interceptor_of(candidate.number);
    const Site& site = cycle.site_of(candidate.number);
    const auto wait_within = [&](float seconds) {
      return interceptor.last_launch(site.report.position, track.forecast, track.habits, seconds);
    };
    const float allowed = time_allowed(cycle, interceptor, track);
    const std::optional<float> wait = wait_within(allowed);
    if (!wait) continue;
    const float to_deadline = cycle.until(track.deadline);
    if (const std::optional<float> timely =
            track.threatens && to_deadline < allowed ? wait_within(to_deadline) : wait)
      in_time = std::max(in_time, cycle.now + *timely);
    const double time = cycle.now + *wait;
    chance.any = std::max(chance.any, time);
    if (*wait < 0 || cycle.net.racks[candidate.number].loaded == 0) continue;
    if (inhibited(cycle.net, site)) {
      chance.held_back = true;
      continue;
    }
    double& last =
        interceptor.guidance() == scenario::Guidance::illuminated ? chance.illuminated : chance.other;
    last = std::max(last, time);
    const float beyond = distance(site.report.position, track.position) - interceptor.spec().ceiling -
                         interceptor.spec().reach;
    likeliest = std::min(likeliest, {beyond, candidate.number});
  }
  chance.likeliest_rack = likeliest.number;
  return in_time;
}

/// Weighing is most of a scan's work. It is put off while it can change nothing: the track is keeping to its
/// deadline, and either has time in hand or is being dealt with.
bool weighed_lately(const Cycle& cycle, const Track& track) {
  if (cycle.reached(track.weighed + weighing_gap) ||
      magnitude(static_cast<float>(track.deadline - track.weighed_deadline)) > 0.2F) {
    return false;
  }
  if (track.habits.aircraft() && track.last_launch && *track.last_launch < cycle.now) return false;
  return std::all_of(track.chances.begin(), track.chances.end(), [&](const Chance& chance) {
    return !chance.weapon || (chance.in_flight > 0 && chance.owed == 0) ||
           chance.loaded() > cycle.now + time_in_hand;
  });
}

void weigh(const Cycle& cycle, Track& track) {
  double in_time = -far_off;
  for (const Layer layer : layers) in_time = std::max(in_time, weigh_layer(cycle, track, layer));
  track.weighed = cycle.now;
  track.weighed_deadline = track.deadline;
  const double latest = std::max(track.chances[outer].any, track.chances[inner].any);
  if (latest > -far_off) {
    // An aircraft that can be reached, but no longer before its deadline, is to be fired on now.
    track.last_launch = std::max(in_time, std::min(latest, cycle.now));
  } else if (track.last_launch) {
    track.last_launch = std::min(*track.last_launch, cycle.now - cycle.rules.scan_period);
  }
}

void assess(const Cycle& cycle, Track& track, Doctrine& doctrine) {
  find_deadline(cycle, track);
  if (!weighed_lately(cycle, track)) weigh(cycle, track);
  track.hopeless = track.last_launch.value_or(-far_off) < cycle.now;
  track.had_time = track.had_time || !track.hopeless;
  doctrine.apply(track);
}

/// Whether a missile should be kept for a track. One that is not yet identified has the benefit of the doubt.
bool in_play(const Cycle& cycle, const Track& track) {
  if (track.identified) return track.chances[outer].loaded() >= cycle.now && track.held_by_rule == 0;
  return !track.habits.aircraft() || std::ranges::any_of(cycle.net.arms, [&](const Arm& arm) {
    return suits(cycle, cycle.interceptor_of(arm), track, outer);
  });
}

}  // namespace

Priority priority_of(const Track& track, Index slot, std::uint32_t beat) {
  const int rank = 2 * static_cast<int>(track.threat_class) + (track.self_defence ? 0 : 1);
  return {static_cast<std::uint8_t>(rank),
          track.hopeless ? far_off : track.last_launch.value_or(far_off),
          track.target,
          slot,
          beat,
          track.method == scenario::FireMethod::salvo};
}

bool suits(const Cycle& cycle, const Interceptor& interceptor, const Track& track, Layer layer) {
  return interceptor.layer() == layer &&
         interceptor.takes(track.threat_class, track.habits,
                           track.forecast.peak() - cycle.rules.physics.sea_level) &&
         (!track.habits.aircraft() ||
          (track.in_the_fight && cycle.rules.can_hurt(interceptor.weapon(), track.habits.unit_type)));
}

float time_allowed(const Cycle& cycle, const Interceptor& interceptor, const Track& track) {
  // An active missile needs the radar only until it is given its target, and a gun round not at all.
  const float unaided = interceptor.guidance() == scenario::Guidance::gun ? interceptor.endurance()
                        : interceptor.guidance() == scenario::Guidance::active
                            ? interceptor.spec().final_time - cycle.rules.scan_period
                            : 0;
  return cycle.until(std::min(track.last_meeting(), track.in_view_until + unaided));
}

Index asset_near(const Cycle& cycle, const Vec3& point, float radius) {
  Weighed nearest{radius, nowhere};
  cycle.work.asset_index.each_near(point, point, radius, [&](Index asset) {
    nearest = std::min(nearest, Weighed{level_distance(cycle.net.assets[asset].position, point), asset});
  });
  return nearest.number;
}

void assess_tracks(const Cycle& cycle) {
  State& net = cycle.net;
  std::vector<Priority>& fresh = cycle.work.fresh;
  fresh.clear();
  // Tracks lie in order of slot, and are quickest to read in that order.
  std::ranges::sort(cycle.work.due);
  Doctrine doctrine(cycle);
  for (const Index slot : cycle.work.due) {
    Track& track = net.tracks[slot];
    if (track.identified) assess(cycle, track, doctrine);
    const bool unanswered = in_play(cycle, track) && track.chances[outer].fired == 0;
    if (std::exchange(track.unanswered, unanswered) != unanswered)
      net.unanswered[static_cast<std::size_t>(track.threat_class)] += unanswered ? 1 : -1;
    if (track.engageable()) {
      fresh.push_back(priority_of(track, slot, cycle.work.beat));
    } else if (!track.hopeless && !track.passed_up) {
      track.setback = LeakReason::no_firm_track;
    }
  }
  std::ranges::sort(fresh);
  renew_entries(cycle, net.queue, fresh);
  net.salvos = std::ranges::any_of(net.queue, &Priority::salvo);
}

}  // namespace volley::defence
