#include "kernels/cpu/blocks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "kernels/attend.hpp"

namespace volley::kernels {
namespace {

/// This many blocks are still in a core's own cache after flight.
constexpr std::uint32_t cached_blocks = 32;
/// Packs cost more than they save in a block with fewer slots in use than this.
constexpr std::uint32_t slots_worth_packs = 6;
/// Up to this many probes are each tried on every pack. More are quicker to find through their grid.
constexpr std::size_t most_sieves = 128;

/// A bit for each slot of a block that passes a test. A branch for each would be mispredicted.
template <class Test>
std::uint64_t slots_that(std::uint32_t block, const Test& test) {
  std::array<std::uint8_t, block_size> flags{};
  const std::size_t first = std::size_t{block} * block_size;
  for (std::size_t lane = 0; lane < block_size; ++lane) flags[lane] = test(first + lane) ? 1 : 0;
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t passed = 0;
  for (std::uint32_t lane = 0; lane < block_size; lane += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[lane], sizeof eight);
    // The product gathers the low bit of each byte into the top byte.
    passed |= (eight * 0x0102040810204080ULL >> 56U) << lane;
  }
  return passed;
}

template <class Visitor>
void each_slot(std::uint32_t block, std::uint64_t bits, const Visitor& visit) {
  for (; bits != 0; bits &= bits - 1) visit(block * block_size + static_cast<Slot>(std::countr_zero(bits)));
}

/// Unless it is inlined, g++ takes a function that only prefetches to do nothing, and drops the call.
template <class... Values>
[[gnu::always_inline]] inline void prefetch(Slot slot, const Values*... columns) {
  (__builtin_prefetch(columns + slot), ...);
}

/// Each column of a waking projectile is a separate cache miss, so they are all asked for well ahead.
[[gnu::always_inline]] inline void prefetch_slot(const Columns& c, Slot slot, bool guided) {
  prefetch(slot, c.position.x, c.position.y, c.position.z, c.velocity.x, c.velocity.y, c.velocity.z, c.age,
           c.deadline, c.world, c.state, c.target);
  if (guided) prefetch(slot, c.aim.x, c.aim.y, c.aim.z, c.extra.x, c.extra.y, c.extra.z, c.authority, c.link);
}

// Flattening keeps a projectile's values in registers across the many small functions that handle it.
[[gnu::flatten, gnu::noinline]] void attend_one(const Frame& frame, Slot slot, NoteList& list) {
  attend(frame, slot, list);
}

std::uint64_t slots_within(const LaneKernels& lanes, const std::uint32_t* column, std::uint32_t block,
                           const WordTest& test) {
  if (lanes.test_words != nullptr) return lanes.test_words(column + block * block_size, test);
  return slots_that(block, [&](std::size_t slot) {
    return (column[slot] & test.mask) - test.least <= test.most - test.least;
  });
}

/// The homing shots that are locked on a unit, and cannot hit anything yet.
std::uint64_t calm_chasers(const LaneKernels& lanes, const Frame& frame, std::uint32_t block) {
  constexpr std::uint32_t locked = target_is_unit | static_cast<std::uint32_t>(Steering::locked);
  return slots_within(lanes, frame.columns.state, block, {locked, locked, target_is_unit | steering_bits}) &
         slots_within(lanes, frame.columns.wake, block, {wake_at(frame.tick, true) + 1, nothing - 1});
}

[[gnu::flatten]] void gather_quarries(const Frame& frame, std::uint32_t block, std::uint64_t calm,
                                      Quarries& __restrict quarries) {
  const Columns& c = frame.columns;
  std::ranges::fill(quarries.reach, -1.0F);
  // A salvo's shots lie side by side, so the last target is likely to be the next one too.
  std::uint64_t last = ~std::uint64_t{0};
  Quarry quarry{};
  float reach = -1;
  const bool augmented = frame.profile(block * block_size).motion == Motion::augmented;
  each_slot(block, calm, [&](Slot slot) {
    const std::uint64_t target = std::uint64_t{c.world[slot]} << 32U | c.target_index[slot];
    if (std::exchange(last, target) != target) {
      const Shot shot(frame, slot);
      const bool plain = shot.targets_unit() && shot.target_exists() && !target_drops_decoys(shot);
      reach = plain ? seeker_reach(shot) : -1;
      if (plain) quarry = quarry_of(shot, false);
    }
    const std::uint32_t lane = slot % block_size;
    quarries.reach[lane] = reach;
    quarries.position.columns().set(lane, quarry.position);
    quarries.velocity.columns().set(lane, quarry.velocity);
    if (augmented) quarries.acceleration.columns().set(lane, quarry.acceleration);
  });
}

[[gnu::flatten]] void search_by_grid(const Frame& frame, const SweepView& view, std::uint32_t block,
                                     Shortlists& found) {
  const std::uint32_t used = frame.columns.blocks[block].used;
  for (Slot slot = block * block_size; slot < block * block_size + used; ++slot) {
    if (frame.columns.id[slot] != 0) search(frame, view, slot, found);
  }
  found.count_searched(used);
}

}  // namespace

