// A missile's life: launch, link-up, updates, final homing, and the reservation that it holds meanwhile.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

using scenario::Guidance;

/// A spare missile is handed only to a meeting point within this cosine of its nose, which is 45 degrees.
constexpr float handover_cosine = 0.7F;
constexpr int most_handover_tries = 8;

float link_timeout(const Cycle& cycle) {
  return greater(cycle.spec().link_timeout, 2 * cycle.rules.scan_period + cycle.rules.dt);
}

void note_link(const Cycle& cycle, const Missile& missile, const char* reason, Id unit = 0) {
  cycle.orders.note({EventKind::link, reason, missile.target, missile.id,
                     unit != 0 ? unit : cycle.site_of(missile.rack).unit, missile.aim,
                     greater(cycle.until(missile.meeting), 0.0F),
                     cycle.interceptor_of(missile.rack).weapon()});
}

void reserve(const Cycle& cycle, Missile& missile, Track& track) {
  const Layer layer = cycle.interceptor_of(missile.rack).layer();
  if (track.chances[outer].fired + track.chances[inner].fired == 0) ++cycle.net.engaged;
  if (layer == outer && std::exchange(track.unanswered, false)) {
    --cycle.net.unanswered[static_cast<std::size_t>(track.threat_class)];
  }
  missile.target = track.target;
  missile.track_since = track.first_seen;
  missile.refused_channel = false;
  ++track.chances[layer].in_flight;
  ++track.chances[layer].fired;
  track.chances[layer].last_weapon = cycle.interceptor_of(missile.rack).weapon();
  ++track.attempts;
}

/// Frees the missile's channel and its track, which must be seen again before it is fired on.
void release(const Cycle& cycle, Missile& missile) {
  book(cycle, missile, nowhere);
  if (Track* track = reserved_track(cycle.net, missile)) {
    Chance& chance = track->chances[cycle.interceptor_of(missile.rack).layer()];
    chance.look_after = cycle.now;
    if (missile.refused_channel) {
      --track->attempts;
      track->setback = LeakReason::no_channel;
    }
    if (--chance.in_flight == 0) {
      cycle.orders.note({EventKind::engagement, "released", track->target, missile.id, 0, track->position});
    }
  }
  missile.target = {};
}

/// Stops the updates, after which the missile times out unless they resume.
void lose_link(const Cycle& cycle, Missile& missile) {
  if (missile.link == LinkState::link_lost) return;
  if (missile.link == LinkState::illuminated)
    cycle.orders.steer(missile.id, missile.aim, link_timeout(cycle));
  book(cycle, missile, nowhere);
  missile.link = LinkState::link_lost;
  note_link(cycle, missile, "link_lost");
}

bool link_carries(const Cycle& cycle, const Missile& missile, const Track& track) {
  const Site& site = cycle.site_of(missile.rack);
  return !track.non_cooperating && sees(cycle.net, site, track) &&
         (site.local || !cycle.net.scheduler.holding());
}

std::optional<float> time_to_meet(const Cycle& cycle, const Missile& missile, const state::Fix& fix,
                                  Track& track) {
  const Interceptor& interceptor = cycle.interceptor_of(missile.rack);
  const float flown = distance(missile.from, fix.position);
  const float speed = length(fix.velocity);
  const Vec3 nose = unit(fix.velocity);
  track.forecast.set_time(cycle.now);
  const float life_left = cycle.until(missile.launched) + interceptor.endurance();
  return first_meeting(track.forecast, {0, lesser(track.forecast.end(), life_left)}, [&](const Vec3& point) {
    const Vec3 offset = point - fix.position;
    // A missile that is not yet pointing at the place has a curve to fly.
    const float detour = 1 + 0.6F * (1 - dot(unit(offset), nose));
    return interceptor.time_to_go(flown, speed, offset) * detour;
  });
}

