// A scan on the device: each probe's best `limit` candidates, with no list of all that it can see.
//
// 1. A probe has twice `limit` buckets, and a candidate's id chooses its bucket. Each bucket keeps the best
//    rank that is in sight. A candidate that cannot beat its bucket is dropped before any terrain is walked.
// 2. The rank in the `limit`th best bucket is the probe's bar, since `limit` candidates are that good.
// 3. A second search lists the candidates that reach the bar, which are about 1.4 times `limit`.
// 4. Each of those counts how many are better, and is reported if they are fewer than `limit`.
#pragma once

#include "kernels/device/shared_words.hpp"
#include "kernels/flak.hpp"
#include "kernels/sense.hpp"

namespace volley::kernels {

/// One probe's share of the buckets, and of the places for candidates that reach its bar.
struct Sieve {
  std::size_t first_bucket = 0;
  std::size_t first_place = 0;
  std::uint32_t bucket_count = 0;
  std::uint32_t place_count = 0;
};

/// An empty bucket, or the bar of a probe that can report all that it sees.
inline constexpr Counter no_rank = ~Counter{0};

VOLLEY_HD std::uint32_t bucket_of(Id id, std::uint32_t bucket_count) {
  std::uint32_t bits = (id ^ id >> 16U) * 0x85EBCA6BU;
  bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
  return static_cast<std::uint32_t>(std::uint64_t{bits} * bucket_count >> 32U);
}

struct Sieves {
  const Sieve* of_probe;
  Counter* buckets;
  Counter* bars;
  Counter* lengths;  ///< How many candidates have reached each probe's bar.
  Candidate* places;
  std::uint32_t lanes;  ///< The threads that share one probe's buckets or places.
};

struct IntoBuckets {
  Sieves sieves;

  /// A rank's low bits are its candidate's id.
  [[nodiscard]] VOLLEY_HD Counter* bucket(std::uint32_t probe, std::uint64_t rank) const {
    const Sieve& sieve = sieves.of_probe[probe];
    return sieves.buckets + sieve.first_bucket + bucket_of(static_cast<Id>(rank), sieve.bucket_count);
  }
  [[nodiscard]] VOLLEY_HD bool wants(std::uint32_t probe, std::uint64_t rank) const {
    return sieves.of_probe[probe].bucket_count > 0 && rank < shared_read(bucket(probe, rank));
  }
  [[nodiscard]] VOLLEY_HD bool cell_wants(std::uint32_t /*cell*/, TargetClass /*kind*/,
                                          std::uint64_t /*rank*/) const {
    return true;
  }
  VOLLEY_HD void offer(const Frame& frame, const SweepView& sweep, const Candidate& candidate,
                       bool checked) const {
    if (checked || is_unmasked(frame, sweep, candidate))
      shared_min(bucket(candidate.probe, candidate.rank), candidate.rank);
  }
};

struct OverTheBar {
  Sieves sieves;

  [[nodiscard]] VOLLEY_HD bool wants(std::uint32_t probe, std::uint64_t rank) const {
    return rank <= sieves.bars[probe] && sieves.of_probe[probe].bucket_count > 0;
  }
  [[nodiscard]] VOLLEY_HD bool cell_wants(std::uint32_t /*cell*/, TargetClass /*kind*/,
                                          std::uint64_t /*rank*/) const {
    return true;
  }
  VOLLEY_HD void offer(const Frame& frame, const SweepView& sweep, const Candidate& candidate,
                       bool checked) const {
    if (!checked && !is_unmasked(frame, sweep, candidate)) return;
    const Sieve& sieve = sieves.of_probe[candidate.probe];
    const Counter place = shared_add(sieves.lengths + candidate.probe, 1);
    if (place < sieve.place_count) sieves.places[sieve.first_place + place] = candidate;
  }
};

/// Searches one slot in every `stride`.
template <class Sink>
struct SearchStep {
  Frame frame;
  SweepView sweep;
  Sink found;
  std::uint32_t stride;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (frame.columns.id[index * stride] != 0) search(frame, sweep, index * stride, found);
  }
};

struct BarStep {
  const Probe* probes;
  Sieves sieves;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    const std::uint32_t probe = index / sieves.lanes;
    const std::uint32_t lane = index % sieves.lanes;
    const Sieve sieve = sieves.of_probe[probe];
    const Counter* buckets = sieves.buckets + sieve.first_bucket;
    if (lane == 0) sieves.lengths[probe] = 0;
    for (std::uint32_t own = lane; own < sieve.bucket_count; own += sieves.lanes) {
      const Counter rank = buckets[own];
      if (rank == no_rank) continue;
      std::uint32_t better = 0;
      for (std::uint32_t i = 0; i < sieve.bucket_count; ++i) better += buckets[i] < rank ? 1 : 0;
      if (better + 1 == probes[probe].limit) sieves.bars[probe] = rank;
    }
  }
};

struct ReportStep {
  Frame frame;
  const Probe* probes;
  Sieves sieves;
  Appender<Reading> seen;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    const std::uint32_t probe = index / sieves.lanes;
    const Sieve sieve = sieves.of_probe[probe];
    if (sieves.lengths[probe] > sieve.place_count) {
      shared_add(&seen.head->spoilt, 1);
      return;
    }
    const auto length = static_cast<std::uint32_t>(sieves.lengths[probe]);
    const Candidate* places = sieves.places + sieve.first_place;
    for (std::uint32_t own = index % sieves.lanes; own < length; own += sieves.lanes) {
      const Candidate candidate = places[own];
      if (length > probes[probe].limit) {
        std::uint32_t better = 0;
        for (std::uint32_t i = 0; i < length; ++i) better += places[i].rank < candidate.rank ? 1 : 0;
        if (better >= probes[probe].limit) continue;
      }
      // This is report(), for threads that may share a slot.
      if (!probes[probe].is_seeker) shared_or(frame.columns.state + candidate.slot, was_seen);
      seen.add(measure(frame, candidate.slot, probe));
    }
  }
};

struct RevisitStep {
  Frame frame;
  SweepView sweep;
  const Revisit* revisits;
  Appender<Reading> seen;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    const Revisit held = revisits[index];
    shared_or(frame.columns.tracked + held.slot, 1U << sweep.probes[held.probe].team);
    if (still_sees(frame, sweep, held)) seen.add(measure(frame, held.slot, held.probe));
  }
};

struct UntrackStep {
  std::uint32_t* tracked;
  const Revisit* revisits;
  VOLLEY_HD void operator()(std::uint32_t index) const { shared_clear(tracked + revisits[index].slot); }
};

struct FlakStep {
  Frame frame;
  SweepView bursts;
  Appender<Reading> caught;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (frame.columns.id[index] != 0) try_bursts(frame, bursts, index, caught);
  }
};

}  // namespace volley::kernels