void collide_blocks(const LaneKernels& lanes, const Frame& frame, std::uint32_t first_block,
                    std::uint32_t end_block, NoteList& list) {
  constexpr std::size_t ahead = 4;
  std::array<Slot, ahead> waiting{};
  std::size_t count = 0;
  std::optional<Quarries> quarries;
  const Columns& c = frame.columns;
  const bool cached = c.block_count <= cached_blocks;
  for (std::uint32_t block = first_block; block < end_block; ++block) {
    if (c.blocks[block].used == 0) continue;
    const Profile& p = frame.profile(block * block_size);
    std::uint64_t awake = slots_within(lanes, c.wake, block, {0, latest_awake(p, frame.tick)});
    if (lanes.refresh_aims != nullptr && is_homing(p.motion) && p.motion != Motion::line_of_sight &&
        p.cue_count == 0 && c.blocks[block].used >= slots_worth_packs) {
      if (const std::uint64_t calm = calm_chasers(lanes, frame, block)) {
        gather_quarries(frame, block, calm, quarries ? *quarries : quarries.emplace());
        awake &= ~lanes.refresh_aims(frame, block, *quarries);
      }
    }
    each_slot(block, awake, [&](Slot next) {
      // Homing shots are mostly awake, so one slot in eight fetches the cache lines of them all.
      if (!cached && (!is_homing(p.motion) || next % 8 == 0)) prefetch_slot(c, next, is_guided(p.motion));
      const Slot due = std::exchange(waiting[count % ahead], next);
      if (count++ >= ahead) attend_one(frame, due, list);
    });
  }
  for (std::size_t i = 0; i < std::min(count, ahead); ++i) attend_one(frame, waiting[i], list);
}

void search_block(const LaneKernels& lanes, const Frame& frame, const Sweep& sweep, std::uint32_t block,
                  Shortlists& found) {
  const Columns& c = frame.columns;
  const SweepView view{sweep.probes.data(), sweep.worlds.data(), sweep.cells.data()};
  const TargetClass kind = frame.profile(block * block_size).target_class;
  if (kind == TargetClass::unseen) return;
  // In a batch, a block's neighbours are of different worlds, with different probes.
  if (lanes.sift == nullptr || sweep.worlds.size() > 1 || sweep.probes.size() > most_sieves ||
      c.blocks[block].used < slots_worth_packs)
    return search_by_grid(frame, view, block, found);

  const std::uint64_t live = slots_within(lanes, c.id, block, {1, nothing});
  const std::uint32_t scan = view.worlds[0].scan;
  const std::uint64_t census =
      live & slots_that(block, [&](std::size_t slot) { return in_census(c.state[slot], c.id[slot], scan); });
  found.sieves.clear();
  for (std::uint32_t probe = 0; probe < sweep.probes.size(); ++probe) {
    const float most_steps = found.most_steps(probe, kind);
    if (looks_for(sweep.probes[probe], kind) && (most_steps >= 0 || census != 0))
      found.sieves.push_back({&sweep.probes[probe], most_steps});
  }
  if (found.sieves.empty()) return;
  lanes.sift(frame, block, census, found.sieves);
  std::uint64_t passed = 0;
  std::erase_if(found.sieves, [](const Sieve& sieve) { return sieve.passed == 0; });
  for (const Sieve& sieve : found.sieves) passed |= sieve.passed;
  each_slot(block, passed & live, [&](Slot slot) {
    Offer offer(frame, view, slot);
    for (const Sieve& sieve : found.sieves) {
      if ((sieve.passed >> slot % block_size & 1U) != 0)
        offer.show_to(static_cast<std::uint32_t>(sieve.probe - view.probes), found);
    }
  });
}

}  // namespace volley::kernels
