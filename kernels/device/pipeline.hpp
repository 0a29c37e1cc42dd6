// The cuda back end's logic, written for any Thrust system so that it can be tested with no GPU.
#pragma once

#include <thrust/copy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include <algorithm>
#include <span>
#include <vector>

#include "kernels/backend.hpp"
#include "kernels/device/steps.hpp"

namespace volley::kernels {

namespace thrust = ::THRUST_WRAPPED_NAMESPACE::thrust;

/// `System` supplies Memory, name, policy(), launch(count, step) and wait(). The columns stay in its
/// memory, and every byte that crosses goes through send() or fetch().
template <class System>
class Pipeline final : public Backend {
  using Memory = typename System::Memory;

 public:
  [[nodiscard]] std::string name() const override { return System::name; }

  void sense(const Scene& scene, const Sweep& sweep, std::vector<Reading>& readings) override {
    const Frame frame = frame_of(scene);
    if (frame.columns.block_count == 0) return;
    const SweepView view = send_sweep(sweep);
    const std::size_t revisits = sweep.revisits.size();
    Reading* seen = readings_.template hold<Reading>(revisits);
    launch(revisits, RevisitStep{frame, view, send(list_, sweep.revisits), seen});
    fetch(readings, seen, revisits);
    std::erase_if(readings, [](const Reading& reading) { return reading.id == 0; });

    const auto [found, count] = gather<Candidate>(
        candidates_, [&](const Appender<Candidate>& list) { return SearchStep{frame, view, {list}}; });
    if (revisits > 0) Memory::fill(frame.columns.tracked, 0, frame.columns.slots() * sizeof(std::uint32_t));
    if (count == 0) return;
    std::size_t most = 0;
    for (const Probe& probe : sweep.probes) most += probe.limit;
    Candidate* chosen = chosen_.template hold<Candidate>(std::min(most, count));
    thrust::sort(system_.policy(), found, found + count, ByProbeThenRank{});
    const Candidate* end =
        thrust::copy_if(system_.policy(), found, found + count, thrust::counting_iterator<std::size_t>(0),
                        chosen, MakesTheList{found, view.probes});
    traffic_.launches += 2;
    const auto kept = static_cast<std::size_t>(end - chosen);
    Reading* reports = readings_.template hold<Reading>(kept);
    launch(kept, ReportStep{frame, view, chosen, reports});
    fetch(readings, reports, kept);
  }

  void flak(const Scene& scene, const Sweep& bursts, std::vector<Reading>& caught) override {
    const Frame frame = frame_of(scene);
    const SweepView view = send_sweep(bursts);
    const auto [found, count] = gather<Reading>(
        readings_, [&](const Appender<Reading>& list) { return FlakStep{frame, view, list}; });
    fetch(caught, found, count);
  }

  void apply(const Scene& scene, const Edits& edits, std::vector<Note>& notes) override {
    store_.resize(edits.block_count);
    const Frame frame = frame_of(scene);
    launch(edits.blocks.size(), BlockStep{frame.columns.blocks, send(list_, edits.blocks)});
    if (edits.spawns.empty() && edits.orders.empty()) return;
    const auto list = start_list<Note>(notes_, edits.spawns.size() + edits.orders.size());
    const auto orders = static_cast<std::uint32_t>(edits.orders.size());
    launch(edits.spawns.size(), SpawnStep{frame, send(list_, edits.spawns), list});
    launch(orders, OrderStep{frame, send(list_, edits.orders), orders, list});
    fetch(notes, list.items, length_of(list));
  }

  void fly(const Scene& scene) override {
    const Frame frame = frame_of(scene);
    launch(frame.columns.slots(), FlyStep{frame});
    system_.wait();
  }

  void collide(const Scene& scene, std::vector<Note>& notes) override {
    const Frame frame = frame_of(scene);
    const auto list = start_list<Note>(notes_, std::size_t{frame.columns.slots()} * scene.most_notes_each);
    launch(frame.columns.slots(), CollideStep{frame, list, scene.rouse_tick == scene.tick});
    fetch(notes, list.items, length_of(list));
  }

