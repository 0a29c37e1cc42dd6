#include "kernels/cpu/cpu_backend.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "kernels/cpu/shortlists.hpp"
#include "kernels/edit.hpp"
#include "kernels/flak.hpp"

namespace volley::kernels {
namespace {

/// Blocks that a thread takes at a time.
constexpr std::uint32_t blocks_per_piece = 32;
/// Among this many bodies most projectiles are awake and searching, so a few blocks are worth a thread.
constexpr std::size_t crowd_of_bodies = 2000;
constexpr std::uint32_t blocks_per_piece_in_a_crowd = 2;
/// This many blocks are still in a core's own cache after flight.
constexpr std::uint32_t cached_blocks = 32;

std::uint32_t piece_for(const Scene& scene) {
  return scene.body_count < crowd_of_bodies ? blocks_per_piece : blocks_per_piece_in_a_crowd;
}

struct NoteList {
  std::vector<Note> notes;
  [[gnu::noinline]] void add(const Note& note) { notes.push_back(note); }
};

struct ReadingList {
  std::vector<Reading> readings;
  void add(const Reading& reading) { readings.push_back(reading); }
};

/// What one thread gathers, on cache lines of its own.
struct alignas(64) Gatherer {
  NoteList list;
  Shortlists found;
  ReadingList caught;
  std::vector<std::uint64_t> sums;
};

void fly_one_by_one(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block) {
  for (std::uint32_t index = first_block; index < end_block; ++index) {
    const Block block = frame.columns.blocks[index];
    const Slot first = index * block_size;
    fly_slots<OneLane>(frame.columns, frame.profiles[block.profile], *frame.air, first, first + block.used);
  }
}

[[gnu::flatten]] void lift_blocks(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block) {
  for (std::uint32_t index = first_block; index < end_block; ++index) {
    const Block block = frame.columns.blocks[index];
    if (block.used == 0 || !frame.profiles[block.profile].over_hills) continue;
    for (Slot slot = index * block_size; slot < index * block_size + block.used; ++slot) {
      if (frame.columns.id[slot] != 0) lift_over_hills(frame, slot);
    }
  }
}

/// A bit for each slot of a block that is awake. Most are asleep, and a branch for each would be
/// mispredicted.
std::uint64_t awake_in_block(const std::uint32_t* wake, std::uint32_t latest) {
  std::array<std::uint8_t, block_size> flags{};
  for (std::uint32_t lane = 0; lane < block_size; ++lane) flags[lane] = wake[lane] <= latest ? 1 : 0;
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t awake = 0;
  for (std::uint32_t lane = 0; lane < block_size; lane += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[lane], sizeof eight);
    // The product gathers the low bit of each byte into the top byte.
    awake |= (eight * 0x0102040810204080ULL >> 56U) << lane;
  }
  return awake;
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

void collide_blocks(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block, NoteList& list) {
  constexpr std::size_t ahead = 4;
  std::array<Slot, ahead> waiting{};
  std::size_t count = 0;
  const bool cached = frame.columns.block_count <= cached_blocks;
  for (std::uint32_t block = first_block; block < end_block; ++block) {
    if (frame.columns.blocks[block].used == 0) continue;
    const Slot first = block * block_size;
    const Motion motion = frame.profile(first).motion;
    for (std::uint64_t awake =
             awake_in_block(frame.columns.wake + first, latest_awake(frame.profile(first), frame.tick));
         awake != 0; awake &= awake - 1) {
      const Slot next = first + static_cast<Slot>(std::countr_zero(awake));
      // Homing shots are all awake, so one slot in eight fetches the cache lines of them all.
      if (!cached && (!is_homing(motion) || next % 8 == 0))
        prefetch_slot(frame.columns, next, is_guided(motion));
      const Slot due = std::exchange(waiting[count % ahead], next);
      if (count++ >= ahead) attend_one(frame, due, list);
    }
  }
  for (std::size_t i = 0; i < std::min(count, ahead); ++i) attend_one(frame, waiting[i], list);
}

[[gnu::flatten]] void search_block(const Frame& frame, const SweepView& view, Slot first, Slot end,
                                   Shortlists& found) {
  for (Slot slot = first; slot < end; ++slot) {
    if (frame.columns.id[slot] != 0) search(frame, view, slot, found);
  }
  found.count_searched(end - first);
}

class CpuBackend final : public Backend {
 public:
  CpuBackend(FlightKernel kernel, Tasks& tasks)
      : kernel_(std::move(kernel)), tasks_(tasks), gatherers_(tasks.workers()) {}

  [[nodiscard]] std::string name() const override { return kernel_.name; }

  void sense(const Scene& scene, const Sweep& sweep, std::vector<Reading>& readings) override {
    const Frame frame = frame_of(scene);
    const Columns& c = frame.columns;
    const SweepView view{sweep.probes.data(), sweep.worlds.data(), sweep.cells.data()};
    for (const Revisit& held : sweep.revisits) {
      c.tracked[held.slot] |= 1U << sweep.probes[held.probe].team;
      if (still_sees(frame, view, held)) readings.push_back(measure(frame, held.slot, held.probe));
    }
    for (Gatherer& gatherer : gatherers_) gatherer.found.reset(sweep);
    each_block([&](Gatherer& gatherer, Slot first, Slot end) {
      search_block(frame, view, first, end, gatherer.found);
    });
    Shortlists& merged = gatherers_.front().found;
    for (std::uint32_t probe = 0; probe < sweep.probes.size(); ++probe) {
      for (std::size_t worker = 1; worker < gatherers_.size(); ++worker) {
        for (const auto& entry : gatherers_[worker].found.best(frame, view, probe))
          merged.offer(frame, view, entry.candidate, entry.checked);
      }
      for (const auto& entry : merged.best(frame, view, probe))
        readings.push_back(report(frame, view, entry.candidate));
    }
    for (const Revisit& held : sweep.revisits) c.tracked[held.slot] = 0;
  }

