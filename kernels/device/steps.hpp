// What one device thread does in each kernel but the scan's. `index` is a slot, or a place in a list.
#pragma once

#include "kernels/device/glimpses.hpp"
#include "kernels/device/scene_copy.hpp"
#include "kernels/device/shared_words.hpp"
#include "kernels/edit.hpp"

namespace volley::kernels {

VOLLEY_HD bool is_among(const Frame& frame, Slot slot, const WorldRange& worlds) {
  return worlds.is_all() || worlds.holds(frame.columns.world[slot]);
}

struct FlyStep {
  Frame frame;
  WorldRange worlds;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (frame.columns.id[index] == 0 || !is_among(frame, index, worlds)) return;
    fly_slots<OneLane>(frame.columns, frame.profile(index), *frame.air, index, index + 1);
    if (frame.profile(index).over_hills) lift_over_hills(frame, index);
  }
};

struct CollideStep {
  Frame frame;
  WorldRange worlds;
  Appender<Note> notes;
  bool roused;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    if (!is_among(frame, index, worlds)) return;
    if (roused) rouse(frame, index);
    if (frame.columns.wake[index] <= latest_awake(frame.profile(index), frame.tick))
      attend(frame, index, notes);
  }
};

/// A thread copies one word.
struct PatchStep {
  const Patch* patches;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    const Patch& patch = patches[index / Patch::size];
    patch.to[index % Patch::size] = patch.words[index % Patch::size];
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

/// The first `count` threads read the listed slots. Any others take a slot each, and read it if its seeker
/// has just begun to search, because the host will want to know where that one is as soon as it hears of it.
struct GlimpseStep {
  Frame frame;
  const Slot* slots;
  std::uint32_t count;
  Appender<Glimpse> glimpses;
  VOLLEY_HD void operator()(std::uint32_t index) const {
    const Columns& c = frame.columns;
    const Slot slot = index < count ? slots[index] : index - count;
    if (index < count || (c.steering(slot) == Steering::searching && c.id[slot] != 0 &&
                          c.deadline[slot] - c.age[slot] > frame.profile(slot).search_ticks - 2))
      glimpses.add({slot, read_slot(c, slot)});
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