  void remove(std::span<const Slot> slots) override {
    launch(slots.size(), RemoveStep{store_.columns(), send(list_, slots)});
  }

  void read(std::span<const Slot> slots, std::vector<Reading>& readings) override {
    Reading* out = readings_.template hold<Reading>(slots.size());
    launch(slots.size(), ReadStep{store_.columns(), send(list_, slots), out});
    readings.clear();
    fetch(readings, out, slots.size());
  }

  void hash(std::span<std::uint64_t> sums) override {
    Counter* totals = list_.template hold<Counter>(sums.size());
    Memory::fill(totals, 0, sums.size_bytes());
    launch(store_.columns().slots(), HashStep{store_.columns(), totals});
    fetch(sums.data(), totals, sums.size_bytes());
  }

  Columns view() override {
    const Columns& there = store_.columns();
    mirror_.resize(there.block_count);
    const Columns& here = mirror_.columns();
    const std::size_t bytes = there.slots() * sizeof(float);
    fetch(here.id, there.id, bytes);
    fetch(here.label, there.label, bytes);
    for (const auto triple : {&Columns::position, &Columns::velocity, &Columns::acceleration}) {
      for (const auto axis : {&Triple::x, &Triple::y, &Triple::z})
        fetch(here.*triple.*axis, there.*triple.*axis, bytes);
    }
    return here;
  }

  [[nodiscard]] ColumnImage save() const override { return store_.save(); }

  void load(const ColumnImage& image) override {
    store_.load(image);
    // The scene that goes with the image may have other tables under the same versions.
    sent_ = {};
  }

  [[nodiscard]] Traffic traffic() const override { return traffic_; }

 private:
  /// A table that is gathered on the host before it is sent.
  template <class T>
  struct Packed {
    std::vector<T> here;
    Buffer<Memory> there;
  };

  struct Forest {
    Packed<Tree> trees;
    Packed<TreeNode> nodes;
  };

  template <class Step>
  void launch(std::size_t count, const Step& step) {
    if (count == 0) return;
    ++traffic_.launches;
    system_.launch(static_cast<std::uint32_t>(count), step);
  }

  template <class Range>
  auto* send(Buffer<Memory>& buffer, const Range& items) {
    using T = typename Range::value_type;
    T* there = buffer.template hold<T>(items.size());
    if (!items.empty()) Memory::copy(there, items.data(), items.size() * sizeof(T));
    traffic_.bytes_to_device += items.size() * sizeof(T);
    return there;
  }

  void fetch(void* here, const void* there, std::size_t bytes) {
    if (bytes > 0) Memory::copy(here, there, bytes);
    traffic_.bytes_to_host += bytes;
  }

  template <class T>
  void fetch(std::vector<T>& here, const T* there, std::size_t count) {
    const std::size_t before = here.size();
    here.resize(before + count);
    fetch(here.data() + before, there, count * sizeof(T));
  }

  template <class T>
  Appender<T> start_list(Buffer<Memory>& buffer, std::size_t capacity) {
    Counter* count = counter_.template hold<Counter>(1);
    Memory::fill(count, 0, sizeof *count);
    return {buffer.template hold<T>(capacity), count, capacity};
  }

  template <class T>
  std::size_t length_of(const Appender<T>& list) {
    Counter count = 0;
    fetch(&count, list.count, sizeof count);
    return count;
  }

  SweepView send_sweep(const Sweep& sweep) {
    return {send(probes_, sweep.probes), send(probe_frames_, sweep.worlds), send(probe_cells_, sweep.cells)};
  }

  /// Runs a search over every slot. Searching twice gives the same answer, so a list that overflows is
  /// enlarged and filled again.
  template <class T, class MakeStep>
  std::pair<T*, std::size_t> gather(Buffer<Memory>& buffer, const MakeStep& step_into) {
    for (;;) {
      const auto list = start_list<T>(buffer, candidate_room_);
      launch(store_.columns().slots(), step_into(list));
      const std::size_t count = length_of(list);
      if (count <= candidate_room_) return {list.items, count};
      candidate_room_ = count + count / 2;
    }
  }