  void flak(const Scene& scene, const Sweep& bursts, std::vector<Reading>& caught) override {
    const Frame frame = frame_of(scene);
    const SweepView view{bursts.probes.data(), bursts.worlds.data(), bursts.cells.data()};
    each_block([&](Gatherer& gatherer, Slot first, Slot end) {
      for (Slot slot = first; slot < end; ++slot) {
        if (frame.columns.id[slot] != 0) try_bursts(frame, view, slot, gatherer.caught);
      }
    });
    for (Gatherer& gatherer : gatherers_) {
      caught.insert(caught.end(), gatherer.caught.readings.begin(), gatherer.caught.readings.end());
      gatherer.caught.readings.clear();
    }
  }

  void apply(const Scene& scene, const Edits& edits, std::vector<Note>& notes) override {
    store_.resize(edits.block_count);
    const Frame frame = frame_of(scene);
    NoteList& list = gatherers_.front().list;
    for (const BlockEdit& edit : edits.blocks) frame.columns.blocks[edit.index] = edit.block;
    for (const Spawn& fresh : edits.spawns) spawn(frame, fresh, list);
    for (const Order& order : edits.orders) obey(frame, order, list);
    collect(notes);
  }

  void fly(const Scene& scene) override {
    const Frame frame = frame_of(scene);
    tasks_.share(frame.columns.block_count, piece_for(scene),
                 [&](std::uint32_t, std::uint32_t begin, std::uint32_t end) {
                   kernel_.fly(frame, begin, end);
                   lift_blocks(frame, begin, end);
                 });
  }

  void collide(const Scene& scene, std::vector<Note>& notes) override {
    const Frame frame = frame_of(scene);
    if (scene.rouse_tick == scene.tick) {
      each_block([&](Gatherer& /*gatherer*/, Slot first, Slot end) {
        for (Slot slot = first; slot < end; ++slot) rouse(frame, slot);
      });
    }
    tasks_.share(frame.columns.block_count, piece_for(scene),
                 [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                   collide_blocks(frame, begin, end, gatherers_[worker].list);
                 });
    collect(notes);
  }

  void remove(std::span<const Slot> slots) override {
    for (const Slot slot : slots) vacate(store_.columns(), slot);
  }

  void read(std::span<const Slot> slots, std::vector<Reading>& readings) override {
    readings.clear();
    for (const Slot slot : slots) readings.push_back(read_slot(store_.columns(), slot));
  }

  void hash(std::span<std::uint64_t> sums) override {
    const Columns& c = store_.columns();
    for (Gatherer& gatherer : gatherers_) gatherer.sums.assign(sums.size(), 0);
    each_block([&](Gatherer& gatherer, Slot first, Slot end) {
      for (Slot slot = first; slot < end; ++slot) {
        if (c.id[slot] != 0) gatherer.sums[c.world[slot]] += hash_slot(c, slot);
      }
    });
    std::fill(sums.begin(), sums.end(), 0);
    for (const Gatherer& gatherer : gatherers_) {
      for (std::size_t world = 0; world < sums.size(); ++world) sums[world] += gatherer.sums[world];
    }
  }

  Columns view() override { return store_.columns(); }
  [[nodiscard]] ColumnImage save() const override { return store_.save(); }
  void load(const ColumnImage& image) override { store_.load(image); }

 private:
  [[nodiscard]] Frame frame_of(const Scene& scene) const {
    Frame frame = scene.frame();
    frame.columns = store_.columns();
    return frame;
  }

  template <class Visitor>
  void each_block(const Visitor& visit) {
    const Columns& c = store_.columns();
    tasks_.share(c.block_count, blocks_per_piece,
                 [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                   for (std::uint32_t block = begin; block < end; ++block) {
                     const std::uint32_t used = c.blocks[block].used;
                     if (used > 0) visit(gatherers_[worker], block * block_size, block * block_size + used);
                   }
                 });
  }

  void collect(std::vector<Note>& notes) {
    for (Gatherer& gatherer : gatherers_) {
      notes.insert(notes.end(), gatherer.list.notes.begin(), gatherer.list.notes.end());
      gatherer.list.notes.clear();
    }
  }

  FlightKernel kernel_;
  ColumnStore<HostMemory> store_;
  Tasks& tasks_;
  std::vector<Gatherer> gatherers_;
};

}  // namespace

FlightKernel scalar_kernel() { return {"scalar", fly_one_by_one}; }

std::unique_ptr<Backend> make_cpu_backend(FlightKernel kernel, Tasks& tasks) {
  return std::make_unique<CpuBackend>(std::move(kernel), tasks);
}

}  // namespace volley::kernels
