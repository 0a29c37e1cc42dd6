#include "host/shots/scan.hpp"

#include <algorithm>

#include "host/scenario/harm.hpp"
#include "kernels/sense.hpp"

namespace volley::shots {
namespace {

/// Seekers beyond this many wait for the next scan, which bounds its cost.
constexpr std::size_t seekers_per_scan = 256;
/// For this many seconds after it drops decoys, searching seekers overlook a unit.
constexpr float decoy_time = 2;
constexpr std::uint32_t passes_per_piece = 8;

}  // namespace

void Scan::ask(std::uint32_t world, std::uint32_t scan_number, bool with_seekers, kernels::Sweep& sweep) {
  sweep.worlds[world].scan = scan_number;
  first_probe_ = static_cast<std::uint32_t>(sweep.probes.size());
  for (std::uint32_t number = 0; number < plan.passes.size(); ++number) {
    const units::RadarPass& pass = plan.passes[number];
    sweep.probes.push_back(units::probe_for(pass, world));
    sweep.reach.push_back(
        {pass.antenna.x, pass.antenna.y, pass.radar->range * shots_.memory.greatest_visibility});
    for (const Id target : plan.held_by(number)) {
      if (const auto* shot = shots_.table.find(target))
        sweep.revisits.push_back({first_probe_ + number, shot->slot});
    }
  }
  seekers_.clear();
  if (with_seekers) ask_seekers(world, sweep);
  mark_known(world, sweep);
}

/// Each team's other tracks are held by a probe that sees nothing, so that the searches rank them last.
void Scan::mark_known(std::uint32_t world, kernels::Sweep& sweep) const {
  std::optional<std::uint8_t> last_team;
  for (const auto [target, team] : plan.known) {
    const auto* shot = shots_.table.find(target);
    if (shot == nullptr) continue;
    if (std::exchange(last_team, team) != team) {
      sweep.probes.push_back({.world = world, .team = team});
      sweep.reach.push_back({.radius = -1});
    }
    sweep.revisits.push_back({static_cast<std::uint32_t>(sweep.probes.size() - 1), shot->slot});
  }
}

void Scan::ask_seekers(std::uint32_t world, kernels::Sweep& sweep) {
  std::vector<Id>& waiting = shots_.memory.searchers;
  std::erase_if(waiting, [&](Id shot) { return !shots_.field.in_flight(shot); });
  const auto turn_ends =
      waiting.begin() + static_cast<std::ptrdiff_t>(std::min(waiting.size(), seekers_per_scan));
  seekers_.assign(waiting.begin(), turn_ends);
  std::rotate(waiting.begin(), turn_ends, waiting.end());
  for (const Id id : seekers_) {
    const state::ShotRow& shot = *shots_.table.find(id);
    const kernels::Profile& profile = shots_.profile_of(shot);
    const state::Fix& fix = *shots_.fix(id);
    // Only interceptors turn on other projectiles.
    sweep.probes.push_back({.position = fix.position,
                            .facing = unit(fix.velocity),
                            .range = profile.seeker_range,
                            .search_cosine = profile.cone_cosine,
                            .limit = 1,
                            .world = world,
                            .team = shot.team,
                            .classes = static_cast<std::uint8_t>(shot.interceptor ? 0xF : 0),
                            .is_seeker = true,
                            .by_echo = profile.by_echo});
    const float reach = profile.seeker_range * (profile.by_echo ? shots_.memory.greatest_visibility : 1);
    sweep.reach.push_back({fix.position.x, fix.position.y, shot.interceptor ? reach : -1});
  }
}

void Scan::answer(const kernels::Sweep& sweep, kernels::Buckets<kernels::Reading>& readings,
                  kernels::Tasks& tasks) {
  if (sightings_.size() < plan.passes.size()) sightings_.resize(plan.passes.size());
  aircraft_.prepare(shots_.field, plan, tasks.workers(), plots_);
  const std::size_t aircraft = plots_.size();
  const std::size_t first_reading = readings.start_of(first_probe_);
  const auto first_plot = [&](std::size_t pass) {
    return static_cast<std::uint32_t>(aircraft + readings.start_of(first_probe_ + pass) - first_reading);
  };
  plots_.resize(first_plot(plan.passes.size()));
  tasks.share(plan.passes.size(), passes_per_piece,
              [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                for (std::uint32_t pass = begin; pass < end; ++pass)
                  gather_sightings(pass, sweep.probes[first_probe_ + pass], readings.of(first_probe_ + pass),
                                   first_plot(pass), worker);
              });
  std::uint32_t probe = first_probe_ + static_cast<std::uint32_t>(plan.passes.size());
  for (const Id shot : seekers_) {
    const std::span<const kernels::Reading> seen = readings.of(probe);
    const Id found =
        seen.empty() ? nearest_in_cone(sweep.probes[probe], *shots_.table.find(shot)) : seen.front().id;
    if (found != 0) shots_.lock(shot, found);
    ++probe;
  }
}

void Scan::gather_sightings(std::size_t pass, const kernels::Probe& probe,
                            std::span<kernels::Reading> readings, std::uint32_t first_plot,
                            std::uint32_t worker) {
  std::vector<units::Sighting>& sightings = sightings_[pass];
  sightings.clear();
  aircraft_.search(shots_.field, plan, pass, probe, worker, sightings);
  const Id last_aircraft = sightings.empty() ? 0 : sightings.back().target;
  std::ranges::sort(readings, {}, &kernels::Reading::id);
  Id last = 0;
  std::uint32_t plot = first_plot;
  for (const kernels::Reading& reading : readings) {
    // A projectile that the radar holds may have been found by its search as well.
    if (std::exchange(last, reading.id) == reading.id) continue;
    const state::ShotRow& shot = *shots_.table.find(reading.id);
    const scenario::Weapon& weapon = shots_.weapon_of(shot);
    plots_[plot] = {reading.position, reading.velocity, shot.weapon, weapon.threat_class};
    plots_[plot].tuned = &weapon;
    if (weapon.hit_points > 0) plots_[plot].toughness.points = shots_.points_of(shot);
    sightings.push_back({reading.id, plot++});
  }
  if (!readings.empty() && readings.front().id < last_aircraft)
    std::ranges::sort(sightings, {}, &units::Sighting::target);
}

/// The nearest enemy unit in a seeker's cone that flies, or does not, as the one that it lost did. It takes
/// no new target that it cannot hurt, or that is out of the fight. 0 for none.
Id Scan::nearest_in_cone(const kernels::Probe& probe, const state::ShotRow& shot) const {
  const units::Field& field = shots_.field;
  const units::Unit lost = field.find(shot.target);
  const bool wants_air = lost ? lost.aloft() : shot.target != 0;
  const bool wants_emitter = shots_.profile_of(shot).seeker == kernels::Seeker::emitter;
  const kernels::Wanted wanted{field.model().enemies_of(shot.team),
                               wants_air ? units::bit_of(kernels::Sort::air) : units::surface_sorts};
  const scenario::Weapon& weapon = shots_.weapon_of(shot);
  const float reach =
      probe.range * (probe.by_echo
                         ? std::ranges::max_element(field.setting().types, {}, &units::TypeRules::echo)->echo
                         : 1);
  const units::Row found = field.nearest(wanted, probe.position, reach).first([&](units::Row row) {
    const units::Unit seen = field.unit(row);
    if (row != lost.row && !(seen.working() && scenario::can_hurt(weapon, seen.spec()))) return false;
    const kernels::Body& body = field.bodies()[row];
    const bool hidden = body.decoy_tick != state::never &&
                        static_cast<float>(field.tick() - body.decoy_tick) * field.dt() < decoy_time;
    return !hidden && (!wants_emitter || body.emitting) &&
           kernels::covers(probe, body.position, body.echo(), probe.search_cosine) &&
           field.ground().in_sight(probe.position, body.position + Vec3{0, 0, 1});
  });
  return found != units::no_row ? field.unit(found).id() : 0;
}

}  // namespace volley::shots
