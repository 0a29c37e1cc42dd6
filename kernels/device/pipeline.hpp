// The cuda back end's logic, written for any stream so that it can be tested with no GPU.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "kernels/backend.hpp"
#include "kernels/device/link.hpp"
#include "kernels/device/return_list.hpp"
#include "kernels/device/scan_steps.hpp"
#include "kernels/device/steps.hpp"

namespace volley::kernels {

/// `Queue` is a Stream that also has a `name`, and launch(count, step). The columns stay in its memory.
template <class Queue>
class Pipeline final : public Backend {
 public:
  template <class... Arguments>
  explicit Pipeline(Tasks& tasks, Arguments&&... arguments)
      : stream_(std::forward<Arguments>(arguments)...), link_(stream_, tasks), tables_(link_, tasks) {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() override { stream_.abandon(); }

  [[nodiscard]] std::string name() const override { return Queue::name; }
  [[nodiscard]] bool is_device() const override { return true; }
  void focus(WorldRange worlds) override { focus_ = worlds; }

  void sense(const Scene& scene, const Sweep& sweep, std::vector<Reading>& readings) override {
    if (seen_.is_open()) wait();
    scan_ = {&scene, &sweep, &readings};
    if (slots() > 0) queue_scan(spare_places);
  }

  void flak(const Scene& scene, const Sweep& bursts, std::vector<Reading>& caught) override {
    if (caught_.is_open()) wait();
    flak_ = {&scene, &bursts, &caught};
    if (slots() > 0) queue_flak();
  }

  void apply(const Scene& scene, const Edits& edits, std::vector<Note>& notes) override {
    store_.resize(edits.block_count);
    const Frame frame = with_new_tables(scene);
    launch(edits.blocks.size(), BlockStep{frame.columns.blocks, link_.send(list_, edits.blocks)});
    if (edits.spawns.empty() && edits.orders.empty()) return;
    glimpses_.list.clear();
    edit_count_ += edits.spawns.size() + edits.orders.size();
    const Appender<Note> list = open_notes(scene, notes);
    for (std::span<const Spawn> rest = edits.spawns; !rest.empty();) {
      const std::span<const Spawn> some = rest.first(std::min(rest.size(), spawns_at_once));
      launch(some.size(), SpawnStep{frame, link_.send(list_, some), list});
      rest = rest.subspan(some.size());
    }
    const auto orders = static_cast<std::uint32_t>(edits.orders.size());
    launch(orders, OrderStep{frame, link_.send(list_, edits.orders), orders, list});
  }

  void fly(const Scene& scene) override {
    glimpses_.list.clear();
    flown_ = true;
    launch(slots(), FlyStep{with_new_tables(scene), focus_});
  }

  void collide(const Scene& scene, std::vector<Note>& notes) override {
    const Frame frame = with_new_tables(scene);
    flown_ = false;
    launch(slots(), CollideStep{frame, focus_, open_notes(scene, notes), scene.rouse_tick == scene.tick});
  }

  void remove(std::span<const Slot> ended) override {
    launch(ended.size(), RemoveStep{store_.columns(), link_.send(list_, ended)});
  }

  void foresee(const Scene& scene, std::span<const Slot> wanted) override {
    const Frame frame = frame_of(scene);
    queue_glimpses(frame, wanted, tables_.has_searchers());
  }

  void read(std::span<const Slot> wanted, std::vector<Reading>& readings) override {
    while (!glimpses_.answer(wanted, readings)) {
      queue_glimpses(Frame{store_.columns()}, wanted, false);
      wait();
    }
  }

  void hash(std::span<std::uint64_t> sums) override {
    if (!sums_.empty()) wait();
    auto* totals = totals_.hold<Counter>(sums.size());
    auto* arrived = pinned_totals_.hold<Counter>(sums.size());
    link_.fill(totals, 0, sums.size_bytes());
    launch(slots(), HashStep{store_.columns(), totals});
    link_.fetch(arrived, totals, sums.size_bytes());
    sums_ = sums;
  }

  void wait() override {
    while (notes_.is_open() || seen_.is_open() || caught_.is_open() || glimpsed_.is_open() ||
           !sums_.empty()) {
      deliver(notes_);
      deliver(seen_);
      deliver(caught_);
      deliver(glimpsed_);
      link_.finish();
      collect();
    }
    // Flight alone returns nothing, but its caller may be timing it.
    if (std::exchange(flown_, false)) link_.finish();
  }

  Columns view() override {
    const Columns& there = store_.columns();
    Columns here;
    here.block_count = there.block_count;
    constexpr std::size_t columns_seen = 11;
    auto* next = mirror_.hold<std::uint32_t>(columns_seen * slots());
    const auto fetch = [&]<class T>(T*& to, const T* from) {
      link_.fetch(next, from, slots() * sizeof(T));
      to = reinterpret_cast<T*>(std::exchange(next, next + slots()));
    };
    fetch(here.id, there.id);
    fetch(here.label, there.label);
    for (const auto triple : {&Columns::position, &Columns::velocity, &Columns::acceleration}) {
      for (const auto axis : {&Triple::x, &Triple::y, &Triple::z})
        fetch(here.*triple.*axis, there.*triple.*axis);
    }
    link_.finish();
    return here;
  }

  [[nodiscard]] ColumnImage save() const override { return store_.save(); }

  void load(const ColumnImage& image) override {
    // A tick that ran out of memory may have left these waiting.
    notes_.discard();
    seen_.discard();
    caught_.discard();
    glimpsed_.discard();
    sums_ = {};
    store_.load(image);
    tables_.distrust();
    glimpses_.list.clear();
  }

  [[nodiscard]] Traffic traffic() const override { return link_.traffic; }

 private:
  /// A huge salvo goes in parts, so that the device need not hold all its spawns.
  static constexpr std::size_t spawns_at_once = 1U << 18U;
  /// A probe has this many places beyond twice its limit. Unless ids are chosen to share buckets, fewer than
  /// one scan in a billion needs more.
  static constexpr std::size_t spare_places = 32;
  /// The first search begins with thin samples of the slots, each this much denser than the last and none
  /// smaller than `least_sample`. They fill the buckets, so that few of the rest have their terrain walked.
  static constexpr std::uint32_t sample_growth = 16;
  static constexpr std::uint32_t least_sample = 512;

  /// A search that is under way.
  struct Search {
    const Scene* scene = nullptr;
    const Sweep* sweep = nullptr;
    std::vector<Reading>* readings = nullptr;
  };

  [[nodiscard]] std::size_t slots() const { return store_.columns().slots(); }

  template <class Step>
  void launch(std::size_t count, const Step& step) {
    if (count == 0) return;
    link_.before_launch();
    stream_.launch(static_cast<std::uint32_t>(count), step);
  }

  /// With the worlds' tables as they were last sent, which is enough for a kernel that reads no body.
  Frame frame_of(const Scene& scene) {
    Frame frame = tables_.frame_of(scene);
    frame.columns = store_.columns();
    return frame;
  }

  Frame with_new_tables(const Scene& scene) {
    const std::span<const Patch> patches = tables_.patches_for(scene, focus_);
    launch(patches.size() * Patch::size, PatchStep{patches.data()});
    return frame_of(scene);
  }

  /// It has room for the most that there could be, since a tick cannot be flown again.
  Appender<Note> open_notes(const Scene& scene, std::vector<Note>& notes) {
    notes_wanted_in_ = &notes;
    return notes_.open(slots() * scene.most_notes_each + edit_count_);
  }

  SweepView send_sweep(const Sweep& sweep) {
    return {link_.send(probes_, sweep.probes), link_.send(probe_frames_, sweep.worlds),
            link_.send(probe_cells_, sweep.cells)};
  }

  void queue_flak() {
    const Frame frame = frame_of(*flak_.scene);
    launch(slots(), FlakStep{frame, send_sweep(*flak_.sweep), caught_.open(2 * caught_.longest())});
  }

  void queue_scan(std::size_t spare) {
    spare_ = spare;
    const Frame frame = frame_of(*scan_.scene);
    const Sweep& sweep = *scan_.sweep;
    const SweepView view = send_sweep(sweep);
    const auto [sieves, most_found] = make_sieves(sweep.probes);
    const Appender<Reading> seen = seen_.open(sweep.revisits.size() + most_found);
    const Revisit* revisits = link_.send(list_, sweep.revisits);
    launch(sweep.revisits.size(), RevisitStep{frame, view, revisits, seen});
    std::uint32_t stride = 1;
    while (slots() / stride / sample_growth >= least_sample) stride *= sample_growth;
    for (; stride > 0; stride /= sample_growth)
      launch(slots() / stride, SearchStep<IntoBuckets>{frame, view, {sieves}, stride});
    launch(sweep.probes.size() * sieves.lanes, BarStep{view.probes, sieves});
    launch(slots(), SearchStep<OverTheBar>{frame, view, {sieves}, 1});
    launch(sweep.probes.size() * sieves.lanes, ReportStep{frame, view.probes, sieves, seen});
    launch(sweep.revisits.size(), UntrackStep{frame.columns.tracked, revisits});
  }

  /// Empty sieves for the probes, and the most that they could report.
  std::pair<Sieves, std::size_t> make_sieves(const std::vector<Probe>& probes) {
    sieve_list_.clear();
    std::size_t buckets = 0;
    std::size_t places = 0;
    for (const Probe& probe : probes) {
      const std::size_t limit = std::min<std::size_t>(probe.limit, slots());
      const Sieve& sieve = sieve_list_.emplace_back(
          Sieve{buckets, places, static_cast<std::uint32_t>(2 * limit),
                static_cast<std::uint32_t>(limit > 0 ? std::min(2 * limit + spare_, slots()) : 0)});
      buckets += sieve.bucket_count;
      places += sieve.place_count;
    }
    auto* words = buckets_.hold<Counter>(buckets + 2 * probes.size());
    link_.fill(words, 0xFF, (buckets + probes.size()) * sizeof(Counter));
    const std::size_t lanes =
        std::clamp<std::size_t>(buckets / std::max<std::size_t>(probes.size(), 1), 1, 1024);
    return {{link_.send(sieves_, sieve_list_), words, words + buckets, words + buckets + probes.size(),
             places_.hold<Candidate>(places), static_cast<std::uint32_t>(lanes)},
            buckets / 2};
  }

  void queue_glimpses(const Frame& frame, std::span<const Slot> wanted, bool with_searchers) {
    const std::size_t threads = wanted.size() + (with_searchers ? slots() : 0);
    if (threads == 0) return;
    launch(threads, GlimpseStep{frame, link_.send(list_, wanted), static_cast<std::uint32_t>(wanted.size()),
                                glimpsed_.open(std::max(2 * wanted.size(), 2 * glimpsed_.longest()))});
  }

  template <class T>
  void deliver(ReturnList<T>& list) {
    if (!list.is_open()) return;
    const DeliverStep step = list.delivery();
    launch(step.threads, step);
  }

  /// Hands over what has arrived. A search that ran out of room gives the same answer again, with more.
  void collect() {
    std::copy_n(pinned_totals_.hold<Counter>(0), sums_.size(), sums_.begin());
    sums_ = {};
    if (notes_.is_open() && !notes_.collect(*notes_wanted_in_))
      throw std::logic_error("the kernels gave more notes than Scene::most_notes_each allows");
    edit_count_ = 0;
    if (glimpsed_.is_open() && glimpsed_.collect(glimpses_.list)) glimpses_.index();
    if (caught_.is_open() && !caught_.collect(*flak_.readings)) queue_flak();
    if (seen_.is_open() && !seen_.collect(*scan_.readings)) queue_scan(8 * spare_);
  }

  Queue stream_;
  Link link_;
  SceneCopy tables_;
  ColumnStore<DeviceMemory> store_{DeviceMemory{&link_}};
  WorldRange focus_;
  bool flown_ = false;

  /// Holds one kernel's input at a time. Copies and kernels run in order, so the next may reuse it at once.
  DeviceBuffer list_{DeviceMemory{&link_}};
  DeviceBuffer probes_{DeviceMemory{&link_}}, probe_frames_{DeviceMemory{&link_}},
      probe_cells_{DeviceMemory{&link_}};
  DeviceBuffer sieves_{DeviceMemory{&link_}}, buckets_{DeviceMemory{&link_}}, places_{DeviceMemory{&link_}},
      totals_{DeviceMemory{&link_}};
  PinnedBuffer pinned_totals_{PinnedMemory{&link_}}, mirror_{PinnedMemory{&link_}};
  std::vector<Sieve> sieve_list_;
  std::size_t spare_ = spare_places;

  // What the next wait brings, and where it goes.
  ReturnList<Note> notes_{link_};
  std::vector<Note>* notes_wanted_in_ = nullptr;
  std::size_t edit_count_ = 0;  ///< Each spawn or order may give a note.
  ReturnList<Reading> seen_{link_}, caught_{link_};
  Search scan_, flak_;
  ReturnList<Glimpse> glimpsed_{link_};
  Glimpses glimpses_;
  std::span<std::uint64_t> sums_;
};

}  // namespace volley::kernels
