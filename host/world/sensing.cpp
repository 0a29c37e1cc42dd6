#include "host/world/sensing.hpp"

#include <algorithm>
#include <tuple>

#include "kernels/sense.hpp"

namespace volley::world {
namespace {

/// Seekers beyond this many wait for the next scan, which bounds its cost.
constexpr std::size_t seekers_per_scan = 256;
/// For this many seconds after it drops decoys, searching seekers overlook a unit.
constexpr float decoy_time = 2;

float arc_cosine(float degrees) { return degrees >= 360 ? -1 : cos_degrees(degrees / 2); }

float visibility_of(const scenario::UnitType& type) { return type.signature / (1 + type.jamming); }

bool sees_aircraft(const Field& field, const Beam& beam, const kernels::Probe& probe, const Unit& unit,
                   float cosine) {
  if (unit.domain != Domain::air || unit.team == beam.team || !unit.alive()) return false;
  float visibility = visibility_of(field.type_of(unit));
  // Low flying hides aircraft, whether a pilot or a script flies them, and never missiles.
  if (unit.position.z - field.ground().surface(unit.position) < beam.low_height)
    visibility *= beam.low_range_share;
  return visibility > 0 && kernels::covers(probe, unit.position, visibility, cosine) &&
         field.ground().in_sight(beam.position, unit.position);
}

Sighting sighting_of(std::uint32_t beam, const Unit& unit) {
  return {beam, unit.id, unit.position, unit.velocity};
}

/// The nearest enemy unit in a seeker's cone that is the same sort of target as the one it lost.
const Unit* nearest_in_cone(FieldState& state, const kernels::Probe& probe, const ShotRecord& shot) {
  const Field field(state);
  const Unit* lost = field.find(shot.target);
  const bool wants_air = lost == nullptr ? shot.target != 0 : lost->domain == Domain::air;
  const bool wants_emitter = state.armoury->weapons[shot.weapon].profile.seeker == kernels::Seeker::emitter;
  const Unit* best = nullptr;
  float least = probe.range * probe.range;
  const kernels::BodySet& set = state.bodies;
  const auto consider = [&](std::uint32_t index) {
    const kernels::Body& body = set.bodies[index];
    if (body.team == shot.team || body.airborne != wants_air) return;
    const Vec3 offset = body.position - probe.position;
    const float range = dot(offset, offset);
    if (range > least || (range == least && best != nullptr && body.id >= best->id)) return;
    const Unit& unit = state.units[index];
    const bool hidden = unit.decoy_tick != never &&
                        static_cast<float>(state.tick - unit.decoy_tick) * field.dt() < decoy_time;
    if (!unit.alive() || hidden || (wants_emitter && !unit.emitting)) return;
    if (kernels::covers(probe, body.position, 1, probe.search_cosine) &&
        field.ground().in_sight(probe.position, body.position + Vec3{0, 0, 1})) {
      best = &unit;
      least = range;
    }
  };
  // Widening circles stop at the first that holds a target, so a crowded sky is not searched whole.
  for (const float share : {0.125F, 0.35F, 1.0F}) {
    const float radius = probe.range * share;
    set.grid.each_near(set.cells.data(), {probe.position.x, probe.position.y, radius}, consider);
    if (least <= radius * radius) break;
  }
  return best;
}

}  // namespace

void Scan::ask(FieldState& state, std::uint32_t world, kernels::Sweep& sweep) {
  const Field field(state);
  sweep.worlds[world].scan = state.tick / state.armoury->scan_ticks;
  first_probe_ = static_cast<std::uint32_t>(sweep.probes.size());
  for (const Beam& beam : plan.beams) {
    sweep.probes.push_back({beam.position, along_heading(beam.heading), beam.range,
                            arc_cosine(beam.search_arc), arc_cosine(beam.hold_arc), beam.least_warning,
                            beam.search_limit, world, beam.team, beam.classes});
    sweep.reach.push_back({beam.position.x, beam.position.y, beam.range * state.greatest_visibility});
  }
  for (const Held& held : plan.held) {
    if (const ShotRecord* shot = state.shots.find(held.target))
      sweep.looks.push_back({first_probe_ + held.beam, shot->slot});
  }

  std::vector<Id>& waiting = state.searchers;
  std::erase_if(waiting, [&](Id shot) { return !field.in_flight(shot); });
  const auto turn_ends =
      waiting.begin() + static_cast<std::ptrdiff_t>(std::min(waiting.size(), seekers_per_scan));
  seekers_.assign(waiting.begin(), turn_ends);
  std::rotate(waiting.begin(), turn_ends, waiting.end());
  for (const Id id : seekers_) {
    const ShotRecord& shot = *state.shots.find(id);
    const kernels::Profile& profile = state.armoury->weapons[shot.weapon].profile;
    const Fix& fix = *field.fix(id);
    // Only interceptors turn on other projectiles.
    sweep.probes.push_back({.position = fix.position,
                            .facing = unit(fix.velocity),
                            .range = profile.seeker_range,
                            .search_cosine = profile.cone_cosine,
                            .limit = 1,
                            .world = world,
                            .team = shot.team,
                            .classes = static_cast<std::uint8_t>(shot.interceptor ? 0xF : 0),
                            .is_seeker = true});
    sweep.reach.push_back({fix.position.x, fix.position.y, shot.interceptor ? profile.seeker_range : -1});
  }
  end_probe_ = static_cast<std::uint32_t>(sweep.probes.size());
}

std::span<const Sighting> Scan::answer(FieldState& state, const kernels::Sweep& sweep,
                                       std::span<const kernels::Contact> contacts) {
  sightings_.clear();
  std::size_t next = 0;
  for (; next < contacts.size() && contacts[next].probe - first_probe_ < plan.beams.size(); ++next) {
    const kernels::Contact& contact = contacts[next];
    const std::uint16_t weapon = state.shots.find(contact.id)->weapon;
    sightings_.push_back({contact.probe - first_probe_, contact.id, contact.position, contact.velocity,
                          state.armoury->model.weapons[weapon].threat_class, weapon});
  }
  const auto key = [](const Sighting& sighting) { return std::tie(sighting.beam, sighting.target); };
  const std::size_t projectiles = sightings_.size();
  sight_aircraft(state, sweep);
  if (sightings_.size() > projectiles) {
    std::sort(sightings_.begin(), sightings_.end(),
              [&](const Sighting& a, const Sighting& b) { return key(a) < key(b); });
  }
  sightings_.erase(std::unique(sightings_.begin(), sightings_.end(),
                               [&](const Sighting& a, const Sighting& b) { return key(a) == key(b); }),
                   sightings_.end());
  retarget(state, sweep, contacts.subspan(next));
  return sightings_;
}

void Scan::sight_aircraft(FieldState& state, const kernels::Sweep& sweep) {
  const Field field(state);
  float clearest = 0;
  for (const Unit& unit : state.units) {
    if (unit.domain == Domain::air && unit.alive())
      clearest = std::max(clearest, visibility_of(field.type_of(unit)));
  }
  if (clearest == 0) return;
  held_by_.resize(state.units.size());
  std::fill(held_by_.begin(), held_by_.end(), 0);
  for (const Held& held : plan.held) {
    const Unit* unit = field.find(held.target);
    if (unit == nullptr) continue;
    const Beam& beam = plan.beams[held.beam];
    const kernels::Probe& probe = sweep.probes[first_probe_ + held.beam];
    held_by_[static_cast<std::size_t>(unit - state.units.data())] |= 1U << beam.team;
    if (sees_aircraft(field, beam, probe, *unit, probe.hold_cosine))
      sightings_.push_back(sighting_of(held.beam, *unit));
  }
  for (std::uint32_t number = 0; number < plan.beams.size(); ++number) {
    const Beam& beam = plan.beams[number];
    const kernels::Probe& probe = sweep.probes[first_probe_ + number];
    if ((beam.classes >> static_cast<unsigned>(scenario::ThreatClass::air) & 1U) == 0) continue;
    ranked_.clear();
    field.units_near(beam.position, beam.range * clearest, state.nearby);
    for (const std::uint32_t index : state.nearby) {
      const Unit& unit = state.units[index];
      if (!sees_aircraft(field, beam, probe, unit, probe.search_cosine)) continue;
      const float time = kernels::time_to_reach(probe, unit.position, unit.velocity);
      const bool held = (held_by_[index] >> beam.team & 1U) != 0;
      ranked_.emplace_back(kernels::search_rank(held, false, kernels::TargetClass::air, time, unit.id),
                           index);
    }
    std::sort(ranked_.begin(), ranked_.end());
    ranked_.resize(std::min<std::size_t>(ranked_.size(), beam.search_limit));
    for (const auto& [rank, index] : ranked_) sightings_.push_back(sighting_of(number, state.units[index]));
  }
}

void Scan::retarget(FieldState& state, const kernels::Sweep& sweep,
                    std::span<const kernels::Contact> contacts) {
  std::uint32_t number = first_probe_ + static_cast<std::uint32_t>(plan.beams.size());
  for (const Id shot : seekers_) {
    Id found = 0;
    if (!contacts.empty() && contacts.front().probe == number) {
      found = contacts.front().id;
      contacts = contacts.subspan(1);
    } else if (const Unit* unit = nearest_in_cone(state, sweep.probes[number], *state.shots.find(shot))) {
      found = unit->id;
    }
    if (found != 0) Field(state).lock(shot, found);
    ++number;
  }
}

}  // namespace volley::world