/// Returns whether the missile now homes on its target.
bool begin_final_homing(const Cycle& cycle, Missile& missile, Track& track) {
  if (cycle.interceptor_of(missile.rack).guidance() == Guidance::active) {
    missile.link = LinkState::active;
    note_link(cycle, missile, "active");
  } else if (take_channel(cycle, missile, track)) {
    missile.refused_channel = false;
    note_link(cycle, missile, "illuminated", cycle.net.sites[missile.radar].unit);
  } else {
    if (!std::exchange(missile.refused_channel, true)) note_link(cycle, missile, "no_channel");
    return false;
  }
  cycle.orders.lock(missile.id, missile.target);
  return true;
}

void send_update(const Cycle& cycle, Missile& missile, const state::Fix& fix, Track& track) {
  if (const std::optional<float> time = time_to_meet(cycle, missile, fix, track))
    missile.meeting = cycle.now + *time;
  const float time_to_go = greater(cycle.until(missile.meeting), 0.0F);
  missile.aim = meeting_point(cycle, missile.rack, track, time_to_go);
  if (std::exchange(missile.link, LinkState::linked) != LinkState::linked)
    note_link(cycle, missile, "linked");
  cycle.orders.steer(missile.id, missile.aim, link_timeout(cycle));
  const float final_time = cycle.interceptor_of(missile.rack).spec().final_time + cycle.rules.scan_period / 2;
  if (time_to_go <= final_time && begin_final_homing(cycle, missile, track)) return;
  if (missile.radar != nowhere) book(cycle, missile, missile.radar);
}

/// Offers a spare missile to the most urgent track ahead of it that nothing else is flying at.
bool hand_over(const Cycle& cycle, Missile& missile, const state::Fix& fix) {
  const Interceptor& interceptor = cycle.interceptor_of(missile.rack);
  int tries = 0;
  for (const Priority& entry : cycle.net.queue) {
    Track& track = cycle.net.tracks[entry.slot];
    const Vec3 offset = track.position - fix.position;
    if (track.target != entry.target || track.chances[outer].in_flight > 0 || track.held_by_rule != 0 ||
        dot(offset, fix.velocity) <= 0 || length(level(offset)) > interceptor.spec().reach ||
        !suits(cycle, interceptor, track, outer) || !link_carries(cycle, missile, track)) {
      continue;
    }
    if (++tries > most_handover_tries) break;
    const std::optional<float> time = time_to_meet(cycle, missile, fix, track);
    if (!time || *time < 0.5F || *time > time_allowed(cycle, interceptor, track)) continue;
    if (dot(unit(track.forecast.at(*time) - fix.position), unit(fix.velocity)) < handover_cosine) continue;
    missile.meeting = cycle.now + *time;
    reserve(cycle, missile, track);
    note_link(cycle, missile, "handed_over");
    send_update(cycle, missile, fix, track);
    return true;
  }
  return false;
}

bool flew_past(const Cycle& cycle, const Missile& missile, const state::Fix& fix, const Track& track) {
  return track.seen == cycle.now && cycle.now > missile.meeting - 1 &&
         dot(track.position - fix.position, track.velocity - fix.velocity) > 0 &&
         dot(track.position - fix.position, fix.velocity) < 0;
}

/// The track has gone. An active missile looks after itself, and a linked one gets a chance at another.
void orphan(const Cycle& cycle, Missile& missile, const state::Fix& fix) {
  const bool illuminated_type = cycle.interceptor_of(missile.rack).guidance() == Guidance::illuminated;
  const Token old = missile.target;
  if (missile.link == LinkState::illuminated)
    cycle.orders.steer(missile.id, missile.aim, link_timeout(cycle));
  release(cycle, missile);
  if (missile.link == LinkState::active || (illuminated_type && hand_over(cycle, missile, fix))) return;
  missile.target = old;
  lose_link(cycle, missile);
  missile.target = {};
}

