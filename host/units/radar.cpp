#include "host/units/radar.hpp"

#include <algorithm>

#include "kernels/sense.hpp"

namespace volley::units {
namespace {

float arc_cosine(float degrees) { return degrees >= 360 ? -1 : cos_degrees(degrees / 2); }

/// Whether a radar would see an aircraft if there were no hills between them.
bool covers_aircraft(const Field& field, const RadarPass& pass, const kernels::Probe& probe, const Unit& craft,
                     float cosine) {
  float echo = craft.rules->echo;
  // Low flying hides aircraft, whether a pilot or a script flies them, and never missiles.
  if (craft.position().z - field.ground().surface(craft.position()) < pass.radar->low_height)
    echo *= pass.radar->low_share;
  return echo > 0 && kernels::covers(probe, craft.position(), echo, cosine);
}

}  // namespace

kernels::Probe probe_for(const RadarPass& pass, std::uint32_t world) {
  return {pass.antenna,       along_heading(pass.heading),
          pass.radar->range,  arc_cosine(pass.radar->arc),
          arc_cosine(pass.hold_arc), pass.radar->least_warning,
          pass.search_limit,  world,
          pass.team,          pass.classes};
}

void AircraftSearch::prepare(const Field& field, const ScanPlan& plan, std::uint32_t workers) {
  clearest_ = 0;
  const auto flying = [](const kernels::Tree& tree) { return kernels::Wanted{.sorts = bit_of(Sort::air)}.covers(tree); };
  if (plan.passes.empty() || std::ranges::none_of(field.index().trees(), flying)) return;
  field.each_alive([&](const Unit& unit) {
    if (unit.domain() == Domain::air) clearest_ = std::max(clearest_, unit.rules->echo);
  });
  if (scratch_.size() < workers) scratch_.resize(workers);
  for (const Row row : held_rows_) held_by_[row] = 0;
  held_rows_.clear();
  if (held_by_.size() < field.rows()) held_by_.resize(field.rows());
  for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
    for (const Id target : plan.held_by(pass)) {
      const Unit craft = field.find(target);
      if (!craft) continue;
      if (held_by_[craft.row] == 0) held_rows_.push_back(craft.row);
      held_by_[craft.row] |= 1U << plan.passes[pass].team;
    }
  }
}

void AircraftSearch::search(const Field& field, const ScanPlan& plan, std::size_t number,
                            const kernels::Probe& probe, std::uint32_t worker, std::vector<Sighting>& sightings) {
  if (clearest_ == 0) return;
  const RadarPass& pass = plan.passes[number];
  auto& [ranked, seen] = scratch_[worker];
  const auto in_sight = [&](Row row) { return field.ground().in_sight(pass.antenna, field.unit(row).position()); };
  seen.clear();
  for (const Id target : plan.held_by(number)) {
    const Unit craft = field.find(target);
    if (craft && craft.alive() && covers_aircraft(field, pass, probe, craft, probe.hold_cosine) && in_sight(craft.row))
      seen.push_back(craft.row);
  }
  ranked.clear();
  if (kernels::looks_for(probe, kernels::TargetClass::air)) {
    kernels::each_near(field.index(), field.bodies(), {enemies_of(pass.team), bit_of(Sort::air)}, pass.antenna,
                       probe.range * clearest_, [&](Row row) {
                         const Unit craft = field.unit(row);
                         if (!covers_aircraft(field, pass, probe, craft, probe.search_cosine)) return;
                         const float time = kernels::time_to_reach(probe, craft.position(), craft.velocity());
                         const bool held = (held_by_[row] >> pass.team & 1U) != 0;
                         ranked.push_back({kernels::search_rank(held, false, kernels::TargetClass::air, time, craft.id()), row});
                       });
  }
  // Sight lines are costly, so only the best are walked, and then as many more as turn out to be hidden.
  const std::size_t enough = seen.size() + pass.search_limit;
  for (auto rest = ranked.begin(); seen.size() < enough && rest != ranked.end();) {
    const auto end = rest + std::min(static_cast<std::ptrdiff_t>(enough - seen.size()), ranked.end() - rest);
    std::nth_element(rest, end, ranked.end(), [](const Ranked& a, const Ranked& b) { return a.rank < b.rank; });
    for (; rest != end; ++rest) {
      if (in_sight(rest->row)) seen.push_back(rest->row);
    }
  }
  std::sort(seen.begin(), seen.end());
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  const std::uint32_t decoy_ticks = field.model().tick_at(field.model().defence.decoy_time);
  for (const Row row : seen) {
    const Unit craft = field.unit(row);
    sightings.push_back({.target = craft.id(),
                         .position = craft.position(),
                         .velocity = craft.velocity(),
                         .among_decoys = craft.decoy_tick() != never && field.tick() - craft.decoy_tick() < decoy_ticks});
  }
}

}  // namespace volley::units