  /// Brings the device's tables up to date. All but the worlds' own only ever grow.
  Frame frame_of(const Scene& scene) {
    if (frame_.air == nullptr) frame_.air = send(air_, std::span(&standard_air(), 1));
    if (std::exchange(sent_.profiles, scene.profiles.size()) != scene.profiles.size()) {
      frame_.profiles = send(profiles_, scene.profiles);
    }
    if (heights_.size() != scene.grounds.size()) send_grounds(scene.grounds);
    if (std::exchange(sent_.version, scene.version) != scene.version) send_worlds(scene.worlds);
    frame_.columns = store_.columns();
    frame_.tick = scene.tick;
    return frame_;
  }

  /// Sends the tables that `owners` point to, end to end in one copy, and points them at the device's.
  template <class Owner, class T>
  void send_tables(Packed<T>& packed, std::vector<Owner>& owners, const T* Owner::* table,
                   std::uint32_t Owner::* count) {
    packed.here.clear();
    for (const Owner& owner : owners)
      packed.here.insert(packed.here.end(), owner.*table, owner.*table + owner.*count);
    const T* next = send(packed.there, packed.here);
    for (Owner& owner : owners) {
      owner.*table = next;
      next += owner.*count;
    }
  }

  void send_trees(Forest& forest, const Tree* WorldFrame::* trees, std::uint32_t WorldFrame::* count) {
    std::vector<Tree>& all = forest.trees.here;
    all.clear();
    for (const WorldFrame& world : worlds_.here)
      all.insert(all.end(), world.*trees, world.*trees + world.*count);
    send_tables(forest.nodes, all, &Tree::nodes, &Tree::node_count);
    const Tree* next = send(forest.trees.there, all);
    for (WorldFrame& world : worlds_.here) {
      world.*trees = next;
      next += world.*count;
    }
  }

  void send_worlds(const std::vector<WorldFrame>& worlds) {
    worlds_.here = worlds;
    send_tables(bodies_, worlds_.here, &WorldFrame::bodies, &WorldFrame::body_count);
    send_tables(waypoints_, worlds_.here, &WorldFrame::waypoints, &WorldFrame::waypoint_count);
    send_tables(domes_, worlds_.here, &WorldFrame::domes, &WorldFrame::dome_count);
    send_trees(body_trees_, &WorldFrame::trees, &WorldFrame::tree_count);
    send_trees(dome_trees_, &WorldFrame::dome_trees, &WorldFrame::dome_tree_count);
    frame_.worlds = send(worlds_.there, worlds_.here);
  }

  void send_grounds(std::vector<GroundView> grounds) {
    heights_.resize(grounds.size());
    gentle_.resize(grounds.size());
    for (std::size_t i = 0; i < grounds.size(); ++i) {
      GroundView& ground = grounds[i];
      const auto points = static_cast<std::size_t>(ground.columns) * static_cast<std::size_t>(ground.rows);
      if (ground.heights == nullptr) continue;
      ground.heights = send(heights_[i], std::span(ground.heights, points));
      ground.gentle = send(gentle_[i], std::span(ground.gentle, points));
    }
    frame_.grounds = send(grounds_, grounds);
  }

  struct Sent {
    std::size_t profiles = 0;
    std::uint64_t version = 0;
  };

  System system_;
  ColumnStore<Memory> store_;
  ColumnStore<HostMemory> mirror_;
  Frame frame_;
  Sent sent_;
  Traffic traffic_;
  std::size_t candidate_room_ = 1024;
  std::vector<Buffer<Memory>> heights_, gentle_;
  Buffer<Memory> air_, profiles_, grounds_;
  Packed<WorldFrame> worlds_;
  Packed<Body> bodies_, domes_;
  Forest body_trees_, dome_trees_;
  Packed<Waypoint> waypoints_;
  Buffer<Memory> probes_, probe_frames_, probe_cells_, candidates_, chosen_, readings_, notes_, counter_;
  /// Holds one call's input at a time. Copies and kernels run in order, so the next may reuse it at once.
  Buffer<Memory> list_;
};

}  // namespace volley::kernels