void guide(const Cycle& cycle, Missile& missile) {
  const state::Fix* fix = state::find_fix(cycle.fixes, missile.id);
  if (fix == nullptr) return;
  Track* track = reserved_track(cycle.net, missile);
  if (track == nullptr) return orphan(cycle, missile, *fix);
  if (flew_past(cycle, missile, *fix, *track)) {
    note_link(cycle, missile, "missed");
    release(cycle, missile);
    if (missile.link == LinkState::active) return;
    cycle.orders.destroy(missile.id, "missed");
    missile.link = LinkState::link_lost;
  } else if (missile.link == LinkState::illuminated) {
    const bool lit = cycle.net.sites[missile.radar].hold_on(missile.target) != nullptr;
    if (!lit) lose_link(cycle, missile);
  } else if (missile.link != LinkState::active) {
    const bool on_link = cycle.interceptor_of(missile.rack).layer() == outer;
    if (!on_link || !link_carries(cycle, missile, *track)) return lose_link(cycle, missile);
    send_update(cycle, missile, *fix, *track);
  }
}

/// An active missile's seeker has settled on a target, which may not be the one that it was given.
void follow_lock(const Cycle& cycle, Missile& missile, Token found) {
  if (missile.link != LinkState::active || found == missile.target) return;
  release(cycle, missile);
  Track* track = cycle.net.tracks.find(found);
  if (track == nullptr) return;
  reserve(cycle, missile, *track);
  note_link(cycle, missile, "retargeted");
}

/// `missile` is null for a kill by flak or by a piece, after the missile itself has ended.
void count_kill(const Cycle& cycle, Id id, const Missile* missile, Token victim) {
  const Index slot = cycle.net.tracks.slot_of(victim);
  if (slot == nowhere && missile == nullptr) return;
  if (slot == nowhere || cycle.net.tracks[slot].attempts == 0) ++cycle.net.engaged;
  ++cycle.net.kills;
  cycle.orders.note({EventKind::engagement, "kill", victim, id,
                     missile != nullptr ? cycle.site_of(missile->rack).unit : 0,
                     missile != nullptr ? missile->aim : cycle.net.tracks[slot].position});
  if (slot != nowhere) remove_track(cycle.net, slot);
}

}  // namespace

Track* reserved_track(State& net, const Missile& missile) {
  Track* track = net.tracks.find(missile.target);
  return track != nullptr && track->first_seen == missile.track_since ? track : nullptr;
}

Vec3 meeting_point(const Cycle& cycle, Index rack, const Track& track, float time) {
  Vec3 point = track.forecast.at(time);
  // A missile comes down to a low target as it homes. A gun's round goes only where it is aimed.
  float clearance = 6;
  if (cycle.interceptor_of(rack).guidance() == Guidance::gun) {
    clearance = 1.1F;
    // For the same reason it also leads the acceleration that a straight forecast leaves out.
    const float ahead = track.habits.falls ? 0 : time - cycle.until(track.seen);
    point = point + track.acceleration * (ahead * ahead / 2);
  }
  point.z = greater(point.z, cycle.map.surface(point) + clearance);
  return point;
}

bool launch_round(const Cycle& cycle, const FiringChoice& choice, Track& track, const char* reason) {
  const auto [rack, radar, flight, preferred] = choice;
  const Interceptor& interceptor = cycle.interceptor_of(rack);
  const Site& site = cycle.site_of(rack);
  const bool gun = interceptor.guidance() == Guidance::gun;
  Launch launch{site.unit, interceptor.weapon(), muzzle_of(site), meeting_point(cycle, rack, track, flight)};
  launch.reports = !gun;
  launch.meant_for = track.target;
  if (interceptor.layer() == inner) {
    launch.target = track.target;
  } else {
    launch.timeout = cycle.spec().link_delay + link_timeout(cycle);
  }
  const Id id = cycle.orders.launch(launch);
  if (id == 0) return false;
  if (reason != nullptr) {
    cycle.orders.note({EventKind::engagement, reason, track.target, id, site.unit, track.position,
                       cycle.until(*track.last_launch), interceptor.weapon()});
  }

  Missile& missile =
      cycle.net.missiles.emplace_back(Missile{.id = id,
                                              .rack = rack,
                                              .link = gun ? LinkState::unguided : LinkState::away,
                                              .launched = cycle.now,
                                              .meeting = cycle.now + flight,
                                              .from = launch.from,
                                              .aim = launch.aim});
  reserve(cycle, missile, track);
  if (gun) return true;
  book(cycle, missile, radar);
  note_link(cycle, missile, "away");
  if (interceptor.guidance() == Guidance::beam && take_channel(cycle, missile, track)) {
    note_link(cycle, missile, "illuminated");
  }
  if (interceptor.too_near_to_link(track.forecast.at(flight) - site.report.position))
    begin_final_homing(cycle, missile, track);
  return true;
}

