// The sense stage: which projectiles each probe sees, and which of those are worth reporting.
#pragma once

#include "kernels/flight.hpp"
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

#include "kernels/cover.inl"

/// Lower ranks are reported first. The id in the low bits breaks every tie.
VOLLEY_HD std::uint64_t search_rank(bool tracked, bool too_late, TargetClass kind, float amount, Id id) {
  const auto fine = static_cast<std::uint32_t>(static_cast<int>(rank_steps(amount)));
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
  if (probe.classes == 0) return false;
  const Shot shot(frame, held.slot);
  const Vec3 position = shot.c.position[held.slot];
  return covers(probe, position, shot.profile.visibility, probe.hold_cosine) &&
         in_sight(shot.ground, probe.position, position);
}

/// The scans take turns at checking who is in view but crowded off every list.
inline constexpr std::uint32_t scans_per_census = 4;

/// It has never been in a radar's view, and this scan is its turn to be checked.
VOLLEY_HD bool in_census(std::uint32_t state, Id id, std::uint32_t scan) {
  return ((state & was_seen) | (id / block_size + scan) % scans_per_census) == 0;
}

/// One live projectile, as it is offered to probes. `found` must drop those that are masked, unless it is
/// told that one has been checked. Its `wants` lets a back end skip the work for one that could not make a
/// list anyway.
class Offer {
 public:
  VOLLEY_HD Offer(const Frame& frame, const SweepView& sweep, Slot slot)
      : frame_(frame),
        sweep_(sweep),
        p_(frame.profile(slot)),
        slot_(slot),
        position_(frame.columns.position[slot]),
        landing_(falls(p_) ? time_to_land(p_, position_.z, frame.columns.velocity.z[slot]) : 0.0F),
        census(in_census(frame.columns.state[slot], frame.columns.id[slot],
                         sweep.worlds[frame.columns.world[slot]].scan)),
        best_rank(search_rank(false, false, p_.target_class, landing_, frame.columns.id[slot])) {}

  template <class Sink>
  VOLLEY_HD void show_to(std::uint32_t index, Sink& found) {
    const Columns& c = frame_.columns;
    const Probe& probe = sweep_.probes[index];
    if (!looks_for(probe, p_.target_class)) return;
    if (!census && !probe.is_seeker && !found.wants(index, best_rank)) return;
    const float time = falls(p_) ? landing_ : time_to_reach(probe, position_, c.velocity[slot_]);
    const bool tracked = (c.tracked[slot_] >> probe.team & 1U) != 0;
    const std::uint64_t rank =
        probe.is_seeker
            ? search_rank(false, false, TargetClass::tbm, distance(position_, probe.position), c.id[slot_])
            : search_rank(tracked, time < probe.least_warning, p_.target_class, time, c.id[slot_]);
    const bool wanted = found.wants(index, rank);
    const bool counts = census && !probe.is_seeker;
    if (!(wanted || counts) ||
        !frame_.worlds[probe.world].are_enemies(probe.team, label_team(c.label[slot_])))
      return;
    if (!covers(probe, position_, p_.visibility, probe.search_cosine)) return;
    const Candidate candidate{rank, index, slot_};
    if (counts) {
      if (!is_unmasked(frame_, sweep_, candidate)) return;
      census = false;
      c.state[slot_] |= was_seen;
    }
    if (wanted) found.offer(frame_, sweep_, candidate, counts);
  }

 private:
  const Frame& frame_;
  const SweepView& sweep_;
  const Profile& p_;
  Slot slot_;
  Vec3 position_;
  float landing_;

 public:
  bool census;
  std::uint64_t best_rank;  ///< No radar gives it a lower one.
};

/// Offers one live projectile to each probe that covers it. `found.cell_wants` may pass over a grid cell's
/// probes.
template <class Sink>
VOLLEY_HD void search(const Frame& frame, const SweepView& sweep, Slot slot, Sink& found) {
  const Columns& c = frame.columns;
  const TargetClass kind = frame.profile(slot).target_class;
  if (kind == TargetClass::unseen) return;
  const ProbeFrame& world = sweep.worlds[c.world[slot]];
  const std::uint32_t* table = sweep.cells + world.first_cell;
  world.grid.each_cell({c.position.x[slot], c.position.y[slot], 0}, [&](std::uint32_t cell) {
    Offer offer(frame, sweep, slot);
    if (!offer.census && !found.cell_wants(world.first_cell + cell, kind, offer.best_rank)) return;
    for (std::uint32_t i = table[cell]; i < table[cell + 1]; ++i)
      offer.show_to(world.first_probe + table[i], found);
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
