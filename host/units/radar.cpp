#include "host/units/radar.hpp"

#include <algorithm>
#include <bit>

#include "kernels/sense.hpp"

namespace volley::units {
namespace {

float arc_cosine(float degrees) { return degrees >= 360 ? -1 : cos_degrees(degrees / 2); }

/// Low flying hides aircraft, whether a pilot or a script flies them, and never missiles.
float echo_at(const scenario::RadarSpec& radar, float height, float echo) {
  return height < radar.low_height ? echo * radar.low_share : echo;
}

/// Holds the sector that a radar searches.
kernels::Box sector_box(const RadarPass& pass, const kernels::Probe& probe, float range) {
  kernels::Box box = kernels::Box::around(pass.antenna - Vec3{0, 0, range}, pass.antenna + Vec3{0, 0, range});
  const auto take_in = [&](const Vec3& direction) {
    const Vec3 point = pass.antenna + direction * range;
    box = box.joined({point, point});
  };
  for (const float side : {-0.5F, 0.5F}) take_in(along_heading(pass.heading + side * pass.radar->arc));
  for (const Vec3& compass : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}}) {
    if (dot(compass, probe.facing) >= probe.search_cosine - 1e-3F) take_in(compass);
  }
  return box.grown(range / 500);
}

}  // namespace

kernels::Probe probe_for(const RadarPass& pass, std::uint32_t world) {
  return {pass.antenna,
          along_heading(pass.heading),
          pass.radar->range,
          arc_cosine(pass.radar->arc),
          arc_cosine(pass.hold_arc),
          pass.radar->least_warning,
          pass.search_limit,
          world,
          pass.team,
          pass.classes};
}

void AircraftSearch::prepare(const Field& field, const ScanPlan& plan, std::uint32_t workers,
                             std::vector<state::Plot>& plots) {
  aircraft_.clear();
  plots.clear();
  const auto flying = [](const kernels::Tree& tree) {
    return kernels::Wanted{.sorts = bit_of(Sort::air)}.covers(tree);
  };
  if (plan.passes.empty() || std::ranges::none_of(field.index().trees(), flying)) return;
  clearest_ = 0;
  numbers_.resize(field.rows());
  const std::uint32_t decoy_ticks = field.model().tick_at(field.model().defence.decoy_time);
  field.each_alive([&](const Unit& craft) {
    if (!craft.aloft()) return;
    numbers_[craft.row] = static_cast<std::uint32_t>(aircraft_.size());
    const bool among_decoys = craft.decoy_tick() != never && field.tick() - craft.decoy_tick() < decoy_ticks;
    plots.push_back({craft.position(), craft.velocity(), -1, scenario::ThreatClass::air, among_decoys,
                     craft.type(), craft.working(), craft.toughness()});
    aircraft_.push_back({craft.id(), craft.position(),
                         craft.position().z - field.ground().surface(craft.position()), craft.echo(),
                         craft.row});
    clearest_ = std::max(clearest_, craft.echo());
  });
  if (scratch_.size() < workers) scratch_.resize(workers);
  for (Scratch& scratch : scratch_) scratch.seen.resize(aircraft_.size() / 64 + 1);
  const auto hold = [&](Id target, std::uint8_t team) {
    const Unit craft = field.find(target);
    if (!craft || !craft.aloft() || !craft.alive() || !craft.fights(team)) return no_row;
    aircraft_[numbers_[craft.row]].held_by |= 1U << team;
    return numbers_[craft.row];
  };
  held_.clear();
  for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
    for (const Id target : plan.held_by(pass)) held_.push_back(hold(target, plan.passes[pass].team));
  }
  for (const auto [target, team] : plan.known) hold(target, team);
}

/// Lists the enemy aircraft that the radar's search would see if there were no hills.
void AircraftSearch::find_in_sector(const Field& field, const RadarPass& pass, const kernels::Probe& probe,
                                    std::vector<Ranked>& found) const {
  found.clear();
  if (!kernels::looks_for(probe, kernels::TargetClass::air)) return;
  const kernels::Box sector = sector_box(pass, probe, probe.range * clearest_);
  for (const kernels::Tree& tree : field.index().trees()) {
    if (!kernels::Wanted{field.model().enemies_of(pass.team), bit_of(Sort::air)}.covers(tree)) continue;
    kernels::each_in_box(tree, sector.grown(tree.reach), [&](Row row) {
      // The tree may still hold an aircraft that has died, whose number is then left over from an earlier
      // scan.
      const std::uint32_t number = numbers_[row];
      if (number >= aircraft_.size() || aircraft_[number].row != row) return true;
      const Aircraft& craft = aircraft_[number];
      const float echo = echo_at(*pass.radar, craft.height, craft.echo);
      if (echo > 0 && kernels::covers(probe, craft.position, echo, probe.search_cosine))
        found.push_back({0, number});
      return true;
    });
  }
}

void AircraftSearch::search(const Field& field, const ScanPlan& plan, std::size_t number,
                            const kernels::Probe& probe, std::uint32_t worker,
                            std::vector<Sighting>& sightings) {
  if (aircraft_.empty()) return;
  const RadarPass& pass = plan.passes[number];
  std::vector<Ranked>& found = scratch_[worker].found;
  std::vector<std::uint64_t>& seen = scratch_[worker].seen;
  const auto see = [&](std::uint32_t craft) {
    std::uint64_t& word = seen[craft / 64];
    const std::uint64_t bit = std::uint64_t{1} << craft % 64;
    if ((word & bit) == 0 && field.ground().in_sight(pass.antenna, aircraft_[craft].position)) word |= bit;
    return (word & bit) != 0;
  };
  for (const std::uint32_t held :
       std::span(held_).subspan(plan.first_held(number), plan.held_by(number).size())) {
    if (held == no_row) continue;
    const float echo = echo_at(*pass.radar, aircraft_[held].height, aircraft_[held].echo);
    if (echo > 0 && kernels::covers(probe, aircraft_[held].position, echo, probe.hold_cosine)) see(held);
  }

  find_in_sector(field, pass, probe, found);
  const bool too_many = found.size() > pass.search_limit;
  for (Ranked& ranked : std::span(found).first(too_many ? found.size() : 0)) {
    const Aircraft& craft = aircraft_[ranked.number];
    const float time = kernels::time_to_reach(probe, craft.position, field.unit(craft.row).velocity());
    ranked.rank = kernels::search_rank((craft.held_by >> pass.team & 1U) != 0, false,
                                       kernels::TargetClass::air, time, craft.id);
  }
  // Sight lines are costly, so only the best are walked, and then as many more as turn out to be hidden.
  std::ptrdiff_t wanted = pass.search_limit;
  for (auto rest = found.begin(); wanted > 0 && rest != found.end();) {
    const auto end = rest + std::min(wanted, found.end() - rest);
    std::nth_element(rest, end, found.end(),
                     [](const Ranked& a, const Ranked& b) { return a.rank < b.rank; });
    for (; rest != end; ++rest) wanted -= see(rest->number) ? 1 : 0;
  }

  for (std::size_t word = 0; word < seen.size(); ++word) {
    for (; seen[word] != 0; seen[word] &= seen[word] - 1) {
      const auto craft = static_cast<std::uint32_t>(64 * word + std::countr_zero(seen[word]));
      sightings.push_back({aircraft_[craft].id, craft});
    }
  }
}

}  // namespace volley::units
