// Turns one target's contacts into a track: gates, firmness and identification.
#include <utility>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

/// Seconds over which a weave is averaged out of a track's course.
constexpr float smoothing_time = 3;

bool within_gate(const Cycle& cycle, const Track& track, const Contact& contact, float elapsed) {
  if (contact.plot->among_decoys && track.lit_for == 0) return false;
  // A wobbling shot is known from its type to be hard to follow, and is looked for as widely as it takes.
  if (track.habits.wobbles) return true;
  const Vec3 predicted = track.position + (track.velocity + track.acceleration * (elapsed / 2)) * elapsed;
  // A track that has coasted, or has no acceleration yet, is looked for more widely.
  const float doubt = greater(4 * elapsed * elapsed, 1.0F);
  return distance(predicted, contact.plot->position) <=
         cycle.spec().gate * doubt + 0.1F * elapsed * length(track.velocity);
}

void score_gate(const Cycle& cycle, Track& track, bool hit, const Site& site) {
  track.hits = hit ? track.hits + 1 : 0;
  track.misses = hit ? 0 : track.misses + 1;
  if (track.hits >= cycle.spec().firm_hits) {
    if (track.non_cooperating) cycle.note(EventKind::track, "settled", track, site.unit);
    if (!track.firm) cycle.note(EventKind::track, "firm", track, site.unit);
    track.firm = true;
    track.non_cooperating = false;
  } else if (track.misses >= cycle.spec().gate_misses && !track.non_cooperating) {
    track.non_cooperating = true;
    cycle.note(EventKind::track, "non_cooperating", track, site.unit);
  }
}

/// Until its motor stops, a rocket's arc cannot be told.
bool still_boosting(const Cycle& cycle, const Track& track) {
  if (!track.habits.falls || !track.habits.boosts || track.velocity.z < 0) return false;
  const Vec3 unaided = track.acceleration + Vec3{0, 0, cycle.rules.physics.gravity};
  return track.seen == track.first_seen || dot(unaided, unit(track.velocity)) > 1;
}

void identify(const Cycle& cycle, Track& track, const Site& site) {
  constexpr std::array words{"tbm", "ram", "cm", "air"};
  const bool aircraft = track.threat_class == ThreatClass::air;
  const float wait = aircraft ? cycle.spec().identify_air_time : cycle.spec().identify_time;
  if (track.identified || !track.firm || !cycle.reached(track.first_seen + wait)) return;
  if (still_boosting(cycle, track)) return;
  track.identified = true;
  cycle.note(EventKind::track, words[static_cast<std::size_t>(track.threat_class)], track, site.unit);
}

Vec3 smoothed_course(const Track& track, const Contact& contact, float elapsed) {
  if (!track.habits.weaves) return contact.plot->velocity;
  const Vec3 made_good = (contact.plot->position - track.position) * (1 / elapsed);
  const float watched = static_cast<float>(track.seen - track.first_seen);
  Vec3 course = between(track.course, made_good, elapsed / (lesser(watched, smoothing_time) + elapsed));
  if (track.habits.falls) course.z = contact.plot->velocity.z;
  return track.identified ? course : contact.plot->velocity;
}

}  // namespace

void start_track(const Cycle& cycle, Track& track, const Contact& contact, const Site& site) {
  track.threat_class = contact.plot->threat_class;
  track.habits = habits_of(*contact.plot, cycle.rules);
  track.in_the_fight = contact.plot->in_the_fight;
  track.points = contact.plot->toughness.points;
  track.shield = contact.plot->toughness.shield;
  track.position = contact.plot->position;
  track.velocity = track.course = contact.plot->velocity;
  track.first_seen = track.seen = cycle.now;
  cycle.note(EventKind::track, "new", track, site.unit);
  score_gate(cycle, track, true, site);
  identify(cycle, track, site);
}

void update_track(const Cycle& cycle, Track& track, const Contact& contact, const Site& site) {
  // The first radar to report it in a scan period updates it.
  if (!cycle.period_since(track.seen)) return;
  const bool hit = within_gate(cycle, track, contact, static_cast<float>(cycle.now - track.seen));
  retime_track(cycle, track, contact);
  track.in_view_until = std::max(cycle.now, std::exchange(track.in_view_of_others, 0));
  score_gate(cycle, track, hit, site);
  identify(cycle, track, site);
}

void retime_track(const Cycle& cycle, Track& track, const Contact& contact) {
  const auto elapsed = static_cast<float>(cycle.now - track.seen);
  track.course = smoothed_course(track, contact, elapsed);
  track.acceleration = (contact.plot->velocity - track.velocity) * (1 / elapsed);
  track.position = contact.plot->position;
  track.velocity = contact.plot->velocity;
  track.seen = cycle.now;
  track.points = contact.plot->toughness.points;
  track.shield = contact.plot->toughness.shield;
  // An older save may hold an aircraft's track without its type.
  track.habits.unit_type = contact.plot->unit_type;
  if (std::exchange(track.in_the_fight, contact.plot->in_the_fight) != track.in_the_fight) {
    track.weighed = -far_off;
    track.told = 0;
  }
}

}  // namespace volley::defence