double next_link_up(const Cycle& cycle) {
  const State& net = cycle.net;
  return net.next_link_up < net.missiles.size()
             ? net.missiles[net.next_link_up].launched + cycle.rules.spec->link_delay
             : far_off;
}

void link_up_missiles(const Cycle& cycle) {
  State& net = cycle.net;
  for (; net.next_link_up < net.missiles.size(); ++net.next_link_up) {
    Missile& missile = net.missiles[net.next_link_up];
    if (missile.link != LinkState::away) continue;
    if (!cycle.reached(next_link_up(cycle))) break;
    guide(cycle, missile);
  }
}

void guide_missiles(const Cycle& cycle) {
  State& net = cycle.net;
  std::erase_if(net.missiles, [](const Missile& missile) { return missile.link == LinkState::ended; });
  net.next_link_up = 0;
  for (Missile& missile : net.missiles) {
    if (!missile.target || missile.link == LinkState::away) continue;
    if (missile.link != LinkState::unguided) {
      const Index slot = net.tracks.slot_of(missile.target);
      if (slot == nowhere || cycle.work.is_due[slot]) guide(cycle, missile);
    } else if (cycle.now > missile.meeting + 2 * cycle.rules.dt) {
      release(cycle, missile);
    }
  }
}

void check_illumination(const Cycle& cycle) {
  for (Missile& missile : cycle.net.missiles) {
    if (missile.link == LinkState::illuminated && !cycle.net.sites[missile.radar].emitting)
      lose_link(cycle, missile);
  }
}

void destroy_linked_missiles(const Cycle& cycle) {
  for (Missile& missile : cycle.net.missiles) {
    if (missile.link >= LinkState::active || cycle.site_of(missile.rack).local) continue;
    cycle.orders.destroy(missile.id, "commanded");
    note_link(cycle, missile, "destroyed");
    release(cycle, missile);
    missile.link = LinkState::ended;
  }
}

void hear_missile(const Cycle& cycle, Id id, MissileNews news, Token other) {
  std::vector<Missile>& missiles = cycle.net.missiles;
  const auto found = std::lower_bound(missiles.begin(), missiles.end(), id,
                                      [](const Missile& missile, Id key) { return missile.id < key; });
  if (found == missiles.end() || found->id != id || found->link == LinkState::ended) {
    if (news == MissileNews::kill) count_kill(cycle, id, nullptr, other);
    return;
  }
  Missile& missile = *found;
  if (news == MissileNews::locked) return follow_lock(cycle, missile, other);
  if (news == MissileNews::lost_target) {
    if (missile.link == LinkState::active) release(cycle, missile);
    return;
  }
  if (news == MissileNews::kill) count_kill(cycle, id, &missile, other);
  if (Track* track = news == MissileNews::hit ? cycle.net.tracks.find(other) : nullptr)
    track->struck = cycle.now;
  if (news == MissileNews::end && missile.target && missile.link != LinkState::unguided) {
    note_link(cycle, missile, "missed");
  }
  release(cycle, missile);
  missile.link = LinkState::ended;
}

}  // namespace volley::defence
