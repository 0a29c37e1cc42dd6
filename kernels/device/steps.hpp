// What one device thread does in each kernel. `index` is a slot, or a place in a list from the host.
#pragma once

#include "kernels/edit.hpp"
#include "kernels/flak.hpp"
#include "kernels/sense.hpp"

namespace volley::kernels {

// Thrust's host system runs its loops in sequence, so only the GPU needs these to be atomic.
template <class T>
VOLLEY_HD T shared_add(T* total, T amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(total, amount);
#else
  return (*total += amount) - amount;
#endif
}

VOLLEY_HD void shared_or(std::uint32_t* word, std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  atomicOr(word, bits);
#else
  *word |= bits;
#endif
}

/// CUDA's 64-bit atomics take this type.
using Counter = unsigned long long;

/// A list that all threads append to. It counts what does not fit.
template <class T>
struct Appender {
  T* items;
  Counter* count;
  std::size_t capacity;

  VOLLEY_HD void add(const T& item) const {
    const Counter index = shared_add(count, Counter{1});
    if (index < capacity) items[index] = item;
  }
};

/// Lists every candidate that is in sight. The sort that follows picks the best.
struct AllInSight {
  Appender<Candidate> list;

  [[nodiscard]] VOLLEY_HD bool wants(std::uint32_t /*probe*/, std::uint64_t /*rank*/) const { return true; }
  [[nodiscard]] VOLLEY_HD bool cell_wants(std::uint32_t /*cell*/, TargetClass /*kind*/,
                                          std::uint64_t /*rank*/) const {
    return true;
  }
  VOLLEY_HD void offer(const Frame& frame, const SweepView& sweep, const Candidate& candidate,
                       bool checked) const {
    if (checked || is_unmasked(frame, sweep, candidate)) list.add(candidate);
  }
};

struct FlyStep {
  Frame frame;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (frame.columns.id[index] == 0) return;
    fly_slots<OneLane>(frame.columns, frame.profile(index), *frame.air, index, index + 1);
    if (frame.profile(index).over_hills) lift_over_hills(frame, index);
  }
};

struct CollideStep {
  Frame frame;
  Appender<Note> notes;
  bool roused;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (roused) rouse(frame, index);
    if (frame.columns.wake[index] <= latest_awake(frame.profile(index), frame.tick))
      attend(frame, index, notes);
  }
};

struct BlockStep {
  Block* blocks;
  const BlockEdit* edits;
  VOLLEY_HD void operator()(std::uint32_t index) const { blocks[edits[index].index] = edits[index].block; }
};

struct SpawnStep {
  Frame frame;
  const Spawn* spawns;
  Appender<Note> notes;
  VOLLEY_HD void operator()(std::uint32_t index) const { spawn(frame, spawns[index], notes); }
};

struct OrderStep {
  Frame frame;
  const Order* orders;
  std::uint32_t count;
  Appender<Note> notes;
  VOLLEY_HD void operator()(std::uint32_t index) const { obey_run(frame, orders, count, index, notes); }
};

struct RemoveStep {
  Columns columns;
  const Slot* slots;
  VOLLEY_HD void operator()(std::uint32_t index) const { vacate(columns, slots[index]); }
};

struct ReadStep {
  Columns columns;
  const Slot* slots;
  Reading* readings;
  VOLLEY_HD void operator()(std::uint32_t index) const { readings[index] = read_slot(columns, slots[index]); }
};

struct RevisitStep {
  Frame frame;
  SweepView sweep;
  const Revisit* revisits;
  Reading* readings;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    const Revisit held = revisits[index];
    shared_or(frame.columns.tracked + held.slot, 1U << sweep.probes[held.probe].team);
    readings[index] = still_sees(frame, sweep, held) ? measure(frame, held.slot, held.probe) : Reading{};
  }
};

struct SearchStep {
  Frame frame;
  SweepView sweep;
  AllInSight found;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (frame.columns.id[index] != 0) search(frame, sweep, index, found);
  }
};

struct FlakStep {
  Frame frame;
  SweepView bursts;
  Appender<Reading> caught;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (frame.columns.id[index] != 0) try_bursts(frame, bursts, index, caught);
  }
};

struct ByProbeThenRank {
  VOLLEY_HD bool operator()(const Candidate& a, const Candidate& b) const {
    return a.probe != b.probe ? a.probe < b.probe : a.rank < b.rank;
  }
};

/// Whether a place in the sorted candidates is among the first `limit` of its probe.
struct MakesTheList {
  const Candidate* sorted;
  const Probe* probes;
  VOLLEY_HD bool operator()(std::size_t index) const {
    const std::uint32_t probe = sorted[index].probe;
    const std::uint32_t limit = probes[probe].limit;
    return index < limit || sorted[index - limit].probe != probe;
  }
};

struct ReportStep {
  Frame frame;
  SweepView sweep;
  const Candidate* chosen;
  Reading* readings;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    readings[index] = report(frame, sweep, chosen[index]);
  }
};

struct HashStep {
  Columns columns;
  Counter* sums;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (columns.id[index] != 0) shared_add(sums + columns.world[index], Counter{hash_slot(columns, index)});
  }
};

}  // namespace volley::kernels
