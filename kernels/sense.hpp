// The sense stage: which projectiles each probe sees, and which of those are worth reporting.
#pragma once

#include "kernels/frame.hpp"
#include "kernels/fuzzy_flight.hpp"

namespace volley::kernels {

struct SweepView {
  const Probe* probes = nullptr;
  const ProbeFrame* worlds = nullptr;
  const std::uint32_t* cells = nullptr;
};

VOLLEY_HD bool looks_for(const Probe& probe, TargetClass kind) {
  return (probe.classes >> static_cast<std::uint32_t>(kind) & 1U) != 0;
}

/// Within the probe's range, and within its sector or cone.
VOLLEY_HD bool covers(const Probe& probe, const Vec3& point, float visibility, float cosine) {
  const Vec3 offset = point - probe.position;
  const float range = probe.by_echo ? probe.range * visibility : probe.range;
  if (!(dot(offset, offset) <= range * range)) return false;
  if (cosine <= -1) return true;
  const Vec3 bearing = probe.is_seeker ? offset : level(offset);
  return dot(bearing, probe.facing) >= cosine * length(bearing);
}

/// Seconds until something that flies under power would reach the probe at its present closing speed.
VOLLEY_HD float time_to_reach(const Probe& probe, const Vec3& position, const Vec3& velocity) {
  const Vec3 offset = probe.position - position;
  const float range_squared = dot(offset, offset);
  return range_squared / greater(dot(offset, velocity), 1e-4F * range_squared + 1e-6F);
}

/// Lower ranks are reported first. The id in the low bits breaks every tie.
VOLLEY_HD std::uint64_t search_rank(bool tracked, bool too_late, TargetClass kind, float amount, Id id) {
  const auto fine = static_cast<std::uint32_t>(static_cast<int>(bounded(amount * 256, 0.0F, 2.6e8F)));
  const std::uint32_t tier = (tracked ? 8U : 0U) | (too_late ? 4U : 0U) | static_cast<std::uint32_t>(kind);
  return static_cast<std::uint64_t>(tier << 28U | fine) << 32U | id;
}

struct Candidate {
  std::uint64_t rank = 0;
  std::uint32_t probe = 0;
  Slot slot = 0;
};

/// Whether the ground leaves a candidate in its probe's sight.
VOLLEY_HD bool is_unmasked(const Frame& frame, const SweepView& sweep, const Candidate& candidate) {
  const Probe& probe = sweep.probes[candidate.probe];
  return in_sight(frame.grounds[frame.worlds[probe.world].ground], probe.position,
                  frame.columns.position[candidate.slot]);
}

/// Whether a probe still sees a projectile that it holds.
VOLLEY_HD bool still_sees(const Frame& frame, const SweepView& sweep, const Revisit& held) {
  const Probe& probe = sweep.probes[held.probe];
  const Shot shot(frame, held.slot);
  const Vec3 position = shot.c.position[held.slot];
  return covers(probe, position, shot.profile.visibility, probe.hold_cosine) &&
         in_sight(shot.ground, probe.position, position);
}

/// The scans take turns at checking who is in view but crowded off every list.
inline constexpr std::uint32_t scans_per_census = 4;

/// Offers one live projectile to each probe that covers it. `found` must drop those that are masked, unless
/// it is told that one has been checked. Its `wants` and `cell_wants` let a back end skip the work for one
/// that could not make a list anyway.
template <class Sink>
VOLLEY_HD void search(const Frame& frame, const SweepView& sweep, Slot slot, Sink& found) {
  const Columns& c = frame.columns;
  const Profile& p = frame.profile(slot);
  if (p.target_class == TargetClass::unseen) return;
  const ProbeFrame& world = sweep.worlds[c.world[slot]];
  const Vec3 position = c.position[slot];
  const Id id = c.id[slot];
  bool census = (c.state[slot] & was_seen) == 0 && (id / block_size + world.scan) % scans_per_census == 0;
  const bool falls = p.target_class <= TargetClass::ram && p.gravity > 0;
  const float rising = c.velocity.z[slot];
  const float height = greater(position.z - p.sea_level, 0.0F);
  const float time_to_land =
      falls ? (rising + root(rising * rising + 2 * p.gravity * height)) / p.gravity : 0.0F;
  const std::uint64_t best_rank = search_rank(false, false, p.target_class, time_to_land, id);

  const auto show_to = [&](std::uint32_t index) {
    const Probe& probe = sweep.probes[index];
    if (!looks_for(probe, p.target_class)) return;
    if (!census && !probe.is_seeker && !found.wants(index, best_rank)) return;
    const float time = falls ? time_to_land : time_to_reach(probe, position, c.velocity[slot]);
    const bool tracked = (c.tracked[slot] >> probe.team & 1U) != 0;
    const std::uint64_t rank =
        probe.is_seeker ? search_rank(false, false, TargetClass::tbm, distance(position, probe.position), id)
                        : search_rank(tracked, time < probe.least_warning, p.target_class, time, id);
    const bool wanted = found.wants(index, rank);
    const bool counts = census && !probe.is_seeker;
    if (!(wanted || counts) || !frame.worlds[probe.world].are_enemies(probe.team, label_team(c.label[slot])))
      return;
    if (!covers(probe, position, p.visibility, probe.search_cosine)) return;
    const Candidate candidate{rank, index, slot};
    if (counts) {
      if (!is_unmasked(frame, sweep, candidate)) return;
      census = false;
      c.state[slot] |= was_seen;
    }
    if (wanted) found.offer(frame, sweep, candidate, counts);
  };
  const std::uint32_t* table = sweep.cells + world.first_cell;
  world.grid.each_cell({position.x, position.y, 0}, [&](std::uint32_t cell) {
    if (!census && !found.cell_wants(world.first_cell + cell, p.target_class, best_rank)) return;
    for (std::uint32_t i = table[cell]; i < table[cell + 1]; ++i) show_to(world.first_probe + table[i]);
  });
}

/// What a probe measures of a projectile. It averages a wobble out.
VOLLEY_HD Reading measure(const Frame& frame, Slot slot, std::uint32_t probe) {
  const Columns& c = frame.columns;
  if (!wobbles(frame.profile(slot))) return {probe, c.id[slot], c.position[slot], c.velocity[slot]};
  const WobblingCourse course(Shot(frame, slot));
  return {probe, c.id[slot], course.middle(), course.middle_velocity()};
}

/// The report of a candidate that made its probe's list. Threads that share a slot store the same word.
VOLLEY_HD Reading report(const Frame& frame, const SweepView& sweep, const Candidate& candidate) {
  if (!sweep.probes[candidate.probe].is_seeker) frame.columns.state[candidate.slot] |= was_seen;
  return measure(frame, candidate.slot, candidate.probe);
}

}  // namespace volley::kernels
