#include "kernels/cpu/cpu_backend.hpp"

#include <algorithm>
#include <utility>

#include "kernels/cpu/blocks.hpp"
#include "kernels/edit.hpp"
#include "kernels/flak.hpp"

namespace volley::kernels {
namespace {

/// Blocks that a thread takes at a time.
constexpr std::uint32_t blocks_per_piece = 32;
/// Among this many bodies most projectiles are awake and searching, so a few blocks are worth a thread.
constexpr std::size_t crowd_of_bodies = 2000;
constexpr std::uint32_t blocks_per_piece_in_a_crowd = 2;
constexpr std::uint32_t spawns_per_piece = 256;

std::uint32_t piece_for(const Scene& scene) {
  return scene.body_count < crowd_of_bodies ? blocks_per_piece : blocks_per_piece_in_a_crowd;
}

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

class CpuBackend final : public Backend {
 public:
  CpuBackend(CpuKernels kernel, Tasks& tasks)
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
    each_block([&](Gatherer& gatherer, Slot first, Slot /*end*/) {
      search_block(kernel_.lanes, frame, sweep, first / block_size, gatherer.found);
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
    for (const BlockEdit& edit : edits.blocks) frame.columns.blocks[edit.index] = edit.block;
    tasks_.share(edits.spawns.size(), spawns_per_piece,
                 [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
                   for (const Spawn& fresh : std::span(edits.spawns).subspan(begin, end - begin))
                     spawn(frame, fresh, gatherers_[worker].list);
                 });
    for (const Order& order : edits.orders) obey(frame, order, gatherers_.front().list);
    collect(notes);
  }

  void fly(const Scene& scene) override {
    const Frame frame = frame_of(scene);
    tasks_.share(frame.columns.block_count, piece_for(scene),
                 [&](std::uint32_t, std::uint32_t begin, std::uint32_t end) {
                   kernel_.lanes.fly(frame, begin, end);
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
                   collide_blocks(kernel_.lanes, frame, begin, end, gatherers_[worker].list);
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

  CpuKernels kernel_;
  ColumnStore<HostMemory> store_;
  Tasks& tasks_;
  std::vector<Gatherer> gatherers_;
};

}  // namespace

CpuKernels scalar_kernel() { return {"scalar", {fly_one_by_one}}; }

std::unique_ptr<Backend> make_cpu_backend(CpuKernels kernel, Tasks& tasks) {
  return std::make_unique<CpuBackend>(std::move(kernel), tasks);
}

}  // namespace volley::kernels
